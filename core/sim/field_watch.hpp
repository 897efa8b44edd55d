#pragma once

#include "core/sim/simulation.hpp"

namespace skirmish::engine {

/// Why a count or a metric is out of an expectation's bounds, or empty.
[[nodiscard]] std::string bounds_fault(const Expectation& expect, std::int64_t value,
                                       std::int64_t scale);
/// Empty if a field that may hold anything is as expected, and otherwise what it is.
[[nodiscard]] std::string datum_mismatch(const Expectation& expect, const FieldCheck& check,
                                         const Value& whole);
/// Likewise for any field of a simulation. `row` is room to read it into.
[[nodiscard]] std::string field_mismatch(const Expectation& expect, const FieldCheck& check,
                                         const Simulation& simulation, UnitId unit, Words& row);

/// Follows one expectation on a field through a run, or through its replay.
class FieldWatch {
 public:
  /// To be called after each tick. Returns whether the units must now be passed to `add`.
  [[nodiscard]] bool begin_tick(const FieldCheck& check, Tick now, bool is_last);
  /// `mismatch` gives that of the unit with this index. `name` gives that unit's name if the
  /// expectation is on several, and is otherwise empty.
  void add(const FieldCheck& check, std::size_t unit, const auto& mismatch, const auto& name) {
    held_.resize(std::max(held_.size(), unit + 1));
    if (held_[unit]) return;
    const std::string found = mismatch();
    held_[unit] = check.ever && found.empty();
    if (!found.empty() && !miss_) miss_ = Miss{found, name(), now_};
  }
  /// Why the expectation has failed, once the run is over; or empty.
  [[nodiscard]] std::string fault(const Expectation& expect, const FieldCheck& check) const;

 private:
  struct Miss {
    std::string found;
    std::string unit;
    Tick tick;
  };

  Tick now_ = -1;
  bool was_due_ = false;
  std::optional<Miss> miss_;
  std::vector<bool> held_;  // For each unit that was seen: whether it has met an `ever`.
};

}  // namespace skirmish::engine
