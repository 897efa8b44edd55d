#pragma once

#include "core/commands/brawl.hpp"
#include "core/commands/registry.hpp"
#include "core/sim/simulation.hpp"

namespace skirmish::bench {

inline std::shared_ptr<const Scenario> brawl(std::int64_t units, Tick ticks = 1500,
                                             const char* model = "automata") {
  const Registry models = builtin_models();
  Warnings warnings;
  return load_scenario(brawl_document(models, model, units, ticks), models, warnings);
}

/// A brawl of 10,000 units that has been running for four seconds.
inline const World& brawl_world() {
  static Simulation simulation(brawl(10'000), 1);
  while (simulation.ticks() < 100) simulation.step();
  return simulation.world();
}

}  // namespace skirmish::bench
