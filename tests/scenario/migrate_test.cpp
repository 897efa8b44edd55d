#include "tests/support/context.hpp"

namespace skirmish::test {
namespace {

/// A scenario of the last release with every key that has been retired since. `@` is their value.
const std::string stored = R"(ticks = 100
map.size = [20, 20]
factions = { a = { b = "aggressive" }, b = { a = "aggressive" } }
d2 = { projectiles = @, unattackable = @ }
tactics = { taunts = @ }
types.marine = { model = "bot", ai = { steady = @ } }
types.orc = { model = "automata", hp = 50, damage = 5, ai = { default_ai = @ } }
spawn = [
  { name = "marine", type = "marine", faction = "a", at = [5, 5] },
  { name = "orc", type = "orc", faction = "b", at = [8, 5] },
  { name = "pack", model = "automata", group = 1, faction = "b", ai = { default_ai = @ } },
]
[mu]
default_ai = @
group.1.member.0 = { Monster = 1, StartAI = 0, X = 9, Y = 9 }
monster.1 = { Level = 1, HP = 9, DamageMin = 1, DamageMax = 1, Defense = 0, AttackRate = 0, DefenseRate = 0, MoveRange = 1, AttackRange = 1, MoveSpeed = 400 }
)";

std::string with_keys(const std::string& value) {
  std::string text = stored;
  for (std::size_t at = text.find('@'); at != std::string::npos; at = text.find('@'))
    text.replace(at, 1, value);
  return text;
}

}  // namespace

TEST(Migration, ARetiredKeyIsDroppedWithAWarningWhateverItsValue) {
  Warnings on;
  Warnings off;
  const auto kept = load(with_keys("true"), {}, &on);
  EXPECT_EQ(load(with_keys("false"), {}, &off)->resolved, kept->resolved);
  EXPECT_THAT(on, AllOf(testing::SizeIs(7), Each(HasSubstr("is always on now"))));
  EXPECT_THAT(off, AllOf(testing::SizeIs(7), Each(HasSubstr("can no longer be turned off"))));
  Warnings again;
  (void)load(kept->resolved, {}, &again);
  EXPECT_THAT(again, IsEmpty());
}

TEST(Migration, TheCommandLineCannotTurnARetiredKeyOff) {
  EXPECT_EQ(load_error(pair_toml, {"d2.projectiles=true"}), "no error");
  EXPECT_THAT(load_error(pair_toml, {"d2.projectiles=false"}),
              HasSubstr("can no longer be turned off"));
}

}  // namespace skirmish::test
