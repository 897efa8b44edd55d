#pragma once

#include "core/models/lua/call.hpp"

namespace skirmish::lua {

/// The method `me:best_of(units, rate)`.
int best_of(Call& call);

}  // namespace skirmish::lua
