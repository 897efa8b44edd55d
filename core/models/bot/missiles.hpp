#pragma once

#include <span>

#include "core/models/bot/arsenal.hpp"
#include "core/sim/stage.hpp"

namespace skirmish::bot {

/// A shot in flight. It flies straight at one speed, so nothing about it changes on the way.
struct Missile {
  Symbol weapon;
  Tick fired_at = 0;
  Point from;
  Heading heading;
  Distance speed = 0;   ///< A tick, from the one in which it was fired.
  Distance length = 0;  ///< Of its way to a wall.
  UnitId aimed_at;

  static void fields(auto& self, auto&& field) {
    field("weapon", self.weapon);
    field("fired_at", self.fired_at);
    field("from", self.from);
    field("heading", self.heading);
    field("speed", self.speed);
    field("length", self.length);
    field("aimed_at", self.aimed_at);
  }

  /// How far it has come when a tick begins.
  [[nodiscard]] Distance flown(Tick now) const {
    return static_cast<Distance>(
        std::min<std::int64_t>(std::int64_t{now - fired_at} * speed, length));
  }
};

/// A bot's shots. They outlive it.
struct Volley {
  std::vector<Missile> missiles;

  static void fields(auto& self, auto&& field) { field("missiles", self.missiles); }
};

/// How far a line goes before it touches a wall, if only at a corner, or leaves the map.
[[nodiscard]] Distance way_to_wall(const Map& map, Point from, Heading heading, Distance most);

/// Flies all missiles, and tells bots which are near.
class Airspace {
 public:
  /// A missile as it is when a tick begins.
  struct Sighting {
    UnitId owner;
    Tick fired_at = 0;
    Point at;
    Heading heading;
    Distance left = 0;
    Distance danger = 0;  ///< To a body this near to its line.
  };

  explicit Airspace(const Arsenal& arsenal) : arsenal_(arsenal) {}

  /// Sweeps each along the tick's whole way, so that it passes through no wall and no body.
  void advance(Stage& stage, Table<Volley>& volleys);
  /// Takes up missiles whose state was restored.
  void resume(const World& world, const Table<Volley>& volleys);

  [[nodiscard]] Sighting sighting(UnitId owner, const Missile& missile, Tick tick) const;
  /// Calls `visit` for at least those that are within `range`, in arbitrary order.
  void for_each_near(Point around, Distance range, auto&& visit) const {
    for_each_row(around, range, [&](std::span<const Sighting> row) {
      std::for_each(row.begin(), row.end(), visit);
    });
  }
  void prefetch(Point around, Distance range) const {
    for_each_row(around, range,
                 [](std::span<const Sighting> row) { load_entries_soon(row.data()); });
  }

 private:
  void for_each_row(Point around, Distance range, auto&& visit) const {
    if (sightings_.empty()) return;
    const std::uint32_t first = cell_of({around.x - range, around.y - range});
    const std::uint32_t across = cell_of({around.x + range, around.y - range}) - first + 1;
    const std::uint32_t last = cell_of({around.x - range, around.y + range});
    for (std::uint32_t cell = first; cell <= last; cell += columns_)
      visit({sightings_.data() + starts_[cell], sightings_.data() + starts_[cell + across]});
  }

  [[nodiscard]] std::uint32_t cell_of(Point at) const {
    const auto part = [&](Distance x, std::uint32_t count) {
      return std::min(static_cast<std::uint32_t>(std::max(x + half_tile, 0)) >> cell_bits_,
                      count - 1);
    };
    return part(at.y, rows_) * columns_ + part(at.x, columns_);
  }

  /// Indexes the missiles for the next Think phase.
  void sort_by_cell(const World& world);
  /// Returns whether its flight has ended.
  bool fly(Stage& stage, UnitId owner, const Missile& missile, std::uint64_t number) const;
  void burst(Stage& stage, UnitId owner, const Weapon& weapon, Point at) const;

  const Arsenal& arsenal_;
  UnitSet shooters_;  // At least those with missiles in flight.
  std::vector<UnitId> owners_;
  // Cells grow with the map, so that there are never far more of them than there are missiles.
  unsigned cell_bits_ = 0;
  std::uint32_t columns_ = 1;
  std::uint32_t rows_ = 1;
  std::vector<Sighting> unsorted_;
  std::vector<Sighting> sightings_;    // By cell.
  std::vector<std::uint32_t> starts_;  // Of each cell's, and then their end.
};

}  // namespace skirmish::bot
