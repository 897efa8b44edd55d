#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "core/models/lua/loaded_files.hpp"

namespace skirmish::lua {

/// A name for each function that is written in a sandbox's files, such as "machine.lua:transition".
/// By that name any sandbox can make a closure again that a thought has made.
class ClosureCode {
 public:
  explicit ClosureCode(const LoadedFiles& files);

  /// Of the closure on top of the stack. Null if its code is C's or the library's.
  [[nodiscard]] const std::string* name_on_top(lua_State* state) const;
  /// Pushes a new closure, whose upvalues are nil. Returns false, and pushes nothing, if no
  /// function has that name.
  [[nodiscard]] bool push(lua_State* state, const std::string& name) const;
  /// Whether an upvalue of the closure on top of the stack is the one that checkpoints call.
  [[nodiscard]] bool is_checkpoint(lua_State* state, std::string_view upvalue) const {
    return checkpoint_names_.at(files_.file_on_top(state)) == upvalue;
  }

 private:
  struct Code {
    const LoadedFiles::File* file;
    const Prototypes::Prototype* function;

    [[nodiscard]] std::string bytecode() const { return file->prototypes.bytecode_of(*function); }
  };
  using Lines = std::tuple<const LoadedFiles::File*, int, int>;

  void add(const LoadedFiles::File& file);

  const LoadedFiles& files_;
  std::map<std::string, Code> by_name_;
  std::map<Lines, std::vector<std::string>> by_lines_;
  std::map<const LoadedFiles::File*, std::string> checkpoint_names_;
};

}  // namespace skirmish::lua
