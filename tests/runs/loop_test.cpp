#include "core/runs/loop.hpp"

#include <csignal>

#include "tests/support/context.hpp"

namespace skirmish::test {
namespace {

std::uint64_t fail_from_seed_six(std::uint64_t seed) {
  if (seed >= 6) throw InputError("seed " + std::to_string(seed));
  return seed;
}

}  // namespace

TEST(RunLoop, ResultsAreTakenInTheOrderOfTheirTasks) {
  std::vector<std::uint64_t> taken;
  RunLoop({7}).run(
      SeedQueue({{1, 500}}), [](std::uint64_t seed) { return seed; },
      [&](std::uint64_t seed) { taken.push_back(seed); });
  EXPECT_EQ(taken.size(), 500U);
  EXPECT_TRUE(std::ranges::is_sorted(taken));
}

TEST(RunLoop, TheFirstErrorEndsItAfterTheRunsBeforeThatAtAnyJobs) {
  for (const int jobs : {1, 5}) {
    RunLoop loop({jobs});
    std::vector<std::uint64_t> taken;
    const auto take = [&](std::uint64_t seed) { taken.push_back(seed); };
    EXPECT_THAT(
        [&] {
          loop.run(SeedQueue({{1, 2}, {5, 90}}), fail_from_seed_six, take);
        },
        testing::ThrowsMessage<InputError>(testing::StrEq("seed 6")));
    EXPECT_THAT(taken, ElementsAre(1, 2, 5));
  }
}

TEST(RunLoop, TasksAfterAStopAreNotCountedAndTheirErrorsAreDropped) {
  for (const int jobs : {1, 5}) {
    RunLoop loop({jobs});
    for (const std::int64_t runs_so_far : {3, 6}) {
      loop.run(SeedQueue({{1, 90}}), fail_from_seed_six, [&](std::uint64_t seed) {
        if (seed == 3) loop.stop();
      });
      EXPECT_EQ(loop.runs(), runs_so_far);
    }
  }
}

TEST(RunLoop, ProgressIsShownAtTheStartAndTheEnd) {
  std::vector<Progress> shown;
  RunLoop({2, [&](const Progress& now) { shown.push_back(now); }}, 4)
      .run(SeedQueue({{1, 4}}), fail_from_seed_six, [](std::uint64_t /*seed*/) {});
  ASSERT_GE(shown.size(), 2U);
  EXPECT_THAT(shown.front(), testing::FieldsAre(0, 4, testing::_, false));
  EXPECT_THAT(shown.back(), testing::FieldsAre(4, 4, testing::_, true));
}

TEST(RunLoop, CtrlCEndsItBeforeTheNextTask) {
  RunLoop loop({});
  const auto press = [](std::uint64_t /*seed*/) { std::raise(SIGINT); };
  EXPECT_THROW(loop.run(SeedQueue({{1, 4}}), fail_from_seed_six, press), Interrupted);
  EXPECT_EQ(loop.runs(), 1);
}

}  // namespace skirmish::test
