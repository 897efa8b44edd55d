#include <regex>
#include <set>

#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

class ApiPage : public Cli {
 protected:
  /// The first group of each match.
  static std::set<std::string> found_in(const std::string& text, const char* pattern) {
    const std::regex regex(pattern);
    return {std::sregex_token_iterator(text.begin(), text.end(), regex, 1), {}};
  }

  /// The functions that a header declares, but for private ones and constructors.
  static std::set<std::string> calls_of(const std::string& header) {
    std::set<std::string> calls;
    bool is_private = false;
    const std::string text = read_file(source_path(header));
    for (const std::string_view line : split(text, '\n')) {
      is_private = line == " private:" || (is_private && line != "};");
      if (!is_private)
        calls.merge(found_in(std::string(line), R"(^ {0,2}[\w\[][^(=]* ([a-z_]+)\()"));
    }
    return calls;
  }

  std::string page = read_file(source_path("docs/api.md"));
};

TEST_F(ApiPage, ItNamesEveryCallOfThePublicClasses) {
  std::string code;
  for (const std::string& span : found_in(page, "`([^`\n]+)`")) code += span + ' ';
  const std::set<std::string> named = found_in(code, R"((\w+))");
  for (const char* header :
       {"core/document/reader.hpp", "core/scenario/facade.hpp", "core/scenario/model.hpp",
        "core/sim/facade.hpp", "core/sim/ai/agent.hpp", "core/sim/ai/brain.hpp",
        "core/sim/combat/formula.hpp", "core/commands/embedding.hpp"}) {
    const std::set<std::string> calls = calls_of(header);
    EXPECT_FALSE(calls.empty()) << header;
    for (const std::string& call : calls)
      EXPECT_TRUE(named.contains(call)) << header << ": " << call;
  }
}

TEST_F(ApiPage, AProgramMakesEveryCallThatItNames) {
  const std::set<std::string> used =
      found_in(read_file(source_path("tests/support/api_program.cpp")), R"((\w+))");
  const std::set<std::string> calls = found_in(page, R"((\w+)\()");
  EXPECT_GT(calls.size(), 150U);
  for (const std::string& call : calls) EXPECT_TRUE(used.contains(call)) << call;
}

TEST_F(ApiPage, ThatProgramGetsTheAnswersThatItPromises) {
  const Outcome outcome = shell(shell_quote(SKIRMISH_API_PROGRAM));
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(outcome.out, "0 miner hp 1000 true\n");
}

}  // namespace skirmish::test
