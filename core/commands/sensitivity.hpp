#pragma once

#include "core/commands/search.hpp"

namespace skirmish::commands {

struct SensitivityRequest {
  SearchOptions common;
  std::vector<std::string> metrics;  ///< Each perhaps with a scenario's name before it.
  std::vector<std::string> keys;
  std::optional<std::string> seeds;
  std::optional<std::int64_t> nudge;
};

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

/// What the keys do to one metric of one scenario.
struct Influences {
  std::string scenario;
  std::string metric;
  std::optional<Estimate> base = {};  ///< Nothing if the search was stopped too soon.
  std::int64_t variants = 0;
  std::vector<Influence> influences = {};    ///< The largest first.
  std::vector<Influence> unknown = {};       ///< Those whose effect could not be measured.
  std::vector<std::string> unmeasured = {};  ///< The keys that a stopped search has not come to.
};

struct SensitivityResult {
  std::vector<Influences> parts;
  SearchBasis basis;
  std::string remarks;

  [[nodiscard]] Value to_value() const;
  [[nodiscard]] Verdict verdict() const { return basis.verdict(true); }
};

[[nodiscard]] SensitivityResult sensitivity(const SensitivityRequest& request,
                                            const Context& context);

}  // namespace skirmish::commands
