#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "core/replay/recorder.hpp"
#include "core/sim/simulation.hpp"

namespace skirmish {

struct BenchResult {
  Tick ticks = 0;
  std::uint64_t hash = 0;
  double seconds = 0;  ///< For all ticks, with hashing, metrics and any recording; not for loading.
  std::int64_t unit_ticks = 0;
  std::array<double, choices(Stopwatch::Phase{}).size()> phase_seconds = {};
  std::vector<double> model_seconds = {};  ///< The part of those that was each model's own.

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
                                    const std::optional<std::filesystem::path>& record,
                                    replay::Detail detail = replay::Detail::full);

/// Each round's run of median speed, the slowest first. A round has as many runs as fill a fifth of
/// a second.
[[nodiscard]] std::vector<BenchResult> run_rounds(const std::function<BenchResult()>& run,
                                                  int rounds);

struct Slowdown {
  double share = 0;  ///< Of the earlier speed that is lost; negative for a gain.
  double noise = 0;  ///< Half the width of its 99% interval.
};

/// Each list has a speed for each round. With one round before, it is taken to be as noisy as now.
[[nodiscard]] Slowdown slowdown(const std::vector<std::int64_t>& before,
                                const std::vector<std::int64_t>& now);

}  // namespace skirmish
