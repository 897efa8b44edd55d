#include <windows.h>

#include <thread>

#include "core/base/platform.hpp"
#include "core/runs/process.hpp"
#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {
namespace {

/// Has a file open as Excel does.
class Spreadsheet {
 public:
  explicit Spreadsheet(const std::filesystem::path& file)
      : handle_(CreateFileW(file.c_str(), GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ, nullptr,
                            OPEN_EXISTING, 0, nullptr)) {}
  Spreadsheet(const Spreadsheet&) = delete;
  Spreadsheet& operator=(const Spreadsheet&) = delete;
  ~Spreadsheet() { CloseHandle(handle_); }

 private:
  HANDLE handle_;
};

std::string output_of(Subprocess& process) {
  std::string all;
  std::array<char, 7> room{};
  while (const std::size_t size = process.read(room)) all.append(room.data(), size);
  return all;
}

}  // namespace

using Windows = Cli;

TEST_F(Windows, ATableThatExcelHoldsStopsABatchBeforeItLosesAnything) {
  run_pair("out");
  const auto before = contents("out");
  {
    const Spreadsheet excel(at("out/metrics.csv"));
    const Outcome outcome = command({"run", pair, "--out", at("out"), "--seed", "2"});
    EXPECT_EQ(outcome.code, 3);
    EXPECT_THAT(outcome.err, HasSubstr("metrics.csv is open in another program"));
  }
  EXPECT_EQ(contents("out"), before);
}

TEST_F(Windows, AFileThatIsHeldKeepsItsBytes) {
  const Spreadsheet excel(write_file(at("table.csv"), "old"));
  EXPECT_THAT([&] { write_whole_file(at("table.csv"), "new"); },
              testing::ThrowsMessage<IoError>(HasSubstr("is open in another program")));
  EXPECT_EQ(read_file(at("table.csv")), "old");
}

TEST(WindowsPaths, AreMadeFromUtf8) {
  EXPECT_EQ(std::filesystem::path("\uac00\U0001f600").native(), L"\uac00\U0001f600");
}

TEST_F(Windows, NamesOfDevicesAreRefusedWithAnyEnding) {
  for (const char* name : {"con", "NUL.txt", "a/Com3.skr", "aux/b", "what?"})
    EXPECT_THROW(write_whole_file(at(name), ""), InputError) << name;
  for (const char* name : {"console", "com10", "a.con"})
    EXPECT_NO_THROW(write_whole_file(at(name), ""));
}

TEST_F(Windows, WildcardsStandForFilesAndOtherwiseForThemselves) {
  for (const char* name : {"b/2.toml", "a/1.TOML", "a/1.txt"}) write_file(at(name), "");
  EXPECT_THAT(engine::expand_wildcards(at("?\\*.toml")),
              ElementsAre(at("a/1.TOML"), at("b/2.toml")));
  EXPECT_THAT(engine::expand_wildcards(at("*.skr")), ElementsAre(at("*.skr")));
}

TEST_F(Windows, ASubprocessGivesItsOutputItsErrorsAndItsExitCode) {
  const std::string odd = path_text(write_file(at("a & b \uac00.txt"), "some words"));
  Subprocess process(
      "type " + Subprocess::word_for(std::filesystem::path(odd).make_preferred().string()) +
          "& echo oh 1>&2 & exit 4",
      pair, 60);
  EXPECT_EQ(output_of(process), "some words");
  EXPECT_EQ(process.wait(), "exited with 4");
  EXPECT_THAT(process.last_errors(), HasSubstr("oh"));
}

TEST_F(Windows, ASubprocessThatNeverEndsTimesOut) {
  Subprocess process("for /l %i in (1,1,2000000000) do @rem", pair, 1);
  EXPECT_THROW(output_of(process), Subprocess::TimedOut);
}

TEST(WindowsThreads, TheirObjectsAreWholeWhenTheyAreDestroyed) {
  static std::string last_seen;
  struct Witness {
    std::string text = "whole";
    ~Witness() { last_seen = text; }
  };
  std::thread([] { thread_local const Witness witness; }).join();
  EXPECT_EQ(last_seen, "whole");
}

}  // namespace skirmish::test
