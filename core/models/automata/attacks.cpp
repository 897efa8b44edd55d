#include <algorithm>
#include <limits>

#include "core/models/automata/decision.hpp"

// What a monster attacks with when it uses no skill of its list: hits, blasts and spells.
namespace skirmish::automata {
namespace {

/// Its edge is left out, as MU rounds distances down.
constexpr Distance blast_reach = 6 * one_tile - 1;
constexpr Distance spell_range = 6 * one_tile;

/// Where there are too many victims, those that spawned first are hit.
void hit_all(Decision& decision, Symbol action, Tile aim, Distance reach, std::size_t most) {
  decision.thinker.act(action, {});
  std::span<UnitId> victims =
      decision.thinker.in_range(aim, reach, decision.world.enemies_of(decision.self));
  if (victims.size() > most) {
    std::ranges::sort(victims);
    victims = victims.first(most);
  }
  for (const UnitId victim : victims)
    decision.thinker.emit({.kind = EffectKind::strike, .target = victim, .name = action});
}

void hit_target(Decision& decision, Symbol action, int times) {
  decision.thinker.act(action, decision.target);
  for (int i = 0; i < times; ++i)
    decision.thinker.emit({.kind = EffectKind::strike, .target = decision.target, .name = action});
}

/// A time of 0 never ends.
void ward_off(Decision& decision, Symbol state, std::int64_t seconds) {
  decision.thinker.act(decision.config.actions.immunity, {});
  decision.thinker.emit(
      {.kind = EffectKind::state,
       .target = decision.self,
       .name = state,
       .amount = 1,
       .duration = seconds > 0 ? decision.world.scenario().ticks_for(seconds * 1000) : never});
}

/// The spell at this place of the monster's list. An empty place does nothing.
void cast_spell(Decision& decision, std::int64_t place, Tile aim, int times) {
  const TypeConfig& type_config = decision.type_config;
  if (place >= std::ssize(type_config.spells)) return;
  const Spell& spell = type_config.spells[static_cast<std::size_t>(place)];
  const Distance radius = spell.radius * one_tile;
  switch (spell.form) {
    case Spell::Form::nothing:
      return;
    case Spell::Form::on_target:
      return hit_target(decision, spell.action ? spell.action : decision.config.actions.attack,
                        times);
    case Spell::Form::round_caster:
      return hit_all(decision, spell.action, decision.here, radius, spell.most_victims);
    case Spell::Form::round_aim:
      if (!within(decision.here, aim, spell_range)) return;
      return hit_all(decision, spell.action, aim, radius, spell.most_victims);
    case Spell::Form::summon: {
      Dice dice = decision.world.dice(decision.self, "summon");
      if (decision.thinker.roll(dice, 10, "0 for a summon that fails") != 0) call_minion(decision);
      return;
    }
    case Spell::Form::physical_immunity:
      return ward_off(decision, type_config.immunities[0],
                      decision.config.server.physical_immunity_seconds);
    case Spell::Form::magic_immunity:
      return ward_off(decision, type_config.immunities[1],
                      decision.config.server.magic_immunity_seconds);
  }
}

[[gnu::noinline]] void attack_with_spells(Decision& decision, int times) {
  if (decision.world.silenced(decision.self)) return strike(decision, 1);
  Dice dice = decision.world.dice(decision.self, "spell");
  const auto roll = [&](int sides) { return decision.thinker.roll(dice, sides, "which spell"); };
  const Tile here = decision.here;
  const Tile there = decision.world.tile(decision.target);
  switch (decision.type_config.own_attack) {
    case OwnAttack::hit:
      return strike(decision, times);
    case OwnAttack::first_spell:
      return cast_spell(decision, 0, here, times);
    case OwnAttack::second_spell:
      return cast_spell(decision, 1, here, times);
    case OwnAttack::first_spell_or_hit:
      return roll(2) == 0 ? cast_spell(decision, 0, here, times) : strike(decision, times);
    case OwnAttack::first_or_second_spell:
      return cast_spell(decision, roll(2), here, times);
    case OwnAttack::aimed_first_spell:
      return cast_spell(decision, 0, there, times);
    case OwnAttack::mostly_second_spell:
      return cast_spell(decision, roll(4) == 0 ? 0 : 1, there, times);
    case OwnAttack::spell_and_blast:
      cast_spell(decision, 1 + roll(6), here, 1);
      if (!decision.type_config.spells.empty()) blast_by_spell(decision);
      return;
  }
}

}  // namespace

void strike(Decision& decision, int times) {
  hit_target(decision, decision.config.actions.attack, times);
}

void attack_without_skills(Decision& decision, int times) {
  if (decision.type_config.own_attack == OwnAttack::hit) return strike(decision, times);
  attack_with_spells(decision, times);
}

void blast(Decision& decision, Tile aim) {
  hit_all(decision, decision.config.actions.area_attack, aim, blast_reach,
          std::numeric_limits<std::size_t>::max());
}

void blast_by_spell(Decision& decision) {
  if (decision.world.silenced(decision.self)) return strike(decision, 1);
  const bool is_kundun = decision.type_config.own_attack == OwnAttack::spell_and_blast;
  hit_all(decision, decision.config.actions.area_attack, decision.here, blast_reach,
          is_kundun ? 20 : 5);
}

void call_minion(Decision& decision) {
  const std::vector<Symbol>& summons = decision.type_config.summons;
  if (summons.empty()) return;
  Dice dice = decision.world.dice(decision.self, "minion");
  const Symbol skill = summons[static_cast<std::size_t>(
      decision.thinker.roll(dice, std::ssize(summons), "which class"))];
  decision.thinker.act(skill, {});
  decision.thinker.emit({.kind = EffectKind::summon,
                         .target = decision.self,
                         .name = skill,
                         .at = spot_within(decision, dice, 2)});
}

}  // namespace skirmish::automata
