#include "core/report/entry_report.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/record.hpp"

namespace skirmish::report {
namespace {

constexpr double report_alpha = 0.05;

/// One quantity of one scenario over its runs.
class Distribution {
 public:
  /// Without a row, it is the ticks.
  Distribution(MetricName name, std::optional<std::size_t> row, const RunningStats& stats)
      : name_(std::move(name)),
        row_(row),
        stats_(stats),
        width_((stats.max() - stats.min()) / most_bins + 1),
        bins_(static_cast<std::size_t>((stats.max() - stats.min()) / width_ + 1)) {}

  void add(const RunResult& run) {
    const std::int64_t value = row_ ? run.metrics[*row_] : run.ticks;
    if (value == RunResult::no_value) return;
    ++bins_.at(static_cast<std::size_t>((value - stats_.min()) / width_));
    if (value == stats_.min() && !lowest_) lowest_ = run.seed;
    if (value == stats_.max() && !highest_) highest_ = run.seed;
  }

  [[nodiscard]] std::string name() const { return row_ ? name_.full() : name_.metric; }

  [[nodiscard]] std::array<std::uint64_t, 2> seeds_at_ends() const {
    return {lowest_.value_or(0), highest_.value_or(0)};
  }

  /// Its two ends, unless it is constant or a breakdown by skill, reason or state.
  void list_ends(std::vector<Outlier>& outliers) const {
    if (stats_.min() == stats_.max() || name_.metric.find('.') != std::string::npos) return;
    for (const auto& [seed, value] : {std::pair(lowest_, stats_.min()), {highest_, stats_.max()}}) {
      outliers.push_back({seed.value_or(0), name(), Value::scaled(value, name_.scale),
                          plain(stats_.mean()),
                          (static_cast<double>(value) - stats_.mean()) / stats_.deviation()});
    }
  }

  [[nodiscard]] Value to_value() const {
    const Value margin =
        stats_.count() > 1 ? Value::decimal(plain(stats_.margin(report_alpha))) : Value();
    return record(
        {{"name", Value::text(name())},
         {"subject", Value::text(name_.subject)},
         {"mean", Value::decimal(plain(stats_.mean()))},
         {"margin", margin},
         {"deviation", Value::decimal(plain(stats_.deviation()))},
         {"min", Value::scaled(stats_.min(), name_.scale)},
         {"max", Value::scaled(stats_.max(), name_.scale)},
         {"lowest", Value::text(std::to_string(lowest_.value_or(0)))},
         {"highest", Value::text(std::to_string(highest_.value_or(0)))},
         {"width", Value::scaled(width_, name_.scale)},
         {"bins", list_of(bins_, [](std::int64_t count) { return Value::integer(count); })}});
  }

 private:
  static constexpr std::int64_t most_bins = 24;

  [[nodiscard]] double plain(double value) const {
    return value / static_cast<double>(name_.scale);
  }

  MetricName name_;
  std::optional<std::size_t> row_;
  RunningStats stats_;
  std::int64_t width_;
  std::vector<std::int64_t> bins_;
  std::optional<std::uint64_t> lowest_;
  std::optional<std::uint64_t> highest_;
};

/// None if every run ended in an error.
std::vector<Distribution> distributions_of(const ScenarioSummary& summary, StoredBatch& batch,
                                           const StoredBatch::Entry& entry) {
  if (summary.ticks.count() == 0) return {};
  std::vector<Distribution> all{{{"all", "ticks"}, std::nullopt, summary.ticks}};
  for (std::size_t i = 0; i < summary.metrics.size(); ++i) {
    const MetricName& name = summary.info->schema->metrics[i];
    if (is_shown(name.full(), batch) && summary.metrics[i].count() > 0)
      all.emplace_back(name, i, summary.metrics[i]);
  }
  for (StoredBatch::Runs runs = batch.runs_of(&entry); runs.current() != nullptr; runs.advance()) {
    for (std::size_t i = 0; runs.current()->error.empty() && i < all.size(); ++i)
      all[i].add(*runs.current());
  }
  return all;
}

/// In percent.
Value share_value(const std::string& name, double share, Interval interval) {
  return record({{"name", Value::text(name)},
                 {"value", Value::decimal(100 * share)},
                 {"low", Value::decimal(100 * interval.low)},
                 {"high", Value::decimal(100 * interval.high)}});
}

void put_wins(const ScenarioSummary& summary, Value& table) {
  table.set("outcome", Value::text(summary.outcome_words()));
  Value& outcomes = table.set("outcomes", Value::array());
  for (const auto& [name, count] : summary.outcomes()) {
    outcomes.append(share_value(name,
                                static_cast<double>(count) / static_cast<double>(summary.runs),
                                share_interval(count, summary.runs, report_alpha)));
  }
  Value& wins = table.set("wins", Value::array());
  for (const std::string& faction : summary.info->schema->factions) {
    if (const std::optional<Estimate> share = summary.estimate(std::string(wins_prefix) + faction))
      wins.append(share_value(faction, share->mean, share->interval));
  }
}

Value faults_value(const ScenarioSummary& summary, const Stored& stored) {
  Value faults = Value::array();
  std::vector<FaultRecord> records = summary.expectations;
  records.push_back(summary.errors);
  for (const FaultRecord& fault : records) {
    if (fault.count == 0) continue;
    faults.append(record(
        {{"runs", fault.first_seed ? Value::integer(fault.count) : Value()},
         {"message", Value::text(fault.text())},
         {"command",
          Value::text(fault.first_seed ? viewing_command({stored}, *fault.first_seed) : "")}}));
  }
  return faults;
}

/// The first few seeds, each once.
Value outliers_value(const std::vector<Outlier>& outliers, std::size_t most) {
  Value list = Value::array();
  std::set<std::uint64_t> listed;
  for (const Outlier& outlier : outliers) {
    if (listed.size() == most || !listed.insert(outlier.seed).second) continue;
    list.append(record({{"seed", Value::text(std::to_string(outlier.seed))},
                        {"metric", Value::text(outlier.metric)},
                        {"value", outlier.value},
                        {"mean", Value::decimal(outlier.mean)},
                        {"deviations", Value::decimal(outlier.deviations)}}));
  }
  return list;
}

bool is_vast(const StoredBatch& batch) {
  constexpr std::size_t many = 100;
  return batch.entries().size() > many;
}

}  // namespace

EntryReport::EntryReport(const ScenarioSummary& summary, StoredBatch& batch,
                         const StoredBatch::Entry& entry) {
  const Stored stored{batch.folder(), summary.info.get()};
  value.set("scenario", Value::text(summary.info->scenario));
  value.set("variant", Value::text(summary.info->variant));
  value.set("runs", Value::integer(summary.runs));
  value.set("failed", Value::integer(summary.failed_runs));
  value.set("errors", Value::integer(summary.errors.count));
  put_wins(summary, value);
  value.set("faults", faults_value(summary, stored));

  std::vector<Outlier> outliers;
  std::set<std::uint64_t> named_seeds;
  Value& metrics = value.set("metrics", Value::array());
  for (const Distribution& distribution : distributions_of(summary, batch, entry)) {
    metrics.append(distribution.to_value());
    distribution.list_ends(outliers);
    for (const std::uint64_t seed : distribution.seeds_at_ends()) named_seeds.insert(seed);
  }
  Value& commands = value.set("commands", Value::map());
  for (const std::uint64_t seed : named_seeds)
    commands.set(std::to_string(seed), Value::text(viewing_command({stored}, seed)));
  std::ranges::stable_sort(outliers, {},
                           [](const Outlier& one) { return -std::abs(one.deviations); });
  value.set("outliers", outliers_value(outliers, is_vast(batch) ? 2 : 6));
  const auto total = std::ranges::find_if(outliers, [](const Outlier& one) {
    return one.metric == "ticks" || one.metric == "all.deaths" || one.metric == "all.damage_dealt";
  });
  if (total != outliers.end()) furthest_total = *total;
}

bool is_shown(const std::string& metric, const StoredBatch& batch) {
  return !is_vast(batch) || metric == "ticks" ||
         (metric.starts_with("all.") && std::ranges::count(metric, '.') == 1);
}

std::string viewing_command(const std::vector<Stored>& sides, std::uint64_t seed) {
  const bool recorded = std::ranges::all_of(sides, [&](const Stored& side) {
    std::error_code unreadable;
    return std::filesystem::exists(side.folder / side.info->replay_path(seed), unreadable);
  });
  std::string command = "skirmish view";
  for (const auto& [folder, info] : sides)
    command += " " + shell_quote(path_text(
                         folder / (recorded ? info->replay_path(seed) : info->scenario_path())));
  return command +
         (recorded ? "" : " --seed " + std::to_string(seed) + sides[0].info->engine_option()) +
         " --open";
}

}  // namespace skirmish::report
