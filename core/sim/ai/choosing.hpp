#pragma once

#include <limits>
#include <optional>
#include <span>

#include "core/base/dice.hpp"
#include "core/base/geometry.hpp"
#include "core/base/ids.hpp"

// Ways to choose a unit or a tile that come out the same in whichever order units are met.
namespace skirmish {

/// A unit with a rank that is not negative. They sort by rank, and then in spawn order.
class RankedUnit {
 public:
  RankedUnit() = default;
  RankedUnit(int rank, UnitId unit) : key_(static_cast<std::uint64_t>(rank) << 32U | unit.raw()) {}

  [[nodiscard]] int rank() const { return static_cast<int>(key_ >> 32U); }
  [[nodiscard]] UnitId unit() const { return UnitId::from_raw(static_cast<std::uint32_t>(key_)); }
  bool operator<(RankedUnit other) const { return key_ < other.key_; }

 private:
  std::uint64_t key_;
};

/// Finds the nearest of the units that it is offered, and of equals the first in spawn order.
class NearestUnit {
 public:
  explicit NearestUnit(Tile from) : from_(from) {}

  void offer(UnitId unit, Tile at) { best_ = std::min(best_, ranked(unit, at)); }
  /// As `offer`, if `suits()`. That is asked only of a unit that would be the nearest so far.
  void offer_if(UnitId unit, Tile at, auto&& suits) {
    if (ranked(unit, at) < best_ && suits()) best_ = ranked(unit, at);
  }

  /// None if none was offered.
  [[nodiscard]] UnitId unit() const { return best_.unit(); }
  /// Larger than any on a map if none was offered.
  [[nodiscard]] int squared_gap() const { return best_.rank(); }

 private:
  [[nodiscard]] RankedUnit ranked(UnitId unit, Tile at) const {
    return {squared_distance(from_, at), unit};
  }

  Tile from_;
  RankedUnit best_{std::numeric_limits<int>::max(), {}};
};

/// Finds the unit with the lowest rating, and of equals the one that was offered first. Ratings
/// must not be negative.
class LowestRated {
 public:
  [[gnu::always_inline]] void offer(UnitId unit, std::int64_t rating) {
    chosen_ ^= (chosen_ ^ unit.raw()) & static_cast<std::uint32_t>((rating - least_) >> 63U);
    least_ = std::min(least_, rating);
  }
  [[nodiscard]] UnitId unit() const { return UnitId::from_raw(chosen_); }

 private:
  std::int64_t least_ = std::numeric_limits<std::int64_t>::max();
  std::uint32_t chosen_ = 0;
};

/// A tile at most `range` from `around` on each axis. It may be off the map.
[[nodiscard]] inline Tile random_tile(Dice& dice, Tile around, std::int64_t range) {
  around.x += static_cast<int>(dice.between(-range, range));
  around.y += static_cast<int>(dice.between(-range, range));
  return around;
}

/// The first of up to `draws` random tiles that `suits`.
[[nodiscard]] std::optional<Tile> find_random_tile(Dice& dice, Tile around, std::int64_t range,
                                                   int draws, auto&& suits) {
  for (int i = 0; i < draws; ++i) {
    if (const Tile tile = random_tile(dice, around, range); suits(tile)) return tile;
  }
  return std::nullopt;
}

/// The nearest of these units that `suits`, and of equals the first in spawn order.
[[nodiscard, gnu::noinline]] UnitId nearest_among(const auto& world, Tile around,
                                                  std::span<const UnitId> units, auto&& suits) {
  NearestUnit nearest(around);
  for (const UnitId unit : units)
    nearest.offer_if(unit, world.tile(unit), [&] { return suits(unit); });
  return nearest.unit();
}

}  // namespace skirmish
