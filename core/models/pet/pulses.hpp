#pragma once

#include "core/models/pet/config.hpp"
#include "core/sim/stage.hpp"

// What goes on by itself, whatever its unit is doing.
namespace skirmish::pet {

/// Returns the tick of the aura's next pulse.
[[nodiscard]] Tick pulse_aura(const Config& config, Stage& stage, UnitId owner, Symbol skill);

/// Takes this tick's poison from all that have it. Poison leaves a player its last point.
void drain_poisoned(const Config& config, Stage& stage);

}  // namespace skirmish::pet
