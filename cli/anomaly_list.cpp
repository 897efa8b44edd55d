#include "cli/anomaly_list.hpp"

#include <fmt/core.h>

#include "core/base/path_text.hpp"
#include "core/base/text.hpp"
#include "core/runs/traces/game.hpp"

namespace skirmish::cli {

void AnomalyList::add(const RunResult& run) {
  constexpr std::size_t most_kept = 1000;
  for (const engine::Anomaly& anomaly : run.anomalies) {
    const Item item{run.entry, run.seed, anomaly};
    ++count_;
    const auto [place, is_new] = groups_.try_emplace(
        {run.info->scenario, anomaly.unit.substr(0, anomaly.unit.find('#')), anomaly.kind},
        Group{item});
    if (items_.size() < most_kept || is_new) items_.push_back(item);
    if (std::exchange(place->second.latest_run, run.index) != run.index || is_new)
      ++place->second.runs;
  }
}

std::string AnomalyList::command_for(const Item& item) const {
  const BatchEntry& entry = entries_[item.entry];
  const engine::Anomaly& anomaly = item.anomaly;
  std::string run = fmt::format("{} --seed {}", shell_quote(path_text(entry.file)), item.seed);
  for (const auto& changes : {request_.overrides, assignments_of(entry.info->swept)}) {
    for (const std::string& change : changes) run += " --set " + shell_quote(change);
  }
  if (request_.engine) run += " --engine " + shell_quote(request_.engine->command());
  return anomaly.unit.empty() ? fmt::format("skirmish view {} --ticks {}..", run, anomaly.tick)
                              : fmt::format("skirmish explain {} --tick {} --unit {}", run,
                                            anomaly.until, shell_quote(anomaly.unit));
}

void AnomalyList::put_in(Value& table) const {
  table.set("anomaly_count", Value::integer(count_));
  Value& list = table.set("anomalies", Value::array());
  for (const Item& item : items_) {
    Value& entry = list.append(Value::table());
    entry.set("kind", Value::text(item.anomaly.kind_name()));
    entry.set("unit", item.anomaly.unit.empty() ? Value() : Value::text(item.anomaly.unit));
    entry.set("seed", Value::integer(static_cast<std::int64_t>(item.seed)));
    entry.set("tick", Value::integer(item.anomaly.tick));
    entry.set("until", Value::integer(item.anomaly.until));
    entry.set("scenario", Value::text(entries_[item.entry].info->scenario));
    entry.set("variant", Value::text(entries_[item.entry].info->variant));
    entry.set("command", Value::text(command_for(item)));
  }
}

void AnomalyList::print(const Console& console) const {
  if (groups_.empty()) console.out << "No run had an anomaly.\n";
  for (const auto& [key, group] : groups_) {
    const engine::Anomaly& first = group.first.anomaly;
    const std::string who = first.unit.empty() ? "" : std::get<1>(key) + " ";
    console.out << console.paint(fmt::format("{}: {}{}", std::get<0>(key), who, first.kind_name()),
                                 Tone::bad)
                << fmt::format(" in {} run{}, first in seed {}, ticks {} to {}\n  {}\n", group.runs,
                               group.runs == 1 ? "" : "s", group.first.seed, first.tick,
                               first.until, command_for(group.first));
  }
}

}  // namespace skirmish::cli
