#include "core/games/game.hpp"

#include "core/base/text.hpp"
#include "core/games/mu/folder.hpp"
#include "core/games/mu/lint/linters.hpp"
#include "core/games/mu/spawn_list.hpp"
#include "core/models/automata/layout.hpp"

namespace skirmish::mu {
namespace fs = std::filesystem;
namespace {

class MuOnline final : public Game {
 public:
  [[nodiscard]] std::string section() const override { return "mu"; }
  [[nodiscard]] std::vector<std::string> keys() const override { return {"mu", "mu_spawns"}; }

  [[nodiscard]] Value import(const std::string& key, const Input& names,
                             const Importing& into) const override {
    std::vector<std::pair<fs::path, Location>> paths;
    for (const Input& name : names.one_or_more())
      paths.emplace_back(into.path_of(name), name.where());
    Value tables = Value::table(names.where());
    if (key == "mu_spawns") {
      import_spawn_lists(paths, tables, into.warnings, into.encoding);
    } else {
      for (const auto& [path, named_at] : paths)
        import_folder(path, named_at, tables, into.warnings, into.encoding);
    }
    return tables;
  }

  [[nodiscard]] std::optional<Value> import_map(const fs::path& file, const Location& named_at,
                                                Warnings& warnings) const override {
    if (lowercase(file.extension().string()) != ".att") return std::nullopt;
    return import_terrain(file, named_at, warnings);
  }

  [[nodiscard]] bool is_table_file(const Path& file) const override {
    return layout_named(file.stem().string()) != nullptr &&
           fits_any(lowercase(file.string()), {"*.txt", "*.xml", "*.dat", "*.csv", "*.tsv"});
  }
  [[nodiscard]] bool holds_tables(const Path& path) const override {
    Warnings unwanted;
    return !find_sources(path, {}, unwanted, "", &unwanted).empty() ||
           !find_spawn_lists({path}, unwanted).empty();
  }

  bool lint(const Path& path, bool whole, const lint::Options& options,
            lint::Report& report) const override {
    std::optional<lint::MuTables> tables = read_mu(path, options, report);
    if (!tables) return false;
    tables->whole &= whole;
    std::vector<Path> folders = options.bases;
    folders.push_back(fs::is_directory(path) ? path : path.parent_path());
    lint_mu_rows(*tables, report);
    lint_mu_places(*tables, folders, report);
    lint_mu_flow(*tables, tables->all_monsters(), report);
    return true;
  }
  void lint_rows(const Value& tables, lint::Report& report) const override {
    lint::MuTables rows(tables, report.findings);
    rows.whole = false;
    lint_mu_rows(rows, report);
  }
  void lint_fight(const Value& document, lint::Report& report) const override {
    lint_mu_fight(document, report);
  }

  [[nodiscard]] FolderContents contents_of(const Path& folder, const std::string& encoding,
                                           Warnings& warnings) const override {
    return read_contents(folder, encoding, warnings);
  }
  [[nodiscard]] std::string key_for(const Path& file) const override {
    return keys()[is_spawn_list(file) ? 1 : 0];
  }
  [[nodiscard]] std::vector<Path> files_of(const Path& folder) const override {
    Warnings told_already;
    std::vector<Path> files = table_files(folder, {});
    for (const Path& list : find_spawn_lists({folder}, told_already)) files.push_back(list);
    return files;
  }
  [[nodiscard]] std::string encoding_of(std::string_view bytes, const std::string& stated,
                                        const Location& file) const override {
    return table_encoding(bytes, stated, file);
  }
  [[nodiscard]] init::Draft draft(const init::Origin& origin,
                                  const Registry& registry) const override {
    return from_mu(origin, registry);
  }
  void write_cell(EditedText& file, const Value& row, const std::string& column,
                  const Value& value) const override {
    set_cell(file, row, column, value);
  }
};

}  // namespace

std::shared_ptr<const Game> game() { return std::make_shared<MuOnline>(); }

}  // namespace skirmish::mu
