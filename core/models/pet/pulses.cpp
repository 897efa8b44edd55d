#include "core/models/pet/pulses.hpp"

#include "core/models/pet/exchange.hpp"

namespace skirmish::pet {

Tick pulse_aura(const Config& config, Stage& stage, UnitId owner, Symbol skill) {
  const World& world = stage.world();
  const PetSkill& pet_skill = *config.type_config(world.type_id(owner))->pet_skill(skill);
  if (!pet_skill.aura) return never;
  const Aura& aura = *pet_skill.aura;
  const SkillDef& def = pet_skill.skill;
  const Tile here = world.tile(owner);
  const bool hostile = def.is_hostile();
  const Tick next = after(world.now(), aura.period);
  const auto give = [&](Symbol state, UnitId unit, int strength) {
    Effect effect = state_effect(state, after(aura.period, 1), unit);
    effect.source = owner;
    effect.amount = strength;
    if (state) stage.emit(effect);
  };
  if (hostile || aura.own_state != def.state) give(aura.own_state, owner, 1);
  if (hostile && world.map().safe(here)) return next;

  const auto is_reached = [&](UnitId unit) {
    const Profile& profile = config.profiles[world.type_id(unit)];
    const Tile there = world.tile(unit);
    if (!within(here, there, def.radius) || pet_skill.filter.spares(profile) ||
        (pet_skill.filter.needs_sight && !world.sees(here, there)))
      return false;
    if (!hostile) return profile.takes_auras;
    return profile.attackable && !world.map().safe(there) &&
           (aura.chill == 0 || profile.cold_effect < 0);
  };
  for (const UnitId unit :
       stage.in_area(here, def.radius / one_tile,
                     hostile ? world.enemies_of(owner) : world.friends_of(owner), is_reached)) {
    const int cold_effect = config.profiles[world.type_id(unit)].cold_effect;
    give(def.state, unit, aura.chill > 0 ? std::min(aura.chill, -cold_effect) : 1);
    if (const auto effect =
            aura.chill > 0 ? shatter_by_chill(config, world, owner, unit, after(aura.period, 1))
                           : std::nullopt)
      stage.emit(*effect);
    if (pet_skill.damage) stage.emit({EffectKind::strike, owner, unit, skill});
    if (aura.healing == 0 || world.hp(unit) >= world.type(unit).hp) continue;
    Dice dice = world.dice(owner, "aura").fork(world.keys().units[unit.raw()]);
    stage.emit({EffectKind::heal, owner, unit, skill,
                points_of(aura.healing, traits_of(config, world, unit), dice)});
  }
  return next;
}

void drain_poisoned(const Config& config, Stage& stage) {
  const World& world = stage.world();
  const Symbol poison = config.ailments.poison;
  for (std::size_t i = 0; i < world.unit_count(); ++i) {
    const UnitId unit = UnitId::at(i);
    const StateTimer* timer = world.has_states(unit) ? timer_of(world, unit, poison) : nullptr;
    if (timer == nullptr) continue;
    const std::int64_t rate =
        against_life(world.strength(unit, poison), traits_of(config, world, unit));
    // Fractions of a point are carried from tick to tick.
    const auto taken_by = [&](std::int64_t tick) {
      return Wide{rate} * tick * world.scenario().tick_ms / frame_ms / fine;
    };
    const auto amount =
        static_cast<std::int64_t>(taken_by(world.now() + 1) - taken_by(world.now()));
    const bool is_player = config.profiles[world.type_id(unit)].elite == Elite::player;
    if (amount > 0)
      stage.emit(
          {is_player ? EffectKind::drain : EffectKind::wound, timer->source, unit, poison, amount});
  }
}

}  // namespace skirmish::pet
