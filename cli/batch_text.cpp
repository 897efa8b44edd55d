#include "cli/batch_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/text.hpp"

namespace skirmish::cli {
namespace {

constexpr std::size_t most_rows = 30;

std::string outcomes(const ScenarioSummary& summary) {
  std::vector<std::string> parts;
  const auto add = [&](const std::string& name, std::int64_t count) {
    if (count > 0)
      parts.push_back(
          fmt::format("{} {:.3g}%", name,
                      100.0 * static_cast<double>(count) / static_cast<double>(summary.runs)));
  };
  for (const auto& [winner, count] : summary.wins) add(winner, count);
  add("undecided", summary.undecided);
  add("error", summary.errors.count);
  return join(parts, ", ");
}

double mean_of(const ScenarioSummary& summary, const std::string& name) {
  return summary.estimate(name).value_or(Estimate{}).mean;
}

std::string usual_ranking(const std::vector<const ScenarioSummary*>& variants) {
  const bool any_wins = std::ranges::any_of(
      variants, [](const ScenarioSummary* variant) { return !variant->wins.empty(); });
  for (const MetricName& name : variants[0]->outline->metrics) {
    if (any_wins && name.subject != "all") return "wins." + name.subject;
  }
  return "all.damage_dealt";
}

}  // namespace

std::string figure(double value) {
  if (std::isinf(value)) return "?";
  const int decimals =
      value == 0 ? 0
                 : std::clamp(3 - static_cast<int>(std::floor(std::log10(std::abs(value)))), 0, 6);
  std::string text = fmt::format("{:.{}f}", value, decimals);
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

void print_batch(const Console& console, const BatchSummary& batch,
                 const std::vector<BatchEntry>& entries) {
  std::vector<std::vector<std::string>> rows{
      {"scenario", "runs", "failed", "ticks", "deaths", "damage", "winner"}};
  for (const ScenarioSummary& summary : batch.scenarios()) {
    if (!summary.outline->variant.empty()) continue;
    rows.push_back(
        {summary.outline->scenario, std::to_string(summary.runs),
         std::to_string(summary.failed_runs), fmt::format("{:.0f}", summary.ticks.mean()),
         fmt::format("{:.1f}", mean_of(summary, "all.deaths")),
         fmt::format("{:.0f}", mean_of(summary, "all.damage_dealt")), outcomes(summary)});
  }
  if (rows.size() > 1) console.table(rows, "lrrrrrl");

  std::size_t faults = 0;
  for (const ScenarioSummary& summary : batch.scenarios()) {
    const auto tell = [&](const FaultRecord& record, const Location& where, const char* what) {
      if (record.count == 0 || ++faults > most_rows) return;
      const std::string variant =
          summary.outline->variant.empty() ? "" : " with " + summary.outline->variant;
      const std::string message =
          fmt::format("{} in {} of {} runs{}; seed {}: {}", what, record.count, summary.runs,
                      variant, record.first_seed, record.first_message);
      console.out << console.paint(where.says(message), Tone::bad) << '\n';
    };
    const Location name = Location::in(summary.outline->scenario);
    tell(summary.errors, name, "stopped");
    for (std::size_t i = 0; i < summary.expectations.size(); ++i) {
      tell(summary.expectations[i],
           entries.empty() ? name : entries[summary.entry].expectation_places[i], "failed");
    }
  }
  if (faults > most_rows) console.out << fmt::format("and {} more\n", faults - most_rows);
}

void print_ranking(const Console& console, const BatchSummary& batch,
                   const std::optional<std::string>& metric) {
  std::map<std::string, std::vector<const ScenarioSummary*>> by_scenario;
  for (const ScenarioSummary& summary : batch.scenarios()) {
    if (!summary.outline->variant.empty())
      by_scenario[summary.outline->scenario].push_back(&summary);
  }
  for (auto& [scenario, variants] : by_scenario) {
    const double order = metric && metric->starts_with('-') ? -1 : 1;
    const std::string name = metric ? metric->substr(order < 0 ? 1 : 0) : usual_ranking(variants);
    std::vector<std::pair<Estimate, const ScenarioSummary*>> ranked;
    for (const ScenarioSummary* variant : variants)
      ranked.emplace_back(variant->estimate(name).value_or(Estimate{}), variant);
    std::stable_sort(ranked.begin(), ranked.end(), [&](const auto& a, const auto& b) {
      return order * a.first.mean > order * b.first.mean;
    });

    std::vector<std::vector<std::string>> rows{
        {"rank", scenario, "runs", "failed", name, "95%", "winner"}};
    for (const auto& [estimate, variant] :
         std::span(ranked).first(std::min(ranked.size(), most_rows))) {
      rows.push_back({std::to_string(rows.size()), variant->outline->variant,
                      std::to_string(variant->runs), std::to_string(variant->failed_runs),
                      figure(estimate.mean), "+-" + figure(estimate.margin), outcomes(*variant)});
    }
    console.table(rows, "rlrrrrl");
    if (ranked.size() > most_rows)
      console.out << fmt::format("and {} more variants\n", ranked.size() - most_rows);
  }
}

ExitCode exit_code_of(const BatchSummary& batch) {
  return batch.errors() > 0 ? bad_input : batch.failed_runs() > 0 ? differs : fine;
}

}  // namespace skirmish::cli
