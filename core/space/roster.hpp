#pragma once

#include <array>
#include <cstdint>

#include "core/base/big_vector.hpp"
#include "core/base/geometry.hpp"
#include "core/space/factions.hpp"

namespace skirmish::engine {

/// The tiles of all units of a fight that is not large, side by side. Going through them eight at a
/// time finds the nearest sooner than a search of tiles would, however far off it is.
class Roster {
 public:
  static constexpr std::size_t most_units = 256;
  /// It finds no unit that is further off than this many tiles.
  static constexpr int reach = 126;

  /// Units come in spawn order, and start off the map. With more than `most_units` it is no longer
  /// kept.
  void add(UnitId unit, FactionId faction);
  [[nodiscard]] bool is_kept() const { return is_kept_; }

  void put(UnitId unit, Tile tile) {
    if (!is_kept_) return;
    xs_[unit.raw()] = static_cast<std::int16_t>(tile.x);
    ys_[unit.raw()] = static_cast<std::int16_t>(tile.y);
  }
  void take(UnitId unit) { put(unit, {nowhere, nowhere}); }

  /// Where it `is_kept`: the nearest of the wanted factions, and of equals the first in spawn
  /// order.
  [[nodiscard]] UnitId nearest(Tile around, const FactionFilter& wanted) const;

 private:
  static constexpr std::int16_t nowhere = -1000;
  static constexpr std::size_t lanes = 8;

  /// Consecutive units of one faction.
  struct Stretch {
    std::int16_t first;
    std::int16_t end;
    FactionId faction;
  };

  bool is_kept_ = true;
  BigVector<Stretch> stretches_;
  // By `UnitId::raw()`, with room to read past the last.
  std::array<std::int16_t, 1 + most_units + lanes> xs_{};
  std::array<std::int16_t, 1 + most_units + lanes> ys_{};
};

}  // namespace skirmish::engine
