#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <string>

#include "core/models/lua/prototypes.hpp"
#include "core/models/lua/source.hpp"

namespace skirmish::lua {

/// A line of one of a sandbox's files. The line is 0 if none is known.
struct Place {
  std::uint32_t file = 0;
  int line = 0;
};

/// The script of one sandbox, and the modules that it has required.
class LoadedFiles {
 public:
  struct File {
    const Source* source = nullptr;
    /// "script", or a module's path from the script's folder. The script sees no other name, so it
    /// runs alike wherever it is kept.
    std::string label;
    std::string chunk;         ///< The name under which Lua knows it.
    bool is_built_in = false;  ///< Then an error is blamed on the line that called it.
    Prototypes prototypes = {};
  };

  explicit LoadedFiles(const Source& script);

  [[nodiscard]] File& script() { return files_.front(); }
  /// Returns the earlier one, if it has been added before.
  File& add_module(const Source& source, const std::string& label, bool is_built_in);
  [[nodiscard]] const std::deque<File>& all() const { return files_; }
  [[nodiscard]] bool has_built_in() const {
    return std::ranges::any_of(files_, &File::is_built_in);
  }
  [[nodiscard]] const Source& source_at(Place place) const { return *files_.at(place.file).source; }

  /// The file of the function on top of the stack. Null if that is C's or the library's.
  [[nodiscard]] const File* file_on_top(lua_State* state) const;
  /// Of the innermost function that the user wrote, from this level of the stack outward.
  [[nodiscard]] Place place_at(lua_State* state, int level) const;
  /// Takes Lua's "script:12: " off a message, and returns the place if it is in a user's file.
  Place take_place(std::string& message) const;

 private:
  /// `files_.size()` if there is none.
  [[nodiscard]] std::uint32_t number_of(std::string_view chunk) const;

  std::deque<File> files_;
};

}  // namespace skirmish::lua
