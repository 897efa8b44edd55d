#include "core/commands/lint/steps.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/files.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/games/game.hpp"
#include "core/runs/scenario_files.hpp"
#include "core/scenario/load/layers.hpp"

namespace skirmish::lint {
namespace fs = std::filesystem;
namespace {

class PathLinter {
 public:
  PathLinter(const fs::path& path, const Options& options, Report& report)
      : path_(path), options_(options), report_(report) {}

  /// Returns whether there was anything to lint.
  bool run(const Registry& registry) {
    const std::vector<fs::path> files =
        fs::is_directory(path_) ? files_under(path_) : std::vector<fs::path>();
    note_spreadsheets(files);
    lint_game(path_);
    if (!fs::is_directory(path_)) return !met.empty();
    for (const fs::path& folder : folders_of_tables(files)) {
      if (std::ranges::any_of(files, [&](const fs::path& file) {
            return file.parent_path() == folder && is_skipped_table(file);
          }))
        lint_game(folder);
    }
    if (!met.empty()) check_the_rest(files);
    if (std::ranges::none_of(files, is_scenario)) return !met.empty();
    for (const fs::path& file : scenario_files(path_, report_.findings).files)
      lint_scenario(file, options_, registry, report_);
    return true;
  }

  Kinds met;

 private:
  /// A scenario's skills.csv has the name of a game's table, but is none.
  void note_spreadsheets(const std::vector<fs::path>& files) {
    const auto is_csv = [](const fs::path& file) {
      return lowercase(file.extension().string()) == ".csv";
    };
    if (std::ranges::none_of(files, is_csv)) return;
    for (const fs::path& file : files) {
      if (!is_scenario(file)) continue;
      for (const fs::path& sheet : files_named_by(file).sheets)
        sheets_.insert(fs::weakly_canonical(sheet));
    }
  }

  [[nodiscard]] bool has_only_spreadsheets(const fs::path& folder, const Game& game) const {
    std::vector<fs::path> tables = sheets_.empty() ? std::vector<fs::path>() : files_at(folder, {});
    std::erase_if(tables, [&](const fs::path& file) { return !game.is_table_file(file); });
    return !tables.empty() && std::ranges::all_of(tables, [&](const fs::path& file) {
      return sheets_.contains(fs::weakly_canonical(file));
    });
  }

  void lint_game(const fs::path& path) {
    for (const auto& game : games_) {
      if (has_only_spreadsheets(path, *game)) continue;
      if (game->lint(path, path == path_, options_, report_)) met.insert(game->section());
    }
  }

  /// Whether it has been neither read nor told of.
  [[nodiscard]] bool is_skipped(const fs::path& file) const {
    const std::string name = path_text(file);
    return !report_.tables_read.contains(file.lexically_normal()) &&
           std::ranges::none_of(
               report_.findings,
               [&](const Finding& told) { return told.where.file && *told.where.file == name; }) &&
           std::ranges::none_of(options_.bases, [&](const fs::path& base) {
             return engine::is_same_file(base, file.parent_path());
           });
  }

  [[nodiscard]] bool is_skipped_table(const fs::path& file) const {
    return std::ranges::any_of(games_,
                               [&](const auto& game) { return game->is_table_file(file); }) &&
           is_skipped(file);
  }

  /// A folder comes before those within it.
  [[nodiscard]] std::set<fs::path> folders_of_tables(const std::vector<fs::path>& files) const {
    std::set<fs::path> folders;
    for (const fs::path& file : files) {
      if (is_skipped_table(file) && !engine::is_same_file(file.parent_path(), path_))
        folders.insert(file.parent_path());
    }
    return folders;
  }

  /// Scripts and maps are checked with the scenarios that use them, and results and notes are no
  /// input.
  void check_the_rest(const std::vector<fs::path>& files) {
    constexpr std::size_t most_named = 12;
    std::vector<std::string> names;
    for (const fs::path& file : files) {
      if (fits_any(lowercase(file.string()), {"*.toml", "*.lua", "*.map", "*.tmx", "*.tmj", "*.csv",
                                              "*.skr", "*.golden", "*.md"}) ||
          !is_skipped(file))
        continue;
      try {
        if (std::ranges::none_of(games_, [&](const auto& game) {
              return game->import_map(file, {}, report_.findings).has_value();
            }))
          names.push_back(path_text(file.lexically_relative(path_)));
      } catch (const InputError& error) {
        report_.add(error, "unreadable");
      }
    }
    if (names.empty()) return;
    const std::size_t unnamed = names.size() - std::min(names.size(), most_named);
    names.resize(names.size() - unnamed);
    report_.add(
        Severity::note, Location::in(path_text(path_)), "not-read",
        fmt::format("not checked, as they are no tables that Skirmish reads: {}{}",
                    join(names, ", "), unnamed > 0 ? fmt::format(" and {} more", unnamed) : ""));
  }

  const fs::path& path_;
  const Options& options_;
  Report& report_;
  std::vector<std::shared_ptr<const Game>> games_ = games();
  std::set<fs::path> sheets_;
};

}  // namespace

bool is_scenario(const fs::path& path) {
  return lowercase(path.extension().string()) == ".toml" && !fs::is_directory(path);
}

void lint_path(const fs::path& path, const Options& options, const Registry& registry, Kinds& met,
               Report& report) {
  if (!fs::exists(path)) throw InputError("there is no " + path_text(path));
  if (is_scenario(path)) return lint_scenario(path, options, registry, report);
  PathLinter linter(path, options, report);
  if (!linter.run(registry))
    throw InputError(path_text(path) +
                     " holds no scenario, MU Online monster files or Diablo II tables");
  met.merge(linter.met);
}

}  // namespace skirmish::lint
