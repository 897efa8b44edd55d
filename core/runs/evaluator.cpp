#include "core/runs/evaluator.hpp"

#include <fmt/core.h>

#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/document/edit.hpp"
#include "core/runs/game_runs.hpp"
#include "core/runs/traces/game.hpp"
#include "core/sim/world/run_error.hpp"

namespace skirmish {

Evaluator::Loaded Evaluator::load(Value document, const Variant& changes, bool quiet) {
  for (const std::string& change : changes) apply_override(document, change);
  Warnings own;
  const auto scenario = load_for(options_.engine, std::move(document), registry_, own);
  if (!quiet) refuse_errors(own);
  for (const Finding& finding : own) {
    if (!quiet) warn(finding);
  }
  if (scenario->game && !sample_)
    sample_ = first_ending(*scenario, scenario->seeds, BatchOptions().keyframe_interval)
                  .value_or(replay::Ending());
  const auto schema = std::make_shared<ResultSchema>(sample_ ? game_schema(*scenario, *sample_)
                                                             : ResultSchema::of(*scenario));
  return {scenario,
          std::make_shared<EntryInfo>(EntryInfo{scenario->name, join(changes, ";"), 0, schema})};
}

RunResult Evaluator::run_one(const Request& request) {
  RunResult result;
  result.info = request.what.info;
  result.seed = request.seed;
  simulate(request.what.scenario, {}, {}, result);
  return result;
}

void Evaluator::require_ended(const RunResult& run) {
  if (!run.error.empty())
    throw RunError(fmt::format("{} stopped with an error; seed {}: {}", run.info->title(), run.seed,
                               run.error));
}

void Evaluator::run(const Loaded& what, const Seeds& seeds,
                    const std::function<void(const RunResult&)>& take) {
  const InterruptGuard guard;
  auto range = seeds.begin();
  std::uint64_t taken = 0;  // From the range.
  workers_.stream([&]() -> Workers::Job {
    if (range == seeds.end()) return {};
    const std::uint64_t seed = range->first + taken++;
    if (seed == range->last) {
      ++range;
      taken = 0;
    }
    return [&, seed]() -> Workers::Finish {
      return [&, result = run_one({what, seed})] {
        require_ended(result);
        take(result);
        count_run();
      };
    };
  });
}

void Evaluator::count_run() {
  ++runs_;
  if (options_.on_run) options_.on_run();
}

void Evaluator::warn(const Finding& finding) {
  if (told_.insert(finding.message).second) warnings_.push_back(finding);
}

}  // namespace skirmish
