#include <algorithm>
#include <utility>

#include "core/base/branchless.hpp"
#include "core/models/bot/decision.hpp"
#include "core/sim/ai/unit_lists.hpp"
#include "core/sim/ai/viewport.hpp"

namespace skirmish::bot {
namespace {

MissileId id_of(const Sighting* missile) { return {missile->owner, missile->fired_at}; }

/// News is sorted with the furthest first.
RankedUnit news_of(UnitId unit, int squared_gap) {
  return {std::numeric_limits<int>::max() - squared_gap, unit};
}

}  // namespace

bool Decision::faces(Point there, Heading half_view) const {
  if (!facing_) facing_ = heading_of(tables_.facings[self_].angle);
  const Point offset = there - position_;
  const std::int64_t aside = facing_->across(offset);
  return facing_->along(offset) * half_view.y >= (aside < 0 ? -aside : aside) * half_view.x;
}

bool Decision::matters(UnitId unit) const {
  return is_item(unit) ? tables_.kits[self_].wants(*config_.item(world_.type_id(unit)), is_hurt())
                       : config_.is_enemy(world_, self_, unit);
}

[[gnu::always_inline]] inline engine::FewUnits::Set Decision::those_that_matter(
    engine::FewUnits::Set units) const {
  return tables_.concerns[is_hurt() ? 1 : 0].among(self_, units,
                                                   [&](UnitId unit) { return matters(unit); });
}

// `look_round` forgets the rest as it goes through them.
void Decision::forget_the_gone() {
  const World::Survivors survivors = world_.alive_since(mind_.thought_at);
  drop_the_dead(memory_.enemies, survivors);
  if (!has_items_) return;
  if (thinker_.is_among_few()) {
    const engine::FewUnits::Set listed = few_in(memory_.destinations);
    if (those_that_matter(listed) == listed) return drop_the_dead(memory_.destinations, survivors);
  }
  memory_.destinations.erase_if([&](const Destination& destination) {
    return !survivors.contain(destination.unit) ||
           (is_item(destination.unit) && !matters(destination.unit));
  });
}

// It sees within its field of view, but enemies all round once it has one.
[[gnu::always_inline]] inline std::span<RankedUnit> Decision::meet(auto&& viewport,
                                                                   std::size_t most) {
  const World::Survivors survivors = world_.alive_since(mind_.thought_at);
  engine::CompactVector<UnitId>& met = mind_.met;
  keep_those_in_view(world_, met, viewport, survivors);

  RankedUnit* const news = notepad_.news.room_for(most);
  RankedUnit* end = news;
  const bool wary = !memory_.enemies.empty();
  const auto notice = [&](UnitId unit, int squared_gap) {
    if ((!wary || is_item(unit)) && !faces(world_.position(unit), own_.view)) return;
    *end++ = news_of(unit, squared_gap);
  };
  // With nowhere to go, or nobody to fight, old news will do.
  if (!wary || (has_items_ && memory_.destinations.empty())) {
    for (const UnitId unit : met) {
      if (is_item(unit) ? memory_.destinations.empty() && unit != mind_.given_up : !wary)
        notice(unit, squared_distance(here_, world_.tile(unit)));
    }
  }
  RankedUnit* const first_stranger = end;
  viewport.for_each_left(notice);
  for (const RankedUnit stranger : std::span(first_stranger, end))
    insert_in_spawn_order(world_, met, stranger.unit());
  return {news, end};
}

[[gnu::always_inline]] inline std::span<RankedUnit> Decision::look_for_news() {
  const bool only_enemies = !has_items_ && !config_.free_for_all;
  const FactionFilter& wanted =
      only_enemies ? world_.enemies_of(self_) : world_.scenario().factions.everyone();
  const bool has_safe_zones = world_.map().has_safe_zones();
  if (!has_safe_zones && only_enemies && world_.grid().can_glance(own_.sight / one_tile, wanted)) {
    engine::SightCache sight_cache;
    return meet(
        TileViewport{thinker_.glance(here_, Patch::disc(own_.sight), wanted, sight_cache), here_},
        Patch::nowhere);
  }
  if (!has_safe_zones && thinker_.is_among_few()) {
    const engine::FewUnits::Set seen = thinker_.few_in_sight(own_.sight, wanted);
    return meet(FewViewport{those_that_matter(seen), world_.grid().few(), here_},
                engine::FewUnits::most);
  }
  const std::span<UnitId> found =
      thinker_.in_range_and_sight_if(here_, own_.sight, wanted, [&](UnitId unit) {
        return matters(unit) && (is_item(unit) || !world_.map().safe(world_.tile(unit)));
      });
  return meet(ListViewport(thinker_, here_, found), found.size());
}

void Decision::look_round() {
  const std::span<RankedUnit> news = look_for_news();
  if (mind_.given_up && !std::binary_search(mind_.met.begin(), mind_.met.end(), mind_.given_up))
    mind_.given_up = {};
  // Those that it has met are where it sees them now.
  follow_those_seen(thinker_, memory_.destinations, mind_.met,
                    world_.alive_since(mind_.thought_at));
  if (!news.empty()) remember(news);
  if (Deliberation* trace = thinker_.trace())
    trace->seen.assign(mind_.met.begin(), mind_.met.end());
}

// Of several things that it meets at once, the nearest is the newest.
void Decision::remember(std::span<RankedUnit> news) {
  if (news.size() > 1) std::sort(news.begin(), news.end());
  for (std::size_t i = 0; i < news.size(); ++i) {
    memory_.add_destination(own_, {news[i].unit(), world_.tile(news[i].unit())});
    // A single memory keeps the first that it is offered, or else the last.
    const UnitId offered = news[own_.overwrite ? i : news.size() - 1 - i].unit();
    if (!is_item(offered)) memory_.add_enemy(own_, offered);
  }
}

[[gnu::always_inline]] inline std::int64_t Decision::rating_of(UnitId enemy) const {
  const std::int64_t health = world_.hp(enemy);
  if (own_.enemy_choice == EnemyChoice::weakest) return health;
  const std::int64_t gap = length_of(world_.position(enemy) - position_) / map_unit;
  return own_.enemy_choice == EnemyChoice::product ? gap * health : gap;
}

// Of equals it takes the first in spawn order, which is the order of those that it has met.
UnitId Decision::choose_enemy() const {
  LowestRated best;
  if (own_.enemy_memory == Span::lists) {
    for (const UnitId enemy : mind_.met) {
      if (!is_item(enemy)) best.offer(enemy, rating_of(enemy));
    }
  } else if (!memory_.enemies.empty() && std::ranges::count(mind_.met, memory_.enemies[0]) > 0) {
    best.offer(memory_.enemies[0], 0);
  }
  if (thinker_.trace() != nullptr) trace_enemies(best.unit());
  return best.unit();
}

void Decision::trace_enemies(UnitId chosen) const {
  for (const UnitId enemy : memory_.enemies) {
    const bool in_sight = std::binary_search(mind_.met.begin(), mind_.met.end(), enemy);
    const char* why_not = in_sight ? "another's total is lower" : "out of sight";
    thinker_.trace()->candidates.push_back(
        {"enemy",
         world_.name(enemy),
         enemy,
         {{"distance", length_of(world_.position(enemy) - position_) / map_unit},
          {"health", world_.hp(enemy)}},
         rating_of(enemy),
         enemy == chosen ? "chosen" : why_not});
  }
}

bool Decision::is_headed_here(const Sighting& missile) const {
  const Point offset = position_ - missile.at;
  return missile.danger > 0 && std::abs(missile.heading.across(offset)) <= missile.danger &&
         missile.heading.along(offset) <= missile.left + body_radius;
}

/// Those that it remembers and that are near and not past, and those that it sees headed at it.
std::span<const Sighting*> Decision::missiles_coming() const {
  const Sighting** const first = notepad_.missiles.room_for(world_.sightings().index.size() + 1);
  const Sighting** end = first;
  // A quick first pass keeps those that are not past, and are in line or may be remembered.
  UnitSieve owners;
  for (const MissileId& id : memory_.missiles) owners.add(id.owner);
  world_.for_each_missile_near(
      self_, world_.sightings().slack + (owners.empty() ? 0 : own_.dodge_range + one_tile),
      [&, at = position_](const Sighting& missile) {
        const bool in_line =
            is_within_either_way(missile.heading.across(at - missile.at), missile.danger);
        append_if(end, &missile,
                  both(either(owners.may_hold(missile.owner), in_line),
                       missile.heading.along(at - missile.at) > 0));
      });
  const std::int64_t range = own_.dodge_range;
  return {first, std::remove_if(first, end, [&](const Sighting* missile) {
            const Point offset = missile->at - position_;
            if (memory_.has_missile(id_of(missile)))
              return std::max(magnitude(offset.x), magnitude(offset.y)) > range + one_tile;
            return !(is_headed_here(*missile) && squared_length(offset) <= range * range &&
                     faces(missile->at, own_.missile_view) &&
                     config_.is_enemy(world_, missile->owner, self_) &&
                     world_.sees(here_, tile_of(missile->at)));
          })};
}

// It remembers a missile until that is gone or past.
Decision::Threats Decision::watch_missiles() {
  const std::span<const Sighting*> coming =
      world_.sightings().index.size() > 0 ? missiles_coming() : std::span<const Sighting*>();
  if (coming.empty()) {
    memory_.missiles.clear();
    return {};
  }
  memory_.missiles.erase_if(
      [&](const MissileId& id) { return std::ranges::find(coming, id, id_of) == coming.end(); });
  std::ranges::sort(coming, {}, [&](const Sighting* missile) {
    return std::tuple(own_.overwrite && own_.missile_memory == Span::single
                          ? missile->fired_at
                          : squared_length(missile->at - position_),
                      missile->owner, missile->fired_at);
  });
  for (const Sighting* missile : coming) memory_.add_missile(own_, id_of(missile));
  if (thinker_.trace() != nullptr) trace_missiles(coming);
  return {coming.begin(),
          std::remove_if(coming.begin(), coming.end(), [&](const Sighting* missile) {
            return !memory_.has_missile(id_of(missile));
          })};
}

void Decision::trace_missiles(Threats coming) const {
  bool found = false;
  for (const Sighting* missile : coming) {
    const bool is_known = memory_.has_missile(id_of(missile));
    const char* verdict = is_known ? "it will miss, unless it moves" : "its memory is taken";
    if (is_known && is_headed_here(*missile))
      verdict = std::exchange(found, true) ? "another is closer, but it dodges both" : "chosen";
    thinker_.trace()->candidates.push_back(
        {"missile",
         world_.name(missile->owner) + "'s of tick " + std::to_string(missile->fired_at),
         missile->owner,
         {{"distance", length_of(missile->at - position_) / map_unit}},
         {},
         verdict});
  }
}

}  // namespace skirmish::bot
