#pragma once

/// \file
/// For a full model: one with squads, orders, missiles or combat rules of its own. examples/archers
/// is one, and docs/api.md lists every call.
///
/// A `Model` reads its part of a scenario once, and starts a `Brain` for each run. In each tick the
/// engine calls:
///
/// 1. `Brain::order`, for the script's orders, with a `Listener`;
/// 2. `Brain::think`, for the units that are due, with a `Thinker`. Then units move;
/// 3. `Brain::advance`, with a `Stage`. Then effects resolve, and a `Formula` decides each blow;
/// 4. `Brain::notify`, with a `Listener` and what befell the model's units.
///
/// The contract: a model is shared by all runs and is constant once it is loaded. All that a brain
/// remembers is in the `Table`s that it gives to the engine. Only `think` may run on several
/// threads at once. Dice come from `World::dice`. Times are in ticks, and a `Distance` is in
/// 4096ths of a tile. `run --self-check` tests a model against this.

// All that a simple AI has.
#include <skirmish/skirmish.hpp>

// `vocabulary::hit` and the other names of the engine's events.
#include "core/scenario/vocabulary.hpp"
// The nearest unit and a random tile, whatever the order in which units are met.
#include "core/sim/ai/choosing.hpp"
// `Formula` and `standard_formula`.
#include "core/sim/combat/formula.hpp"

namespace skirmish {

using facade::cast_wait_or_chase;
using facade::Listener;
using facade::Stage;
using facade::Thinker;

}  // namespace skirmish
