#include "core/runs/searches/tune.hpp"

#include <fmt/core.h>

#include "core/scenario/load/inheritance.hpp"

namespace skirmish::design {
namespace {

/// Each seed's value of each aim.
std::vector<std::optional<std::int64_t>> aim_values(const Evaluator::Loaded& loaded,
                                                    const std::vector<Aim>& aims, SeedRange seeds,
                                                    Evaluator& evaluator) {
  std::vector<std::optional<std::int64_t>> values;
  evaluator.run(loaded, {seeds}, [&](const RunResult& run) {
    for (const Aim& aim : aims)
      values.push_back(MetricReader(*loaded.info->schema, aim.metric).of(run));
  });
  return values;
}

/// A key that matters mostly shows that in a few seeds, so the blocks of seeds start small.
bool give_the_same(const Evaluator::Loaded& a, const Evaluator::Loaded& b,
                   const std::vector<Aim>& aims, SeedRange seeds, Evaluator& evaluator) {
  for (std::uint64_t size = 8; seeds.first <= seeds.last; seeds.first += size, size *= 4) {
    const SeedRange block{seeds.first, std::min(seeds.first + size - 1, seeds.last)};
    const auto values = aim_values(a, aims, block, evaluator);
    if (values != aim_values(b, aims, block, evaluator)) return false;
  }
  return true;
}

std::vector<FaultRecord> expectation_faults(const Evaluator::Loaded& loaded, const Seeds& seeds,
                                            Evaluator& evaluator) {
  BatchSummary summary({});
  evaluator.run(loaded, seeds, [&](const RunResult& run) { summary.add(run); });
  summary.end_scenario();
  return summary.scenarios().front().expectations;
}

/// Whether a fight's aims come out the same without one of the changes.
bool is_idle_in(const Fight& fight, const std::vector<std::string>& changes,
                const std::string& change, const std::vector<Aim>& aims, SeedRange seeds,
                Evaluator& evaluator) {
  std::vector<std::string> others = changes;
  if (std::erase(others, change) == 0) return true;
  const Evaluator::Loaded with = evaluator.load(fight.document, changes, true);
  try {
    const Evaluator::Loaded without = evaluator.load(fight.document, others, true);
    // A fight leaves out the shared types that it doesn't use, so this goes by the documents.
    Value changed = fight.document;
    change_scenario(changed, Override::parse(change));
    return changed != fight.document && give_the_same(with, without, aims, seeds, evaluator);
  } catch (const InputError& /*the fight doesn't load or run without it*/) {
    return false;
  }
}

void add_broken_expectations(const Value& document, const std::vector<std::string>& changes,
                             const Tuning& tuning, Evaluator& evaluator,
                             std::vector<std::string>& broken) {
  const Evaluator::Loaded after = evaluator.load(document, changes, true);
  const std::vector<Expectation>& expectations = after.scenario().expectations;
  const std::size_t earlier = broken.size();
  for (const Seeds& seeds : {after.scenario().seeds, Seeds{tuning.confirmed_on}}) {
    if (expectations.empty() || broken.size() > earlier) break;
    const std::vector<FaultRecord> now = expectation_faults(after, seeds, evaluator);
    if (std::ranges::all_of(now, [](const FaultRecord& fault) { return fault.count == 0; }))
      continue;
    const std::vector<FaultRecord> before =
        expectation_faults(evaluator.load(document, {}, true), seeds, evaluator);
    for (std::size_t i = 0; i < now.size(); ++i) {
      if (now[i].count > 0 && before.at(i).count == 0)
        broken.push_back(
            expectations[i].where.says("the answer breaks this expectation; " + now[i].text()));
    }
  }
}

}  // namespace

std::vector<std::string> useful_changes(const std::vector<Fight>& fights,
                                        const std::vector<Knob>& knobs,
                                        const std::vector<Aim>& aims, const Tuning& tuning,
                                        Evaluator& evaluator) {
  std::vector<std::string> changes = assignments_at(knobs, tuning.answer);
  for (const std::string& change : std::vector<std::string>(changes)) {
    const bool is_idle = std::ranges::all_of(fights, [&](const Fight& fight) {
      std::vector<Aim> own = aims;
      std::erase_if(own, [&](const Aim& aim) { return &fights[aim.fight] != &fight; });
      return is_idle_in(fight, changes_for(fight, fights, changes), change, own,
                        tuning.confirmed_on, evaluator);
    });
    if (!is_idle) continue;
    evaluator.warn(
        {{},
         "no-effect",
         fmt::format("{} changes nothing: without it, the result is the same in each of {} seeds",
                     change, count_seeds({tuning.confirmed_on}))});
    std::erase(changes, change);
  }
  return changes;
}

std::vector<std::string> broken_expectations(const std::vector<Fight>& fights,
                                             const std::vector<std::string>& changes,
                                             const Tuning& tuning, Evaluator& evaluator) {
  std::vector<std::string> broken;
  for (const Fight& fight : fights)
    add_broken_expectations(fight.document, changes_for(fight, fights, changes), tuning, evaluator,
                            broken);
  return broken;
}

}  // namespace skirmish::design
