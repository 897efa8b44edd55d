#pragma once

#include "core/scenario/model.hpp"

namespace skirmish {

/// The models that come with Skirmish.
[[nodiscard]] Registry builtin_models();

}  // namespace skirmish
