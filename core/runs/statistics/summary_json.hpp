#pragma once

#include <fstream>

#include "core/base/files.hpp"
#include "core/document/value.hpp"
#include "core/runs/statistics/summary.hpp"

namespace skirmish {

/// The text of `summary.json`. Its totals come first, so the scenarios must wait; those of a large
/// sweep wait in a temporary file.
class SummaryJson {
 public:
  void add(const ScenarioSummary& summary);
  /// `more` has keys to end with.
  void write(std::ostream& out, const BatchSummary& batch, const Value& more = Value::table());

 private:
  /// Prints the table of metrics without making a `Value` of it, if no metric needs more than its
  /// four figures. Returns whether it did.
  bool print_usual_metrics(const ScenarioSummary& summary);

  // The printed scenarios: first those in the file, and then the latest.
  std::optional<TemporaryFolder> scratch_;
  std::fstream earlier_;
  std::string latest_;

  std::shared_ptr<const ResultSchema> schema_;  // Of the latest scenario.
  std::vector<std::string> keys_;  // Its metrics' names in JSON. Empty if any two are alike.
  std::string metrics_;
};

}  // namespace skirmish
