#include <algorithm>

#include "core/models/bot/player.hpp"

namespace skirmish::bot {

namespace {

// A unit's mark while the bot takes in what it sees.
constexpr std::uint8_t is_met = 1;
constexpr std::uint8_t is_news = 2;

/// A short list is sorted by counting, where comparing would only guess its branches wrongly.
void sort_distinct(std::span<UnitId> units) {
  constexpr std::size_t few = 12;
  if (units.size() > few) return std::sort(units.begin(), units.end());
  std::array<std::int32_t, few> numbers{};
  std::array<std::int32_t, few> places{};
  for (std::size_t i = 0; i < units.size(); ++i) {
    const auto number = static_cast<std::int32_t>(units[i].raw());
    std::int32_t later = 0;
    for (std::size_t j = 0; j < few; ++j) {
      const std::int32_t after = numbers[j] > number ? 1 : 0;
      places[j] += after;
      later += after;
    }
    numbers[i] = number;
    places[i] = static_cast<std::int32_t>(i) - later;
  }
  for (std::size_t i = 0; i < units.size(); ++i)
    units[static_cast<std::size_t>(places[i])] =
        UnitId::from_raw(static_cast<std::size_t>(numbers[i]));
}

MissileId id_of(const Airspace::Sighting* missile) { return {missile->owner, missile->fired_at}; }

UnitId unit_of(std::uint64_t news) { return UnitId::from_raw(static_cast<std::uint32_t>(news)); }

}  // namespace

bool Player::faces(Point there, Heading half_view) const {
  if (!facing_) facing_ = heading_of(tables_.facings[self_].angle);
  const Point offset = there - position_;
  const std::int64_t aside = facing_->across(offset);
  return facing_->along(offset) * half_view.y >= (aside < 0 ? -aside : aside) * half_view.x;
}

bool Player::wants(UnitId item) const {
  return tables_.kits[self_].wants(*arsenal_.item(world_.type_id(item)),
                                   world_.vitals[self_].hp < world_.type(self_).hp);
}

// `meet` and `remember` forget the rest as they go through them.
void Player::forget_the_gone() {
  const World::Survivors survivors = world_.alive_since(mind_.thought_at);
  memory_.enemies.erase_if([&](UnitId enemy) { return !survivors.contain(enemy); });
  if (!has_items_) return;
  memory_.destinations.erase_if([&](const Destination& destination) {
    return !survivors.contain(destination.unit) ||
           (is_item(destination.unit) && !wants(destination.unit));
  });
}

void Player::look_round() {
  const bool only_enemies = !has_items_ && !arsenal_.free_for_all;
  const std::span<UnitId> found = thinker_.in_range_and_sight(
      here_, own_.sight,
      only_enemies ? world_.enemies_of(self_) : world_.scenario().factions.everyone());
  auto end = found.end();
  if (!only_enemies || world_.map().has_safe_zones()) {
    end = std::remove_if(found.begin(), end, [&](UnitId unit) {
      if (is_item(unit)) return !wants(unit);
      return !arsenal_.is_enemy(world_, self_, unit) || world_.map().safe(world_.tile(unit));
    });
  }
  sort_distinct({found.begin(), end});
  meet({found.begin(), end});
}

// It sees within its field of view, but enemies all round once it has one.
void Player::meet(std::span<UnitId> in_sight) {
  const World::Survivors survivors = world_.alive_since(mind_.thought_at);
  std::uint8_t* const marks = thinker_.marks();
  for (const UnitId unit : mind_.met) marks[unit.raw()] = survivors.contain(unit) ? is_met : 0;
  std::uint64_t* const news = notepad_.news.room_for(in_sight.size() + 1);
  std::size_t news_count = 0;
  UnitId* met_end = in_sight.data();
  const bool wary = !memory_.enemies.empty();
  for (const UnitId unit : in_sight) {
    world_.place.prefetch(unit);
    world_.vitals.prefetch(unit);
    const bool item = is_item(unit);
    const std::size_t known = marks[unit.raw()];
    const std::size_t seen =
        (wary && !item) || faces(world_.place[unit].position, own_.view) ? 1 : 0;
    // With nowhere to go, or nobody to fight, old news will do.
    const bool lacks = item ? memory_.destinations.empty() && unit != mind_.given_up : !wary;
    *met_end = unit;
    met_end += known | seen;
    news[news_count] = static_cast<std::uint64_t>(~squared_distance(here_, survivors.tile(unit)))
                           << 32U |
                       unit.raw();
    news_count += seen & (lacks ? 1 : known ^ 1U);
  }
  for (const UnitId unit : mind_.met) marks[unit.raw()] = 0;
  mind_.met.clear();
  mind_.met.reserve(in_sight.size());
  UnitId* copy = mind_.met.begin();
  for (const UnitId unit : std::span(in_sight.data(), met_end))
    marks[(*copy++ = unit).raw()] = is_met;
  mind_.met.end_at(copy);
  if (marks[mind_.given_up.raw()] == 0) mind_.given_up = {};
  remember({news, news_count});
  for (const UnitId unit : mind_.met) marks[unit.raw()] = 0;
  if (Deliberation* trace = thinker_.trace())
    trace->seen.assign(mind_.met.begin(), mind_.met.end());
}

// Of several things that it meets at once, the nearest is the newest.
void Player::remember(std::span<std::uint64_t> news) {
  const World::Survivors survivors = world_.alive_since(mind_.thought_at);
  std::uint8_t* const marks = thinker_.marks();
  for (const std::uint64_t entry : news) marks[unit_of(entry).raw()] = is_met | is_news;
  Destination* kept = memory_.destinations.begin();
  for (const Destination old : memory_.destinations) {
    const int mark = marks[old.unit.raw()];
    const int follows = -(mark & is_met);  // All ones or all zeros, to spare a branch.
    const Tile now = survivors.tile(old.unit);
    *kept = {
        old.unit,
        {old.at.x + ((now.x - old.at.x) & follows), old.at.y + ((now.y - old.at.y) & follows)}};
    kept += static_cast<int>(survivors.contain(old.unit)) & ~(mark / is_news);
  }
  memory_.destinations.end_at(kept);
  if (news.empty()) return;

  if (news.size() > 1) std::sort(news.begin(), news.end());
  for (std::size_t i = 0; i < news.size(); ++i) {
    memory_.add_new_destination(own_, {unit_of(news[i]), world_.tile(unit_of(news[i]))});
    // A single memory keeps the first that it is offered, or else the last.
    const UnitId offered = unit_of(news[own_.overwrite ? i : news.size() - 1 - i]);
    if (!is_item(offered)) memory_.add_enemy(own_, offered);
  }
}

[[gnu::always_inline]] inline std::int64_t Player::rating_of(UnitId enemy) const {
  const std::int64_t health = world_.vitals[enemy].hp;
  if (own_.enemy_choice == EnemyChoice::weakest) return health;
  const std::int64_t gap = length_of(world_.place[enemy].position - position_) / map_unit;
  return own_.enemy_choice == EnemyChoice::product ? gap * health : gap;
}

// Of equals it takes the first in spawn order, which is the order of those that it has met.
UnitId Player::choose_enemy() const {
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  std::uint32_t chosen = 0;
  for (const UnitId enemy : mind_.met) {
    if (is_item(enemy) || !memory_.has_kept(own_, enemy)) continue;
    const std::int64_t rating = rating_of(enemy);
    chosen += (enemy.raw() - chosen) * (rating < least ? 1 : 0);
    least = std::min(least, rating);
  }
  if (thinker_.trace() != nullptr) trace_enemies(UnitId::from_raw(chosen));
  return UnitId::from_raw(chosen);
}

void Player::trace_enemies(UnitId chosen) const {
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

bool Player::is_headed_here(const Airspace::Sighting& missile) const {
  const Point offset = position_ - missile.at;
  return std::abs(missile.heading.across(offset)) <= missile.danger &&
         missile.heading.along(offset) <= missile.left + body_radius;
}

/// Those that it remembers and that are near and not past, and those that it sees headed at it.
std::span<const Airspace::Sighting*> Player::missiles_coming() const {
  const Airspace::Sighting** const first = notepad_.missiles.room_for(airspace_.size() + 1);
  const Airspace::Sighting** end = first;
  // A quick sieve, without branches. An owner is known by a few bits of its number.
  std::uint64_t owners = 0;
  for (const MissileId& id : memory_.missiles) owners |= std::uint64_t{1} << id.owner.raw() % 64;
  airspace_.for_each_near(
      world_, self_, own_.dodge_range + one_tile,
      [&, at = position_](const Airspace::Sighting& missile) {
        const bool in_line =
            static_cast<std::uint64_t>(missile.heading.across(at - missile.at) + missile.danger) <=
            2 * static_cast<std::uint64_t>(missile.danger);
        *end = &missile;
        end += (owners >> missile.owner.raw() % 64 | static_cast<std::uint64_t>(in_line)) &
               static_cast<std::uint64_t>(missile.heading.along(at - missile.at) > 0);
      });
  const std::int64_t range = own_.dodge_range;
  return {first, std::remove_if(first, end, [&](const Airspace::Sighting* missile) {
            const Point offset = missile->at - position_;
            if (std::ranges::find(memory_.missiles, id_of(missile)) != memory_.missiles.end())
              return std::max(magnitude(offset.x), magnitude(offset.y)) > range + one_tile;
            return !(is_headed_here(*missile) && squared_length(offset) <= range * range &&
                     faces(missile->at, own_.missile_view) &&
                     arsenal_.is_enemy(world_, missile->owner, self_) &&
                     world_.sees(here_, tile_of(missile->at)));
          })};
}

// It remembers a missile until that is gone or past, and dodges the closest that is headed at it.
const Airspace::Sighting* Player::watch_missiles() {
  using Sighting = Airspace::Sighting;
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
