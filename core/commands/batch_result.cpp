#include "core/commands/batch.hpp"

#include "core/base/text.hpp"
#include "core/document/json.hpp"
#include "core/runs/batch.hpp"
#include "core/runs/statistics/summary.hpp"

namespace skirmish::commands {
namespace {

Value ranking_value(const BatchSummary& batch, const std::string& metric) {
  Value list = Value::array();
  for (const auto& [name, ranked] : rank_variants(batch, metric)) {
    for (const auto& [estimate, variant, is_tied] : ranked)
      list.append(
          record({{"scenario", Value::text(variant->info->scenario)},
                  {"variant", Value::text(variant->info->variant)},
                  {"mean", estimate ? Value::decimal(estimate->mean) : Value()},
                  {"tied_with_best", Value::boolean(is_tied || variant == ranked[0].variant)}}));
  }
  return list;
}

Value precision_value(const BatchSummary& batch, const Tolerance& until) {
  return list_of(batch.scenarios(), [&](const ScenarioSummary& summary) {
    const auto [estimate, unseen_share, is_enough] = precision_of(summary, until);
    Value entry = record({{"scenario", Value::text(summary.info->scenario)},
                          {"variant", Value::text(summary.info->variant)},
                          {"sure", Value::boolean(estimate && is_enough)},
                          {"interval", estimate ? estimate->interval.to_value() : Value()}});
    if (!estimate) entry.set("unseen_share", Value::decimal(unseen_share));
    return entry;
  });
}

}  // namespace

BatchSummary::Options BatchResult::summary_options(const Context& context) const {
  BatchSummary::Options options;
  if (rank) options.watched.push_back(rank->substr(rank->starts_with('-') ? 1 : 0));
  if (context.wants_json)
    options.on_scenario = [kept = json](const ScenarioSummary& scenario) { kept->add(scenario); };
  return options;
}

void BatchResult::write_json(std::ostream& out) const {
  Value more = Value::table();
  if (!self_check_faults.empty()) {
    more.set("self_check", Value::text(join(self_check_faults, "\n") + "\n"));
    out << print_json(more, JsonStyle::indented) << '\n';
    return;
  }
  if (coverage) more.set("coverage", coverage->to_value()).set("skills", skills);
  if (anomalies) anomalies->put_in(more);
  if (rank) more.set("ranking", ranking_value(summary, *rank));
  if (until) more.set("precision", precision_value(summary, *until));
  if (!tournaments.empty())
    more.set("tournaments", list_of(tournaments, [](const auto& one) { return one.to_value(); }));
  json->write(out, summary, more);
}

Verdict BatchResult::verdict() const {
  if (summary.errors() > 0) return Verdict::run_errors;
  return verdict_of(self_check_faults.empty() &&
                    summary.failed_runs() + summary.failed_wins() == 0);
}

}  // namespace skirmish::commands
