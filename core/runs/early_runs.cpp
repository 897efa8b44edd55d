#include "core/runs/early_runs.hpp"

#include "core/runs/loop.hpp"
#include "core/runs/plan.hpp"

namespace skirmish {

// Early runs put off the news of a fault in a later variant, so together they may take only a few
// times as long as the loading, and none may be long.
std::shared_ptr<EarlyRuns> EarlyRunner::run(const Runner& variant, const Seeds& seeds,
                                            Duration loading) {
  constexpr int times_loading = 4;
  constexpr std::uint64_t most_unit_ticks = 200'000;
  const Scenario& scenario = variant.scenario();
  const std::uint64_t unit_ticks =
      static_cast<std::uint64_t>(scenario.ticks) * scenario.identities.size();
  allowance_ += times_loading * loading.count();
  if (allowance_ < 0 || count_seeds(seeds) > most_unit_ticks / unit_ticks ||
      !ResultSchema::is_same_for(first_->scenario(), scenario))
    return nullptr;

  const auto start = std::chrono::steady_clock::now();
  auto early = std::make_shared<EarlyRuns>(EarlyRuns{scenario.resolved, {}});
  SeedQueue queue(seeds);
  while (const std::optional<std::uint64_t> seed = queue())
    variant.run(early->runs.emplace_back(RunResult::of(info_, *seed)), options_);
  allowance_ -= (std::chrono::steady_clock::now() - start).count();
  return early;
}

}  // namespace skirmish
