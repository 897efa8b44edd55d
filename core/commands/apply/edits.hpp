#pragma once

#include <filesystem>
#include <functional>
#include <list>

#include "core/base/platform.hpp"
#include "core/document/value.hpp"
#include "core/games/game.hpp"
#include "core/games/text_edit.hpp"
#include "core/scenario/load/layers.hpp"

// The steps of changing a value. Each throws if it can't be done.
namespace skirmish::apply {

/// Keys, and for an array an index from 0.
using Path = std::vector<std::string>;

/// Null if there is none.
[[nodiscard]] const Value* value_at(const Value& document, const Path& path);
/// Whether it, or a value within it, stands there.
[[nodiscard]] bool has_place(const Value& value, const Location& where);
/// Sets the value, and makes any missing tables on the way.
void set_at(Value& document, const Path& path, const Value& value);

/// Changes as little as it takes to give the value, and adds its key if need be. Comments stay.
void set_in_toml(EditedText& file, const Path& path, const Value& value);
/// Takes out a value that has its lines to itself, and then its table's header if that is left
/// empty. Returns whether it could.
bool remove_from_toml(EditedText& file, const Path& path);

/// The files that are being changed.
class OpenFiles {
 public:
  /// `target` is where it will be written. `encoding_of` is given its bytes.
  EditedText& open(const std::filesystem::path& source, const std::filesystem::path& target,
                   const std::function<std::string(std::string_view)>& encoding_of);
  EditedText& open(const Layer& layer) {
    return open(layer.path, layer.path, [&](std::string_view /*bytes*/) { return layer.encoding; });
  }

  struct File {
    std::filesystem::path source;
    std::filesystem::path target;
    EditedText old;
    EditedText text;
  };
  std::list<File> files;
};

/// The layer of a scenario that a value is to be changed in, and its path there.
struct Origin {
  const Layer* layer = nullptr;
  Path path;
};

/// A value goes where it came from. A new key goes where its type, skill or other entry was first
/// defined, and all else into the scenario's own file.
[[nodiscard]] Origin origin_of(const LayeredScenario& scenario, const Path& path, OpenFiles& files);
/// In a scenario's file, one that it includes, or a spreadsheet.
void set_at_origin(const Origin& origin, const Value& value, OpenFiles& files);

/// Where a change to an imported file of `game` is written. Of several imported
/// folders, all but the last are the mod's base. A table of those gets a new copy in the mod, where
/// it replaces the base's. Throws if only writing to the base would do.
///
/// `scenario` is the document as it is written, and `home` is its folder.
[[nodiscard]] std::filesystem::path target_for(const std::filesystem::path& file, const Game& game,
                                               const Value& scenario,
                                               const std::filesystem::path& home);

/// Throws unless the values of `after` at these paths would do in a fight that used their rows.
/// Faults that the games' tables had `before` are no reason to refuse.
void require_sound_cells(const Value& before, const Value& after, const std::vector<Path>& paths);

/// Waits until no other `apply` has any of these files, and keeps others off them while it lives.
class FileLocks {
 public:
  explicit FileLocks(const std::vector<std::filesystem::path>& files);

 private:
  std::list<FileLock> locks_;
};

struct Rewrite {
  std::filesystem::path source;
  std::filesystem::path target;  ///< The source, or a new file.
  std::string old_bytes;
  std::string bytes;
};

/// Writes all the files or none. A dry run makes the same checks, and stops before the first write.
void write_all(const std::vector<Rewrite>& files, bool is_dry_run);

}  // namespace skirmish::apply
