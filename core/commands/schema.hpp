#pragma once

#include "core/scenario/model.hpp"

namespace skirmish {

/// A JSON Schema for scenarios. It comes from a `Survey` of what the loader asks of a sample.
[[nodiscard]] Value scenario_schema(const Registry& registry);

}  // namespace skirmish
