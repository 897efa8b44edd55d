#include "core/models/lua/sandbox.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <limits>

#include "core/base/encoding.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/models/lua/checkpoints.hpp"
#include "core/models/lua/host.hpp"
#include "core/models/lua/missing.hpp"
#include "core/models/lua/rounding.hpp"

namespace skirmish::lua {
namespace {

constexpr std::int64_t most_unhooked_tokens = 50'000;
constexpr int steps_between_hooks = 1000;
constexpr std::int64_t most_objects = 16 << 20;
constexpr std::size_t longest_text = 64 << 10;
// What the limits above don't see, such as the stack, differs a little between machines. These lie
// far beyond it.
constexpr std::size_t largest_block = 4 << 20;
constexpr std::int64_t most_growth = 256 << 20;

/// For a new block, Lua gives its kind in place of its old size.
bool is_object(std::size_t kind) { return kind == LUA_TTABLE || kind == LUA_TFUNCTION; }

/// 0 unless the block is a new text. For a new block, Lua gives its kind in place of its old size.
std::size_t text_length(const void* block, std::size_t old_size, std::size_t size) {
  constexpr std::size_t overhead = 3 * sizeof(void*) + 1;
  return block == nullptr && old_size == LUA_TSTRING ? size - std::min(size, overhead) : 0;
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

Sandbox::Sandbox(const Source& source, FindSource find, Counting counting)
    : find_source(std::move(find)),
      files(source),
      counting_(counting),
      state_(lua_newstate(allocate, this), lua_close) {
  const engine::PlainLocale locale;
  lua_State* const lua = state();
  if (lua == nullptr || lua_checkstack(lua, room) == 0) throw std::bad_alloc();
  *static_cast<Sandbox**>(lua_getextraspace(lua)) = this;
  // Outside a call, only a lack of memory is an error of Lua's.
  lua_atpanic(lua, [](lua_State* /*state*/) -> int { throw std::bad_alloc(); });
  lua_gc(lua, LUA_GCSTOP);
  lua_pushcfunction(lua, on_error);

  // The library's own files see Lua's whole libraries. The script sees only what they give it.
  push_library(lua, counting);
  for (int chunk = library_slot; chunk <= lua_gettop(lua); ++chunk) give_checkpoint(chunk);
  push_host(lua);
  call(library_files, 1);
  for (const char* const table : {"globals", "classes", "owners", "frozen"}) {
    lua_getfield(lua, library_slot, table);
    lua_setfield(lua, LUA_REGISTRYINDEX, table);
  }
  lua_getfield(lua, library_slot, "frozen");
  lua_newtable(lua);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, LUA_REGISTRYINDEX, "watched");
  births.forget();  // The library makes its functions in no fixed order.

  if (!push_file(files.script())) {
    throw_if_starved();
    throw fault_on_top();
  }
  call(0, 1);
  is_loading_ = false;
}

bool Sandbox::push_file(LoadedFiles::File& file) {
  lua_State* const lua = state();
  if (!push_script(lua, file.source->code, file.chunk.c_str(), counting_)) return false;
  if (file.prototypes.all().empty()) file.prototypes = Prototypes(bytecode_on_top(lua));
  lua_getfield(lua, LUA_REGISTRYINDEX, "globals");
  lua_setupvalue(lua, -2, 1);
  give_checkpoint(lua_gettop(lua));
  return true;
}

void Sandbox::push_module(LoadedFiles::File& file) {
  lua_State* const lua = state();
  charge(std::ssize(file.source->code));
  // Checkpoints can be added only to valid code.
  if (counting_ == Counting::once_it_is_long && !file.is_built_in) {
    if (!push_script(lua, file.source->code, file.chunk.c_str(), Counting::from_the_start))
      throw std::runtime_error(std::string(text_at(lua, -1)));
    lua_pop(lua, 1);
  }
  if (push_file(file)) return;
  const std::string message(text_at(lua, -1));
  if (counting_ == Counting::once_it_is_long) halt(message);  // It has no room for checkpoints.
  throw std::runtime_error(message);
}

void Sandbox::give_checkpoint(int chunk) const {
  if (counting_ == Counting::from_the_start) return;
  lua_pushvalue(state(), chunk);
  lua_pushcfunction(state(), on_checkpoint);
  lua_call(state(), 1, 1);
  lua_replace(state(), chunk);
}

void Sandbox::freeze() {
  lua_State* const lua = state();
  lua_getfield(lua, library_slot, "freeze");
  lua_pushvalue(lua, -2);
  // Freezing has no limit.
  set_hook(0, 0);
  unhooked_tokens_ = std::numeric_limits<std::int64_t>::min();
  const engine::PlainLocale locale;
  const int status = lua_pcall(lua, 1, 1, 0);
  throw_if_starved();
  if (status != LUA_OK) throw Fault(location_of({}), std::string(text_at(lua, -1)));
  // Each upvalue is a function and its index there.
  for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; i += 2) {
    const LoadedFiles::File* const file = files.file_on_top(lua);
    lua_rawgeti(lua, -2, i + 1);
    const auto index = static_cast<int>(lua_tointeger(lua, -1));
    lua_pop(lua, 1);
    const std::string name = lua_getupvalue(lua, -1, index);
    if (file == nullptr || file->prototypes.assigns(name)) {
      watched_.push_back({file == nullptr ? "an iterator" : "the upvalue " + quote(name), index});
      lua_rawseti(lua, watched_slot, 2 * std::ssize(watched_));
      lua_rawseti(lua, watched_slot, 2 * std::ssize(watched_) - 1);
    } else {
      lua_pop(lua, 2);
    }
  }
  lua_pop(lua, 2);
}

void Sandbox::call(int arguments, int results) {
  lua_State* const lua = state();
  uncollected_ += grown_;
  unhooked_tokens_ = steps_ = objects_ = grown_ = 0;
  exponent = rolls = 0;
  last_place_ = error_place_ = {};
  if (has_objects_by_birth_) {
    has_objects_by_birth_ = false;
    lua_pushnil(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, "by birth");
  }
  if (is_hooked_) set_hook(0, 0);
  if (counting_ == Counting::from_the_start || watches_upvalues()) start_counting();
  is_in_call_ = true;
  [[maybe_unused]] const DoubleRounding rounding;
  const int status = lua_pcall(lua, arguments, results, handler_slot);
  is_in_call_ = false;
  if (status != LUA_OK || is_starved || excess_ != nullptr || fault_ ||
      !passing_writes.globals().empty())
    throw_fault(status);
}

void Sandbox::throw_fault(int status) const {
  throw_if_starved();
  if (fault_) throw Fault(*fault_);
  if (excess_ != nullptr) throw Fault(location_of(error_place_), excess_);
  if (status != LUA_OK) throw fault_on_top();
  const PassingWrites::Global& global = passing_writes.globals().front();
  throw Fault(
      location_of(global.place),
      fmt::format("think wrote to the global {}; make it local, or keep such state in memory",
                  quote(to_utf8(global.name))));
}

Fault Sandbox::fault_on_top() const {
  lua_State* const lua = state();
  std::string message = lua_isstring(lua, -1) != 0
                            ? std::string(text_at(lua, -1))
                            : fmt::format("error was given a {}", luaL_typename(lua, -1));
  Place place = files.take_place(message);
  if (place.line == 0) place = error_place_;
  return {location_of(place),
          with_nil_explained(to_utf8(message), files.source_at(place), place.line)};
}

// Nothing that a thought can reach is garbage, or only weakly held, before the thought is saved.
void Sandbox::collect_garbage() {
  lua_gc(state(), LUA_GCCOLLECT);
  if (grown_ > collect_after) blocks_.release();  // No usual call needs so many again.
  uncollected_ = grown_ = 0;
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

void Sandbox::set_hook(int events, int interval) {
  is_hooked_ = events != 0;
  lua_sethook(state(), on_hook, events, interval);
}

void Sandbox::start_counting() {
  set_hook(LUA_MASKCOUNT | (watches_upvalues() ? LUA_MASKLINE | LUA_MASKRET : 0),
           steps_between_hooks);
}

void Sandbox::halt_as_endless() {
  if (!is_in_call_) return;  // Saving memory has limits of its own.
  halt(fmt::format("it ran for over {} instructions at once; is there an endless loop?",
                   most_steps));
}

// From now on every instruction fails, so no `pcall` gets far.
void Sandbox::halt(Place place, const std::string& cause) {
  if (!fault_) fault_.emplace(location_of(place), to_utf8(cause));
  set_hook(LUA_MASKCOUNT, 1);
}

void Sandbox::thaw_top() const {
  lua_State* const lua = state();
  if (lua_getmetatable(lua, -1) == 0) return;
  lua_getfield(lua, LUA_REGISTRYINDEX, "frozen");
  lua_pushvalue(lua, -3);
  lua_rawget(lua, -2) == LUA_TTABLE ? lua_replace(lua, -4) : lua_pop(lua, 1);
  lua_pop(lua, 2);
}

bool Sandbox::is_frozen(int index) const {
  lua_State* const lua = state();
  lua_pushvalue(lua, index);
  thaw_top();
  const bool differs = lua_rawequal(lua, -1, index < 0 ? index - 1 : index) == 0;
  lua_pop(lua, 1);
  return differs;
}

// A frozen table has a metatable of ours, and a new instance has the contents of its class.
bool Sandbox::replace_with_class() const {
  lua_State* const lua = state();
  const int metatable = lua_gettop(lua);
  for (const auto& [table, key] : {std::pair("classes", metatable - 1), {"owners", metatable}}) {
    lua_getfield(lua, LUA_REGISTRYINDEX, table);
    lua_pushvalue(lua, key);
    const bool is_found = lua_rawget(lua, -2) != LUA_TNIL;
    if (is_found) lua_replace(lua, metatable);
    lua_settop(lua, metatable);
    if (is_found) break;
  }
  if (lua_istable(lua, metatable)) return true;
  lua_pop(lua, 1);
  return false;
}

void Sandbox::push_objects_by_birth() {
  luaL_getsubtable(state(), LUA_REGISTRYINDEX, "by birth");
  has_objects_by_birth_ = true;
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
          location_of(last_place_),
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
    box.last_place_ = box.files.place_at(state, event->event == LUA_HOOKRET ? 1 : 0);
  }
  if (!box.fault_) return;
  const char* const cause = box.fault_->what();
  box.set_hook(LUA_MASKCOUNT, 1);
  lua_pushstring(state, cause);
  lua_error(state);
}

int Sandbox::on_checkpoint(lua_State* state) {
  Sandbox& box = of(state);
  const int limits = lua_gettop(state) - 1;  // Of a loop: one or none.
  if (box.is_hooked_) {
    box.steps_ -= checkpoint_steps;  // They are not the script's.
    return limits;
  }
  const double last = limits > 0 ? lua_tonumber(state, 2) : 0;
  const std::int64_t turns =
      last > 0 ? static_cast<std::int64_t>(std::min<double>(last, most_unhooked_tokens)) + 1 : 1;
  box.unhooked_tokens_ += turns * lua_tointeger(state, 1);
  if (box.unhooked_tokens_ > most_unhooked_tokens) box.start_counting();
  return limits;
}

int Sandbox::on_error(lua_State* state) {
  of(state).error_place_ = of(state).files.place_at(state, 1);
  return 1;
}

inline void Sandbox::count(const void* block, std::size_t old_size, std::size_t size) {
  constexpr std::size_t longest_shared_text = 64;  // Shorter ones may be there already.
  constexpr std::int64_t object_size = 64;
  if (block != nullptr) {
    grown_ += static_cast<std::int64_t>(size - std::min(size, old_size));
    return;
  }
  grown_ += static_cast<std::int64_t>(size);
  if (is_object(old_size)) objects_ += object_size;
  if (const std::size_t length = text_length(block, old_size, size); length > longest_shared_text)
    objects_ += static_cast<std::int64_t>(length);
}

inline bool Sandbox::is_near_a_limit() const {
  return objects_ > most_objects / 2 || grown_ > most_growth;
}

void Sandbox::check_memory(std::size_t size, std::size_t length) {
  if (excess_ != nullptr) return;
  if (length > longest_text) excess_ = "it made a text of over 64 KB";
  if (objects_ > most_objects || grown_ > most_growth)
    excess_ = "it took over 16 MB of memory at once";
  if (size > largest_block)
    excess_ = "it took too much memory for one table, or for calls within calls";
  // The block is still given, and the next instruction fails, so that the fault has a line.
  if (excess_ != nullptr) set_hook(LUA_MASKCOUNT, 1);
  // Lua notices a new hook at once after making a text, but not always after making a table. Only
  // texts can come near the limit in a short call, so they set the hook well before it.
  if (length > 0 && is_near_a_limit() && !is_hooked_) start_counting();
}

// Most calls free a block, or take one from the cache. Those call nothing, and so are quick.
void* Sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
  Sandbox& box = *static_cast<Sandbox*>(self);
  if (size == 0) {
    if (block != nullptr) box.blocks_.give_back(block, old_size);
    return nullptr;
  }
  box.count(block, old_size, size);
  if (block == nullptr && !box.is_near_a_limit() && box.births.has_room()) {
    if (void* const spare = box.blocks_.take(size)) {
      if (is_object(old_size)) box.births.add(spare);
      return spare;
    }
  }
  return box.allocate_anew(block, old_size, size);
}

void* Sandbox::allocate_anew(void* block, std::size_t old_size, std::size_t size) {
  constexpr std::size_t never_given = 64 << 20;
  if (is_in_call_) check_memory(size, text_length(block, old_size, size));
  if (size > never_given) return nullptr;
  void* const given = births.make_room() ? std::realloc(block, BlockCache::rounded(size)) : nullptr;
  if (given == nullptr) is_starved = true;
  if (given != nullptr && block == nullptr && is_object(old_size)) births.add(given);
  return given;
}

}  // namespace skirmish::lua
