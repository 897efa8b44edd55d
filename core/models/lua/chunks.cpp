#include "core/models/lua/chunks.hpp"

#include <array>
#include <new>
#include <string>

#include "core/base/assets.hpp"
#include "core/base/platform.hpp"
#include "core/models/lua/checkpoints.hpp"
#include "core/models/lua/prototypes.hpp"
#include "core/models/lua/rounding.hpp"

namespace skirmish::lua {
namespace {

using Bytecodes = std::array<std::string, library_files>;

bool compile(lua_State* state, std::string_view code, const char* name, Counting counting) {
  [[maybe_unused]] const DoubleRounding rounding;  // Constants are folded here.
  const engine::PlainLocale locale;
  const std::string text =
      counting == Counting::once_it_is_long ? with_checkpoints(code) : std::string(code);
  return luaL_loadbufferx(state, text.data(), text.size(), name, "t") == LUA_OK;
}

Bytecodes compile_library(lua_State* state, Counting counting) {
  const auto bytecode_of = [&](std::string_view file) {
    if (!compile(state, assets::of_lua(file), library_chunk, counting)) throw std::bad_alloc();
    std::string bytes = bytecode_on_top(state);
    lua_pop(state, 1);
    return bytes;
  };
  return {bytecode_of("library.lua"), bytecode_of("patterns.lua"), bytecode_of("freeze.lua"),
          bytecode_of("modules.lua")};
}

template <Counting counting>
const Bytecodes& library_for(lua_State* state) {
  static const Bytecodes bytecodes = compile_library(state, counting);
  return bytecodes;
}

}  // namespace

bool push_script(lua_State* state, std::string_view code, const char* chunk, Counting counting) {
  return compile(state, code, chunk, counting);
}

void push_library(lua_State* state, Counting counting) {
  for (const std::string& bytes : counting == Counting::once_it_is_long
                                      ? library_for<Counting::once_it_is_long>(state)
                                      : library_for<Counting::from_the_start>(state)) {
    if (luaL_loadbufferx(state, bytes.data(), bytes.size(), library_chunk, "b") != LUA_OK)
      throw std::bad_alloc();
  }
}

}  // namespace skirmish::lua
