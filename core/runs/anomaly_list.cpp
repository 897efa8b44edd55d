#include "core/runs/anomaly_list.hpp"

#include <fmt/core.h>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/record.hpp"
#include "core/runs/traces/game.hpp"

namespace skirmish {
namespace {

std::string command_for(const engine::Anomaly& anomaly, std::uint64_t seed, const BatchEntry& entry,
                        const BatchRequest& request) {
  std::string run = fmt::format("{} --seed {}", shell_quote(path_text(entry.file)), seed);
  for (const auto& changes : {request.overrides, assignments_of(entry.info->swept)}) {
    for (const std::string& change : changes) run += " --set " + shell_quote(change);
  }
  if (request.engine) run += " --engine " + shell_quote(request.engine->options().command);
  return anomaly.unit.empty() ? fmt::format("skirmish view {} --ticks {}..", run, anomaly.tick)
                              : fmt::format("skirmish explain {} --tick {} --unit {}", run,
                                            anomaly.until, shell_quote(anomaly.unit));
}

}  // namespace

void AnomalyList::add(const RunResult& run, const BatchEntry& entry, const BatchRequest& request) {
  constexpr std::size_t most_kept = 1000;
  for (const engine::Anomaly& anomaly : run.anomalies) {
    ++count;
    Group& group =
        groups[{run.info->scenario, anomaly.unit.substr(0, anomaly.unit.find('#')), anomaly.kind}];
    const bool is_new = group.runs == 0;
    if (items.size() < most_kept || is_new)
      items.push_back(
          {run.info, run.seed, anomaly, command_for(anomaly, run.seed, entry, request)});
    if (is_new) group.first = items.back();
    if (std::exchange(group.latest_run, run.index) != run.index || is_new) ++group.runs;
  }
}

void AnomalyList::put_in(Value& table) const {
  table.set("anomaly_count", Value::integer(count));
  table.set("anomalies", list_of(items, [](const Item& item) {
              return record({{"kind", Value::text(item.anomaly.kind_name())},
                             {"unit", text_or_none(item.anomaly.unit)},
                             {"seed", Value::integer(static_cast<std::int64_t>(item.seed))},
                             {"tick", Value::integer(item.anomaly.tick)},
                             {"until", Value::integer(item.anomaly.until)},
                             {"scenario", Value::text(item.info->scenario)},
                             {"variant", Value::text(item.info->variant)},
                             {"command", Value::text(item.command)}});
            }));
}

}  // namespace skirmish
