#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/geometry.hpp"
#include "core/base/ids.hpp"
#include "core/world/factions.hpp"
#include "core/world/sight.hpp"

namespace skirmish {

/// Reusable space for the results of a query.
struct QueryBuffer {
  std::vector<UnitId> units;
  std::int64_t queries = 0;     ///< Made with it so far.
  std::int64_t candidates = 0;  ///< That they found, before any test of sight.
};

/// The neighbour index. It is kept up as units change tile, so a unit at rest costs nothing.
///
/// Each faction has a plane of cells, 8x8 tiles each. A cell has 16 slots, and a slot is one byte
/// for the unit's place in the cell, so one vector tests a cell or more at once. Units that don't
/// fit their cell spill into a list.
class Grid {
 public:
  Grid(int width, int height, FactionId factions);

  void insert(UnitId unit, Tile tile, FactionId faction);
  void erase(UnitId unit, Tile tile);
  void move(UnitId unit, Tile from, Tile to);

  /// The units of the wanted factions that are at most `radius` tiles from `around` on each axis.
  /// Their order is arbitrary: choose among them by a total order, or sort them.
  [[nodiscard]] std::span<UnitId> query(Tile around, int radius, const FactionFilter& wanted,
                                        QueryBuffer& buffer) const;

  /// As `query`, but only those in sight of `around`. The radius is at most `Sight::reach`.
  [[nodiscard]] std::span<UnitId> look(Tile around, int radius, const FactionFilter& wanted,
                                       const Sight& sight, QueryBuffer& buffer) const;

  /// Starts to load what a `look` from this tile will need.
  void prefetch(Tile around, const FactionFilter& wanted, const Sight& sight) const;

 private:
  struct Entry {
    std::uint32_t slot = 0;  // In the planes, or with `spilled` in its cell's list.
    FactionId faction = 0;
    bool spilled = false;
  };
  struct Spill {
    UnitId unit;
    std::uint8_t place;
  };

  [[nodiscard]] std::size_t cell_of(Tile tile, std::size_t plane) const;
  struct Search;
  [[nodiscard]] Search begin_search(Tile around, int radius, QueryBuffer& buffer) const;
  void search_block(Search& search, Tile corner, std::size_t plane, auto accepts) const;
  void search_spills(Search& search, Tile corner, std::size_t plane, auto accepts) const;
  std::span<UnitId> end_search(const Search& search, const FactionFilter& wanted,
                               QueryBuffer& buffer) const;
  void count_spill(Tile tile, std::size_t plane, int change);

  int width_;
  int height_;
  std::size_t cells_across_;
  std::size_t cells_in_plane_;
  std::vector<std::uint8_t> places_;          // By slot.
  std::vector<UnitId> units_;                 // By slot.
  std::vector<Entry> entries_;                // By `UnitId::raw()`.
  std::vector<std::uint32_t> spill_numbers_;  // By cell, from 1; 0 for a cell that never spilled.
  std::vector<std::vector<Spill>> spills_;
  std::vector<std::uint8_t> spilling_cells_;  // In the block that starts at each cell.
};

}  // namespace skirmish
