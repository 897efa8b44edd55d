#include "core/models/pet/exchange.hpp"

namespace skirmish::pet {

Traits traits_of(const Config& config, const World& world, UnitId unit) {
  Traits traits = config.profiles[world.type_id(unit)].traits;
  if (!world.has_states(unit)) return traits;
  const auto& states = world.condition[unit].states;
  for (std::size_t i = 0; i < states.size(); ++i) {
    const TypeId source = world.type_id(world.timers[unit].states[i].source);
    for (const StateTraits& given : config.state_traits) {
      if (given.state == states[i].state && given.source.value_or(source) == source)
        traits.add(given.traits, states[i].strength);
    }
  }
  return traits;
}

std::optional<Effect> shatter_by_chill(const Config& config, const World& world, UnitId source,
                                       UnitId unit, Tick duration) {
  if (!config.uses.corpses || config.profiles[world.type_id(unit)].elite == Elite::player)
    return std::nullopt;
  Effect effect = state_effect(config.ailments.brittle, duration, unit);
  effect.source = source;
  if (world.dice(unit, "shatter").passes(certain / 5)) return effect;
  effect.kind = EffectKind::lift;
  return world.strength(unit, effect.name) != 0 ? std::optional(effect) : std::nullopt;
}

const StateTimer* timer_of(const World& world, UnitId unit, Symbol state) {
  const auto& states = world.condition[unit].states;
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (states[i].state == state) return &world.timers[unit].states[i];
  }
  return nullptr;
}

}  // namespace skirmish::pet
