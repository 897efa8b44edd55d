#pragma once

#include "core/scenario/model.hpp"

namespace skirmish {

/// The models that come with Skirmish.
[[nodiscard]] Registry builtin_models();
/// Those and a user's own, each of which replaces a built-in one of its name.
[[nodiscard]] Registry builtin_models_and(const Registry& own_models);

}  // namespace skirmish
