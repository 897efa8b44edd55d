#include <algorithm>

#include "core/models/bot/decision.hpp"
#include "core/sim/ai/viewport.hpp"

namespace skirmish::bot {

namespace {

MissileId id_of(const Projectiles::Sighting* missile) {
  return {missile->owner, missile->fired_at};
}

UnitId unit_of(std::uint64_t news) { return UnitId::from_raw(static_cast<std::uint32_t>(news)); }

}  // namespace

bool Decision::faces(Point there, Heading half_view) const {
  if (!facing_) facing_ = heading_of(tables_.facings[self_].angle);
  const Point offset = there - position_;
  const std::int64_t aside = facing_->across(offset);
  return facing_->along(offset) * half_view.y >= (aside < 0 ? -aside : aside) * half_view.x;
}

bool Decision::wants(UnitId item) const {
  return tables_.kits[self_].wants(*config_.item(world_.type_id(item)),
                                   world_.vitals[self_].hp < world_.type(self_).hp);
}

// `meet` and `follow_destinations` forget the rest as they go through them.
void Decision::forget_the_gone() {
  const World::Survivors survivors = world_.alive_since(mind_.thought_at);
  Tick latest_birth = 0;
  for (const UnitId enemy : memory_.enemies)
    latest_birth = std::max(latest_birth, survivors.presence[enemy.raw()].born);
  if (latest_birth > survivors.tick)
    memory_.enemies.erase_if([&](UnitId enemy) { return !survivors.contain(enemy); });
  if (!has_items_) return;
  memory_.destinations.erase_if([&](const Destination& destination) {
    return !survivors.contain(destination.unit) ||
           (is_item(destination.unit) && !wants(destination.unit));
  });
}

// It sees within its field of view, but enemies all round once it has one.
[[gnu::always_inline]] inline std::span<std::uint64_t> Decision::meet(auto&& viewport,
                                                                      std::size_t most) {
  const World::Survivors survivors = world_.alive_since(mind_.thought_at);
  engine::CompactVector<UnitId>& met = mind_.met;
  met.erase_if([&](UnitId unit) {
    world_.place.prefetch(unit);
    world_.vitals.prefetch(unit);
    return !viewport.take(unit, survivors.tile(unit), survivors.contain(unit));
  });

  std::uint64_t* const news = notepad_.news.room_for(most);
  std::uint64_t* end = news;
  const bool wary = !memory_.enemies.empty();
  const auto notice = [&](UnitId unit, int squared_gap) {
    if ((!wary || is_item(unit)) && !faces(world_.place[unit].position, own_.view)) return;
    *end++ = static_cast<std::uint64_t>(~squared_gap) << 32U | unit.raw();
  };
  // With nowhere to go, or nobody to fight, old news will do.
  if (!wary || has_items_) {
    for (const UnitId unit : met) {
      if (is_item(unit) ? memory_.destinations.empty() && unit != mind_.given_up : !wary)
        notice(unit, squared_distance(here_, world_.tile(unit)));
    }
  }
  const std::uint64_t* const first_stranger = end;
  viewport.for_each_left(notice);
  for (const std::uint64_t entry : std::span<const std::uint64_t>(first_stranger, end)) {
    UnitId last = unit_of(entry);
    world_.place.prefetch(last);
    world_.vitals.prefetch(last);
    for (UnitId& unit : met) {
      const std::uint32_t lower = std::min(unit.raw(), last.raw());
      last = UnitId::from_raw(unit.raw() ^ last.raw() ^ lower);
      unit = UnitId::from_raw(lower);
    }
    met.push_back(last);
  }
  return {news, end};
}

void Decision::look_round() {
  const bool only_enemies = !has_items_ && !config_.free_for_all;
  const FactionFilter& wanted =
      only_enemies ? world_.enemies_of(self_) : world_.scenario().factions.everyone();
  const bool all_matter = only_enemies && !world_.map().has_safe_zones();
  std::span<std::uint64_t> news;
  if (all_matter && world_.grid().can_glance(own_.sight / one_tile, wanted)) {
    engine::SightCache sight_cache;
    news = meet(
        TileViewport{thinker_.glance(here_, Patch::disc(own_.sight), wanted, sight_cache), here_},
        Patch::nowhere);
  } else {
    const std::span<UnitId> found = thinker_.in_range_and_sight(here_, own_.sight, wanted);
    const auto end = std::remove_if(found.begin(), found.end(), [&](UnitId unit) {
      if (is_item(unit)) return !wants(unit);
      return !config_.is_enemy(world_, self_, unit) || world_.map().safe(world_.tile(unit));
    });
    news = meet(ListViewport(thinker_, here_, {found.begin(), end}), found.size());
  }
  if (mind_.given_up && !std::binary_search(mind_.met.begin(), mind_.met.end(), mind_.given_up))
    mind_.given_up = {};
  follow_destinations();
  if (!news.empty()) remember(news);
  if (Deliberation* trace = thinker_.trace())
    trace->seen.assign(mind_.met.begin(), mind_.met.end());
}

// Those that it has met are where it sees them now.
void Decision::follow_destinations() {
  const World::Survivors survivors = world_.alive_since(mind_.thought_at);
  std::uint8_t* const is_met = thinker_.marks();
  for (const UnitId unit : mind_.met) is_met[unit.raw()] = 1;
  Tick latest_birth = 0;
  Tile unused;
  std::array<Tile*, 2> places{&unused, nullptr};  // To choose without a branch.
  for (Destination& destination : memory_.destinations) {
    const World::Presence presence = survivors.presence[destination.unit.raw()];
    latest_birth = std::max(latest_birth, presence.born);
    places[1] = &destination.at;
    *places[is_met[destination.unit.raw()]] = presence.tile();
  }
  for (const UnitId unit : mind_.met) is_met[unit.raw()] = 0;
  if (latest_birth > survivors.tick)
    memory_.destinations.erase_if(
        [&](const Destination& destination) { return !survivors.contain(destination.unit); });
}

// Of several things that it meets at once, the nearest is the newest.
void Decision::remember(std::span<std::uint64_t> news) {
  if (news.size() > 1) std::sort(news.begin(), news.end());
  for (std::size_t i = 0; i < news.size(); ++i) {
    memory_.add_destination(own_, {unit_of(news[i]), world_.tile(unit_of(news[i]))});
    // A single memory keeps the first that it is offered, or else the last.
    const UnitId offered = unit_of(news[own_.overwrite ? i : news.size() - 1 - i]);
    if (!is_item(offered)) memory_.add_enemy(own_, offered);
  }
}

[[gnu::always_inline]] inline std::int64_t Decision::rating_of(UnitId enemy) const {
  const std::int64_t health = world_.vitals[enemy].hp;
  if (own_.enemy_choice == EnemyChoice::weakest) return health;
  const std::int64_t gap = length_of(world_.place[enemy].position - position_) / map_unit;
  return own_.enemy_choice == EnemyChoice::product ? gap * health : gap;
}

// Of equals it takes the first in spawn order, which is the order of those that it has met.
UnitId Decision::choose_enemy() const {
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  std::uint32_t chosen = 0;
  for (const UnitId enemy : mind_.met) {
    if (is_item(enemy) || !memory_.has_kept(own_, enemy)) continue;
    const std::int64_t rating = rating_of(enemy);
    chosen ^= (chosen ^ enemy.raw()) & static_cast<std::uint32_t>((rating - least) >> 63U);
    least = std::min(least, rating);
  }
  if (thinker_.trace() != nullptr) trace_enemies(UnitId::from_raw(chosen));
  return UnitId::from_raw(chosen);
}

void Decision::trace_enemies(UnitId chosen) const {
  for (const UnitId enemy : memory_.enemies) {
    const bool in_sight = std::binary_search(mind_.met.begin(), mind_.met.end(), enemy);
    thinker_.trace()->candidates.push_back(
        {"enemy",
         world_.name(enemy),
         enemy,
         {{"distance", length_of(world_.place[enemy].position - position_) / map_unit},
          {"health", world_.vitals[enemy].hp}},
         rating_of(enemy),
         enemy == chosen ? "chosen"
         : in_sight      ? "another's total is lower"
                         : "out of sight"});
  }
}

bool Decision::is_headed_here(const Projectiles::Sighting& missile) const {
  const Point offset = position_ - missile.at;
  return std::abs(missile.heading.across(offset)) <= missile.danger &&
         missile.heading.along(offset) <= missile.left + body_radius;
}

/// Those that it remembers and that are near and not past, and those that it sees headed at it.
std::span<const Projectiles::Sighting*> Decision::missiles_coming() const {
  const Projectiles::Sighting** const first = notepad_.missiles.room_for(projectiles_.size() + 1);
  const Projectiles::Sighting** end = first;
  // A quick sieve, without branches. An owner is known by a few bits of its number.
  std::uint64_t owners = 0;
  for (const MissileId& id : memory_.missiles) owners |= std::uint64_t{1} << id.owner.raw() % 64;
  projectiles_.for_each_near(
      world_, self_, projectiles_.threat_radius() + (owners == 0 ? 0 : own_.dodge_range + one_tile),
      [&, at = position_](const Projectiles::Sighting& missile) {
        const bool in_line =
            static_cast<std::uint64_t>(missile.heading.across(at - missile.at) + missile.danger) <=
            2 * static_cast<std::uint64_t>(missile.danger);
        *end = &missile;
        end += (owners >> missile.owner.raw() % 64 | static_cast<std::uint64_t>(in_line)) &
               static_cast<std::uint64_t>(missile.heading.along(at - missile.at) > 0);
      });
  const std::int64_t range = own_.dodge_range;
  return {first, std::remove_if(first, end, [&](const Projectiles::Sighting* missile) {
            const Point offset = missile->at - position_;
            if (std::ranges::find(memory_.missiles, id_of(missile)) != memory_.missiles.end())
              return std::max(magnitude(offset.x), magnitude(offset.y)) > range + one_tile;
            return !(is_headed_here(*missile) && squared_length(offset) <= range * range &&
                     faces(missile->at, own_.missile_view) &&
                     config_.is_enemy(world_, missile->owner, self_) &&
                     world_.sees(here_, tile_of(missile->at)));
          })};
}

// It remembers a missile until that is gone or past, and dodges the closest that is headed at it.
const Projectiles::Sighting* Decision::watch_missiles() {
  using Sighting = Projectiles::Sighting;
  const std::span<const Sighting*> coming = missiles_coming();
  if (coming.empty()) {
    memory_.missiles.clear();
    return nullptr;
  }
  memory_.missiles.erase_if(
      [&](const MissileId& id) { return std::ranges::find(coming, id, id_of) == coming.end(); });
  std::ranges::sort(coming, {}, [&](const Sighting* missile) {
    return std::tuple(own_.overwrite ? missile->fired_at : squared_length(missile->at - position_),
                      missile->owner, missile->fired_at);
  });
  for (const Sighting* missile : coming) memory_.add_missile(own_, id_of(missile));

  const Sighting* closest = nullptr;
  for (const Sighting* missile : coming) {
    const bool remembered =
        std::ranges::find(memory_.missiles, id_of(missile)) != memory_.missiles.end();
    const bool chosen = remembered && closest == nullptr && is_headed_here(*missile);
    if (chosen) closest = missile;
    if (Deliberation* trace = thinker_.trace()) {
      trace->candidates.push_back(
          {"missile",
           world_.name(missile->owner) + "'s of tick " + std::to_string(missile->fired_at),
           missile->owner,
           {{"distance", length_of(missile->at - position_) / map_unit}},
           {},
           chosen                     ? "chosen"
           : !remembered              ? "its memory is taken"
           : is_headed_here(*missile) ? "another is closer"
                                      : "it will miss"});
    }
  }
  return closest;
}

}  // namespace skirmish::bot
