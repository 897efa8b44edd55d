#include "core/models/bot/projectiles.hpp"

#include <algorithm>

#include "core/sim/ai/look_ahead.hpp"

namespace skirmish::bot {
namespace {

/// Where a line crosses the borders between tiles along one axis.
struct Crossings {
  int way;
  std::int64_t pace;  // The size of the heading's part.
  std::int64_t gap;   // Along the axis, from the start to the next border.

  Crossings(Distance start, int tile, std::int32_t part)
      : way(sign(part)), pace(magnitude(part)), gap(way * (tile * one_tile - start) + half_tile) {}
  [[nodiscard]] std::int64_t next() const {
    return pace == 0 ? std::numeric_limits<std::int64_t>::max() : (gap << Heading::bits) / pace;
  }
};

}  // namespace

bool Config::is_enemy(const World& world, UnitId of, UnitId other) const {
  return world.is_enemy(of, other) ||
         (free_for_all && of != other && type_config(world.type_id(other)) != nullptr);
}

Distance way_to_wall(const Map& map, Point from, Heading heading, Distance most) {
  constexpr Distance clearance = 8;  // So that its end, once rounded, is not in the wall.
  Tile tile = tile_of(from);
  Crossings x(from.x, tile.x, heading.x);
  Crossings y(from.y, tile.y, heading.y);
  for (std::int64_t next_x = x.next(), next_y = y.next();;) {
    const std::int64_t length = std::min(next_x, next_y);
    if (length >= most) return most;
    const Tile step{next_x == length ? x.way : 0, next_y == length ? y.way : 0};
    if (map.walls().test(tile + step) ||
        (next_x == next_y && !map.can_step(tile, direction_of(step))))
      return static_cast<Distance>(std::max<std::int64_t>(length - clearance, 0));
    tile = tile + step;
    if (step.x != 0) {
      x.gap += one_tile;
      next_x = x.next();
    }
    if (step.y != 0) {
      y.gap += one_tile;
      next_y = y.next();
    }
  }
}

[[gnu::always_inline]] inline void Projectiles::sight(UnitId owner, const Missile& missile,
                                                      const Weapon& weapon, Distance flown) {
  constexpr Distance margin = 16 * map_unit;
  unsorted_.push_back({owner, missile.fired_at, missile.heading.from(missile.from, flown),
                       missile.heading, missile.length - flown,
                       weapon.radius + body_radius + margin});
}

void Projectiles::advance(Stage& stage, engine::UncheckedTable<Volley>& volleys) {
  const World& world = stage.world();
  shooters_.make_room(UnitId::from_raw(world.unit_count()));
  volleys.edited().for_each([&](UnitId owner) { shooters_.insert(owner); });
  owners_.clear();
  shooters_.for_each([&](UnitId owner) { owners_.push_back(owner); });
  unsorted_.clear();
  for_each_unit(
      owners_, std::tie(volleys), [&](UnitId owner) { return std::tie(volleys[owner].missiles); },
      [&](UnitId owner) { fly(stage, volleys, owner); });
  index_sightings(world);
}

[[gnu::always_inline]] inline void Projectiles::fly(Stage& stage,
                                                    engine::UncheckedTable<Volley>& volleys,
                                                    UnitId owner) {
  const World& world = stage.world();
  const engine::CompactVector<Missile>& missiles = volleys[owner].missiles;
  std::uint64_t number = 0;
  for (const Missile* missile = missiles.begin(); missile != missiles.end(); ++number) {
    const Weapon& weapon = config_.weapon(missile->weapon);
    const Distance start = missile->flown(world.now());
    const Distance end =
        missile->speed > 0 ? std::min(start + missile->speed, missile->length) : missile->length;
    const Sweep sweep{
        start, end, tile_of(missile->heading.from(missile->from, (start + end) >> 1)),
        ((((end - start) >> 1) + weapon.radius + body_radius + config_.longest_stride) >>
         fraction_bits) +
            1};
    const auto [flown, victim] =
        world.grid().may_find(sweep.middle, sweep.radius, prey_of(world, owner))
            ? first_hit(stage, owner, *missile, weapon, sweep)
            : std::pair<std::int64_t, UnitId>();
    if (!victim && end < missile->length) {
      sight(owner, *missile++, weapon, end);
      continue;
    }
    land(stage, owner, *missile, victim ? static_cast<Distance>(flown) : end, victim, number);
    engine::CompactVector<Missile>& rest = volleys.edit(owner).missiles;
    rest.erase(rest.begin() + (missile - missiles.begin()));
  }
  if (missiles.empty()) shooters_.erase(owner);
}

// A missile passes its owner's friends by.
std::pair<std::int64_t, UnitId> Projectiles::first_hit(Stage& stage, UnitId owner,
                                                       const Missile& missile, const Weapon& weapon,
                                                       const Sweep& sweep) const {
  const World& world = stage.world();
  const Distance start = sweep.start;
  const Distance end = sweep.end;
  const Distance reach = weapon.radius + body_radius;
  std::pair<std::int64_t, UnitId> first{std::int64_t{end} + 1, {}};
  for (const UnitId unit : stage.near(sweep.middle, sweep.radius, prey_of(world, owner))) {
    const Point offset = world.position(unit) - missile.from;
    const std::int64_t aside = missile.heading.across(offset);
    if (aside * aside > std::int64_t{reach} * reach || !config_.is_enemy(world, owner, unit))
      continue;
    const std::int64_t half_chord = whole_root(std::int64_t{reach} * reach - aside * aside);
    const std::int64_t along = missile.heading.along(offset);
    const std::pair entry{std::max<std::int64_t>(along - half_chord, start), unit};
    // One that runs at the missile may have crossed it within the tick.
    const bool oncoming =
        start > 0 && along + half_chord < start && world.walkers().contains(unit) &&
        missile.heading.along(world.stride[unit].waypoint - world.position(unit)) <= 0;
    if (along + half_chord + (oncoming ? std::min(world.pace(unit), config_.longest_stride) : 0) >=
            start &&
        entry < first && entry.first <= end &&
        world.sees(tile_of(missile.heading.from(
                       missile.from, std::clamp<std::int64_t>(along, start, missile.length))),
                   world.tile(unit))) {
      first = entry;
    }
  }
  return first;
}

void Projectiles::land(Stage& stage, UnitId owner, const Missile& missile, Distance flown,
                       UnitId victim, std::uint64_t number) const {
  const World& world = stage.world();
  const Weapon& weapon = config_.weapon(missile.weapon);
  if (victim) {
    const std::int64_t roll = world.dice(owner, "missile").fork(number).between(1, weapon.dice);
    stage.emit({.kind = EffectKind::strike,
                .source = owner,
                .target = victim,
                .name = weapon.name,
                .amount = weapon.damage * roll});
  }
  if (weapon.splash > 0) burst(stage, owner, weapon, missile.heading.from(missile.from, flown));
  if (missile.speed > 0) {
    stage.record({config_.events.impact, owner, victim, weapon.name});
    // A shot at someone who has died meanwhile says nothing of aim or dodging.
    if (!world.alive_since(missile.fired_at).contain(missile.aimed_at)) return;
    stage.measure(owner, config_.meters.accuracy.sample(victim ? 1000 : 0));
    stage.measure(missile.aimed_at,
                  config_.meters.hit_share.sample(victim == missile.aimed_at ? 1000 : 0));
  }
}

// It hurts its owner too, by its damage less the map units to the edge of a body in sight.
void Projectiles::burst(Stage& stage, UnitId owner, const Weapon& weapon, Point at) const {
  const World& world = stage.world();
  for (const UnitId unit :
       stage.near(tile_of(at), (weapon.splash * map_unit + body_radius) / one_tile + 1,
                  world.scenario().factions.everyone())) {
    const std::int64_t damage =
        weapon.splash - std::max(length_of(world.position(unit) - at) - body_radius, 0) / map_unit;
    if (damage > 0 && (unit == owner || config_.is_enemy(world, owner, unit)) &&
        world.sees(tile_of(at), world.tile(unit))) {
      stage.emit({.kind = EffectKind::strike,
                  .source = owner,
                  .target = unit,
                  .name = weapon.name,
                  .amount = damage});
    }
  }
}

void Projectiles::resume(const World& world, const engine::UncheckedTable<Volley>& volleys) {
  shooters_.make_room(UnitId::from_raw(world.unit_count()));
  for (UnitId owner = UnitId::at(0); owner.raw() <= world.unit_count();
       owner = UnitId::at(owner.raw())) {
    if (!volleys.has(owner)) continue;
    shooters_.insert(owner);
    for (const Missile& missile : volleys[owner].missiles)
      sight(owner, missile, config_.weapon(missile.weapon), missile.flown(world.now()));
  }
  index_sightings(world);
}

void Projectiles::index_sightings(const World& world) {
  const std::size_t planes =
      config_.free_for_all
          ? 1
          : std::min<std::size_t>(world.scenario().factions.count(), FactionFilter::planes);
  sightings_.build(unsorted_, world.map(), planes, [&](const Sighting& missile) {
    widest_danger_ = std::max(widest_danger_, missile.danger);
    return std::pair(
        std::min(std::size_t{world.faction(missile.owner)}, planes - 1),
        missile.heading.from(missile.at,
                             std::min(missile.left + body_radius, config_.widest_dodge) >> 1));
  });
}

}  // namespace skirmish::bot
