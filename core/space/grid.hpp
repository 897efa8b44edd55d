#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/ids.hpp"
#include "core/base/limits.hpp"
#include "core/space/factions.hpp"
#include "core/space/few_units.hpp"
#include "core/space/look_kernel.hpp"
#include "core/space/map.hpp"

namespace skirmish {

/// Reusable space for the results of a query.
struct QueryBuffer {
  Scratch<UnitId> units;
  std::int64_t queries = 0;     ///< Made with it so far.
  std::int64_t candidates = 0;  ///< The tiles with units that they found, before any test of sight.
  bool reversed = false;        ///< For the self-check, which lists neighbours backwards.

  [[nodiscard]] std::span<UnitId> in_order(std::span<UnitId> found) const {
    if (reversed) [[unlikely]]
      std::reverse(found.begin(), found.end());
    return found;
  }
};

namespace engine {

/// The tiles in sight of one. Walls never change, so a unit that stands still can keep its own.
struct SightCache {
  Patch open;
  Tile from{-1, -1};
};

}  // namespace engine

/// The neighbour index. It is kept up as units change tile, so a unit at rest costs nothing.
///
/// Each faction has a plane with a bit for each tile, so a search reads little but bits. Each tile
/// names one unit, and any others there follow it in a list.
class Grid {
  /// A unit's number, in three bytes.
  struct Occupant {
    /// Added if there are more on its tile.
    static constexpr std::uint32_t shared = 1U << 23U;
    static_assert(limits::units + limits::summons < shared);

    std::array<std::uint8_t, 3> bytes;

    /// It reads the byte after it too.
    [[nodiscard]] std::uint32_t get() const {
      std::uint32_t word = 0;
      std::memcpy(&word, this, sizeof word);
      return (std::endian::native == std::endian::big
                  ? static_cast<std::uint32_t>(engine::swap_bytes(word) >> 32U)
                  : word) &
             0xff'ffffU;
    }
    void set(std::uint32_t number) {
      bytes = {static_cast<std::uint8_t>(number), static_cast<std::uint8_t>(number >> 8U),
               static_cast<std::uint8_t>(number >> 16U)};
    }
  };

 public:
  /// The tiles in sight that have a unit, where none has two. Who is on one is looked up only if
  /// it is asked for.
  struct Glance {
    Patch tiles;
    const Occupant* middle = nullptr;
    std::ptrdiff_t width = 0;

    [[nodiscard]] UnitId unit_at(Patch::Spot spot) const {
      return UnitId::from_raw(
          middle[Patch::offset_of(spot).y * width + Patch::offset_of(spot).x].get());
    }
  };

  /// It makes room for so many `units` at first.
  Grid(int width, int height, FactionId factions, std::size_t units = 0);

  void insert(UnitId unit, Tile tile, FactionId faction);
  [[gnu::always_inline]] void erase(UnitId unit, Tile tile) {
    if (has_few()) few_.take(unit, plane_of(unit));
    if (sharers_ > 0 && (occupant(tile).get() & shared) != 0) [[unlikely]]
      return stop_sharing(unit, tile);
    const TileBits::Place place = planes_.place(tile);
    planes_.reset(planes_.in_layer(place, any_plane_));
    planes_.reset(planes_.in_layer(place, plane_of(unit)));
  }
  [[gnu::always_inline]] void move(UnitId unit, Tile from, Tile to) {
    erase(unit, from);
    arrive(unit, to);
  }

  [[nodiscard]] bool has_shared_tiles() const { return sharers_ > 0; }
  /// For a tile with a unit: whether it has another too.
  [[nodiscard]] bool is_shared(Tile tile) const { return (occupant(tile).get() & shared) != 0; }

  /// The units of the wanted factions that are at most `radius` tiles from `around` on each axis.
  /// Their order is arbitrary: choose among them by a total order, or sort them.
  [[nodiscard]] std::span<UnitId> query(Tile around, int radius, const FactionFilter& wanted,
                                        QueryBuffer& buffer) const;

  [[nodiscard]] bool has_few() const { return has_few_; }
  /// Where it `has_few`.
  [[nodiscard]] const engine::FewUnits& few() const { return few_; }

  /// As `query`, but only those in an area round `around`, and in sight of it.
  [[nodiscard]] std::span<UnitId> look(Tile around, const Patch& area, const FactionFilter& wanted,
                                       const Map& map, QueryBuffer& buffer) const;

  /// False only if a `query` would find nobody. It is quick for a radius of up to 3.
  [[nodiscard, gnu::always_inline]] bool may_find(Tile around, int radius,
                                                  const FactionFilter& wanted) const {
    if (radius > 3) return true;
    const TileBits::Place corner = planes_.place(around - Tile{radius, radius});
    const std::size_t plane =
        wanted.plane_bits() != 0 && (wanted.plane_bits() & (wanted.plane_bits() - 1)) == 0
            ? static_cast<unsigned>(std::countr_zero(wanted.plane_bits()))
            : any_plane_;
    const auto side = static_cast<std::size_t>(2 * radius) + 1;
    return (planes_.square(planes_.in_layer(corner, plane)) & TileBits::first_columns[side])
               << 8 * (8 - side) !=
           0;
  }

  [[nodiscard]] bool can_glance(int radius, const FactionFilter& wanted) const {
    return radius <= Patch::reach && sharers_ == 0 && !wanted.shares_a_plane();
  }
  /// As `look`, but quicker, where it `can_glance`.
  [[nodiscard, gnu::always_inline]] Glance glance(Tile around, const Patch& area,
                                                  const FactionFilter& wanted, const Map& map,
                                                  engine::SightCache& sight_cache,
                                                  QueryBuffer& buffer) const {
    if (sight_cache.from != around) {
      sight_cache.from = around;
      kernels_.find_open(map.walls(), around, sight_cache.open);
    }
    Glance glance{{}, &occupant(around), width_};
    ++buffer.queries;
    buffer.candidates += kernels_.find_units(planes_, wanted.plane_bits(), around, area,
                                             sight_cache.open, glance.tiles);
    return glance;
  }

  /// Of those that `look` would find within a range, the nearest, and of several the first in spawn
  /// order. Only for where it `can_glance`.
  [[nodiscard]] UnitId nearest(Tile around, Distance range, const FactionFilter& wanted,
                               const Map& map, QueryBuffer& buffer) const;

  /// These start to load what a look from the tile will need, a search for the nearest, and a move.
  void prefetch_look(Tile around, const FactionFilter& wanted, const Map& map) const;
  void prefetch_nearest(Tile around, const FactionFilter& wanted, const Map& map) const;
  void prefetch_occupants(Tile around) const {
    for (const int y : {std::max(around.y - 1, 0), around.y, std::min(around.y + 1, height_ - 1)})
      load_soon(&occupant({around.x, y}));
  }
  void prefetch_move(UnitId unit, Tile tile) const {
    load_soon(&occupant(tile));
    planes_.prefetch(planes_.in_layer(planes_.place(tile), any_plane_));
    planes_.prefetch(planes_.in_layer(planes_.place(tile), plane_of(unit)));
  }

 private:
  static constexpr std::uint32_t shared = Occupant::shared;
  struct Neighbours {
    UnitId previous;
    UnitId next;
  };

  [[nodiscard]] Occupant& occupant(Tile tile) const {
    return occupants_.data()[std::ptrdiff_t{tile.y} * width_ + tile.x];
  }
  [[nodiscard]] std::size_t plane_of(UnitId unit) const {
    return FactionFilter::plane_of(factions_[unit.raw()]);
  }
  [[gnu::always_inline]] void arrive(UnitId unit, Tile tile) {
    if (has_few()) few_.put(unit, plane_of(unit), tile);
    const TileBits::Place place = planes_.place(tile);
    const TileBits::Place own = planes_.in_layer(place, plane_of(unit));
    const TileBits::Place any = planes_.in_layer(place, any_plane_);
    if (planes_.test(any)) [[unlikely]] {
      start_sharing(unit, tile);
    } else {
      occupant(tile).set(unit.raw());
    }
    planes_.set(any);
    planes_.set(own);
  }
  [[nodiscard]] UnitId nearest_of_all(Tile around, Distance range, const FactionFilter& wanted,
                                      const Map& map, QueryBuffer& buffer) const;
  [[nodiscard]] std::span<UnitId> query_few(Tile around, int radius, const FactionFilter& wanted,
                                            QueryBuffer& buffer) const;
  void start_sharing(UnitId unit, Tile tile);
  void stop_sharing(UnitId unit, Tile tile);
  /// Appends the wanted units of a tile that is set in one of their planes.
  UnitId* collect(std::uint32_t first, const FactionFilter& wanted, UnitId* end) const;

  int width_;
  int height_;
  std::uint32_t any_plane_;    // The layer after the factions', which has all units.
  std::uint32_t sharers_ = 0;  // Units that are not the first on their tiles.
  bool has_few_ = true;
  LookKernels kernels_ = look_kernels();
  TileBits planes_;
  Scratch<Occupant> occupants_;    // Meaningless for a tile without any.
  BigVector<FactionId> factions_;  // By `UnitId::raw()`.
  BigVector<Neighbours> lists_;    // Likewise, for those on shared tiles.
  engine::FewUnits few_;
};

}  // namespace skirmish
