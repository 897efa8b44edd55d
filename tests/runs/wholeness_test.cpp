#include "core/base/dice.hpp"
#include "core/document/toml.hpp"
#include "tests/runs/batch_fixture.hpp"

namespace skirmish::test {

namespace fs = std::filesystem;

namespace {

/// Deletes, swaps, renames and cuts files, and the lines of text files.
class Vandal {
 public:
  Vandal(std::vector<fs::path> files, std::uint64_t seed) : files_(std::move(files)), dice_(seed) {}

  /// Returns what it did.
  std::string strike() {
    const fs::path file = any_file();
    const std::string bytes = read_file(file);
    const std::int64_t kind = dice_.below(file.extension() == ".skr" ? 5 : 8);
    if (kind == 0) fs::remove(file);
    if (kind == 1) fs::remove_all(file.parent_path());
    if (kind == 2) fs::rename(file, file.parent_path() / ("x" + file.filename().string()));
    if (kind == 3) fs::resize_file(file, below(bytes.size()));
    if (kind == 4) {
      const fs::path other = any_file();
      write_file(file, read_file(other));
      write_file(other, bytes);
    }
    if (kind > 4) {
      std::vector<std::string> lines;
      for (const std::string_view line : split(bytes, '\n')) lines.emplace_back(line);
      const std::size_t one = below(lines.size());
      const std::size_t other = below(lines.size());
      if (kind == 5) lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(one));
      if (kind == 6) std::swap(lines[one], lines[other]);
      if (kind == 7) lines[one].resize(below(lines[one].size() + 1));
      write_file(file, join(lines, "\n"));
    }
    return fmt::format("blow {} to {}", kind, file.string());
  }

 private:
  std::size_t below(std::size_t count) {
    return static_cast<std::size_t>(dice_.below(static_cast<std::int64_t>(count)));
  }
  fs::path any_file() { return files_[below(files_.size())]; }

  std::vector<fs::path> files_;
  Dice dice_;
};

}  // namespace

class Wholeness : public Batches {
 protected:
  using Files = std::map<std::string, std::string>;

  /// Puts a folder back as it was, and does it one harm.
  [[nodiscard]] std::string harm(const std::string& name, const Files& whole,
                                 std::uint64_t seed) const {
    fs::remove_all(at(name));
    std::vector<fs::path> files;
    for (const auto& [path, bytes] : whole)
      files.push_back(write_file(fs::path(at(name)) / path, bytes));
    std::string deed = Vandal(files, seed).strike();
    fs::create_directories(at(name));
    return deed;
  }

  /// A golden is TOML, so its comment, its blank lines and the order of its keys say nothing.
  static Files meaning_of(Files files) {
    for (auto& [path, bytes] : files) {
      if (!path.ends_with(".golden")) continue;
      try {
        bytes = print_json(parse_toml(bytes, path), JsonStyle::one_line);
        bytes = json::parse(bytes).dump();
      } catch (const InputError& error) {
        bytes += error.cause;  // One that can't be read is like no sound one.
      }
    }
    return files;
  }

  const Sets sweep{"--sweep", "types.a.hp=90,110"};
};

TEST_F(Wholeness, NoHarmToTwoResultFoldersEverGetsAPass) {
  run(duel("both/a", "1..3") + sweep);
  run(duel("both/b", "1..3") + sweep);
  const Files whole = contents("both");
  const std::array commands{
      Sets{"diff", at("both/a"), at("both/b")},
      Sets{"compare", at("both/a"), at("both/b"), "--fail-on", "wins.red:0.05"},
      Sets{"report", at("both/a"), at("both/b"), "--out", at("r.html")}};
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    const std::string deed = harm("both", whole, seed);
    const bool harmless = contents("both") == whole;
    for (const Sets& arguments : commands)
      ASSERT_EQ(command(arguments).code == 0, harmless) << arguments[0] << " after " << deed;
  }
}

TEST_F(Wholeness, NoHarmToAGoldenFolderEverGetsAPass) {
  for (const std::string name : {"one", "two"}) {
    write_file(at("s/" + name + ".toml"),
               std::string("seeds = '1..3'\nstop = 'one_side_left'\n") + pair_toml +
                   fmt::format("\n[[script]]\ntick = {}\nunit = 'a'\ndo = 'fight'\n", name[0] % 2));
  }
  const Sets check{"check", at("s"), "--golden", at("g"), "--jobs", "1"};
  run(check + Sets{"--update"});
  const Files whole = contents("g");
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    const std::string deed = harm("g", whole, seed);
    ASSERT_EQ(command(check).code == 0, meaning_of(contents("g")) == meaning_of(whole)) << deed;
  }
}

TEST_F(Wholeness, AfterAnyHarmResumeMakesTheSameBytesOrRefusesAndMergeRefuses) {
  const Sets first = duel("0", "1..4") + sweep + Sets{"--shard", "0/2"};
  run(first);
  run(duel("1", "1..4") + sweep + Sets{"--shard", "1/2"});
  const Files whole = contents("0");
  int mended = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const std::string deed = harm("0", whole, seed);
    ASSERT_EQ(command({"merge", at("0"), at("1"), "--out", at("m")}).code == 0,
              contents("0") == whole)
        << deed;
    if (command(first + Sets{"--resume"}).code != 0) continue;
    ++mended;
    for (const auto& [path, bytes] : whole)
      ASSERT_TRUE(read_file(at("0/" + path)) == bytes) << path << " after " << deed;
  }
  EXPECT_GT(mended, 150);  // All but where the ledger's first line is harmed.
}

TEST_F(Wholeness, AFolderWhoseLatestBatchDidNotFinishIsRefused) {
  REQUIRE_UNIX();
  run_pair("a");
  run_pair("b");
  ASSERT_EQ(shell("ulimit -f 20; $S run pair.toml --seeds 1..500 --replays none --out b").code, 3);
  for (const Sets& arguments : {Sets{"compare", at("a"), at("b")},
                                {"diff", at("a"), at("b"), "--ledger-only"},
                                {"report", at("b"), "--out", at("r.html")},
                                {"merge", at("b"), "--out", at("m")}}) {
    const Outcome outcome = command(arguments);
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr("b/.incomplete"));
  }
}

TEST_F(Wholeness, ALedgerAloneServesWhenThatIsAskedAndLineEndsDoNotMatter) {
  run(duel("a", "1..3"));
  for (const auto& [path, bytes] : contents("a")) {
    std::string saved;
    for (const char c : bytes)
      saved += c == '\n' && !path.ends_with(".skr") ? "\r\n" : std::string(1, c);
    write_file(at("b/" + path), saved);
  }
  EXPECT_EQ(compare({}).code, 0);
  fs::remove_all(at("b/replays"));
  EXPECT_EQ(compare({}).code, 3);
  EXPECT_EQ(compare({"--ledger-only"}).code, 0);
}

TEST_F(Wholeness, ASecondBatchLeavesNothingOfTheFirst) {
  run(duel("out", "1..5") + sweep);
  run(duel("out", "2") + no_replays);
  run(duel("fresh", "2") + no_replays);
  EXPECT_TRUE(contents("out") == contents("fresh"));
  EXPECT_FALSE(fs::exists(at("out/replays")));
}

TEST_F(Wholeness, NoOutputReplacesAFileOfTheUsersOwn) {
  const std::string replay = run_pair("a");
  const Sets check{"check", pair, "--golden", at("g")};
  run(check + Sets{"--update"});
  for (const auto& [file, arguments] : std::vector<std::pair<std::string, Sets>>{
           {"x.skr", {"bench", pair, "--record", at("mine/x.skr")}},
           {"x.xml", check + Sets{"--junit", at("mine/x.xml")}},
           {"x.md", check + Sets{"--markdown", at("mine/x.md")}},
           {"pair.html", check + Sets{"--out", at("mine"), "--set", "types.a.hp=1"}},
           {"x.html", {"view", replay, "--out", at("mine/x.html")}},
           {"x.html", {"report", at("a"), "--out", at("mine/x.html")}},
           {"metrics.csv", {"run", pair, "--out", at("mine")}},
           {"runs.ledger", {"run", pair, "--out", at("mine")}},
           {"replays/pair/1.skr", {"run", pair, "--out", at("mine")}},
           {"summary.json", {"merge", at("a"), "--out", at("mine")}}}) {
    write_file(at("mine/" + file), "my own");
    EXPECT_EQ(command(arguments).code, 2) << file;
    EXPECT_EQ(read_file(at("mine/" + file)), "my own");
    // Its own output it does replace.
    fs::remove_all(at("mine"));
    for (int time = 0; time < 2; ++time) EXPECT_LE(command(arguments).code, 1) << file;
    fs::remove_all(at("mine"));
  }
}

TEST_F(Wholeness, AFolderOfFormatOneIsHeldToItsLedgerAndResumesInTodaysFormat) {
  const Path stored = source_path("tests/fixtures/v1");
  fs::copy(stored / "results", at("a"), fs::copy_options::recursive);
  fs::copy(stored / "results", at("b"), fs::copy_options::recursive);
  EXPECT_THAT(compare({"--fail-on", "wins.a:0.1"}).err, HasSubstr("that is a spawn"));
  fs::remove(at("b/replays/still/1.skr"));
  EXPECT_THAT(compare({}).err, HasSubstr("1 of the batch's files are missing"));
  edit_file(at("b/metrics.csv"), ",30\n", ",31\n");
  EXPECT_EQ(compare({}).code, 3);
  run({"run", stored / "still.toml", "--out", at("b"), "--resume"});
  // The tables gain only the endings.
  edit_file(at("b/summary.json"), "      \"draws\": 0,\n      \"timeouts\": 2,\n", "");
  for (const char* cell : {",ending", ",timeout", ",timeout"})
    edit_file(at("b/runs.csv"), cell, "");
  for (const char* name : table_names)
    EXPECT_EQ(read_file(at("b") / fs::path(name)), read_file(stored / "results" / name));
  run({"run", stored / "still.toml", "--out", at("b"), "--resume"});
  EXPECT_EQ(command({"diff", at("a"), at("b"), "--strict"}).code, 0);
  run({"merge", at("a"), "--out", at("m")});
  EXPECT_EQ(command({"diff", at("m"), at("b"), "--strict"}).code, 0);
}

#ifndef __SANITIZE_ADDRESS__
// Holding each variant's metrics would take over 400 MB.
TEST_F(Wholeness, AWideSweepRunsComparesAndReportsInLittleMemory) {
  REQUIRE_UNIX();
  const Outcome outcome = shell(
      "ulimit -d 60000; $S run pair.toml --sweep types.a.hp=1..1000 --ticks 1 --jobs 1 --replays "
      "none --out a --json >run.json"
      " && $S compare a a --json >/dev/null && $S report a a");
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_TRUE(read_file(at("run.json")) == read_file(at("a/summary.json")));
  EXPECT_EQ(json::parse(read_file(at("run.json")))["scenarios"].size(), 1000U);
}
#endif

}  // namespace skirmish::test
