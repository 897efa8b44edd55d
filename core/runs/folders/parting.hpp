#pragma once

#include "core/runs/runner.hpp"

namespace skirmish {

/// Simulates runs of two scenarios side by side, without recording, to see how each pair parts.
class PartingFinder {
 public:
  /// Both must be of Skirmish's own simulation.
  PartingFinder(const std::shared_ptr<const Runner>& a, const std::shared_ptr<const Runner>& b);

  /// A text that holds all that `first_cause` goes by: two pairs of runs with the same text have
  /// the same cause. Nothing if only their replays can tell, or if this build doesn't reproduce
  /// both runs. Any thread may call it.
  [[nodiscard]] std::optional<std::string> parting(const RunResult& a, const RunResult& b) const;

 private:
  std::shared_ptr<const Scenario> a_;
  std::shared_ptr<const Scenario> b_;
  std::vector<FieldInfo> fields_;  // Empty if the scenarios are too unlike.
};

}  // namespace skirmish
