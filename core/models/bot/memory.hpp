#pragma once

#include <algorithm>

#include "core/base/compact_vector.hpp"
#include "core/models/bot/config.hpp"

namespace skirmish::bot {

/// An item, or an enemy where it was last seen.
struct Destination {
  UnitId unit;
  Tile at;

  static void fields(auto& self, auto&& field) {
    field("unit", self.unit);
    field("at", self.at);
  }
};

struct MissileId {
  UnitId owner;
  Tick fired_at = 0;

  auto operator<=>(const MissileId&) const = default;

  static void fields(auto& self, auto&& field) {
    field("owner", self.owner);
    field("fired_at", self.fired_at);
  }
};

/// All that tells the two kinds of bot apart: a single memory holds one of each, and lists any
/// number. The newest is last.
struct alignas(64) Memory {
  engine::CompactVector<Destination> destinations;
  engine::CompactVector<UnitId> enemies;
  engine::CompactVector<MissileId> missiles;

  static void fields(auto& self, auto&& field) {
    field("destinations", self.destinations);
    field("enemies", self.enemies);
    field("threats", self.missiles);
  }

  /// It goes first.
  void add_destination(const TypeConfig& own, const Destination& destination) {
    destinations.erase_if([&](const Destination& old) { return old.unit == destination.unit; });
    if (own.destination_memory == Span::single) destinations.clear();
    destinations.push_back(destination);
  }
  void add_enemy(const TypeConfig& own, UnitId enemy) {
    add(own.enemy_memory, own.overwrite, enemies, enemy);
  }
  void add_missile(const TypeConfig& own, MissileId missile) {
    add(own.missile_memory, own.overwrite, missiles, missile);
  }
  [[nodiscard]] bool has_missile(MissileId missile) const {
    return std::ranges::find(missiles, missile) != missiles.end();
  }

  void forget_all() {
    destinations.clear();
    enemies.clear();
    missiles.clear();
  }

 private:
  template <class Thing>
  static void add(Span span, bool overwrite, engine::CompactVector<Thing>& things, Thing thing) {
    if (std::count(things.begin(), things.end(), thing) > 0) return;
    if (span == Span::single && overwrite) things.clear();
    if (span == Span::lists || things.empty()) things.push_back(thing);
  }
};

}  // namespace skirmish::bot
