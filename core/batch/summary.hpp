#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/batch/batch.hpp"
#include "core/document/value.hpp"

namespace skirmish {

/// One quantity over many runs.
class Spread {
 public:
  void add(std::int64_t value);

  [[nodiscard]] std::int64_t min() const { return min_; }
  [[nodiscard]] std::int64_t max() const { return max_; }
  /// From the exact sum, so that it is the same on every machine.
  [[nodiscard]] double mean() const {
    return static_cast<double>(sum_) / static_cast<double>(count_);
  }

 private:
  Wide sum_ = 0;
  std::int64_t count_ = 0;
  std::int64_t min_ = 0;
  std::int64_t max_ = 0;
};

struct ExpectationRecord {
  std::int64_t failures = 0;
  std::uint64_t first_seed = 0;  ///< Of those that failed.
  std::string first_message;
};

struct ScenarioSummary {
  const Scenario* scenario = nullptr;
  std::int64_t runs = 0;
  std::int64_t failed_runs = 0;
  std::int64_t undecided = 0;
  std::map<std::string, std::int64_t> wins;
  Spread ticks;
  std::vector<Spread> metrics;
  std::vector<ExpectationRecord> expectations;

  /// The mean of a metric that the scenario has, by "subject.metric".
  [[nodiscard]] double mean(const std::string& name) const;
};

/// What a batch came to. Its size does not depend on the number of runs.
class BatchSummary {
 public:
  /// Takes each scenario's runs together.
  void add(const RunResult& run);

  [[nodiscard]] const std::vector<ScenarioSummary>& scenarios() const { return scenarios_; }
  [[nodiscard]] std::int64_t runs() const { return runs_; }
  [[nodiscard]] std::int64_t failed_runs() const { return failed_runs_; }

  /// The contents of `summary.json`.
  [[nodiscard]] Value to_value() const;

 private:
  std::vector<ScenarioSummary> scenarios_;
  std::int64_t runs_ = 0;
  std::int64_t failed_runs_ = 0;
};

}  // namespace skirmish
