#pragma once

#include "core/games/folder_contents.hpp"
#include "core/games/lint_report.hpp"
#include "core/games/origin.hpp"
#include "core/games/text_edit.hpp"
#include "core/scenario/load/importer.hpp"

namespace skirmish {

/// All that Skirmish knows of one game's files.
class Game : public Importer {
 public:
  using Path = std::filesystem::path;

  /// Its table in a scenario, which is also its first key in `[import]`.
  [[nodiscard]] virtual std::string section() const = 0;
  /// By its name.
  [[nodiscard]] virtual bool is_table_file(const Path& file) const = 0;
  [[nodiscard]] virtual bool holds_tables(const Path& path) const = 0;

  /// Lints its tables in a folder or a file, and returns whether there were any. Unless they are
  /// `whole`, they may be a partial mod whose base only a scenario knows.
  virtual bool lint(const Path& path, bool whole, const lint::Options& options,
                    lint::Report& report) const = 0;
  /// The faults of single rows and their references, in all rows of its section. Throws if a table
  /// has not the shape of one.
  virtual void lint_rows(const Value& tables, lint::Report& report) const = 0;
  /// What only its tables show of a scenario that loads.
  virtual void lint_fight(const Value& /*document*/, lint::Report& /*report*/) const {}

  /// A fight made from its files. Throws rather than give a scenario that does not load.
  [[nodiscard]] virtual init::Draft draft(const init::Origin& origin,
                                          const Registry& registry) const = 0;

  [[nodiscard]] virtual FolderContents contents_of(const Path& folder, const std::string& encoding,
                                                   Warnings& warnings) const = 0;

  /// The key of `[import]` that brings in such a file.
  [[nodiscard]] virtual std::string key_for(const Path& /*file*/) const { return section(); }
  /// The files that an import of this folder may read.
  [[nodiscard]] virtual std::vector<Path> files_of(const Path& folder) const = 0;
  /// What a table's bytes are in, if the user has `stated` that or nothing.
  [[nodiscard]] virtual std::string encoding_of(std::string_view /*bytes*/,
                                                const std::string& stated,
                                                const Location& /*file*/) const {
    return stated;
  }
  /// Changes one cell of the file that `row` was imported from, or throws.
  virtual void write_cell(EditedText& file, const Value& row, const std::string& column,
                          const Value& value) const = 0;
};

namespace mu {
[[nodiscard]] std::shared_ptr<const Game> game();
}
namespace d2 {
[[nodiscard]] std::shared_ptr<const Game> game();
}

[[nodiscard]] inline std::vector<std::shared_ptr<const Game>> games() {
  return {d2::game(), mu::game()};
}

/// The game whose tables a scenario has in this section, or null.
[[nodiscard]] inline std::shared_ptr<const Game> game_of(const std::string& section) {
  for (const auto& game : games()) {
    if (game->section() == section) return game;
  }
  return nullptr;
}

}  // namespace skirmish
