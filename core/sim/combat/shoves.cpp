#include <algorithm>

#include "core/scenario/vocabulary.hpp"
#include "core/sim/combat/delivery.hpp"
#include "core/sim/combat/resolver.hpp"

namespace skirmish {

/// Whether a unit that was shoved from `start` can go on from `at`.
bool Resolver::has_way(Tile start, Tile at, Direction direction) const {
  const Tile next = at + steps[direction];
  return world_.map().can_step(at, direction) && !world_.map().safe(next) &&
         (next == start || !world_.held(next));
}

// Tile by tile. A tile that is blocked or safe turns the push round.
Tile Resolver::end_of_push(const Effect& effect) const {
  const Tile start = world_.tile(effect.target);
  Direction direction = direction_of(start - world_.tile(effect.source));
  Tile at = start;
  for (std::int64_t i = 0; i < std::min<std::int64_t>(effect.amount, limits::map_side); ++i) {
    if (has_way(start, at, direction)) {
      at = at + steps[direction];
    } else {
      direction = static_cast<Direction>((direction + 4) % 8);
    }
  }
  return at;
}

// Along the tiles nearest to the straight line from the attacker, up to the first that is blocked.
Tile Resolver::end_of_knockback(const Effect& effect) const {
  const Tile start = world_.tile(effect.target);
  const Tile away = start - effect.at;
  const std::int64_t longer = axis_distance(start, effect.at);
  const auto rounded = [](std::int64_t dividend, std::int64_t divisor) {
    return static_cast<int>((2 * dividend + (dividend < 0 ? -divisor : divisor)) / (2 * divisor));
  };
  const int count =
      rounded(std::min<std::int64_t>(effect.amount, limits::map_side) * longer * one_tile,
              length_of(centre(start) - centre(effect.at)));
  Tile at = start;
  for (std::int64_t i = 1; i <= count; ++i) {
    const Tile next = start + Tile{rounded(away.x * i, longer), rounded(away.y * i, longer)};
    if (!has_way(start, at, direction_of(next - at))) break;
    at = next;
  }
  return at;
}

void Resolver::push(const Effect& effect, int repeat) {
  const UnitId unit = effect.target;
  const SkillDef* skill = world_.skill(effect.source, effect.name);
  const bool knocks_back = skill != nullptr && skill->knockback > 0;
  const Tile start = world_.tile(unit);
  // Several hits of one attack knock back once.
  if (start == (knocks_back ? effect.at : world_.tile(effect.source)) || world_.map().safe(start) ||
      (knocks_back && repeat > 0))
    return;
  if (world_.is_immune(unit, &engine::Immunities::push) || world_.evades(unit) ||
      (knocks_back && world_.is_immune(unit, &engine::Immunities::knockback)))
    return tick_state_.record({vocabulary::immune, effect.source, unit, effect.name});
  const Tile end = knocks_back ? end_of_knockback(effect) : end_of_push(effect);
  if (end == start) return;
  movement_.jump(unit, centre(end));
  tick_state_.record({vocabulary::push, effect.source, unit, effect.name,
                      knocks_back ? axis_distance(start, end) : 0});
  tick_state_.wake(unit);
  if (!knocks_back) return;
  tick_state_.count(effect.source, world_.scenario().metrics.meters.knockbacks.counter);
  if (!world_.is_immune(unit, &engine::Immunities::interrupt))
    engine::break_cast(world_, tick_state_, unit, effect.source);
}

void Resolver::teleport(UnitId unit, Point to, Symbol skill) {
  const Tile tile = tile_of(to);
  if (tile != world_.tile(unit) && !world_.has_room_for(unit, tile)) {
    const std::optional<Tile> nearest = world_.nearest_free(tile, world_.dice(unit, "land"));
    if (!nearest) return;
    to = centre(*nearest);
  }
  movement_.jump(unit, to);
  tick_state_.record({vocabulary::teleport, unit, {}, skill});
  tick_state_.wake(unit);
}

}  // namespace skirmish
