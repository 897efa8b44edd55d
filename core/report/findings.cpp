#include "core/report/findings.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "core/base/files.hpp"
#include "core/document/record.hpp"

namespace skirmish::report {
namespace {

using Kind = Finding::Kind;

constexpr double odd_deviations = 5;

std::string shift_words(const ScenarioComparison& scenario, const MetricShift& shift) {
  const auto others = std::ranges::count_if(scenario.wins, &MetricShift::moved) +
                      std::ranges::count_if(scenario.endings, &MetricShift::moved) +
                      std::ranges::count_if(scenario.shifts, &MetricShift::moved) - 1;
  const auto mean = [&](const RunningStats& side) {
    return names_a_share(shift.name) ? figure(100 * side.mean()) + "%"
                                     : figure(shift.plain(side.mean()));
  };
  return fmt::format("{} went from {} to {}{}", shift.name, mean(shift.a), mean(shift.b),
                     others > 0 ? fmt::format(", and {} more moved", others) : "");
}

}  // namespace

const MetricShift* first_moved(const ScenarioComparison& scenario) {
  for (const std::vector<MetricShift>* list :
       {&scenario.wins, &scenario.endings, &scenario.shifts}) {
    if (const auto found = std::ranges::find_if(*list, &MetricShift::moved); found != list->end())
      return &*found;
  }
  return nullptr;
}

Value Finding::to_value() const {
  return record({{"kind", Value::text(word_for(kind))},
                 {"scenario", Value::text(scenario)},
                 {"variant", Value::text(variant)},
                 {"text", Value::text(text)},
                 {"command", Value::text(command)}});
}

void Findings::count(Tally tally) {
  const auto [place, is_new] =
      places_.try_emplace({tally.folder, tally.first.scenario, tally.what}, tallies_.size());
  if (is_new) return tallies_.push_back(std::move(tally));
  tallies_[place->second].runs += tally.runs;
  ++tallies_[place->second].variants;
}

void Findings::add(const Stored& stored, const ScenarioSummary& summary, const EntryReport& report,
                   const Sample& sample, bool has_all_seeds) {
  const EntryInfo& info = *summary.info;
  scope_.runs += summary.runs;
  ++scope_.entries;
  scope_.entries_with_expectations += info.schema->expectations.empty() ? 0 : 1;
  scope_.entries_unjudged += has_all_seeds || info.schema->share_bounds.empty() ? 0 : 1;
  scope_.watched_runs += sample.runs;
  scope_.watched_entries += sample.runs > 0 ? 1 : 0;
  const std::string folder = path_text(stored.folder);
  Whole& whole = wholes_[{folder, info.scenario}];
  whole = {whole.runs + summary.runs, whole.sampled + sample.runs,
           whole.has_winners || !summary.wins.empty()};
  const auto fault = [&](const FaultRecord& record, const std::string& what) {
    if (record.count == 0) return;
    const std::optional<std::uint64_t> seed = record.first_seed;
    count({{Kind::failed, info.scenario, info.variant, record.text(),
            seed ? viewing_command({stored}, *seed) : ""},
           folder,
           what,
           seed ? Share::of_runs : Share::none,
           record.count});
  };
  fault(summary.errors, "stopped with an error");
  for (std::size_t i = 0; i < summary.expectations.size(); ++i)
    fault(summary.expectations[i], "failed the expectation " + info.schema->expectations[i]);
  for (const auto& [end, what] :
       {std::pair(FightEnd::draw, "were draws: no side was left"),
        {FightEnd::timeout, "were timeouts: their ticks ran out"},
        {FightEnd::undecided,
         "were undecided: they have no winner, and are not known to be draws or timeouts"}}) {
    // A game's trace need not tell who won.
    const bool may_be_untold = end == FightEnd::undecided && info.schema->is_of_a_game();
    if (summary.ended_in(end) > 0)
      count({{Kind::odd, info.scenario, info.variant, ""},
             folder,
             what,
             may_be_untold ? Share::of_runs_if_any_won : Share::of_runs,
             summary.ended_in(end)});
  }
  if (const std::optional<Outlier>& far = report.furthest_total;
      far && std::abs(far->deviations) >= odd_deviations) {
    count({{Kind::odd, info.scenario, info.variant,
            fmt::format("seed {} has {} {}, where the mean is {}", far->seed, far->metric,
                        figure(far->value.as_decimal()), figure(far->mean)),
            viewing_command({stored}, far->seed)},
           folder,
           "a run lies far from the rest"});
  }
  add_anomalies(stored, sample);
  for (const std::string& line : info.schema->approximations)
    count({{Kind::approximated, info.scenario, info.variant, ""}, folder, line});
}

void Findings::add_anomalies(const Stored& stored, const Sample& sample) {
  std::map<std::string, std::pair<Finding, std::set<std::uint64_t>>> kinds;
  for (const auto& [seed, anomaly] : sample.anomalies) {
    auto& [first, seeds] = kinds[anomaly.kind_name()];
    if (seeds.empty())
      first = {Kind::odd, stored.info->scenario, stored.info->variant,
               fmt::format("seed {}: {}{}from tick {}", seed, anomaly.unit,
                           anomaly.unit.empty() ? "" : " ", anomaly.tick),
               viewing_command({stored}, seed)};
    seeds.insert(seed);
  }
  for (const auto& [kind, found] : kinds)
    count({found.first, path_text(stored.folder), "have the anomaly " + kind, Share::of_sample,
           std::ssize(found.second)});
}

void Findings::add(const ScenarioComparison& scenario, const std::string& command) {
  const EntryInfo& info = *scenario.b;
  wholes_[{"", info.scenario}].runs += scenario.pairs;
  if (const MetricShift* shift = first_moved(scenario)) {
    count({{Kind::moved, info.scenario, info.variant, shift_words(scenario, *shift), command},
           "",
           "results moved"});
  } else if (scenario.changed_runs > 0) {
    count({{Kind::moved, info.scenario, info.variant, "", command},
           "",
           "behave differently, though no metric moved for sure",
           Share::of_runs,
           scenario.changed_runs});
  }
  if (const std::vector<std::string>& names = scenario.unshared_metrics; !names.empty())
    count({{Kind::moved, info.scenario, info.variant,
            names[0] + (names.size() > 1 ? fmt::format(" and {} more", names.size() - 1) : "")},
           "",
           "some metrics are in only one folder"});
}

void Findings::add(const Unpaired& runs) {
  wholes_[{"", runs.info->scenario}].runs += runs.runs;
  count({{Kind::moved, runs.info->scenario, runs.info->variant, ""},
         "",
         "can't be compared: " + runs.why,
         Share::of_runs,
         runs.runs});
}

std::string Findings::extent_of(const Tally& tally) const {
  const Whole& whole = wholes_.at({tally.folder, tally.first.scenario});
  std::string text = names_folders_ && !tally.folder.empty() ? "in " + tally.folder + ", " : "";
  if (tally.share == Share::of_sample)
    return text + fmt::format("{} of {} sampled runs ", tally.runs, whole.sampled);
  return tally.share == Share::none ? text
                                    : text + fmt::format("{} of {} runs ", tally.runs, whole.runs);
}

// What is odd in both folders is one finding, with the second's example.
std::vector<Finding> Findings::list() const {
  std::vector<Finding> findings;
  std::map<std::array<std::string, 2>, std::pair<std::size_t, std::string>> of_first_folder;
  for (const Tally& tally : tallies_) {
    if (tally.share == Share::of_runs_if_any_won &&
        !wholes_.at({tally.folder, tally.first.scenario}).has_winners)
      continue;
    Finding finding = tally.first;
    const auto [first, is_new] = of_first_folder.try_emplace({finding.scenario, tally.what},
                                                             findings.size(), extent_of(tally));
    const bool is_in_both = !is_new && finding.kind != Kind::failed;
    finding.text = extent_of(tally) + tally.what;
    if (is_in_both)
      finding.text = tally.share == Share::none ? "in both folders, " + tally.what
                                                : first->second.second + "and " + finding.text;
    const std::string& example = tally.first.text;
    if (!finding.variant.empty())
      finding.text +=
          fmt::format(" ({} variant{}{}, first {})", tally.variants, tally.variants == 1 ? "" : "s",
                      is_in_both ? " of " + tally.folder : "", finding.variant);
    if (!example.empty())
      finding.text += (is_in_both ? "; in " + tally.folder + ", " : "; ") + example;
    (is_in_both ? findings[first->second.first] : findings.emplace_back()) = std::move(finding);
  }
  std::ranges::stable_sort(findings, {}, &Finding::kind);
  return findings;
}

Value Scope::to_value() const {
  const auto part = [](const std::string& title, const std::string& checked) {
    return record({{"title", Value::text(title)}, {"checked", Value::text(checked)}});
  };
  const auto among_entries = [&](std::int64_t count) {
    return count == entries
               ? ""
               : fmt::format(", in {} of the {} scenarios and variants", count, entries);
  };
  std::string failures =
      entries_with_expectations == 0
          ? "There are no expectations, so only an error could fail a run."
          : fmt::format("Every run was checked for errors. Expectations were checked too{}.",
                        entries_with_expectations == entries ? "" : ", where there are any");
  if (entries_unjudged > 0)
    failures += " Those on wins, draws and timeouts were not, as they need all shards.";
  const char* no_failure = entries_unjudged > 0 ? "No run failed" : "Nothing failed";
  const std::string oddities = fmt::format(
      "All {} runs were checked for draws and timeouts, and for totals that lie {} deviations from "
      "the mean. {}",
      runs, odd_deviations,
      watched_runs == 0
          ? "None was watched for anomalies."
          : fmt::format("{} {} watched for anomalies{}.", watched_runs,
                        watched_runs == 1 ? "was" : "were", among_entries(watched_entries)));
  const char* nothing_odd =
      watched_runs == 0 ? "No odd endings or totals" : "Nothing looks odd in what was checked";
  return record(
      {{"failed", part(entries_with_expectations == 0 ? "No run stopped with an error" : no_failure,
                       failures)},
       {"odd", part(watched_runs == runs ? "Nothing looks odd" : nothing_odd, oddities)}});
}

}  // namespace skirmish::report
