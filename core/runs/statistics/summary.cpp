#include "core/runs/statistics/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/base/text.hpp"
#include "core/replay/endings.hpp"

namespace skirmish {
namespace {

constexpr double summary_alpha = 0.05;

Estimate estimate_of_mean(const RunningStats& values, std::int64_t scale) {
  const auto plain = [&](double value) { return value / static_cast<double>(scale); };
  const double mean = plain(values.mean());
  const double margin = plain(values.margin(summary_alpha));
  return {mean,
          {mean - margin, mean + margin},
          false,
          values.count(),
          std::max(plain(static_cast<double>(values.max())) - mean,
                   mean - plain(static_cast<double>(values.min())))};
}

Estimate estimate_of_share(std::int64_t hits, std::int64_t runs) {
  return {static_cast<double>(hits) / static_cast<double>(std::max<std::int64_t>(runs, 1)),
          share_interval(hits, runs, summary_alpha), true, runs};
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

bool is_among_winners(const std::string& winner, std::string_view faction) {
  return std::ranges::count(split(winner, '+'), faction) > 0;
}

bool counts_for(std::string_view share, const RunResult& run) {
  if (const std::optional<FightEnd> end = end_counted_by(share)) return run.ending == *end;
  return is_among_winners(run.winner, share.substr(wins_prefix.size()));
}

void require_metric(const EntryInfo& info, const std::string& name, const std::string& option) {
  const ResultSchema& schema = *info.schema;
  if (name == "ticks" || schema.has_share(name) || schema.find_metric(name)) return;
  std::vector<std::string> known{"ticks"};
  for (const EndShare& share : end_shares) known.emplace_back(share.name);
  for (const MetricName& metric : schema.metrics) known.push_back(metric.full());
  const std::optional<std::string> meant = closest(name, known);
  if (schema.is_open) {
    throw InputError(fmt::format(
        R"({}: the first run of {} has no metric {}; {}if other runs have it, list it under "metrics")",
        option, info.scenario, quote(name),
        meant ? "did you mean " + quote(*meant) + "? Or " : ""));
  }
  if (name.starts_with(wins_prefix)) {
    const std::string faction = name.substr(wins_prefix.size());
    const auto spawn = schema.sides.find(faction);
    throw InputError(fmt::format(
        "{}: {} has no faction {}{}", option, info.scenario, quote(faction),
        spawn != schema.sides.end()
            ? fmt::format("; that is a spawn, so write {}{}", wins_prefix, spawn->second)
            : suggestion(faction, schema.factions)));
  }
  throw InputError(
      fmt::format("{}: {} has no metric {}; {}", option, info.scenario, quote(name),
                  meant ? "did you mean " + quote(*meant) + "?"
                        : "write SUBJECT.METRIC, ticks, draws, timeouts or wins.FACTION"));
}

MetricReader::MetricReader(const ResultSchema& schema, const std::string& name)
    : row_(schema.find_metric(name)), is_ticks_(name == "ticks") {
  if (row_) scale_ = schema.metrics[*row_].scale;
  if (!row_ && names_a_share(name)) share_ = name;
}

std::optional<std::int64_t> MetricReader::of(const RunResult& run) const {
  if (!run.error.empty() || (row_ && run.metrics[*row_] == RunResult::no_value))
    return std::nullopt;
  if (is_share()) return counts_for(share_, run) ? 1 : 0;
  if (row_) return run.metrics[*row_];
  return is_ticks_ ? run.ticks : 0;
}

Estimate MetricReader::estimate(const RunningStats& values) const {
  return is_share() ? estimate_of_share(values.nonzero(), values.count())
                    : estimate_of_mean(values, scale_);
}

std::vector<std::pair<std::string, std::int64_t>> ScenarioSummary::outcomes() const {
  std::vector<std::pair<std::string, std::int64_t>> all;
  all.reserve(wins.size() + endings.size());
  for (const auto& [winner, count] : wins)
    all.emplace_back(replay::ending_words(winner, FightEnd::win), count);
  for (const FightEnd end : {FightEnd::draw, FightEnd::timeout, FightEnd::undecided})
    all.emplace_back(replay::ending_words("", end), ended_in(end));
  all.emplace_back("error", errors.count);
  std::erase_if(all, [](const auto& outcome) { return outcome.second == 0; });
  return all;
}

std::string ScenarioSummary::outcome_words() const {
  std::vector<std::string> parts;
  for (const auto& [name, count] : outcomes())
    parts.push_back(fmt::format("{} {:.3g}%", name,
                                100.0 * static_cast<double>(count) / static_cast<double>(runs)));
  return join(parts, ", ");
}

std::int64_t ScenarioSummary::count_of(std::string_view share) const {
  if (const std::optional<FightEnd> end = end_counted_by(share)) return ended_in(*end);
  const std::string_view faction = share.substr(wins_prefix.size());
  std::int64_t won = 0;
  for (const auto& [winner, count] : wins) won += is_among_winners(winner, faction) ? count : 0;
  return won;
}

std::optional<Estimate> ScenarioSummary::estimate(const std::string& name) const {
  if (ticks.count() == 0) return std::nullopt;
  if (name == "ticks") return estimate_of_mean(ticks, 1);
  if (const auto kept = watched.find(name); kept != watched.end()) return kept->second;
  const ResultSchema& schema = *info->schema;
  if (const std::optional<std::size_t> row = schema.find_metric(name)) {
    if (*row >= metrics.size() || metrics[*row].count() == 0) return std::nullopt;
    return estimate_of_mean(metrics[*row], schema.metrics[*row].scale);
  }
  if (!schema.has_share(name)) return std::nullopt;
  return estimate_of_share(count_of(name), ticks.count());
}

void BatchSummary::add(const RunResult& run) {
  if (in_scenario_ && scenarios_.back().entry != run.entry) end_scenario();
  if (!std::exchange(in_scenario_, true)) {
    const ResultSchema& schema = *run.info->schema;
    ScenarioSummary& added = scenarios_.emplace_back();
    added.info = run.info;
    added.entry = run.entry;
    added.metrics.swap(spare_metrics_);
    added.metrics.assign(schema.metrics.size(), {});
    added.fired.resize(schema.probes.size());
    added.found.resize(schema.sought.size());
    added.expectations.resize(schema.expectations.size());
  }
  ScenarioSummary& summary = scenarios_.back();
  if (!run.info->swept.empty()) keep_samples(run, summary);
  const int failed = run.failed() ? 1 : 0;
  ++runs_;
  ++summary.runs;
  failed_runs_ += failed;
  summary.failed_runs += failed;
  if (!run.error.empty()) {
    ++errors_;
    return summary.errors.add(run.seed, run.error);
  }
  ++summary.endings.at(static_cast<std::size_t>(run.ending));
  if (!run.winner.empty()) ++summary.wins[run.winner];
  summary.ticks.add(run.ticks);
  if (summary.fired.size() < run.fired.size()) summary.fired.resize(run.fired.size());
  for (auto count = summary.fired.begin(); const bool fired : run.fired) *count++ += fired ? 1 : 0;
  for (std::size_t i = 0; i < run.found.size(); ++i) {
    if (run.found[i]) summary.found.at(i) = true;
  }
  if (summary.info->schema->is_open) summary.info = widened(summary.info, run);
  const ResultSchema& schema = *summary.info->schema;
  summary.metrics.resize(std::max(schema.metrics.size(), run.metrics.size()));
  for (auto stats = summary.metrics.begin(); const std::int64_t value : run.metrics) {
    if (value != RunResult::no_value) stats->add(value);
    ++stats;
  }
  for (const replay::Metric& metric : run.unlisted) {
    if (const std::optional<std::size_t> row = schema.find_metric(metric.name))
      summary.metrics[*row].add(metric.value);
  }
  for (const auto& [index, message] : run.failures)
    summary.expectations.at(index).add(run.seed, message);
}

void BatchSummary::keep_samples(const RunResult& run, ScenarioSummary& summary) {
  const ResultSchema& schema = *run.info->schema;
  if (summary.runs == 0) {
    std::set<std::string> names(options_.watched.begin(), options_.watched.end());
    names.insert("all.damage_dealt");
    if (!schema.factions.empty()) names.insert(std::string(wins_prefix) + schema.factions[0]);
    sampled_.clear();
    for (const std::string& name : names) sampled_.emplace_back(name, MetricReader(schema, name));
  }
  room_for_samples_ -= std::ssize(sampled_);
  if (room_for_samples_ < 0) return;
  for (const auto& [name, reader] : sampled_) summary.samples[name].push_back(reader.of(run));
}

void BatchSummary::end_scenario() {
  if (!std::exchange(in_scenario_, false)) return;
  ScenarioSummary& summary = scenarios_.back();
  if (options_.has_all_seeds) judge_shares(summary);
  if (options_.on_scenario) options_.on_scenario(summary);
  std::vector<std::string> names = options_.watched;
  names.insert(names.end(), {"all.deaths", "all.damage_dealt"});
  for (const std::string& name : names) {
    if (const std::optional<Estimate> estimate = summary.estimate(name))
      summary.watched[name] = *estimate;
  }
  spare_metrics_ = std::exchange(summary.metrics, {});
}

void BatchSummary::require_sought_names() const {
  if (errors_ > 0) return;                     // A run that stopped might have had it.
  std::set<std::array<std::string, 3>> found;  // In any variant.
  for (const ScenarioSummary& summary : scenarios_) {
    const std::vector<traces::SoughtName>& sought = summary.info->schema->sought;
    for (std::size_t i = 0; i < sought.size(); ++i) {
      if (summary.found[i]) found.insert({summary.info->scenario, sought[i].kind, sought[i].name});
    }
  }
  for (const ScenarioSummary& summary : scenarios_) {
    for (const auto& [kind, name, where] : summary.info->schema->sought) {
      if (!found.contains({summary.info->scenario, kind, name}))
        throw InputError(where,
                         fmt::format("this expectation can never fail: no run has the {} {}; if "
                                     "the game does spell it so, list it under \"names\"",
                                     kind, quote(name)));
    }
  }
}

void BatchSummary::judge_shares(ScenarioSummary& summary) {
  const std::int64_t runs = summary.ticks.count();
  for (const ShareBound& bound : summary.info->schema->share_bounds) {
    const std::int64_t count = summary.count_of(bound.share);
    const bool low = count * 1000 < bound.min * runs;
    if (!low && count * 1000 <= bound.max * runs) continue;
    ++failed_wins_;
    summary.expectations.at(bound.expectation)
        .add(std::nullopt,
             fmt::format("{} is {:.4g}, or {} of {} seeds; expected at {} {}", bound.share,
                         static_cast<double>(count) / static_cast<double>(runs), count, runs,
                         low ? "least" : "most", metric_text(low ? bound.min : bound.max, 1000)));
  }
}

}  // namespace skirmish
