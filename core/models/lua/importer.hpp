#pragma once

#include <memory>

#include "core/scenario/load/importer.hpp"

namespace skirmish::lua {

/// Puts the file of each Lua type's script into `[lua.scripts]`, unless it is there, along with the
/// files that the script requires.
[[nodiscard]] std::shared_ptr<const Importer> script_importer();

}  // namespace skirmish::lua
