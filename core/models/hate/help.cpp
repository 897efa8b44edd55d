#include <algorithm>

#include "core/models/hate/decision.hpp"

namespace skirmish::hate {

bool Decision::joins_a_friend() {
  const auto join = [&](UnitId fighter, Symbol reason) {
    if (!fighter) return false;
    add_hate(enemy_of(fighter), type_config_.initial_hate);
    begin_fight(reason);
    return true;
  };
  if (type_config_.assist_range > 0 &&
      join(fighting_friend(type_config_.assist_range, type_config_.assist_needs_sight, nullptr),
           config_.key_reasons.assisted))
    return true;
  return type_config_.joins_to_heal &&
         std::ranges::any_of(type_config_.priorities.rules, [&](const SkillRule& rule) {
           return heals_others(rule) && world_.can_use(self_, *rule.skill) &&
                  join(fighting_friend(rule.skill->range, true, &rule),
                       config_.key_reasons.joined_to_heal);
         });
}

// A stunned or afraid monster can't choose a target. Its list is safe to read, as it does not
// think.
UnitId Decision::enemy_of(UnitId fighter) const {
  const UnitId target = world_.target(fighter);
  if (world_.alive(target) || !(world_.stunned(fighter) || world_.afraid(fighter)) ||
      config_.of(world_.type_id(fighter)) == nullptr)
    return target;
  const std::span<const UnitId> hated = lists_[fighter].by_hate();
  const auto first = std::ranges::find_if(hated, [&](UnitId unit) { return world_.alive(unit); });
  return first != hated.end() ? *first : UnitId();
}

UnitId Decision::fighting_friend(Distance range, bool needs_sight, const SkillRule* heal) {
  thread_local std::vector<UnitId> friends;  // A copy, as a search for a way looks round too.
  const FactionFilter& side = world_.friends_of(self_);
  const std::span<UnitId> found = needs_sight ? thinker_.in_range_and_sight(here_, range, side)
                                              : thinker_.in_range(here_, range, side);
  friends.assign(found.begin(), found.end());
  const auto needs_healing = [&](UnitId unit) {
    return world_.hp(unit) * 100 < world_.type(unit).hp * std::min(heal->target_hp_below, 100) &&
           (heal->on != SkillRule::Whom::named || std::ranges::count(heal->units, unit) > 0);
  };
  Reach ways = reach();
  return nearest_among(world_, here_, friends, [&](UnitId unit) {
    const UnitId enemy = enemy_of(unit);
    return world_.alive(enemy) && !side.contains(world_.faction(enemy)) &&
           (heal == nullptr || needs_healing(unit)) && could_fight(enemy) && ways.has(enemy);
  });
}

}  // namespace skirmish::hate
