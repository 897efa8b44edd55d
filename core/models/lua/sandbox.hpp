#pragma once

#include <algorithm>
#include <bit>
#include <lua.hpp>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/ids.hpp"
#include "core/models/lua/births.hpp"
#include "core/models/lua/block_cache.hpp"
#include "core/models/lua/chunks.hpp"
#include "core/models/lua/loaded_files.hpp"
#include "core/models/lua/modules.hpp"
#include "core/models/lua/passing_writes.hpp"

namespace skirmish {
class Agent;
class Thinker;
}  // namespace skirmish

namespace skirmish::lua {

struct Script;

/// What went wrong in a script or one of its modules. The line is 0 if none is to blame.
struct Fault : std::runtime_error {
  Fault(Location at, const std::string& cause) : std::runtime_error(cause), where(std::move(at)) {}
  Location where;
};

/// A node of a behaviour tree.
struct TreeNode {
  std::string path;  ///< The names from the root down to its own, with "/" between them.
  Location where;
};

/// A Lua state with one script and its modules in it, for one thread at a time.
///
/// Once the script has loaded, all that it made is frozen, and garbage is collected only between
/// thoughts. So no thought leaves anything for the next, and it does not matter which sandbox
/// serves a unit. Limits count instructions and objects, which are the same on every machine.
///
/// Lua counts instructions through a hook, which is slow. Most calls are short, and checkpoints in
/// the code can show that they are, so the hook can wait until a call has become long.
class Sandbox {
 public:
  /// The slots that its stack needs for work between calls.
  static constexpr int room = 200;

  /// Runs the script, and leaves what it returns on the stack. Throws a `Fault`.
  Sandbox(const Source& source, FindSource find, Counting counting);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox() = default;

  [[nodiscard]] lua_State* state() const { return state_.get(); }
  [[nodiscard]] static Sandbox& of(lua_State* state) {
    return **static_cast<Sandbox**>(lua_getextraspace(state));
  }

  /// Whether the script's own chunk is still running.
  [[nodiscard]] bool is_loading() const { return is_loading_; }
  /// While it is loading: pushes a module's chunk, ready to be called. Throws if that doesn't
  /// compile.
  void push_module(LoadedFiles::File& file);
  /// Freezes the globals, the modules, the value on top of the stack, and all that they lead to.
  void freeze();
  /// Whether the script may assign to an upvalue, which only the hook can see.
  [[nodiscard]] bool watches_upvalues() const { return !watched_.empty(); }
  /// Calls the function that lies below `arguments` values, within the limits. After a `Fault` the
  /// sandbox is of no more use. The caller holds a `PlainLocale`, since Lua orders text, and reads
  /// and writes numbers, by the locale.
  void call(int arguments, int results);
  /// Once a thought's memory has been saved. After this nothing that it made may be used.
  void end_thought() {
    passing_writes.undo(state());
    births.forget();
    if (uncollected_ + grown_ >= collect_after) collect_garbage();
  }
  /// Calls back into the script from a function that it called. Its errors become exceptions.
  void call_back(int arguments, int results) const;

  /// Counts the work of a function that the script has called.
  void charge(std::int64_t steps) {
    steps_ += std::min(steps, most_steps + 1);
    if (steps_ > most_steps) halt_as_endless();
  }
  /// Ends the call for good: `pcall` can't catch this.
  void halt(const std::string& cause) { halt(files.place_at(state(), 0), cause); }
  void halt(Place place, const std::string& cause);
  [[nodiscard]] Location location_of(Place place) const {
    return Location::in(files.source_at(place).name).at(place.line);
  }

  [[nodiscard]] bool is_frozen(int index) const;
  /// Replaces a frozen table on top of the stack with one that has its contents.
  void thaw_top() const;
  /// Pushes the metatable that the script gave the table on top of the stack, if it gave it one.
  [[nodiscard]] bool push_class_of_top() const {
    return lua_getmetatable(state(), -1) != 0 && replace_with_class();
  }
  /// Pushes a table in which keys that are tables or functions are kept, until the next call.
  void push_objects_by_birth();
  [[nodiscard]] static bool is_checkpoint(lua_State* state, int index) {
    return lua_tocfunction(state, index) == on_checkpoint;
  }

  FindSource find_source;
  LoadedFiles files;
  Births births;
  PassingWrites passing_writes;
  std::vector<TreeNode> nodes;

  // For the duration of a call to `think`.
  Agent* agent = nullptr;
  UnitId thinker;
  Thinker* turn = nullptr;  ///< The engine's side of the thought.
  const Script* script = nullptr;
  int rolls = 0;
  double exponent = 0;  ///< Of the power that is being worked out.
  /// The user data that stands for the unit that thinks.
  void* me = nullptr;
  /// The machine has refused it memory. The script may have caught that, so its result is void.
  bool is_starved = false;

 private:
  static constexpr std::int64_t most_steps = 10'000'000;
  static constexpr std::int64_t collect_after = 512 << 10;

  /// An upvalue that the script made while loading, and may assign to.
  struct Watched {
    std::string name;
    int index;
  };

  static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
  static void on_hook(lua_State* state, lua_Debug* event);
  static int on_checkpoint(lua_State* state);
  static int on_error(lua_State* state);
  void set_hook(int events, int interval);
  void start_counting();
  void halt_as_endless();
  void count(const void* block, std::size_t old_size, std::size_t size);
  [[nodiscard]] bool is_near_a_limit() const;
  [[gnu::noinline]] void* allocate_anew(void* block, std::size_t old_size, std::size_t size);
  /// After a block has been counted. The length is 0 unless the block is a text.
  void check_memory(std::size_t size, std::size_t length);
  /// Makes the chunk at this index of the stack ready to be called.
  void give_checkpoint(int chunk) const;
  void check_upvalues();
  void throw_if_starved() const;
  /// Pushes a file's chunk, or else an error's message. Returns whether it compiled.
  [[nodiscard]] bool push_file(LoadedFiles::File& file);
  /// From the error on top of the stack.
  [[nodiscard]] Fault fault_on_top() const;
  [[nodiscard]] bool replace_with_class() const;
  [[noreturn]] void throw_fault(int status) const;
  void collect_garbage();

  Counting counting_;
  bool is_hooked_ = false;
  std::int64_t unhooked_tokens_ = 0;  // The sum of this call's checkpoints before the hook.
  std::int64_t steps_ = 0;
  std::int64_t objects_ = 0;  // Roughly, the bytes of tables, functions and text made in this call.
  std::int64_t grown_ = 0;    // All bytes, likewise.
  std::int64_t uncollected_ = 0;  // All bytes since the last collection, up to this call.
  bool is_in_call_ = false;
  bool is_loading_ = true;
  bool has_objects_by_birth_ = false;
  const char* excess_ = nullptr;
  std::optional<Fault> fault_;
  Place error_place_;
  Place last_place_;
  std::vector<Watched> watched_;
  BlockCache blocks_;
  std::unique_ptr<lua_State, void (*)(lua_State*)> state_;
};

/// What lies at the bottom of a sandbox's stack.
enum Slot : int { handler_slot = 1, library_slot, frozen_slot, watched_slot, first_free_slot };

/// For Lua to call. `body` reports a fault by throwing, since Lua's own errors would skip
/// destructors.
template <int (*body)(lua_State*)>
int guarded(lua_State* state) {
  try {
    return body(state);
  } catch (const std::bad_alloc&) {
    Sandbox::of(state).is_starved = true;
    lua_pushnil(state);
  } catch (const std::exception& error) {
    lua_pushstring(state, error.what());
  }
  return lua_error(state);
}

[[nodiscard]] inline std::string_view text_at(lua_State* state, int index) {
  std::size_t length = 0;
  const char* text = lua_tolstring(state, index, &length);
  return {text, length};
}
inline void push_text(lua_State* state, std::string_view text) {
  lua_pushlstring(state, text.data(), text.size());
}

// A unit is its number, as light user data: equal to itself, fit for a key, and never garbage.
// But the unit that thinks is always `Sandbox::me`. That has a metatable of its own, in which Lua
// finds a method without calling us.

/// The none unit if the value is no unit.
[[nodiscard]] inline UnitId unit_at(lua_State* state, int index) {
  void* const data = lua_touserdata(state, index);
  const Sandbox& box = Sandbox::of(state);
  return data == box.me ? box.thinker : UnitId::from_raw(std::bit_cast<std::uintptr_t>(data));
}
/// The none unit is nil.
inline void push_unit(lua_State* state, UnitId unit) {
  const Sandbox& box = Sandbox::of(state);
  if (!unit) return lua_pushnil(state);
  if (unit != box.thinker)
    return lua_pushlightuserdata(state, std::bit_cast<void*>(std::uintptr_t{unit.raw()}));
  lua_rawgetp(state, LUA_REGISTRYINDEX, box.me);
}

}  // namespace skirmish::lua
