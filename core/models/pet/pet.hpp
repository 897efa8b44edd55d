#pragma once

#include "core/scenario/model.hpp"

namespace skirmish::pet {

/// Diablo II's Generic Pet AI, and the monsters that it fights.
[[nodiscard]] ModelKind model_kind();

}  // namespace skirmish::pet
