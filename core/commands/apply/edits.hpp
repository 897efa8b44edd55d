#pragma once

#include <filesystem>
#include <list>

#include "core/base/platform.hpp"
#include "core/document/value.hpp"
#include "core/games/game.hpp"
#include "core/games/text_edit.hpp"

// The steps of changing a value. Each throws if it can't be done.
namespace skirmish::apply {

/// Keys, and for an array an index from 0.
using Path = std::vector<std::string>;

/// Null if there is none.
[[nodiscard]] const Value* value_at(const Value& document, const Path& path);
/// Sets the value, and makes any missing tables on the way.
void set_at(Value& document, const Path& path, const Value& value);

/// Changes as little as it takes to give the value, and adds its key if need be. Comments stay.
void set_in_toml(EditedText& file, const Path& path, const Value& value);
/// Takes out a value that has its lines to itself, and then its table's header if that is left
/// empty. Returns whether it could.
bool remove_from_toml(EditedText& file, const Path& path);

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
