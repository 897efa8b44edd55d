#pragma once

#include <span>
#include <string>

#include "core/models/lua/tokens.hpp"

namespace skirmish::lua {

/// How many of Lua's instructions it takes to call a checkpoint.
inline constexpr int checkpoint_steps = 3;

/// The variable that holds the checkpoints' function. The code doesn't use that name, and so can
/// neither call nor hide it.
[[nodiscard]] std::string checkpoint_name(std::span<const Token> tokens);

/// Adds a checkpoint wherever code can run again: at the start of each function and of each loop's
/// body, and before each `goto`. A checkpoint is a call with one argument, which is the length in
/// tokens of the function or loop. So their sum bounds the work that has been done.
///
/// A loop such as `for i = 1, n do` has one checkpoint for all its turns. That takes `n` as a
/// second argument, and must return it.
///
/// The result is a chunk that takes the function to call, and returns the chunk of `code` itself.
/// Lines keep their numbers. `code` must be valid Lua.
[[nodiscard]] std::string with_checkpoints(std::string_view code);

}  // namespace skirmish::lua
