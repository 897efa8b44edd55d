#include <algorithm>

#include "core/models/bot/player.hpp"

namespace skirmish::bot {

namespace {

/// As `std::erase_if`, for a test whose results no branch could foresee.
template <class T>
void drop_if(std::vector<T>& list, auto&& goes) {
  auto kept = list.begin();
  for (const T entry : list) {
    *kept = entry;
    kept += goes(entry) ? 0 : 1;
  }
  list.erase(kept, list.end());
}

/// A short list is sorted by counting, where comparing would only guess its branches wrongly.
void sort_distinct(std::span<UnitId> units) {
  constexpr std::size_t few = 16;
  if (units.size() > few) return std::sort(units.begin(), units.end());
  std::array<std::int32_t, few> numbers{};
  numbers.fill(std::numeric_limits<std::int32_t>::max());
  for (std::size_t i = 0; i < units.size(); ++i)
    numbers[i] = static_cast<std::int32_t>(units[i].raw());
  for (const std::int32_t number : std::span(numbers).first(units.size())) {
    std::uint32_t place = 0;
#pragma GCC unroll 1
    for (const std::int32_t other : numbers) place += other < number ? 1 : 0;
    units[place] = UnitId::from_raw(static_cast<std::size_t>(number));
  }
}

}  // namespace

bool Player::faces(Point there, Heading half_view) const {
  const Point offset = there - position_;
  const std::int64_t aside = facing_.across(offset);
  return facing_.along(offset) * half_view.y >= (aside < 0 ? -aside : aside) * half_view.x;
}

bool Player::wants(UnitId item) const {
  return tables_.kits[self_].wants(*arsenal_.item(world_.type_id(item)),
                                   world_.vitals[self_].hp < world_.type(self_).hp);
}

void Player::forget_the_gone() {
  const World::Survivors survivors = world_.alive_since(mind_.thought_at);
  drop_if(mind_.met, [&](UnitId unit) { return !survivors.contain(unit); });
  drop_if(memory_.enemies, [&](UnitId enemy) { return !survivors.contain(enemy); });
  drop_if(memory_.destinations, [&](const Destination& destination) {
    return !survivors.contain(destination.unit) ||
           (!arsenal_.items.empty() && world_.type(destination.unit).prop &&
            !wants(destination.unit));
  });
}

void Player::look_round() {
  const bool only_enemies = arsenal_.items.empty() && !arsenal_.free_for_all;
  const std::span<UnitId> found = thinker_.in_sight(
      here_, own_.sight / one_tile,
      only_enemies ? world_.enemies_of(self_) : world_.scenario().factions.everyone());
  UnitId* end = found.data();
  for (const UnitId unit : found) {
    world_.place.prefetch(unit);
    world_.vitals.prefetch(unit);
    const Tile there = world_.tile(unit);
    const bool matters =
        !only_enemies && world_.type(unit).prop
            ? wants(unit)
            : (only_enemies || arsenal_.is_enemy(world_, self_, unit)) && !world_.map().safe(there);
    *end = unit;
    end += matters && within(here_, there, own_.sight) ? 1 : 0;
  }
  sort_distinct({found.data(), end});
  meet({found.data(), end});
}

void Player::mark_met(std::uint8_t mark) {
  std::uint8_t* const marks = thinker_.marks();
  for (const UnitId unit : mind_.met) marks[unit.raw()] = mark;
}

// It sees within its field of view, but enemies all round once it has one. Of several things that
// it meets at once, the nearest is the newest.
void Player::meet(std::span<const UnitId> in_sight) {
  thread_local std::vector<std::pair<int, UnitId>> news;
  thread_local std::vector<UnitId> met;
  news.clear();
  met.clear();
  mark_met(1);
  const bool wary = !memory_.enemies.empty();
  for (const UnitId unit : in_sight) {
    const bool is_item = world_.type(unit).prop;
    const bool known = is_marked(unit);
    const bool seen = (wary && !is_item) || faces(world_.place[unit].position, own_.view);
    if (known || seen) met.push_back(unit);
    // With nowhere to go, or nobody to fight, old news will do.
    const bool lacks = is_item ? memory_.destinations.empty() && unit != mind_.given_up : !wary;
    if (seen && (!known || lacks))
      news.emplace_back(-squared_distance(here_, world_.tile(unit)), unit);
  }
  mark_met(0);
  mind_.met = met;
  mark_met(1);
  if (!is_marked(mind_.given_up)) mind_.given_up = {};
  std::sort(news.begin(), news.end());
  for (const auto& [minus_gap, unit] : news)
    memory_.add_destination(own_, {unit, world_.tile(unit)});
  // A single memory keeps the first that it is offered, or else the last.
  if (!own_.overwrite) std::reverse(news.begin(), news.end());
  for (const auto& [minus_gap, unit] : news) {
    if (!world_.type(unit).prop) memory_.add_enemy(own_, unit);
  }
  for (Destination& destination : memory_.destinations) {
    const std::array places{destination.at, world_.tile(destination.unit)};
    destination.at = places[is_marked(destination.unit) ? 1 : 0];
  }
  if (Deliberation* trace = thinker_.trace()) trace->seen = met;
}

UnitId Player::choose_enemy() const {
  Deliberation* trace = thinker_.trace();
  std::pair<std::int64_t, UnitId> best{std::numeric_limits<std::int64_t>::max(), {}};
  thread_local std::vector<UnitId> candidates;
  candidates = memory_.enemies;
  if (trace == nullptr) drop_if(candidates, [&](UnitId enemy) { return !is_marked(enemy); });
  for (const UnitId enemy : candidates) {
    const bool in_sight = is_marked(enemy);
    const std::int64_t gap = length_of(world_.place[enemy].position - position_) / map_unit;
    const std::int64_t health = world_.vitals[enemy].hp;
    const std::int64_t value = own_.enemy_choice == EnemyChoice::product   ? gap * health
                               : own_.enemy_choice == EnemyChoice::nearest ? gap
                                                                           : health;
    if (in_sight) best = std::min(best, {value, enemy});
    if (trace != nullptr) {
      trace->candidates.push_back({"enemy",
                                   world_.name(enemy),
                                   enemy,
                                   {{"distance", gap}, {"health", health}},
                                   value,
                                   in_sight ? "another's total is lower" : "out of sight"});
    }
  }
  if (trace != nullptr && best.second)
    std::ranges::find(trace->candidates, best.second, &Candidate::target)->verdict = "chosen";
  return best.second;
}

// It remembers a missile until that is gone or past, and dodges the closest that is headed at it.
std::optional<Airspace::Sighting> Player::watch_missiles() {
  using Sighting = Airspace::Sighting;
  thread_local std::vector<Sighting> coming;
  const auto gap = [&](const Sighting& missile) {
    return std::tuple(squared_length(missile.at - position_), missile.owner, missile.fired_at);
  };
  const auto is_headed_here = [&](const Sighting& missile) {
    const Point offset = position_ - missile.at;
    const std::int64_t aside = missile.heading.across(offset);
    return aside <= missile.danger && -aside <= missile.danger &&
           missile.heading.along(offset) <= missile.left + body_radius;
  };
  const auto id_of = [](const Sighting& missile) {
    return MissileId{missile.owner, missile.fired_at};
  };

  coming.clear();
  const std::int64_t range = own_.dodge_range;
  airspace_.for_each_near(position_, own_.dodge_range + one_tile, [&](const Sighting& missile) {
    const std::int64_t aside = missile.heading.across(position_ - missile.at);
    if ((memory_.missiles.empty() && std::abs(aside) > missile.danger) ||
        missile.heading.along(position_ - missile.at) <= 0)
      return;
    if (std::ranges::find(memory_.missiles, id_of(missile)) != memory_.missiles.end() ||
        (is_headed_here(missile) && std::get<0>(gap(missile)) <= range * range &&
         faces(missile.at, own_.missile_view) && arsenal_.is_enemy(world_, missile.owner, self_) &&
         world_.sees(here_, tile_of(missile.at)))) {
      coming.push_back(missile);
    }
  });
  std::erase_if(memory_.missiles, [&](const MissileId& id) {
    return std::ranges::find(coming, id, id_of) == coming.end();
  });
  if (own_.overwrite) {
    std::ranges::sort(coming, {}, [](const Sighting& missile) {
      return std::pair(missile.fired_at, missile.owner);
    });
  } else {
    std::ranges::sort(coming, {}, gap);
  }
  for (const Sighting& missile : coming) memory_.add_missile(own_, id_of(missile));

  std::optional<Sighting> closest;
  for (const Sighting& missile : coming) {
    const bool remembered =
        std::ranges::find(memory_.missiles, id_of(missile)) != memory_.missiles.end();
    const bool chosen = remembered && !closest && is_headed_here(missile);
    if (chosen) closest = missile;
    if (Deliberation* trace = thinker_.trace()) {
      trace->candidates.push_back(
          {"missile",
           world_.name(missile.owner) + "'s of tick " + std::to_string(missile.fired_at),
           missile.owner,
           {{"distance", length_of(missile.at - position_) / map_unit}},
           {},
           chosen                    ? "chosen"
           : !remembered             ? "its memory is taken"
           : is_headed_here(missile) ? "another is closer"
                                     : "it will miss"});
    }
  }
  return closest;
}

}  // namespace skirmish::bot
