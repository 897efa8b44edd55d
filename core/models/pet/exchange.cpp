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

const StateTimer* timer_of(const World& world, UnitId unit, Symbol state) {
  const auto& states = world.condition[unit].states;
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (states[i].state == state) return &world.timers[unit].states[i];
  }
  return nullptr;
}

}  // namespace skirmish::pet
