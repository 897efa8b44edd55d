#include "core/models/automata/monster.hpp"

namespace skirmish::automata {
namespace {

constexpr int help_range = 6;

bool below_percent(const World& world, UnitId unit, std::int64_t percent) {
  return world.vitals[unit].hp * 100 < percent * world.type(unit).hp;
}

bool needs_help(const Monster& monster, UnitId other, std::int64_t percent) {
  const World& world = monster.world;
  return other != monster.self && world.alive(other) &&
         nearer_than(monster.here, world.tile(other), help_range + 1) &&
         below_percent(world, other, percent);
}

bool holds(Monster& monster, const Rule& rule) {
  const World& world = monster.world;
  const UnitId target = monster.target;
  const int range = monster.breed.attack_range;
  switch (rule.type) {
    case Transition::no_enemy:
      return !target;
    case Transition::in_enemy:
      return target && monster.squared_gap < (range + 1) * (range + 1);
    case Transition::out_enemy:  // At exactly the range, both this and `in_enemy` hold.
      return target && monster.squared_gap >= range * range;
    case Transition::dec_hp:
      return world.vitals[monster.self].hp <= rule.value;
    case Transition::dec_hp_per:
      return world.vitals[monster.self].hp * 100 <= rule.value * world.type(monster.self).hp;
    case Transition::immediately:
      return true;
    case Transition::agro_up:
      return target && monster.aggro >= rule.value;
    case Transition::agro_down:
      return target && monster.aggro <= rule.value;
    case Transition::group_summon:
      return static_cast<bool>(summon_candidate(monster));
    case Transition::group_heal:
      return static_cast<bool>(group_heal_candidate(monster, rule.value));
    case Transition::support_heal:
      return static_cast<bool>(support_candidate(monster, rule.value));
    case Transition::die_enemy:
      break;
  }
  return false;
}

}  // namespace

const Rule* first_to_fire(Monster& monster, const std::vector<Rule>& rules) {
  std::uint64_t rolls = 0;
  for (const Rule& rule : rules) {
    if (!holds(monster, rule)) continue;
    if (rule.rate == 100 ||
        monster.world.dice(monster.self, "transition").fork(rolls++).below(100) < rule.rate) {
      return &rule;
    }
  }
  return nullptr;
}

UnitId summon_candidate(const Monster& monster) {
  if (monster.breed.group == nullptr) return {};
  for (const UnitId member : monster.breed.group->members) {
    const Status status = monster.world.vitals[member].status;
    if ((status == Status::dead || status == Status::gone) &&
        monster.bestiary.breed(monster.world.type_id(member))->returns) {
      return member;
    }
  }
  return {};
}

UnitId group_heal_candidate(const Monster& monster, std::int64_t percent) {
  if (monster.breed.group == nullptr) return {};
  for (const UnitId member : monster.breed.group->members) {
    if (needs_help(monster, member, percent)) return member;
  }
  return {};
}

UnitId support_candidate(Monster& monster, std::int64_t percent) {
  // The servers make an exception of these classes.
  if (monster.breed.monster_class >= 524 && monster.breed.monster_class <= 528) return {};
  const World& world = monster.world;
  const auto weaker = [&](UnitId a, UnitId b) {
    return std::pair(world.vitals[a].hp * world.type(b).hp, a) <
           std::pair(world.vitals[b].hp * world.type(a).hp, b);
  };
  UnitId weakest;
  for (const UnitId other :
       monster.thinker.near(monster.here, help_range, world.friends_of(monster.self))) {
    if (monster.bestiary.breed(world.type_id(other)) != nullptr &&
        needs_help(monster, other, percent) && (!weakest || weaker(other, weakest))) {
      weakest = other;
    }
  }
  return weakest;
}

}  // namespace skirmish::automata
