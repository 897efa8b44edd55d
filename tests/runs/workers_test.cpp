#include "core/runs/workers.hpp"

#include "tests/support/context.hpp"

namespace skirmish::test {

TEST(Workers, JobsFinishInTheOrderGiven) {
  int given = 0;
  std::vector<int> finished;
  Workers(7).stream([&]() -> Workers::Job {
    if (given == 500) return {};
    return [&, number = given++] { return [&, number] { finished.push_back(number); }; };
  });
  EXPECT_EQ(finished.size(), 500U);
  EXPECT_TRUE(std::is_sorted(finished.begin(), finished.end()));
}

}  // namespace skirmish::test
