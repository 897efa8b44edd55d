#pragma once

#include <span>
#include <vector>

#include "core/base/big_vector.hpp"
#include "core/scenario/metric_plan.hpp"

namespace skirmish::engine {

/// The counters of one run.
class MetricCounters {
 public:
  explicit MetricCounters(const MetricPlan& plan)
      : plan_(plan), width_(plan.counters), cells_(std::size_t{width_} * plan.buckets) {}

  struct Cell {
    std::int64_t sum = 0;
    std::int64_t running = 0;  ///< Clocks, or samples.
  };

  /// The counters of one bucket.
  class Bucket {
   public:
    explicit Bucket(Cell* cells) : cells_(cells) {}

    [[nodiscard]] std::int64_t& sum(std::uint32_t counter) const { return cells_[counter].sum; }
    void add(std::uint32_t counter, std::int64_t amount = 1) const { sum(counter) += amount; }
    void take(const Reading& reading) const {
      cells_[reading.counter].sum += reading.sum;
      cells_[reading.counter].running += reading.running;
    }

    /// Stops one clock and starts another; `Counter::unused` stands for none. Time is summed as
    /// ends minus starts, so a unit costs nothing in between.
    void switch_clock(std::uint32_t from, std::uint32_t to, Tick now) const {
      cells_[from].sum += now;
      cells_[to].sum -= now;
      --cells_[from].running;
      ++cells_[to].running;
    }

   private:
    Cell* cells_;
  };

  [[nodiscard]] Bucket bucket(std::uint32_t index) {
    return Bucket(&cells_[cell_number(index, 0)]);
  }

  /// Cells have the same numbers in all counters of one plan.
  [[nodiscard]] std::uint32_t cell_number(std::uint32_t bucket, std::uint32_t counter) const {
    return bucket * width_ + counter;
  }
  [[nodiscard]] Cell* cells() { return cells_.data(); }
  /// Moves all of another's counts to this one.
  void take_over(MetricCounters& other);

  /// One counter over all units.
  [[nodiscard]] std::int64_t total(std::uint32_t counter) const;

  /// The value of each of the plan's rows after `ticks` ticks.
  [[nodiscard]] std::vector<std::int64_t> report(Tick ticks, int tick_ms) const;

 private:
  void add_up(const Subject& subject, std::span<Cell> totals) const;
  [[nodiscard]] static std::int64_t value_of(const MetricDef& metric, std::span<const Cell> totals,
                                             Tick ticks, int tick_ms);

  const MetricPlan& plan_;
  std::uint32_t width_;
  BigVector<Cell> cells_;
};

}  // namespace skirmish::engine
