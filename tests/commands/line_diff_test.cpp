#include "core/commands/line_diff.hpp"

#include "tests/support/context.hpp"

namespace skirmish::test {

TEST(LineDiff, ChangedLinesStandBesideTheirTwinsAndOthersAlone) {
  EXPECT_THAT(commands::changed_lines("a\nb\nc\nd\ne", "a\nB\nC\nd\ne\nf"),
              ElementsAre("-2  b", "+2  B", "-3  c", "+3  C", "+6  f"));
  EXPECT_THAT(commands::changed_lines("a\nb\nc\nz", "a\nB\nz"),
              ElementsAre("-2  b", "-3  c", "+2  B"));
  EXPECT_THAT(commands::changed_lines("a\r\nb", "a\nb"), IsEmpty());
}

}  // namespace skirmish::test
