#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/base/geometry.hpp"
#include "core/space/factions.hpp"

namespace skirmish::engine {

/// Where the units of a small fight are. Going through them is quicker than going through tiles.
/// A `Set` has a bit for each `UnitId::raw()`.
class FewUnits {
 public:
  using Set = std::uint64_t;
  static constexpr std::size_t most = 64;

  [[nodiscard]] static Set set_of(UnitId unit) { return Set{1} << unit.raw(); }
  [[gnu::always_inline]] static void for_each(Set units, auto&& visit) {
    for (; units != 0; units &= units - 1)
      visit(UnitId::from_raw(static_cast<unsigned>(std::countr_zero(units))));
  }

  void put(UnitId unit, std::size_t plane, Tile tile) {
    if (tiles_[unit.raw()] != tile) restless_ |= placed_ & set_of(unit);
    latest_[++changes_ % latest_.size()] = static_cast<std::uint8_t>(unit.raw());
    placed_ |= set_of(unit);
    by_plane_[plane] |= set_of(unit);
    tiles_[unit.raw()] = tile;
  }
  void take(UnitId unit, std::size_t plane) { by_plane_[plane] &= ~set_of(unit); }

  /// Those that are on the map, in the planes of the wanted factions.
  [[nodiscard]] Set in_planes_of(const FactionFilter& wanted) const {
    Set units = 0;
    for (unsigned rest = wanted.plane_bits(); rest != 0; rest &= rest - 1)
      units |= by_plane_[static_cast<unsigned>(std::countr_zero(rest))];
    return units;
  }
  /// Those that have ever been on the map. Each keeps its last tile.
  [[nodiscard]] Set placed() const { return placed_; }
  /// Those of them that have ever changed their tiles, as an item never does.
  [[nodiscard]] Set restless() const { return restless_; }
  /// It grows whenever one is placed or moved.
  [[nodiscard]] std::uint64_t changes() const { return changes_; }
  /// At least those that were placed or moved since there were so many `changes`.
  [[nodiscard]] Set moved_since(std::uint64_t change) const {
    if (changes_ - change > latest_.size()) return placed_;
    Set units = 0;
    while (change != changes_) units |= Set{1} << latest_[++change % latest_.size()];
    return units;
  }
  [[nodiscard]] Tile tile(UnitId unit) const { return tiles_[unit.raw()]; }

 private:
  Set placed_ = 0;
  Set restless_ = 0;
  std::uint64_t changes_ = 0;
  std::array<std::uint8_t, 32> latest_{};  // Who made the latest changes.
  std::array<Set, FactionFilter::planes> by_plane_{};
  std::array<Tile, most> tiles_{};
};

/// Remembers for each of a few units what it has answered about the others.
class FewAnswers {
 public:
  /// Those of `units` for which `holds` does, or did when it was first asked.
  [[nodiscard, gnu::always_inline]] FewUnits::Set among(UnitId asker, FewUnits::Set units,
                                                        auto&& holds) {
    auto& [asked, held] = answers_[asker.raw()];
    FewUnits::for_each(units & ~asked, [&, &yes = held](UnitId unit) {
      if (holds(unit)) yes |= FewUnits::set_of(unit);
    });
    asked |= units;
    return held & units;
  }
  /// Takes any unit.
  void forget(UnitId asker) {
    if (asker.raw() < answers_.size()) answers_[asker.raw()] = {};
  }

 private:
  std::array<std::array<FewUnits::Set, 2>, FewUnits::most> answers_{};
};

}  // namespace skirmish::engine
