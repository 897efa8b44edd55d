#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/runs/run.hpp"
#include "core/runs/statistics/statistics.hpp"

namespace skirmish {

/// How often something went wrong, and the first time that it did.
struct FaultRecord {
  std::int64_t count = 0;
  std::optional<std::uint64_t> first_seed;  ///< Nothing if it is a fault of all the runs together.
  std::string first_message;

  void add(std::optional<std::uint64_t> seed, const std::string& message) {
    if (count++ == 0) *this = {1, seed, message};
  }
  /// "seed 7: message".
  [[nodiscard]] std::string text() const {
    return first_seed ? "seed " + std::to_string(*first_seed) + ": " + first_message
                      : first_message;
  }
};

/// A mean, with its 95% interval. That of a share is Wilson's, which is lopsided.
struct Estimate {
  double mean = 0;
  Interval interval;
  bool is_share = false;
  std::int64_t runs = 0;  ///< That have the metric.
  double reach = 0;       ///< How far the furthest of them lies from the mean.

  /// How far the interval reaches from the mean, on its longer side.
  [[nodiscard]] double margin() const {
    return std::max(mean - interval.low, interval.high - mean);
  }
};

struct ScenarioSummary {
  std::shared_ptr<const EntryInfo> info;  ///< Widened by its runs.
  std::uint64_t entry = 0;
  std::int64_t runs = 0;
  std::int64_t failed_runs = 0;
  std::array<std::int64_t, choices(FightEnd{}).size()> endings{};  ///< See `ended_in`.
  std::map<std::string, std::int64_t> wins;
  RunningStats ticks;
  std::vector<RunningStats> metrics;
  /// What `BatchSummary` keeps of `metrics` once the last run is in.
  std::map<std::string, Estimate> watched;
  std::vector<FaultRecord> expectations;
  std::vector<std::int64_t> fired;  ///< For each probe, in how many runs.
  std::vector<bool> found;          ///< For each sought name, whether any run has it.
  FaultRecord errors;
  /// For a variant, each run's value of the metrics that it may be ranked by. Runs that ended in an
  /// error have none. In a vast sweep, only so many of the first runs are kept as there is room
  /// for.
  std::map<std::string, std::vector<std::optional<std::int64_t>>> samples;

  /// How many runs ended so.
  [[nodiscard]] std::int64_t ended_in(FightEnd end) const {
    return endings.at(static_cast<std::size_t>(end));
  }
  /// The draws, the timeouts, and any other runs that ended without a winner.
  [[nodiscard]] std::int64_t without_winner() const {
    return ticks.count() - ended_in(FightEnd::win);
  }
  /// How many runs had each winner, were a "draw", a "timeout" or "undecided", or ended in an
  /// "error". None has a count of 0.
  [[nodiscard]] std::vector<std::pair<std::string, std::int64_t>> outcomes() const;
  /// Such as "heroes 62%, timeout 38%".
  [[nodiscard]] std::string outcome_words() const;
  /// How many runs count for "draws", "timeouts" or "wins.FACTION", which has shared wins too.
  [[nodiscard]] std::int64_t count_of(std::string_view share) const;
  /// Of "subject.metric", "ticks", or a share. Nothing if there is no such thing, or no run
  /// has it.
  [[nodiscard]] std::optional<Estimate> estimate(const std::string& name) const;
};

/// A mean or a bound, to about four digits.
[[nodiscard]] std::string figure(double value);

/// Whether a winner, such as "elves+men", takes in a faction.
[[nodiscard]] bool is_among_winners(const std::string& winner, std::string_view faction);
/// Whether a run counts for "wins.FACTION", "draws" or "timeouts".
[[nodiscard]] bool counts_for(std::string_view share, const RunResult& run);
/// Throws unless `ScenarioSummary::estimate` knows the name. `option` begins the message.
void require_metric(const EntryInfo& info, const std::string& name, const std::string& option);

/// One metric of a schema, by any name that `require_metric` takes.
class MetricReader {
 public:
  MetricReader(const ResultSchema& schema, const std::string& name);

  /// Nothing if the run lacks it, or has an error. `scale()` of it make 1.
  [[nodiscard]] std::optional<std::int64_t> of(const RunResult& run) const;
  [[nodiscard]] std::int64_t scale() const { return scale_; }
  [[nodiscard]] bool is_share() const { return !share_.empty(); }
  [[nodiscard]] Estimate estimate(const RunningStats& values) const;

 private:
  std::optional<std::size_t> row_;
  std::string share_;
  bool is_ticks_;
  std::int64_t scale_ = 1;
};

/// What a batch came to. Its size does not depend on the number of runs, nor much on that of
/// variants.
class BatchSummary {
 public:
  struct Options {
    /// The metrics to keep estimates of, beside all.deaths and all.damage_dealt.
    std::vector<std::string> watched = {};
    /// False for a shard, which has too few of the seeds to judge expectations on shares.
    bool has_all_seeds = true;
    /// Gets each scenario or variant after its last run, while it still has all its `metrics`.
    std::function<void(const ScenarioSummary&)> on_scenario = {};
  };

  explicit BatchSummary(Options options) : options_(std::move(options)) {}

  /// Takes each scenario's runs together.
  void add(const RunResult& run);
  /// After the last run of a scenario. It is implied by the first run of the next.
  void end_scenario();

  [[nodiscard]] const std::vector<ScenarioSummary>& scenarios() const { return scenarios_; }
  [[nodiscard]] std::int64_t runs() const { return runs_; }
  [[nodiscard]] std::int64_t failed_runs() const { return failed_runs_; }
  [[nodiscard]] std::int64_t errors() const { return errors_; }
  /// Expectations on wins, draws or timeouts that did not hold. They make no one run a failed one.
  [[nodiscard]] std::int64_t failed_wins() const { return failed_wins_; }
  /// Throws if an expectation could not fail, as no run of its scenario has a name that it seeks.
  void require_sought_names() const;

 private:
  void keep_samples(const RunResult& run, ScenarioSummary& summary);
  void judge_shares(ScenarioSummary& summary);

  Options options_;
  std::vector<ScenarioSummary> scenarios_;
  bool in_scenario_ = false;
  std::int64_t runs_ = 0;
  std::int64_t failed_runs_ = 0;
  std::int64_t errors_ = 0;
  std::int64_t failed_wins_ = 0;
  std::int64_t room_for_samples_ = 500'000;
  std::vector<std::pair<std::string, MetricReader>> sampled_;
  std::vector<RunningStats> spare_metrics_;  // Room that each scenario leaves to the next.
};

struct Rank {
  std::optional<Estimate> estimate;
  const ScenarioSummary* variant;
  bool is_tied = false;  ///< It is not the best, but can't be told from that.
};

struct Ranking {
  std::string metric;
  std::vector<Rank> ranks;
};

/// The variants of each scenario, the highest first; or the lowest, if the metric begins with "-".
/// Without a metric: the first faction's wins, or if nobody ever wins, all damage dealt.
[[nodiscard]] std::vector<Ranking> rank_variants(const BatchSummary& batch,
                                                 const std::optional<std::string>& metric);

}  // namespace skirmish
