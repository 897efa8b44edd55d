#pragma once

#include "core/commands/command.hpp"

namespace skirmish::commands {

struct BenchRequest {
  std::optional<std::string> workload;
  std::optional<std::string> model;
  std::optional<std::int64_t> units;
  std::optional<std::int64_t> ticks;
  std::optional<std::int64_t> threads;
  std::optional<std::int64_t> seed;
  std::optional<std::int64_t> rounds;
  std::optional<std::string> record;
  DetailOption detail;
  std::optional<std::string> vector;
  std::optional<std::string> baseline;
  std::vector<std::string> overrides;
  EncodingOption encoding;
};

struct BenchReport {
  Value figures;
  bool is_slower = false;  ///< Than the baseline, beyond the noise.

  [[nodiscard]] Value to_value() const { return figures; }
  [[nodiscard]] Verdict verdict() const { return verdict_of(!is_slower); }
};

[[nodiscard]] BenchReport bench(const BenchRequest& request, const Context& context);

}  // namespace skirmish::commands
