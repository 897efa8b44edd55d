#pragma once

#include "core/scenario/model.hpp"

namespace skirmish::automata {

/// MU Online's monster state machines, read from the scenario's `[mu]` tables.
[[nodiscard]] ModelKind model_kind();

}  // namespace skirmish::automata
