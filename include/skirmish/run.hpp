#pragma once

/// \file
/// For a program that runs Skirmish inside itself. examples/embed is one, and docs/api.md lists
/// every call.
///
///     Simulation simulation(load_scenario_file("fight.toml"), seed);
///     ReplayWriter replay(simulation, "fight.skr");
///     while (!simulation.finished()) simulation.step();
///     replay.finish();
///
/// The contract: a loaded scenario is constant, and any number of simulations on any threads may
/// share it. Every other object is for one thread at a time. Bad input is an `InputError`, and a
/// damaged replay or a failure to write is an `IoError`.

// Loading a scenario, running it, and writing, reading and diffing replays.
#include "core/commands/embedding.hpp"
// `vocabulary::hit` and the other names of the engine's events.
#include "core/scenario/vocabulary.hpp"

namespace skirmish {

using facade::Map;
using facade::Observer;
using facade::Scenario;
using facade::Simulation;
using facade::World;

}  // namespace skirmish
