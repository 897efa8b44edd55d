#pragma once

#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

/// In the pair, `a` strikes `b` for 10 in ticks 0, 10, 20 and so on, so the tenth blow kills.
class Queries : public Cli {
 protected:
  void run_batch(const std::string& name, const Sets& more) {
    const Outcome outcome = command(Sets{"run", "--out", at(name)} + more);
    ASSERT_LE(outcome.code, 1) << outcome.err;
  }
  void run_pairs(const std::string& seeds, const Sets& more = {}) {
    run_batch("out", Sets{pair, "--seeds", seeds, "--set", "types.a.ai.fight=true"} + more);
  }

  Outcome ask(const std::string& sql, const Sets& more = {}, const std::string& name = "out") {
    return command(Sets{"query", at(name), sql} + more);
  }
  /// The CSV without its heading.
  std::string answer(const std::string& sql, const Sets& more = {},
                     const std::string& name = "out") {
    const Outcome outcome = ask(sql, more, name);
    EXPECT_EQ(outcome.code, 0) << sql << '\n' << outcome.err;
    return outcome.out.substr(outcome.out.find('\n') + 1);
  }
  json rows(const std::string& sql, const std::string& name = "out") {
    return json::parse(ask(sql, {"--json"}, name).out)["rows"];
  }
  static void expect_failure(const Outcome& outcome, int code, const std::string& words) {
    EXPECT_EQ(outcome.code, code) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr(words));
    EXPECT_EQ(outcome.out, "");
  }

  static std::vector<json> inspected(const std::string& replay, const char* option) {
    const std::string text = command({"inspect", replay, option}).out;
    std::vector<json> lines;
    for (const std::string_view line : split(text, '\n')) {
      if (!line.empty()) lines.push_back(json::parse(line));
    }
    return lines;
  }

  void copy_fixture(const std::string& from, const std::string& name = "out") {
    std::filesystem::remove_all(at(name));
    std::filesystem::copy(source_path("tests/fixtures/" + from), at(name),
                          std::filesystem::copy_options::recursive);
  }
  void spoil_replay(int seed) { write_file(at(fmt::format("out/replays/pair/{}.skr", seed)), "x"); }

  const std::string raid = source_path("scenarios/hate/raid.toml");
  const Sets without_replays{"--replays", "none"};
};

}  // namespace skirmish::test
