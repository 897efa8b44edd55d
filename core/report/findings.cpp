#include "core/report/findings.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "core/base/files.hpp"
#include "core/document/record.hpp"

namespace skirmish::report {
namespace {

using Kind = Finding::Kind;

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
                   const Sample& sample) {
  constexpr double odd_deviations = 5;
  const EntryInfo& info = *summary.info;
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
    if (summary.ended_in(end) > 0)
      count({{Kind::odd, info.scenario, info.variant, ""},
             folder,
             what,
             Share::of_runs_if_any_won,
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
}

void Findings::add(const Unpaired& runs) {
  wholes_[{"", runs.info->scenario}].runs += runs.runs;
  count({{Kind::moved, runs.info->scenario, runs.info->variant, ""},
         "",
         "can't be compared: " + runs.why,
         Share::of_runs,
         runs.runs});
}

std::vector<Finding> Findings::list() const {
  std::vector<Finding> findings;
  for (const Tally& tally : tallies_) {
    const Whole& whole = wholes_.at({tally.folder, tally.first.scenario});
    if (tally.share == Share::of_runs_if_any_won && !whole.has_winners) continue;
    std::string text = tally.what;
    if (tally.share == Share::of_sample) {
      text = fmt::format("{} of {} sampled runs {}", tally.runs, whole.sampled, text);
    } else if (tally.share != Share::none) {
      text = fmt::format("{} of {} runs {}", tally.runs, whole.runs, text);
    }
    if (names_folders_ && !tally.folder.empty())
      text = fmt::format("in {}, {}", tally.folder, text);
    if (!tally.first.variant.empty())
      text += fmt::format(" ({} variant{}, first {})", tally.variants,
                          tally.variants == 1 ? "" : "s", tally.first.variant);
    if (!tally.first.text.empty()) text += "; " + tally.first.text;
    findings.emplace_back(tally.first).text = text;
  }
  std::ranges::stable_sort(findings, {}, &Finding::kind);
  return findings;
}

}  // namespace skirmish::report
