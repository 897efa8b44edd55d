#include "cli/result_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/base/text.hpp"
#include "core/runs/batch.hpp"
#include "core/runs/statistics/summary.hpp"

namespace skirmish::cli {
namespace {

constexpr std::size_t most_rows = 30;

/// A dash if no run came to an end.
std::string mean_words(const ScenarioSummary& summary, const std::string& name, int decimals) {
  const std::optional<Estimate> estimate = summary.estimate(name);
  return estimate ? fmt::format("{:.{}f}", estimate->mean, decimals) : "-";
}

void print_scenarios(const Console& console, const BatchSummary& batch,
                     const std::vector<BatchEntry>& entries) {
  TextRows rows{{"scenario", "runs", "failed", "ticks", "deaths", "damage", "winner"}};
  for (const ScenarioSummary& summary : batch.scenarios()) {
    if (!summary.info->swept.empty()) continue;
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

void print_ranking(const Console& console, const commands::BatchResult& result) {
  for (const auto& [name, ranked] : rank_variants(result.summary, result.rank)) {
    if (const EntryInfo& info = *ranked[0].variant->info;
        !result.rank && tournament::is_match(info)) {
      if (std::ranges::count(result.tournaments, info.scenario, &tournament::Standings::scenario) ==
          0)
        console.out << info.scenario
                    << ": no seed here has all games of the tournament, so there are no standings; "
                       "for shards, `skirmish merge` gives them.\n";
      continue;
    }
    TextRows rows{
        {"rank", ranked[0].variant->info->scenario, "runs", "failed", name, "95%", "winner"}};
    for (const auto& [estimate, variant, is_tied] :
         std::span(ranked).first(std::min(ranked.size(), most_rows))) {
      rows.push_back({(is_tied ? "=" : "") + std::to_string(rows.size()),
                      variant->info->variant.empty() ? "(unchanged)" : variant->info->variant,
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

/// A sweep's variants count together.
void print_approximations(const Console& console, const BatchSummary& batch) {
  std::map<std::string, std::set<std::string_view>> by_scenario;
  for (const ScenarioSummary& summary : batch.scenarios()) {
    for (const std::string& line : summary.info->schema->approximations)
      by_scenario[summary.info->scenario].insert(line);
  }
  for (const auto& [scenario, lines] : by_scenario)
    console.out << scenario << ": " << approximation_words(lines.size()) << '\n';
}

void print_precision(const Console& console, const BatchSummary& batch, const Tolerance& until) {
  for (const ScenarioSummary& summary : batch.scenarios()) {
    if (summary.ticks.count() == 0) continue;
    const auto [estimate, unseen_share, is_enough] = precision_of(summary, until);
    const std::string found =
        estimate ? fmt::format("is {} ({})", figure(estimate->mean), interval_words(*estimate))
                 : fmt::format("is unknown (no run had any, but up to {}% of runs may)",
                               figure(100 * unseen_share));
    console.out << fmt::format("{}: {} {} after {} seeds{}\n", summary.info->title(), until.metric,
                               found, summary.runs,
                               is_enough ? "" : ", which ran out before it was as sure as asked");
  }
}

void print_anomalies(const Console& console, const AnomalyList& anomalies) {
  if (anomalies.groups.empty()) console.out << "No run had an anomaly.\n";
  for (const auto& [key, group] : anomalies.groups) {
    const engine::Anomaly& first = group.first.anomaly;
    const std::string who = first.unit.empty() ? "" : std::get<1>(key) + " ";
    console.out << console.paint(fmt::format("{}: {}{}", std::get<0>(key), who, first.kind_name()),
                                 Tone::bad)
                << fmt::format(" in {} run{}, first in seed {}, ticks {} to {}\n  {}\n", group.runs,
                               group.runs == 1 ? "" : "s", group.first.seed, first.tick,
                               first.until, group.first.command);
  }
}

/// What became of a skill when it was not chosen, the commonest first.
std::string why_not_chosen(const Value& skill) {
  if (const Value* gathered = skill.find("gathered");
      gathered != nullptr && !gathered->as_boolean())
    return "not gathered: " + skill.find("note")->as_text();
  std::vector<std::pair<std::int64_t, std::string>> causes;
  for (const auto& [key, words] : {std::pair("beaten_by", "beaten by"),
                                   {"failed_for", "failed:"},
                                   {"skipped_for", "skipped:"}}) {
    for (const Value& count : skill.find(key)->children())
      causes.emplace_back(-count.as_integer(),
                          fmt::format("{} {} ({})", words, count.key(), count.as_integer()));
  }
  std::ranges::sort(causes);
  return join(names_of(causes, &std::pair<std::int64_t, std::string>::second), "; ");
}

/// `skills` is what `list_skill_use` gives.
void print_skill_use(const Console& console, const Value& skills) {
  TextRows rows;
  const auto flush = [&] {
    if (!rows.empty()) console.table(rows, "lrrrrrl");
  };
  for (const Value& skill : skills.children()) {
    const std::string title =
        fmt::format("{}: {}", skill.find("scenario")->as_text(), skill.find("type")->as_text());
    if (rows.empty() || rows[0][0] != title) {
      flush();
      rows = {{title, "rated", "chosen", "beaten", "failed", "skipped", "why not"}};
    }
    std::vector<std::string>& row = rows.emplace_back(1, "  " + skill.find("skill")->as_text());
    for (const char* key : {"rated", "chosen", "beaten", "failed", "skipped"})
      row.push_back(std::to_string(skill.find(key)->as_integer()));
    row.push_back(why_not_chosen(skill));
  }
  flush();
}

void print_coverage(const Console& console, const Coverage& coverage) {
  for (const Probe& probe : coverage.never_fired) {
    console.out << probe.where.at(probe.where.line)
                       .says(fmt::format("the {} {} never {}\n", word_for(probe.kind),
                                         quote(probe.name),
                                         probe.kind == Probe::Kind::node ? "ran" : "fired"));
  }
  console.out << fmt::format("{} of {} rules, skills{} fired.\n",
                             coverage.total - coverage.never_fired.size(), coverage.total,
                             coverage.has_nodes ? ", reasons and nodes" : " and reasons");
}

}  // namespace

std::string approximation_words(std::size_t count) {
  return fmt::format(
      "This result rests on {} of the game that {} not simulated exactly; `skirmish sheet` lists "
      "{}.",
      count == 1 ? "1 rule" : std::to_string(count) + " rules", count == 1 ? "is" : "are",
      count == 1 ? "it" : "them");
}

std::string interval_words(const Estimate& estimate) {
  return estimate.is_share ? figure(estimate.interval.low) + " to " + figure(estimate.interval.high)
                           : "+-" + figure(estimate.margin());
}

void print_batch(const Console& console, const commands::BatchResult& result) {
  for (const std::string& fault : result.self_check_faults) console.out << fault << '\n';
  if (!result.self_check_faults.empty()) return;
  for (const tournament::Standings& one : result.tournaments) print_standings(console, one);
  print_ranking(console, result);
  print_scenarios(console, result.summary, result.entries);
  print_approximations(console, result.summary);
  if (result.until) print_precision(console, result.summary, *result.until);
  if (result.is_self_checked) console.out << "Every run passed its self-check.\n";
  if (result.coverage) {
    print_skill_use(console, result.skills);
    print_coverage(console, *result.coverage);
  }
  if (result.anomalies) print_anomalies(console, *result.anomalies);
  if (result.table) console.out << "The table is in " << *result.table << ".\n";
  if (result.folder) console.out << "Results are in " << *result.folder << ".\n";
  if (!result.folder && !result.table)
    console.out << "Nothing was written; --out DIR keeps the results.\n";
}

}  // namespace skirmish::cli
