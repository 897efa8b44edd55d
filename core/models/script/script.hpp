#pragma once

#include "core/scenario/model.hpp"

namespace skirmish::script {

/// A stand-in for a player: it does what `[[script]]` says.
[[nodiscard]] ModelKind model_kind();

}  // namespace skirmish::script
