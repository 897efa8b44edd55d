#pragma once

#include "core/document/json.hpp"
#include "core/runs/folders/stored_batch.hpp"
#include "core/runs/statistics/gates.hpp"

namespace skirmish {

struct ScenarioComparison {
  std::shared_ptr<const EntryInfo> a;
  std::shared_ptr<const EntryInfo> b;
  std::int64_t pairs = 0;
  std::int64_t changed_runs = 0;    ///< Whose behaviour or winner differs at all.
  std::vector<MetricShift> shifts;  ///< Those that moved first, the surest first.
  std::vector<MetricShift> wins;    ///< For each faction that ever wins.
  /// "draws" and "timeouts", if there are any, and each pair of runs tells which it has.
  std::vector<MetricShift> endings;
  std::vector<std::string> unshared_metrics;
};

/// Runs of one scenario or variant that could not be compared.
struct Unpaired {
  std::string scenario;
  std::string why;  ///< Such as "only in out/before".
  std::int64_t runs = 0;
  std::shared_ptr<const EntryInfo> info = {};
};

struct CompareOptions {
  double alpha = 0.05;  ///< The chance of any false alarm in the whole comparison.
  std::vector<std::string> patterns = {};  ///< If any, only metrics that fit one are looked at.
  std::vector<Tolerance> gates = {};
  bool allow_unpaired = false;  ///< Otherwise such runs fail a comparison that has gates.
  bool fail_unsure = true;
};

/// Which metrics moved from one batch to another. It holds the totals, and works out each
/// scenario's details when they are asked for, so that a sweep of any size fits in memory.
class Comparison {
 public:
  /// Throws if the batches have no run in common, or a gate or pattern matches no metric.
  Comparison(StoredBatch& a, StoredBatch& b, CompareOptions options);

  [[nodiscard]] const StoredBatch& a() const { return a_; }
  [[nodiscard]] const StoredBatch& b() const { return b_; }
  [[nodiscard]] double alpha() const { return options_.alpha; }
  /// The quantities that differ in any pair, which share `alpha`.
  [[nodiscard]] std::int64_t tests() const { return tests_; }
  [[nodiscard]] const std::vector<Unpaired>& unpaired() const { return unpaired_; }
  [[nodiscard]] const std::vector<Gate>& gates() const { return gates_; }
  [[nodiscard]] bool fails_for_unpaired() const {
    return !gates_.empty() && !unpaired_.empty() && !options_.allow_unpaired;
  }
  [[nodiscard]] bool failed() const;

  void for_each_scenario(const std::function<void(ScenarioComparison&)>& visit) const;

  /// Writes the keys of `compare --json` into a table that is open. If there is a `shown`, only the
  /// metrics that it accepts are listed.
  void write_json(JsonWriter& json,
                  const std::function<bool(const MetricShift&)>& shown = {}) const;

 private:
  void open_gates(const ScenarioComparison& scenario);

  StoredBatch& a_;
  StoredBatch& b_;
  CompareOptions options_;
  std::vector<EntryPair> entries_;
  std::int64_t tests_ = 0;
  std::int64_t tests_of_endings_ = 0;
  std::vector<Unpaired> unpaired_;
  std::vector<Gate> gates_;
};

}  // namespace skirmish
