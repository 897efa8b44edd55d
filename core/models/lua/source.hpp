#pragma once

#include <map>
#include <string>

namespace skirmish::lua {

/// A script or module, made ready to compile.
struct Source {
  std::string name;  ///< Its key in `[lua.scripts]`.
  /// Its text, with two changes. Lines keep their numbers.
  ///
  /// - Each `a ^ b` is `a ^ false ^ b`, which reaches our own power through the metatable of
  ///   booleans. Lua's would call the C library.
  /// - `local clock = os.clock` is `local clock = os and os.clock`, and likewise for each library
  ///   that is missing. So only a use of `clock` is an error.
  std::string code;
  /// For each local that is set to something missing, that thing's name.
  std::map<std::string, std::string, std::less<>> aliases;
};

[[nodiscard]] Source read_source(std::string name, std::string_view text);

}  // namespace skirmish::lua
