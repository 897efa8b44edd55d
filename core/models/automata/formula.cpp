#include "core/models/automata/formula.hpp"

#include "core/scenario/vocabulary.hpp"
#include "core/sim/world/world.hpp"

namespace skirmish::automata {

BlowResult MuFormula::decide(const facade::World& handle, const Blow& blow, Dice dice) const {
  const World& world = behind(handle);
  const auto is_player = [&](UnitId unit) { return world.type(unit).formula != this; };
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
  }
  return {vocabulary::hit, damage};
}

}  // namespace skirmish::automata
