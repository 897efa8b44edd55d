#include "core/document/edit.hpp"
#include "core/document/reader.hpp"
#include "core/document/toml.hpp"
#include "tests/support/context.hpp"

namespace skirmish::test {
namespace {

std::vector<std::string> changes_between(const std::string& a, const std::string& b) {
  std::vector<std::string> lines;
  for (const DocumentChange& change : compare_documents(parse_toml(a, "a"), parse_toml(b, "b"))) {
    lines.push_back(change.path + ": " + print_inline(change.before) + " > " +
                    print_inline(change.after));
  }
  return lines;
}

}  // namespace

TEST(Toml, PrintsWhatParsesBackEqualAndInTheSameOrder) {
  const Value document = parse_toml(R"(z = 0.1
"odd key" = "tab\t\"quote\" é"
big = 1e300
whole = 4.0
mixed = [1, [2, 3], { x = true }]
none = []
[empty]
[a.b.c]
x = -1
[[list]]
[[list]]
inner = { deep = [{ y = 2 }] }
)",
                                    "t");
  const std::string text = print_toml(document);
  EXPECT_TRUE(parse_toml(text, "again") == document) << text;
  EXPECT_TRUE(text.starts_with("z = 0.1\n"));
  EXPECT_THAT(text, HasSubstr("whole = 4.0"));
}

TEST(Toml, ValuesAndKeysKnowWhereTheyStand) {
  const Value document = parse_toml("\n[t]\n  key = 5\n", "f.toml");
  EXPECT_EQ(document.find("t")->find("key")->where().text(), "f.toml:3:9");
  EXPECT_EQ(document.find("t")->find("key")->key_where().text(), "f.toml:3:3");
}

TEST(Override, ReachesTablesAndArrayEntriesByNameOrIndex) {
  Value document = parse_toml("[[spawn]]\nname = 'x'\nat = [1, 2]\n", "t");
  for (const char* set :
       {"spawn.x.at.1=9", "spawn.0.count = 3", "new.table.word=plain text", "day=2026-01-01"}) {
    apply_override(document, set);
  }
  EXPECT_EQ(print_inline(document),
            R"({ spawn = [{ name = "x", at = [1, 9], count = 3 }], )"
            R"(new = { table = { word = "plain text" } }, day = "2026-01-01" })");
  for (const char* bad :
       {"spawn.y.at=1", "spawn.1.at=1", "spawn.x.count.z=1", "novalue", "a..b=1", "a=[1,"}) {
    EXPECT_THROW(apply_override(document, bad), InputError) << bad;
  }
}

TEST(Compare, NamesEachChangedKeyAndTakesAnInsertionAsOneChange) {
  EXPECT_THAT(changes_between("[t]\nhp = 4\nsame = 1", "[t]\nsame = 1.0\nhp = 5\nai = { x = 1 }"),
              ElementsAre("t.hp: 4 > 5", "t.ai.x: (not set) > 1"));
  EXPECT_THAT(
      changes_between("s = [{ a = 1 }, { a = 2 }]", "s = [{ a = 1 }, { a = 7 }, { a = 2 }]"),
      ElementsAre("s.1: (not set) > { a = 7 }"));
  EXPECT_THAT(changes_between("s = [{ name = 'x', n = 1 }]", "s = [{ name = 'x', n = 2 }]"),
              ElementsAre("s.x.n: 1 > 2"));
}

TEST(Input, DecimalsRoundToTheNearestWithHalvesAwayFromZero) {
  const auto distance = [](double tiles) { return Input(Value::decimal(tiles)).distance({-9, 9}); };
  EXPECT_EQ(distance(0.1), 410);  // 409.6
  EXPECT_EQ(distance(0.5 / 4096), 1);
  EXPECT_EQ(distance(-0.5 / 4096), -1);
  EXPECT_EQ(Input(Value::decimal(12.34)).chance(), 1234);
}

}  // namespace skirmish::test
