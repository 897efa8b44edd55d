#include "core/sim/movement/crowd.hpp"

#include <algorithm>
#include <utility>

namespace skirmish::engine {

UnitId Crowd::holder_of(Tile tile) {
  if (!world_.held(tile)) return {};
  for (const UnitId unit :
       world_.grid().query(tile, 0, world_.scenario().factions.everyone(), buffer_)) {
    if (world_.solid(unit)) return unit;
  }
  return {};
}

bool Crowd::is_stood_on(Tile tile) {
  const UnitId holder = holder_of(tile);
  return holder && !world_.walkers().contains(holder);
}

bool Crowd::is_taken(Tile tile) {
  if (is_stood_on(tile)) return true;
  if (!vacated_) {
    if (!returning_) {
      returning_.emplace();
      world_.walkers().for_each([&](UnitId unit) { note_return(unit); });
    }
    std::erase_if(*returning_, [&](UnitId unit) { return world_.journey[unit].gave_way == 0; });
    std::set<std::size_t>& tiles = vacated_.emplace();
    for (const UnitId unit : *returning_) {
      if (world_.walkers().contains(unit))
        tiles.insert(world_.map().index(tile_of(world_.journey[unit].goal.to)));
    }
  }
  return vacated_->contains(world_.map().index(tile));
}

void Crowd::survey(Tile goal) {
  if (std::exchange(goal_, goal) == goal) return;
  int radius = 2;
  do {
    radius *= 4;
    taken_.fill(world_.map(), goal, radius, true, [&](Tile tile) { return is_taken(tile); });
  } while (taken_.visits().back().steps == radius && radius < limits::map_side / 2);

  places_.clear();
  for (const auto& [tile, count] : taken_.visits()) {
    for (Direction direction = 0; direction < 8; ++direction) {
      const Tile next = tile + steps[direction];
      if (world_.map().can_step(tile, direction) && taken_.steps_to(next) < 0)
        places_.push_back({next, count + 1});
    }
  }
}

std::optional<int> Crowd::ring_of(Tile tile) const {
  if (contains(tile)) return taken_.steps_to(tile);
  const auto found = std::ranges::find(places_, tile, &Place::tile);
  return found != places_.end() ? std::optional(found->ring) : std::nullopt;
}

}  // namespace skirmish::engine
