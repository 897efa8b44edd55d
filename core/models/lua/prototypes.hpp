#pragma once

#include <lua.hpp>
#include <set>
#include <string>
#include <vector>

namespace skirmish::lua {

/// The bytecode of the Lua function on top of the stack.
[[nodiscard]] std::string bytecode_on_top(lua_State* state);
/// Of the function on top of the stack, in order. They last as long as it does.
[[nodiscard]] std::vector<const char*> upvalue_names_on_top(lua_State* state);

/// The functions that are written in one file, as Lua has compiled them. Lua's API shows only
/// those of which a closure exists, so this reads the file's bytecode.
class Prototypes {
 public:
  struct Prototype {
    std::size_t parent = 0;
    int first_line = 0;
    int last_line = 0;
    std::size_t upvalues = 0;
    std::size_t start = 0;  ///< These two are offsets in the file's bytecode.
    std::size_t end = 0;
  };

  Prototypes() = default;
  /// `bytecode` must come from this program's own Lua.
  explicit Prototypes(std::string bytecode);

  /// The whole chunk, and then each function in the order of the file.
  [[nodiscard]] const std::vector<Prototype>& all() const { return all_; }
  /// Whether any function of the file assigns to an upvalue of this name.
  [[nodiscard]] bool assigns(std::string_view upvalue) const { return assigned_.contains(upvalue); }
  /// What `bytecode_on_top` gives for a closure of that function. Loading it makes a new closure.
  [[nodiscard]] std::string bytecode_of(const Prototype& function) const;

 private:
  class Reader;
  void read_function(Reader& in, std::size_t parent);

  std::string bytecode_;
  std::vector<Prototype> all_;
  std::set<std::string, std::less<>> assigned_;
};

}  // namespace skirmish::lua
