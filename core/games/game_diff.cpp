#include "core/games/game_diff.hpp"

#include <fmt/core.h>

#include "core/base/files.hpp"
#include "core/base/text.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

/// Names match in any letter case, except among files that only their case tells apart.
FolderContents with_other_files(FolderContents contents, const fs::path& folder) {
  for (const fs::path& file : files_under(folder)) {
    if (contents.read.contains(file.lexically_normal())) continue;
    const std::string name = file.lexically_relative(folder).generic_string();
    if (!contents.others.emplace(lowercase(name), file).second)
      contents.others.emplace("/" + name, file);
  }
  return contents;
}

/// A row that only one side has is one change, and a cell that only one has is at its row.
void compare_rows(const std::string& path, const Value& a, const Value& b, GameDiff& diff) {
  const bool has_rows = !a.children().empty() && !a.children()[0].children().empty();
  if (a.is(Value::Kind::table) && b.is(Value::Kind::table) && has_rows) {
    for (const Value& row : a.children())
      compare_rows(path + "." + row.key(), row,
                   b.find(row.key()) != nullptr ? *b.find(row.key()) : Value(), diff);
    for (const Value& row : b.children()) {
      if (a.find(row.key()) == nullptr) diff.cells.push_back({path + "." + row.key(), {}, row});
    }
  } else if (a.kind() != b.kind()) {
    diff.cells.push_back({path, a, b});
  } else {
    for (const DocumentChange& change : compare_documents(a, b))
      diff.cells.push_back(
          {change.path.empty() ? path : path + "." + change.path, change.before, change.after});
  }
}

}  // namespace

std::shared_ptr<const Game> game_in(const fs::path& folder) {
  for (const auto& game : games()) {
    if (game->holds_tables(folder)) return game;
  }
  return nullptr;
}

GameDiff diff_game_folders(const fs::path& a, const fs::path& b, const std::string& encoding,
                           Warnings& warnings) {
  const auto game = game_in(a);
  const auto twin = game_in(b);
  if (!game || !twin || game->section() != twin->section())
    throw InputError(
        fmt::format("{} and {} are not folders of one game", path_text(a), path_text(b)));
  const std::array sides{with_other_files(game->contents_of(a, encoding, warnings), a),
                         with_other_files(game->contents_of(b, encoding, warnings), b)};
  GameDiff diff;
  for (const FolderContents& own : sides) {
    const bool is_first = &own == sides.data();
    const FolderContents& other = sides[is_first ? 1 : 0];
    for (const auto& [table, file] : own.sources) {
      if (!other.sources.contains(table)) {
        diff.files.emplace_back(path_text(file), "is only on this side");
      } else if (is_first) {
        const std::size_t known = diff.cells.size();
        compare_rows(game->section() + "." + table, *own.tables.find(table),
                     *other.tables.find(table), diff);
        const Wording& before = own.wordings.at(table);
        const Wording& after = other.wordings.at(table);
        if (diff.cells.size() == known && before.is_xml == after.is_xml &&
            before.words != after.words)
          diff.files.emplace_back(
              path_text(other.sources.at(table)),
              "differs in the order of its rows, or in a part that Skirmish doesn't read");
      }
    }
    for (const auto& [name, file] : own.others) {
      if (!other.others.contains(name)) {
        diff.files.emplace_back(path_text(file), "is only on this side");
      } else if (!is_first && !have_same_bytes(file, other.others.at(name))) {
        diff.files.emplace_back(path_text(file), "differs, and is no table that Skirmish reads");
      }
    }
  }
  return diff;
}

}  // namespace skirmish
