#include "core/runs/evaluator.hpp"

#include "core/base/text.hpp"
#include "core/document/edit.hpp"

namespace skirmish {

Evaluator::Loaded Evaluator::load(Value document, const std::vector<std::string>& changes,
                                  bool quiet) {
  for (const std::string& change : changes) apply_override(document, change);
  Warnings own;
  const auto runner = load_runner(std::move(document), engine_, registry_, own);
  if (!quiet) refuse_errors(own);
  for (const Finding& finding : own) {
    if (!quiet) warn(finding);
  }
  const Scenario& scenario = runner->scenario();
  const auto schema = std::make_shared<ResultSchema>(
      runner->schema(first_run_, scenario.seeds, replay::default_keyframe_interval));
  return {runner,
          std::make_shared<EntryInfo>(EntryInfo{scenario.name, join(changes, ";"), 0, schema})};
}

RunResult Evaluator::Loaded::run(std::uint64_t seed, const RunOptions& options) const {
  RunResult result = RunResult::of(info, seed);
  runner->run(result, options);
  return result;
}

void Evaluator::run(const Loaded& what, const Seeds& seeds,
                    const std::function<void(const RunResult&)>& take) {
  const auto run_seed = [&](std::uint64_t seed) {
    RunResult result = what.run(seed);
    require_ended(result);
    return result;
  };
  loop_.run(SeedQueue(seeds), run_seed, take);
}

void Evaluator::warn(const Finding& finding) {
  if (std::ranges::count(warnings_, finding.message, &Finding::message) == 0)
    warnings_.push_back(finding);
}

}  // namespace skirmish
