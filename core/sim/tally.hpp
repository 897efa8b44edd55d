#pragma once

#include <vector>

#include "core/sim/metric_plan.hpp"

namespace skirmish {

/// The counters of one run.
class Tally {
 public:
  explicit Tally(const MetricPlan& plan)
      : plan_(plan),
        width_(plan.counters),
        sums_(std::size_t{width_} * plan.buckets),
        open_(sums_.size()) {}

  void add(std::uint32_t bucket, std::uint32_t counter, std::int64_t amount = 1) {
    add_to_cell(cell(bucket, counter), amount);
  }
  [[nodiscard]] std::uint32_t cell(std::uint32_t bucket, std::uint32_t counter) const {
    return bucket * width_ + counter;
  }
  void add_to_cell(std::uint32_t cell, std::int64_t amount) { sums_[cell] += amount; }

  /// Time is summed as ends minus starts, so a unit costs nothing in between.
  void start_clock(std::uint32_t bucket, std::uint32_t counter, Tick now) {
    add(bucket, counter, -now);
    ++open_[bucket * width_ + counter];
  }
  void stop_clock(std::uint32_t bucket, std::uint32_t counter, Tick now) {
    add(bucket, counter, now);
    --open_[bucket * width_ + counter];
  }

  /// One counter over all units.
  [[nodiscard]] std::int64_t total(std::uint32_t counter) const;

  /// The value of each of the plan's rows after `ticks` ticks.
  [[nodiscard]] std::vector<std::int64_t> report(Tick ticks, int tick_ms) const;

 private:
  const MetricPlan& plan_;
  std::uint32_t width_;
  std::vector<std::int64_t> sums_;
  std::vector<std::int64_t> open_;
};

}  // namespace skirmish
