#include <fmt/core.h>

#include "core/document/toml.hpp"
#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

TEST(TomlAdvice, EachBeginnersMistakeGetsALineThatSaysWhatToWrite) {
  for (const auto& [text, advice] : std::vector<std::pair<std::string, std::string>>{
           {"model = script", R"(write "script")"},
           {"role = tank", R"(write "tank")"},
           {"kind = fire # hot", R"(write "fire")"},
           {"a = { model = hate, hp = 1 }", R"(write "hate")"},
           {"skills = [sword, axe]", R"(write "sword")"},
           {"skills = [\n  sword,\n]", R"(write "sword")"},
           {"kind = “melee”", "curly quotes"},
           {"damage = 5-15", "write [5, 15]"},
           {"damage = 5 - 15", "write [5, 15]"},
           {"size = 30x20", "write [30, 20]"},
           {"seeds = 1..20", R"("1..20")"},
           {"[spawn]\na = 1\n[spawn]", "write [[spawn]]"},
           {"[types.a]\n[types.a]", "already a [types.a]"},
           {"hp = 1\nhp = 2", R"("hp" is given twice)"},
           {R"(file = "C:\Users\me\a.map")", "single quotes"},
           {R"(file = "maps\a.map")", "single quotes"},
           {"name = \"wolf\nhp = 1", "no closing quote"},
           {"fight = True", "write true"},
           {"speed = 1,5", "with a point"},
           {"speed = .5", "write 0.5"},
           {"hp = 010", "write 10"},
           {"hit = 50%", "alone, as 50"},
           {"cooldown_ms = 200ms", "alone, as 200"},
           {"at = (3, 4)", "square brackets"},
           {"hp: 100", "write ="},
           {"hp = 100;", R"(remove the ";")"},
           {"hp =\n", "has no value"},
           {"// a fight", "begins with #"},
           {"hp = 1 // life", "begins with #"},
           {"sight range = 1", "key with spaces"},
           {"a = {\nb = 1 }", "must end on its line"},
           {R"(a = ["b" "c"])", "a comma"},
           {"<<<<<<< ours", "merge conflict"}}) {
    EXPECT_THAT([&toml = text] { (void)parse_toml(toml, "s.toml"); },
                testing::ThrowsMessage<InputError>(AllOf(HasSubstr("s.toml:"), HasSubstr(advice))))
        << text;
  }
}

TEST(TomlAdvice, DotsInAStringOfManyLinesAreNoKey) {
  const std::string dots(100, '.');
  for (const std::string& marks : {std::string(3, '\''), std::string(3, '"')}) {
    const std::string text = fmt::format("a = {0}\n{1}\n{0}\n", marks, dots);
    EXPECT_EQ(parse_toml(text, "s.toml").find("a")->as_text(), dots + "\n");
    EXPECT_THAT([&] { (void)parse_toml(text + dots, "s.toml"); },
                testing::ThrowsMessage<InputError>(HasSubstr("s.toml:4: this is nested deeper")));
  }
}

TEST_F(Cli, AFileNameThatIsNoNameAndAPathWithAnEscapeSayWhatToWrite) {
  EXPECT_THAT(command({"run", write_file(at("fight (1).toml"), pair_toml)}).err,
              HasSubstr("`name = \""));
  EXPECT_THAT(command({"run", pair, "--set", R"(map={file="maps\town.map"})"}).err,
              HasSubstr("single quotes"));
}

}  // namespace skirmish::test
