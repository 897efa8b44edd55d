#pragma once

#include <set>

#include "core/sim/world/world.hpp"
#include "core/space/flood.hpp"

namespace skirmish::engine {

/// Finds who stands where, and the crowd round a goal. What it finds lasts until `forget`.
class Crowd {
 public:
  /// A tile beside the crowd.
  struct Place {
    Tile tile;
    int ring = 0;  ///< The steps to it from the goal, through the crowd.
  };

  explicit Crowd(const World& world) : world_(world) {}

  void forget() {
    vacated_.reset();
    goal_.reset();
  }

  /// Must follow when a unit has given way.
  void note_return(UnitId unit) {
    if (returning_ && world_.journey[unit].gave_way > 0) returning_->insert(unit);
  }

  /// The solid unit on a tile, if any.
  [[nodiscard]] UnitId holder_of(Tile tile);
  [[nodiscard]] bool is_stood_on(Tile tile);
  /// Likewise, or whether one who gave way is returning to it.
  [[nodiscard]] bool is_taken(Tile tile);

  /// Finds the tiles that are taken, and joined to a goal that is.
  void survey(Tile goal);
  /// The nearest first.
  [[nodiscard]] const std::vector<Place>& places() const { return places_; }
  [[nodiscard]] bool contains(Tile tile) const { return taken_.steps_to(tile) >= 0; }
  /// None unless the tile is in the crowd or beside it.
  [[nodiscard]] std::optional<int> ring_of(Tile tile) const;

 private:
  const World& world_;
  QueryBuffer buffer_;
  std::optional<std::set<std::size_t>> vacated_;
  std::optional<std::set<UnitId>> returning_;  // At least those who gave way, once it is asked for.
  std::optional<Tile> goal_;
  Flood taken_;
  std::vector<Place> places_;
};

}  // namespace skirmish::engine
