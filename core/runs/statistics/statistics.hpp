#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "core/base/hash.hpp"
#include "core/base/wide.hpp"
#include "core/document/record.hpp"

namespace skirmish {

struct Interval {
  double low = 0;
  double high = 0;

  [[nodiscard]] bool holds(double value) const { return low <= value && value <= high; }
  /// Both ends.
  [[nodiscard]] Value to_value() const {
    return list_of({Value::decimal(low), Value::decimal(high)});
  }
};

/// One quantity over many runs.
class RunningStats {
 public:
  void add(std::int64_t value) {
    if (count_++ == 0) min_ = max_ = value;
    if (value == 0 && nonzero_ == 0) return;
    min_ = std::min(min_, value);
    max_ = std::max(max_, value);
    sum_ += value;
    nonzero_ += value != 0 ? 1 : 0;
    const auto narrow = static_cast<std::int64_t>(sum_);
    const double sum = narrow == sum_ ? static_cast<double>(narrow) : static_cast<double>(sum_);
    const double old_mean = std::exchange(mean_, sum / static_cast<double>(count_));
    if (count_ > 1)
      squares_ += (static_cast<double>(value) - old_mean) * (static_cast<double>(value) - mean_);
  }

  [[nodiscard]] std::int64_t count() const { return count_; }
  [[nodiscard]] std::int64_t nonzero() const { return nonzero_; }
  [[nodiscard]] std::int64_t min() const { return min_; }
  [[nodiscard]] std::int64_t max() const { return max_; }
  /// From the exact sum, so that it is the same on every machine. 0 if there are no values.
  [[nodiscard]] double mean() const { return mean_; }
  /// Of the sample.
  [[nodiscard]] double deviation() const;
  /// Half the width of Student's interval for the mean, which misses with the chance `alpha`.
  /// Infinite for fewer than two values.
  [[nodiscard]] double margin(double alpha) const;

 private:
  Wide sum_ = 0;
  double mean_ = 0;
  double squares_ = 0;  // About the mean, by Welford's method.
  std::int64_t count_ = 0;
  std::int64_t nonzero_ = 0;
  std::int64_t min_ = 0;
  std::int64_t max_ = 0;
};

/// How likely paired differences are to lean this far, either way, if the two sides don't really
/// differ. It is the larger of two chances: Student's, and that of the pairs' signs. For wins and
/// other differences of 1 the latter is exact; otherwise it is that of all going the same way.
[[nodiscard]] double chance_of(const RunningStats& differences);

/// Student's interval for the mean of paired differences. It reaches 0 too if their signs alone
/// might have come by chance.
[[nodiscard]] Interval difference_interval(const RunningStats& differences, double alpha);

/// How many pairs like these it would take for `chance_of` to come down to `alpha`.
[[nodiscard]] std::int64_t pairs_needed(const RunningStats& differences, double alpha);

/// So many standard errors miss the mean of `count` values, at least two, with the chance `alpha`.
[[nodiscard]] double student_quantile(std::int64_t count, double alpha);

/// Wilson's interval for a share.
[[nodiscard]] Interval share_interval(std::int64_t hits, std::int64_t count, double alpha);

}  // namespace skirmish
