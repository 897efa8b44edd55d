#include "core/models/pet/decision.hpp"

namespace skirmish::pet {

UnitId boss_of(const World& world, UnitId unit) {
  const UnitId owner = world.owner(unit);
  if (!owner) return world.master(unit);
  const UnitId above = boss_of(world, owner);
  return above ? above : owner;
}

// Straight away if it can, else ever more to the side; and then the same for half the distance.
std::optional<Tile> Decision::away_from(Tile there, int squares) const {
  Dice dice = world.dice(self, "away");
  const Tile ahead = there == here ? steps[static_cast<std::size_t>(dice.below(8))] : here - there;
  const Tile side = Tile{-ahead.y, ahead.x} * (dice.below(2) == 0 ? 1 : -1);
  for (const int length : {squares, (squares + 1) / 2}) {
    for (const Tile direction : {ahead, ahead + side, ahead - side, side, side * -1}) {
      const Tile to = here + stretched(direction, std::min(length, limits::map_side));
      if (can_move_to(to) && world.sees(here, to)) return to;
    }
  }
  return std::nullopt;
}

}  // namespace skirmish::pet
