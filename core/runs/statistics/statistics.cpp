#include "core/runs/statistics/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <limits>
#include <utility>

namespace skirmish {
namespace {

using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
using Student = boost::math::students_t_distribution<double, Policy>;

/// The chance of the signs alone, as it would be with so many pairs like those that there are.
double sign_chance(const RunningStats& differences, std::int64_t pairs) {
  const auto count = static_cast<double>(pairs);
  const double changed = std::round(static_cast<double>(differences.nonzero()) * count /
                                    static_cast<double>(differences.count()));
  const bool of_one = differences.min() >= -1 && differences.max() <= 1;
  const double against =
      of_one ? std::round((changed - std::abs(differences.mean()) * count) / 2) : 0;
  if (against <= 0) return std::min(std::pow(0.5, changed - 1), 1.0);
  return std::min(2 * cdf(boost::math::binomial_distribution<double, Policy>(changed), against),
                  1.0);
}

/// Likewise the larger of that chance and Student's.
double chance_with(const RunningStats& differences, std::int64_t pairs) {
  const double of_signs = sign_chance(differences, pairs);
  if (differences.deviation() == 0) return of_signs;
  const auto count = static_cast<double>(pairs);
  const double t = std::abs(differences.mean()) / differences.deviation() * std::sqrt(count);
  return std::max(of_signs, 2 * cdf(complement(Student(count - 1), t)));
}

}  // namespace

// A sweep asks for the same one for each metric of each variant.
double student_quantile(std::int64_t count, double alpha) {
  thread_local std::pair<std::int64_t, double> asked;
  thread_local double answer = 0;
  if (asked != std::pair(count, alpha))
    answer = quantile(complement(Student(static_cast<double>(count - 1)), alpha / 2));
  asked = {count, alpha};
  return answer;
}

double RunningStats::deviation() const {
  return min_ == max_ ? 0 : std::sqrt(std::max(squares_, 0.0) / static_cast<double>(count_ - 1));
}

double RunningStats::margin(double alpha) const {
  if (count_ < 2) return std::numeric_limits<double>::infinity();
  if (min_ == max_) return 0;
  return student_quantile(count_, alpha) * deviation() / std::sqrt(static_cast<double>(count_));
}

double chance_of(const RunningStats& differences) {
  return differences.nonzero() == 0 ? 1 : chance_with(differences, differences.count());
}

std::int64_t pairs_needed(const RunningStats& differences, double alpha) {
  constexpr std::int64_t most = 1'000'000'000;
  std::int64_t too_few = differences.count() - 1;
  std::int64_t enough = differences.count();
  for (; enough < most && chance_with(differences, enough) > alpha; enough *= 2) too_few = enough;
  while (enough - too_few > 1) {
    const std::int64_t middle = (too_few + enough) / 2;
    (chance_with(differences, middle) > alpha ? too_few : enough) = middle;
  }
  return enough;
}

Interval difference_interval(const RunningStats& differences, double alpha) {
  if (differences.nonzero() == 0) return {};
  const double margin = differences.margin(alpha);
  const Interval interval{differences.mean() - margin, differences.mean() + margin};
  const bool enough = interval.holds(0) || sign_chance(differences, differences.count()) <= alpha;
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
