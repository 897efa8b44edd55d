#pragma once

#include <cstdint>
#include <lua.hpp>
#include <string_view>

namespace skirmish::lua {

inline constexpr const char* script_chunk = "=script";
inline constexpr const char* library_chunk = "=library";

/// When a call's instructions begin to be counted. Counting makes each take about twice as long.
enum class Counting : std::uint8_t {
  from_the_start,
  once_it_is_long,  ///< The code has checkpoints, which tell when that is.
};

/// Pushes the code of a script or module as a function, or else an error's message. Returns whether
/// it compiled.
[[nodiscard]] bool push_script(lua_State* state, std::string_view code, const char* chunk,
                               Counting counting);

inline constexpr int library_files = 4;
/// Pushes the files of the library as functions: library.lua, patterns.lua, freeze.lua and
/// modules.lua. They are compiled only once.
void push_library(lua_State* state, Counting counting);

}  // namespace skirmish::lua
