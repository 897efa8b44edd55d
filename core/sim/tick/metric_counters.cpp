#include "core/sim/tick/metric_counters.hpp"

#include <algorithm>

#include "core/base/geometry.hpp"
#include "core/base/wide.hpp"

namespace skirmish::engine {
namespace {

/// 0 if there is nothing to divide by.
std::int64_t rounded(Wide dividend, Wide divisor) {
  return divisor > 0 ? static_cast<std::int64_t>((dividend + divisor / 2) / divisor) : 0;
}

std::int64_t thousandths_of_tiles(std::int64_t straight, std::int64_t diagonal) {
  constexpr Wide million = 1'000'000;
  constexpr Wide root_two = 1'414'214;
  return rounded(straight * million + diagonal * root_two, Wide{one_tile} * 1000);
}

}  // namespace

void MetricCounters::take_over(MetricCounters& other) {
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    cells_[i].sum += other.cells_[i].sum;
    cells_[i].running += other.cells_[i].running;
    other.cells_[i] = {};
  }
}

std::int64_t MetricCounters::total(std::uint32_t counter) const {
  std::int64_t sum = 0;
  for (std::size_t i = counter; i < cells_.size(); i += width_) sum += cells_[i].sum;
  return sum;
}

std::vector<std::int64_t> MetricCounters::report(Tick ticks, int tick_ms) const {
  std::vector<std::int64_t> values;
  values.reserve(plan_.rows.size());
  BigVector<Cell> totals(width_);
  const Subject* summed = nullptr;
  for (const MetricRow& row : plan_.rows) {
    if (const Subject* subject = &plan_.subjects[row.subject]; subject != summed)
      add_up(*(summed = subject), totals);
    values.push_back(value_of(plan_.metrics[row.metric], totals, ticks, tick_ms));
  }
  return values;
}

void MetricCounters::add_up(const Subject& subject, std::span<Cell> totals) const {
  std::ranges::fill(totals, Cell{});
  for (const std::uint32_t bucket : subject.buckets) {
    const Cell* cell = &cells_[cell_number(bucket, 0)];
    for (Cell& total : totals) {
      total = {total.sum + cell->sum, total.running + cell->running};
      ++cell;
    }
  }
}

std::int64_t MetricCounters::value_of(const MetricDef& metric, std::span<const Cell> totals,
                                      Tick ticks, int tick_ms) {
  const auto sum = [&](std::int64_t Cell::*part, std::uint32_t counter) {
    return totals[counter].*part;
  };
  const auto milliseconds = [&](std::uint32_t counter) {
    return Wide{sum(&Cell::sum, counter) + sum(&Cell::running, counter) * ticks} * tick_ms;
  };
  switch (metric.measure) {
    case Measure::sum:
      break;
    case Measure::time:
      return static_cast<std::int64_t>(milliseconds(metric.counter));
    case Measure::time_each:
      return static_cast<std::int64_t>(milliseconds(metric.counter) /
                                       std::max<std::int64_t>(sum(&Cell::sum, metric.whole), 1));
    case Measure::present:
      return sum(&Cell::running, metric.counter);
    case Measure::mean:
      return rounded(sum(&Cell::sum, metric.counter), sum(&Cell::running, metric.counter));
    case Measure::share:
      return rounded(1000 * milliseconds(metric.counter), milliseconds(metric.whole));
    case Measure::distance:
      return thousandths_of_tiles(sum(&Cell::sum, Counter::straight_distance),
                                  sum(&Cell::sum, Counter::diagonal_distance));
  }
  return sum(&Cell::sum, metric.counter);
}

}  // namespace skirmish::engine
