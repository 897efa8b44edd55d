#pragma once

#include "core/scenario/model.hpp"

namespace skirmish::bot {

/// A Doom deathmatch bot, with either one slot or a list for each thing that it remembers.
[[nodiscard]] ModelKind model_kind();

}  // namespace skirmish::bot
