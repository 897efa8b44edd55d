#include "core/models/lua/sandbox.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <cstring>

#include "core/base/assets.hpp"
#include "core/base/encoding.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/models/lua/host.hpp"
#include "core/models/lua/rounding.hpp"

namespace skirmish::lua {
namespace {

constexpr std::int64_t most_steps = 1'000'000;
constexpr int steps_between_hooks = 1000;
constexpr std::int64_t most_objects = 16 << 20;
constexpr std::size_t longest_text = 64 << 10;
// What the limits above don't see, such as the stack, differs a little between machines. These lie
// far beyond it.
constexpr std::size_t largest_block = 4 << 20;
constexpr std::int64_t most_growth = 256 << 20;

constexpr const char* script_chunk = "=script";
constexpr const char* library_chunk = "=library";

/// Takes Lua's "script:12: " off a message, and returns the line if it is the script's.
int take_line(std::string& message) {
  for (const std::string_view chunk : {script_chunk, library_chunk}) {
    const std::size_t end = message.find(": ");
    if (!message.starts_with(std::string(chunk.substr(1)) + ":") || end == std::string::npos ||
        end < chunk.size())
      continue;
    const auto line = parse_integer(message.substr(chunk.size(), end - chunk.size()));
    message.erase(0, end + 2);
    const int inner = take_line(message);  // An error that has passed through a call back.
    return inner != 0 || chunk == library_chunk ? inner : static_cast<int>(line.value_or(0));
  }
  return 0;
}

bool is_same(lua_State* state, int a, int b) {
  if (lua_type(state, a) != LUA_TNUMBER || lua_type(state, b) != LUA_TNUMBER)
    return lua_rawequal(state, a, b) != 0;
  if (lua_isinteger(state, a) != 0 || lua_isinteger(state, b) != 0)
    return lua_isinteger(state, a) == lua_isinteger(state, b) && lua_rawequal(state, a, b) != 0;
  return std::bit_cast<std::uint64_t>(lua_tonumber(state, a)) ==
         std::bit_cast<std::uint64_t>(lua_tonumber(state, b));
}

}  // namespace

Sandbox::Sandbox(const Source& source) : state_(lua_newstate(allocate, this), lua_close) {
  constexpr int room = 200;
  lua_State* const lua = state();
  if (lua == nullptr || lua_checkstack(lua, room) == 0) throw std::bad_alloc();
  *static_cast<Sandbox**>(lua_getextraspace(lua)) = this;
  // Outside a call, only a lack of memory is an error of Lua's.
  lua_atpanic(lua, [](lua_State* /*state*/) -> int { throw std::bad_alloc(); });
  lua_gc(lua, LUA_GCSTOP);
  lua_pushcfunction(lua, on_error);

  // The library's own files see Lua's whole libraries. The script sees only what they give it.
  load(assets::of_lua("library.lua"), library_chunk);
  push_host(lua);
  load(assets::of_lua("patterns.lua"), library_chunk);
  load(assets::of_lua("freeze.lua"), library_chunk);
  call(3, 1);
  lua_getfield(lua, library_slot, "frozen");
  lua_pushvalue(lua, -1);
  lua_setfield(lua, LUA_REGISTRYINDEX, "frozen");
  lua_newtable(lua);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, LUA_REGISTRYINDEX, "watched");

  load(source.code, script_chunk);
  lua_getfield(lua, library_slot, "globals");
  lua_setupvalue(lua, -2, 1);
  call(0, 1);
}

void Sandbox::load(std::string_view code, const char* name) const {
  [[maybe_unused]] const DoubleRounding rounding;  // Constants are folded here.
  const engine::PlainLocale locale;
  if (luaL_loadbufferx(state(), code.data(), code.size(), name, "t") == LUA_OK) return;
  throw_if_starved();
  std::string message(text_at(state(), -1));
  const int line = take_line(message);
  throw Fault(line, to_utf8(message));
}

void Sandbox::freeze(const Source& source) {
  lua_State* const lua = state();
  lua_getfield(lua, library_slot, "freeze");
  lua_pushvalue(lua, -2);
  lua_sethook(lua, nullptr, 0, 0);
  const engine::PlainLocale locale;
  const int status = lua_pcall(lua, 1, 1, 0);
  throw_if_starved();
  if (status != LUA_OK) throw Fault(0, std::string(text_at(lua, -1)));
  // Each upvalue is a function, its index there, and whether the library made that function.
  for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; i += 3) {
    lua_rawgeti(lua, -2, i + 1);
    lua_rawgeti(lua, -3, i + 2);
    const auto index = static_cast<int>(lua_tointeger(lua, -2));
    const bool is_iterator = lua_toboolean(lua, -1) != 0;
    lua_pop(lua, 2);
    const std::string name = lua_getupvalue(lua, -1, index);
    if (is_iterator || source.assigned.contains(name)) {
      watched_.push_back({is_iterator ? "an iterator" : "the upvalue " + quote(name), index});
      lua_rawseti(lua, watched_slot, 2 * std::ssize(watched_));
      lua_rawseti(lua, watched_slot, 2 * std::ssize(watched_) - 1);
    } else {
      lua_pop(lua, 2);
    }
  }
  lua_pop(lua, 2);
}

void Sandbox::call(int arguments, int results) {
  constexpr std::int64_t collect_after = 256 << 10;
  lua_State* const lua = state();
  steps_ = objects_ = grown_ = 0;
  rolls = last_line_ = error_line_ = 0;
  lua_sethook(lua, on_hook, LUA_MASKCOUNT | (watched_.empty() ? 0 : LUA_MASKLINE | LUA_MASKRET),
              steps_between_hooks);
  counting_ = true;
  [[maybe_unused]] const DoubleRounding rounding;
  // Lua orders text, and reads and writes numbers, by the locale.
  const engine::PlainLocale locale;
  const int status = lua_pcall(lua, arguments, results, handler_slot);
  counting_ = false;
  throw_if_starved();
  if (excess_ != nullptr && !fault_) fault_.emplace(error_line_, excess_);
  if (fault_) throw Fault(*fault_);
  if (status != LUA_OK) {
    std::string message = lua_isstring(lua, -1) != 0
                              ? std::string(text_at(lua, -1))
                              : fmt::format("error was given a {}", luaL_typename(lua, -1));
    const int line = take_line(message);
    throw Fault(line != 0 ? line : error_line_, to_utf8(message));
  }
  if (uncollected_ < collect_after) return;
  lua_gc(lua, LUA_GCCOLLECT);
  uncollected_ = 0;
}

void Sandbox::throw_if_starved() const {
  if (is_starved) throw std::bad_alloc();
}

void Sandbox::call_back(int arguments, int results) const {
  lua_State* const lua = state();
  if (lua_pcall(lua, arguments, results, 0) == LUA_OK) return;
  throw std::runtime_error(lua_isstring(lua, -1) != 0 ? std::string(text_at(lua, -1))
                                                      : "error was given no text");
}

void Sandbox::charge(std::int64_t steps) {
  steps_ += std::min(steps, most_steps + 1);
  if (steps_ > most_steps)
    halt(fmt::format("it ran for over {} instructions at once; is there an endless loop?",
                     most_steps));
}

// From now on every instruction fails, so no `pcall` gets far.
void Sandbox::halt(const std::string& cause) {
  if (!fault_) fault_.emplace(line_at(0), to_utf8(cause));
  lua_sethook(state(), on_hook, LUA_MASKCOUNT, 1);
}

void Sandbox::thaw_top() const {
  lua_State* const lua = state();
  if (lua_getmetatable(lua, -1) == 0) return;
  lua_getfield(lua, LUA_REGISTRYINDEX, "frozen");
  lua_pushvalue(lua, -3);
  lua_rawget(lua, -2) == LUA_TTABLE ? lua_replace(lua, -4) : lua_pop(lua, 1);
  lua_pop(lua, 2);
}

int Sandbox::line_at(int level) const {
  for (lua_Debug frame; lua_getstack(state(), level, &frame) != 0; ++level) {
    lua_getinfo(state(), "Sl", &frame);
    if (std::strcmp(frame.source, script_chunk) == 0) return frame.currentline;
  }
  return 0;
}

void Sandbox::check_upvalues() {
  lua_State* const lua = state();
  lua_getfield(lua, LUA_REGISTRYINDEX, "watched");
  lua_Integer slot = 0;
  for (const Watched& upvalue : watched_) {
    lua_rawgeti(lua, -1, ++slot);
    lua_rawgeti(lua, -2, ++slot);
    lua_getupvalue(lua, -2, upvalue.index);
    if (!fault_ && !is_same(lua, -1, -2))
      fault_.emplace(
          last_line_,
          fmt::format("think changed {}, which all units share; keep such state in memory",
                      upvalue.name));
    lua_pop(lua, 3);
  }
  lua_pop(lua, 1);
}

// Nothing tells of a write to an upvalue, so they are compared after each line.
void Sandbox::on_hook(lua_State* state, lua_Debug* event) {
  Sandbox& box = of(state);
  if (box.excess_ != nullptr) {
    box.halt(box.excess_);
  } else if (event->event == LUA_HOOKCOUNT) {
    box.charge(steps_between_hooks);
  } else {
    box.charge(std::ssize(box.watched_) / 4);
    box.check_upvalues();
    box.last_line_ = box.line_at(event->event == LUA_HOOKRET ? 1 : 0);
  }
  if (!box.fault_) return;
  lua_sethook(state, on_hook, LUA_MASKCOUNT, 1);
  lua_pushstring(state, box.fault_->what());
  lua_error(state);
}

int Sandbox::on_error(lua_State* state) {
  of(state).error_line_ = of(state).line_at(1);
  return 1;
}

// For a new block, Lua gives the kind of object in place of its old size.
void Sandbox::count(const void* block, std::size_t old_size, std::size_t size) {
  constexpr std::size_t longest_shared_text = 64;  // Shorter ones may be there already.
  constexpr std::int64_t object_size = 64;
  const std::size_t before = block != nullptr ? old_size : 0;
  const auto growth = static_cast<std::int64_t>(size > before ? size - before : 0);
  uncollected_ += growth;
  if (!counting_) return;
  grown_ += growth;
  const std::size_t kind = block != nullptr ? LUA_TNIL : old_size;
  const std::size_t length = size - std::min(size, 3 * sizeof(void*) + 1);
  if (kind == LUA_TSTRING && length > longest_shared_text)
    objects_ += static_cast<std::int64_t>(length);
  if (kind == LUA_TTABLE || kind == LUA_TFUNCTION) objects_ += object_size;

  if (excess_ != nullptr) return;
  if (kind == LUA_TSTRING && length > longest_text) excess_ = "it made a text of over 64 KB";
  if (objects_ > most_objects || grown_ > most_growth)
    excess_ = "it took over 16 MB of memory at once";
  if (size > largest_block)
    excess_ = "it took too much memory for one table, or for calls within calls";
  // The block is still given, and the next instruction fails, so that the fault has a line.
  if (excess_ != nullptr) lua_sethook(state(), on_hook, LUA_MASKCOUNT, 1);
}

void* Sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
  constexpr std::size_t never_given = 64 << 20;
  Sandbox& box = *static_cast<Sandbox*>(self);
  if (size == 0) {
    box.blocks_.give_back(block, old_size);
    return nullptr;
  }
  box.count(block, old_size, size);
  if (size > never_given) return nullptr;
  void* const given =
      block == nullptr ? box.blocks_.take(size) : std::realloc(block, BlockCache::rounded(size));
  if (given == nullptr) box.is_starved = true;
  return given;
}

}  // namespace skirmish::lua
