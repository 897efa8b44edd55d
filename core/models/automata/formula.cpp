#include "core/models/automata/formula.hpp"

#include "core/scenario/vocabulary.hpp"
#include "core/sim/world/world.hpp"

namespace skirmish::automata {

bool resists(const World& world, UnitId unit, Stat resistance, Dice& dice) {
  constexpr std::int64_t immune = 255;
  const std::int64_t points = std::max<std::int64_t>(world.stat(unit, resistance) / 100, 0);
  return points >= immune || dice.below(points + 1) != 0;
}

BlowResult MuFormula::decide(const facade::World& handle, const Blow& blow, Dice dice) const {
  const World& world = behind(handle);
  const auto is_player = [&](UnitId unit) { return world.type(unit).formula != this; };
  if (teleporting_ && is_landing(world, blow.attacker)) return {vocabulary::miss};
  if (!regenerating_.empty() && has_just_respawned(world, blow.victim)) return {vocabulary::immune};
  const std::int64_t attack_rate = world.stat(blow.attacker, Stat::attack_rate);
  const std::int64_t defence_rate = world.stat(blow.victim, Stat::defence_rate);
  const bool outclassed = attack_rate < defence_rate;
  const bool lands = outclassed ? dice.below(100) < 5 : dice.below(attack_rate) >= defence_rate;
  if (!lands) return {vocabulary::miss};

  std::int64_t damage = blow.damage.low + dice.below(blow.damage.high - blow.damage.low);
  damage += world.stat(blow.attacker,
                       blow.element == Element::physical ? Stat::attack : Stat::magic_attack);
  damage -= world.stat(blow.victim, Stat::defence) / (is_player(blow.victim) ? 2 : 1);
  if (outclassed) damage = damage * 30 / 100;
  damage = std::max<std::int64_t>({damage, world.type(blow.attacker).level / 10, 1});
  if (is_player(blow.attacker)) {
    damage = damage * player_percent_ / 100;
    damage = damage * world.stat(blow.attacker, Stat::damage_percent) / certain;
  } else if (blow.skill != nullptr) [[unlikely]] {
    return by_skill(world, blow, damage, dice);
  }
  return {vocabulary::hit, damage};
}

bool MuFormula::is_landing(const World& world, UnitId monster) const {
  const auto& states = world.condition[monster].states;
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (states[i].state == teleporting_)
      return world.timers[monster].states[i].until - world.now() < world.scenario().ticks_for(1000);
  }
  return false;
}

bool MuFormula::has_just_respawned(const World& world, UnitId unit) const {
  return world.life[unit].born == world.now() && world.life[unit].lives > 1 &&
         regenerating_.contains(world.type_id(unit));
}

BlowResult MuFormula::by_skill(const World& world, const Blow& blow, std::int64_t damage,
                               Dice dice) const {
  BlowResult result{vocabulary::hit, damage};
  const auto found = skill_rules_.find(blow.skill->name);
  if (found == skill_rules_.end()) return result;
  const SkillRule& rule = found->second;
  result.damage = damage * rule.damage_percent / 100;
  if (rule.resistance && resists(world, blow.victim, *rule.resistance, dice))
    result.state = Symbol();
  return result;
}

}  // namespace skirmish::automata
