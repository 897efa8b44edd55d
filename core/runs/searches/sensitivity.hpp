#pragma once

#include "core/runs/evaluator.hpp"

namespace skirmish::design {

/// What a nudge of one key does to a metric.
struct Influence {
  std::string key;
  Value value;
  Value low;  ///< The value itself, if the key can go no lower. Likewise `high`.
  Value high;
  double effect = 0;  ///< Of one nudge up: half the way from `low` to `high`, if both are nudged.
  Interval interval = {};
  bool changes_behaviour = false;
};

struct Sensitivity {
  Estimate base;
  std::int64_t variants = 0;
  std::vector<Influence> influences;  ///< The largest first.
  std::vector<Influence> unknown;     ///< Those whose effect could not be measured.
};

struct SensitivityOptions {
  std::string metric;
  std::vector<std::string> patterns;  ///< Of keys.
  double nudge = 0.1;
  Seeds seeds = {};
};

[[nodiscard]] Sensitivity sensitivity(const Value& document, const SensitivityOptions& options,
                                      Evaluator& evaluator);

}  // namespace skirmish::design
