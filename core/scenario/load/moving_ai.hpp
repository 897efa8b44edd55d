#pragma once

#include <filesystem>

#include "core/document/value.hpp"

namespace skirmish {

/// Reads a Moving AI `.map` file into the `rows` of a scenario's map.
[[nodiscard]] Value import_moving_ai_map(const std::filesystem::path& path,
                                         const Location& named_at);

}  // namespace skirmish
