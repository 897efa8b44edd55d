#pragma once

#include <fstream>
#include <sstream>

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
  // Both hold printed scenarios, each ended by a zero byte.
  std::stringstream first_;
  std::optional<TemporaryFolder> scratch_;
  std::fstream rest_;
};

}  // namespace skirmish
