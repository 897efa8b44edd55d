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

/// Paired differences, as they would be with `count` pairs like those that there are.
class Evidence {
 public:
  Evidence(const RunningStats& differences, std::int64_t count)
      : differences_(differences), count_(static_cast<double>(count)) {}

  [[nodiscard]] double sign_chance() const {
    const double changed = std::round(static_cast<double>(differences_.nonzero()) * count_ /
                                      static_cast<double>(differences_.count()));
    const bool of_one = differences_.min() >= -1 && differences_.max() <= 1;
    const double against =
        of_one ? std::round((changed - std::abs(differences_.mean()) * count_) / 2) : 0;
    if (against <= 0) return std::min(std::pow(0.5, changed - 1), 1.0);
    return std::min(2 * cdf(boost::math::binomial_distribution<double, Policy>(changed), against),
                    1.0);
  }

  [[nodiscard]] double chance() const {
    if (differences_.deviation() == 0) return sign_chance();
    const double t = std::abs(differences_.mean()) / differences_.deviation() * std::sqrt(count_);
    return std::max(
        sign_chance(),
        2 * cdf(complement(boost::math::students_t_distribution<double, Policy>(count_ - 1), t)));
  }

 private:
  const RunningStats& differences_;
  double count_;
};

/// A sweep asks for the same one for each metric of each variant.
double student_quantile(std::int64_t count, double alpha) {
  thread_local std::pair<std::int64_t, double> asked;
  thread_local double answer = 0;
  if (asked != std::pair(count, alpha))
    answer = quantile(complement(
        boost::math::students_t_distribution<double, Policy>(static_cast<double>(count - 1)),
        alpha / 2));
  asked = {count, alpha};
  return answer;
}

}  // namespace

void RunningStats::add(std::int64_t value) {
  const double old_mean = mean();
  min_ = count_ == 0 ? value : std::min(min_, value);
  max_ = count_ == 0 ? value : std::max(max_, value);
  sum_ += value;
  nonzero_ += value != 0 ? 1 : 0;
  if (++count_ > 1)
    squares_ += (static_cast<double>(value) - old_mean) * (static_cast<double>(value) - mean());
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
  return differences.nonzero() == 0 ? 1 : Evidence(differences, differences.count()).chance();
}

std::int64_t pairs_needed(const RunningStats& differences, double alpha) {
  constexpr std::int64_t most = 1'000'000'000;
  std::int64_t too_few = differences.count() - 1;
  std::int64_t enough = differences.count();
  for (; enough < most && Evidence(differences, enough).chance() > alpha; enough *= 2)
    too_few = enough;
  while (enough - too_few > 1) {
    const std::int64_t middle = (too_few + enough) / 2;
    (Evidence(differences, middle).chance() > alpha ? too_few : enough) = middle;
  }
  return enough;
}

Interval difference_interval(const RunningStats& differences, double alpha) {
  if (differences.nonzero() == 0) return {};
  const double margin = differences.margin(alpha);
  const Interval interval{differences.mean() - margin, differences.mean() + margin};
  const bool enough =
      interval.holds(0) || Evidence(differences, differences.count()).sign_chance() <= alpha;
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
