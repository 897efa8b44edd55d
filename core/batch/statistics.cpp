#include "core/batch/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <limits>

namespace skirmish {
namespace {

using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

}  // namespace

void Spread::add(std::int64_t value) {
  const double old_mean = mean();
  min_ = count_ == 0 ? value : std::min(min_, value);
  max_ = count_ == 0 ? value : std::max(max_, value);
  sum_ += value;
  nonzero_ += value != 0 ? 1 : 0;
  if (++count_ > 1)
    squares_ += (static_cast<double>(value) - old_mean) * (static_cast<double>(value) - mean());
}

double Spread::deviation() const {
  return min_ == max_ ? 0 : std::sqrt(std::max(squares_, 0.0) / static_cast<double>(count_ - 1));
}

double Spread::margin(double alpha) const {
  if (count_ < 2) return std::numeric_limits<double>::infinity();
  if (min_ == max_) return 0;
  const boost::math::students_t_distribution<double, Policy> student(
      static_cast<double>(count_ - 1));
  return quantile(complement(student, alpha / 2)) * deviation() /
         std::sqrt(static_cast<double>(count_));
}

Interval difference_interval(const Spread& differences, double alpha) {
  if (differences.nonzero() == 0) return {};
  const double margin = differences.margin(alpha);
  const Interval interval{differences.mean() - margin, differences.mean() + margin};
  const bool enough = std::pow(0.5, static_cast<double>(differences.nonzero() - 1)) <= alpha;
  return enough ? interval : Interval{std::min(interval.low, 0.0), std::max(interval.high, 0.0)};
}

Interval share_interval(std::int64_t hits, std::int64_t count, double alpha) {
  if (count == 0) return {0, 1};
  const double z =
      quantile(complement(boost::math::normal_distribution<double, Policy>(), alpha / 2));
  const auto n = static_cast<double>(count);
  const double share = static_cast<double>(hits) / n;
  const double middle = (share + z * z / (2 * n)) / (1 + z * z / n);
  const double margin =
      z * std::sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n);
  return {hits == 0 ? 0 : middle - margin, hits == count ? 1 : middle + margin};
}

}  // namespace skirmish
