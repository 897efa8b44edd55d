#pragma once

#include <string>
#include <vector>

#include "core/models/lua/loaded_files.hpp"

namespace skirmish::lua {

/// The two writes to frozen tables that a thought may make, as neither outlasts it.
///
/// - It may set a global that was nil, if it sets that to nil again.
/// - It may write `Class.__index = Class`, as most constructors do. That is undone after the
///   thought. An instance in memory notes that its class had it, and brings it back.
class PassingWrites {
 public:
  struct Global {
    std::string name;
    Place place;  ///< Of the write.
  };

  /// Returns false if the global may not be written.
  bool set_global(const Global& global, bool was_nil, bool is_nil);
  /// Those that are not nil again yet, the earliest first.
  [[nodiscard]] const std::vector<Global>& globals() const { return globals_; }

  /// Makes the frozen class on top of the stack its own `__index`, unless it has one.
  void index_class(lua_State* state);
  [[nodiscard]] bool has_indexed(const void* frozen_class) const;
  /// After a thought's memory has been saved.
  void undo(lua_State* state) {
    if (!classes_.empty()) unindex_classes(state);
  }

 private:
  void unindex_classes(lua_State* state);

  std::vector<Global> globals_;
  std::vector<const void*> classes_;  // The registry has their contents under these keys.
};

}  // namespace skirmish::lua
