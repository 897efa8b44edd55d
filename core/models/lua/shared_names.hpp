#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/models/lua/sandbox.hpp"

namespace skirmish::lua {

/// A name for each table and function that a script made while it loaded, by which memory can
/// refer to it in any sandbox of that script.
///
/// A name is the shortest way to the thing from a variable or a module, such as `Dog` or
/// `states.idle.enter`. It has no address and no line, so most edits of the script leave it as it
/// was.
class SharedNames {
 public:
  struct Root {
    std::string name;
    int slot;  ///< Of the stack.
  };

  /// A table, a function, or an upvalue.
  struct Thing {
    std::string name;
    /// Whether only the script's first memory leads to it. Each unit then starts with a copy.
    bool is_of_first_memory = true;
    std::vector<std::size_t> holds = {};
    // Of an upvalue: a function that has it, its index there, and how many upvalues of that
    // function's file were met before it under the same name.
    std::size_t function = 0;
    int index = 0;
    std::size_t namesakes = 0;
  };

  /// The sandbox must be frozen. Its globals and modules are roots too.
  SharedNames(Sandbox& box, const std::vector<Root>& roots, const void* first_memory);

  /// By `lua_topointer` or `lua_upvalueid`. Null for what a thought has made.
  [[nodiscard]] const Thing* find(const void* address) const;
  /// Returns false, and pushes nothing, if nothing has that name.
  [[nodiscard]] bool push(const std::string& name) const;
  /// Makes an upvalue of the function on top of the stack the one that was made at load. Returns
  /// false if its file has no such upvalue.
  [[nodiscard]] bool join_upvalue(int index, const std::string& name, std::size_t namesakes) const;

 private:
  using UpvalueKey = std::pair<const LoadedFiles::File*, std::string>;

  std::size_t add(const void* address);
  /// Pops a value, and names it if it is a table or function that has no name yet.
  void meet(std::size_t holder, const std::string& name, std::string_view file = {});
  void explore_all();
  void explore_table(std::size_t table);
  void explore_function(std::size_t function);
  void share_from(std::size_t start);
  void push_thing(std::size_t thing) const;

  Sandbox& box_;
  lua_State* state_;
  const void* first_memory_;
  std::vector<Thing> things_;  // The first stands for the roots' holder.
  std::size_t explored_ = 1;
  std::vector<std::size_t> classes_;
  /// Each table that has another under a key such as `__index`, and that other.
  std::vector<std::pair<std::size_t, std::size_t>> class_parts_;
  std::unordered_map<const void*, std::size_t> by_address_;
  std::unordered_map<std::string, std::size_t> by_name_;
  std::unordered_map<std::string, std::size_t> repeats_;
  std::map<UpvalueKey, std::vector<std::size_t>> upvalues_;
};

}  // namespace skirmish::lua
