#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "core/sim/simulation.hpp"

namespace skirmish {

struct BenchResult {
  Tick ticks = 0;
  std::uint64_t hash = 0;
  double seconds = 0;  ///< For all ticks, with hashing, metrics and any recording; not for loading.
  std::int64_t unit_ticks = 0;

  // The load over the last third of the ticks, once the fight has settled.
  double alive_fraction = 0;
  double moving_fraction = 0;
  double decisions_per_unit_tick = 0;
  double hits_per_unit_tick = 0;
  double deaths_per_unit_tick = 0;
  double candidates_per_query = 0;

  [[nodiscard]] double unit_ticks_per_second() const {
    return static_cast<double>(unit_ticks) / seconds;
  }
};

/// Times one run, and records it if `record` is given.
[[nodiscard]] BenchResult run_bench(const std::shared_ptr<const Scenario>& scenario,
                                    std::uint64_t seed, int threads,
                                    const std::optional<std::filesystem::path>& record);

}  // namespace skirmish
