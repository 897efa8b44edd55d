#pragma once

#include <map>

#include "core/replay/replay.hpp"
#include "core/sim/simulation.hpp"

namespace skirmish::report {

/// Where each side's units stood and died, over some runs of one scenario.
class HeatMap {
 public:
  using Place = std::pair<int, int>;

  /// Follows the units of one run: in its replay, or while it is simulated.
  class Tracks;

  [[nodiscard]] static HeatMap of(const replay::Replay& replay);
  /// Runs a simulation that has not run yet to its end. It gives what its replay would.
  [[nodiscard]] static HeatMap of(Simulation& simulation);

  void add(const HeatMap& other);
  /// A grid of at most 64 cells a side over the part of `map` that was used. None if nobody stood
  /// anywhere.
  [[nodiscard]] Value to_value(const Map& map) const;

 private:
  using Counts = std::map<Place, std::int64_t>;
  struct Side {
    Counts stood;  ///< In unit-ticks.
    Counts died;

    void add(const Side& other);
  };

  std::map<std::string, Side> sides_;
  std::int64_t runs_ = 0;
};

}  // namespace skirmish::report
