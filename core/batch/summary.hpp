#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/batch/run.hpp"
#include "core/batch/statistics.hpp"
#include "core/document/value.hpp"

namespace skirmish {

/// How often something went wrong, and the first time that it did.
struct FaultRecord {
  std::int64_t count = 0;
  std::uint64_t first_seed = 0;
  std::string first_message;

  void add(std::uint64_t seed, const std::string& message) {
    if (count++ == 0) *this = {1, seed, message};
  }
};

/// A mean, with half the width of its 95% interval.
struct Estimate {
  double mean = 0;
  double margin = 0;
};

struct ScenarioSummary {
  std::shared_ptr<const Outline> outline;
  std::uint64_t entry = 0;
  std::int64_t runs = 0;
  std::int64_t failed_runs = 0;
  std::int64_t undecided = 0;
  std::map<std::string, std::int64_t> wins;
  Spread ticks;
  std::vector<Spread> metrics;
  std::vector<FaultRecord> expectations;
  std::vector<std::int64_t> fired;  ///< For each probe, in how many runs.
  FaultRecord errors;

  /// Of "subject.metric", "ticks", or "wins.FACTION", which is a share and takes in shared wins.
  /// Nothing if there is no such thing.
  [[nodiscard]] std::optional<Estimate> estimate(const std::string& name) const;
};

/// Whether a winner, such as "elves+men", takes in a faction.
[[nodiscard]] bool is_among_winners(const std::string& winner, std::string_view faction);
/// Throws unless `ScenarioSummary::estimate` knows the name. `option` begins the message.
void require_metric(const Outline& outline, const std::string& name, const std::string& option);

/// What a batch came to. Its size does not depend on the number of runs.
class BatchSummary {
 public:
  /// Takes each scenario's runs together.
  void add(const RunResult& run);

  [[nodiscard]] const std::vector<ScenarioSummary>& scenarios() const { return scenarios_; }
  [[nodiscard]] std::int64_t runs() const { return runs_; }
  [[nodiscard]] std::int64_t failed_runs() const { return failed_runs_; }
  [[nodiscard]] std::int64_t errors() const { return errors_; }

  /// The contents of `summary.json`.
  [[nodiscard]] Value to_value() const;

 private:
  std::vector<ScenarioSummary> scenarios_;
  std::int64_t runs_ = 0;
  std::int64_t failed_runs_ = 0;
  std::int64_t errors_ = 0;
};

}  // namespace skirmish
