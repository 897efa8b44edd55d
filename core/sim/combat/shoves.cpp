#include <algorithm>
#include <tuple>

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

bool Resolver::resists_shove(const Effect& effect, bool knocks_back) {
  const UnitId unit = effect.target;
  const bool resists = world_.is_immune(unit, &engine::Immunities::push) || world_.evades(unit) ||
                       (knocks_back && world_.is_immune(unit, &engine::Immunities::knockback));
  if (resists) tick_state_.record({vocabulary::immune, effect.source, unit, effect.name});
  return resists;
}

void Resolver::shove(const Effect& effect, Tile end, std::int64_t value) {
  movement_.jump(effect.target, centre(end));
  tick_state_.record({vocabulary::push, effect.source, effect.target, effect.name, value});
  tick_state_.wake(effect.target);
}

void Resolver::push(const Effect& effect, int repeat) {
  if (const SkillDef* skill = world_.skill(effect.source, effect.name);
      skill != nullptr && skill->knockback > 0) {
    if (repeat == 0) knockbacks_.push_back(effect);  // Once, however many hits have landed.
    return;
  }
  const Tile start = world_.tile(effect.target);
  if (start == world_.tile(effect.source) || world_.map().safe(start) ||
      resists_shove(effect, false))
    return;
  if (const Tile end = end_of_push(effect); end != start) shove(effect, end, 0);
}

// The victims furthest from their attackers go first, and so make room for those in front of them.
void Resolver::knock_back() {
  std::ranges::sort(knockbacks_, std::greater(), [&](const Effect& effect) {
    return std::tuple(squared_distance(effect.at, world_.tile(effect.target)),
                      world_.precedence(effect.target), world_.precedence(effect.source));
  });
  for (const Effect& effect : knockbacks_) {
    const UnitId unit = effect.target;
    const Tile start = world_.tile(unit);
    if (!world_.alive(unit) || start == effect.at || world_.map().safe(start) ||
        resists_shove(effect, true))
      continue;
    const Tile end = end_of_knockback(effect);
    if (end == start) continue;
    shove(effect, end, axis_distance(start, end));
    tick_state_.count(effect.source, world_.scenario().metrics.meters.knockbacks.counter);
    if (!world_.is_immune(unit, &engine::Immunities::interrupt))
      engine::break_cast(world_, tick_state_, unit, effect.source);
  }
  knockbacks_.clear();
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
