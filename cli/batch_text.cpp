#include "cli/batch_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/text.hpp"
#include "core/runs/statistics/ranking.hpp"

namespace skirmish::cli {
namespace {

constexpr std::size_t most_rows = 30;

/// A dash if no run came to an end.
std::string mean_words(const ScenarioSummary& summary, const std::string& name, int decimals) {
  const std::optional<Estimate> estimate = summary.estimate(name);
  return estimate ? fmt::format("{:.{}f}", estimate->mean, decimals) : "-";
}

}  // namespace

std::vector<std::string> MetricsOption::patterns() const {
  std::vector<std::string> all;
  for (const std::string& list : given) {
    for (const std::string_view pattern : split(list, ',')) all.emplace_back(trim(pattern));
  }
  return all;
}

BatchSummary::Options summary_options(SummaryJson* json, const std::optional<std::string>& rank) {
  BatchSummary::Options options;
  if (rank) options.watched.push_back(rank->substr(rank->starts_with('-') ? 1 : 0));
  if (json != nullptr)
    options.on_scenario = [json](const ScenarioSummary& scenario) { json->add(scenario); };
  return options;
}

std::string interval_words(const Estimate& estimate) {
  return estimate.is_share ? figure(estimate.interval.low) + " to " + figure(estimate.interval.high)
                           : "+-" + figure(estimate.margin());
}

void print_batch(const Console& console, const BatchSummary& batch,
                 const std::vector<BatchEntry>& entries) {
  std::vector<std::vector<std::string>> rows{
      {"scenario", "runs", "failed", "ticks", "deaths", "damage", "winner"}};
  for (const ScenarioSummary& summary : batch.scenarios()) {
    if (!summary.info->variant.empty()) continue;
    rows.push_back({summary.info->scenario, std::to_string(summary.runs),
                    std::to_string(summary.failed_runs), mean_words(summary, "ticks", 0),
                    mean_words(summary, "all.deaths", 1),
                    mean_words(summary, "all.damage_dealt", 0), summary.outcome_words()});
  }
  if (rows.size() > 1) console.table(rows, "lrrrrrl");

  std::size_t faults = 0;
  for (const ScenarioSummary& summary : batch.scenarios()) {
    const auto tell = [&](const FaultRecord& record, const Location& where, const char* what) {
      if (record.count == 0 || ++faults > most_rows) return;
      const std::string variant =
          summary.info->variant.empty() ? "" : " with " + summary.info->variant;
      const std::string runs =
          record.first_seed ? fmt::format(" in {} of {} runs", record.count, summary.runs) : "";
      const std::string message = fmt::format("{}{}{}; {}", what, runs, variant, record.text());
      console.out << console.paint(where.says(message), Tone::bad) << '\n';
    };
    const Location name = Location::in(summary.info->scenario);
    tell(summary.errors, name, "stopped");
    for (std::size_t i = 0; i < summary.expectations.size(); ++i) {
      tell(summary.expectations[i],
           entries.empty() ? name : entries[summary.entry].places->expectations[i], "failed");
    }
  }
  if (faults > most_rows) console.out << fmt::format("and {} more\n", faults - most_rows);
}

void print_ranking(const Console& console, const BatchSummary& batch,
                   const std::optional<std::string>& metric) {
  for (const auto& [name, ranked] : rank_variants(batch, metric)) {
    std::vector<std::vector<std::string>> rows{
        {"rank", ranked[0].variant->info->scenario, "runs", "failed", name, "95%", "winner"}};
    for (const auto& [estimate, variant, is_tied] :
         std::span(ranked).first(std::min(ranked.size(), most_rows))) {
      rows.push_back({(is_tied ? "=" : "") + std::to_string(rows.size()), variant->info->variant,
                      std::to_string(variant->runs), std::to_string(variant->failed_runs),
                      estimate ? figure(estimate->mean) : "-",
                      estimate ? interval_words(*estimate) : "", variant->outcome_words()});
    }
    console.table(rows, "rlrrrrl");
    if (ranked.size() > most_rows)
      console.out << fmt::format("and {} more variants\n", ranked.size() - most_rows);
    if (const auto tied = std::ranges::count(ranked, true, &Rank::is_tied); tied > 0)
      console.out << fmt::format(
          "= marks the {} that can't be told from the best with these seeds.\n", tied);
  }
}

Value ranking_value(const BatchSummary& batch, const std::optional<std::string>& metric) {
  Value list = Value::array();
  for (const auto& [name, ranked] : rank_variants(batch, metric)) {
    for (const auto& [estimate, variant, is_tied] : ranked) {
      Value& entry = list.append(Value::table());
      entry.set("scenario", Value::text(variant->info->scenario));
      entry.set("variant", Value::text(variant->info->variant));
      entry.set("mean", estimate ? Value::decimal(estimate->mean) : Value());
      entry.set("tied_with_best", Value::boolean(is_tied || variant == ranked[0].variant));
    }
  }
  return list;
}

ExitCode exit_code_of(const BatchSummary& batch) {
  return batch.errors() > 0                              ? bad_input
         : batch.failed_runs() + batch.failed_wins() > 0 ? differs
                                                         : fine;
}

}  // namespace skirmish::cli
