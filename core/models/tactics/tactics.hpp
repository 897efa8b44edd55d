#pragma once

#include "core/scenario/model.hpp"

namespace skirmish::tactics {

/// Turn-based units that go for whoever has drawn the most hate.
[[nodiscard]] ModelKind model_kind();

}  // namespace skirmish::tactics
