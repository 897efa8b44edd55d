#pragma once

#include "core/scenario/model.hpp"

namespace skirmish {

/// The models that come with Skirmish.
[[nodiscard]] Registry builtin_models();
/// Those and a user's own, each of which replaces a built-in one of its name.
[[nodiscard]] Registry builtin_models_and(const Registry& own_models);

/// A JSON Schema for scenarios. It comes from a `Survey` of what the loader asks of a sample.
[[nodiscard]] Value scenario_schema(const Registry& registry);

}  // namespace skirmish
