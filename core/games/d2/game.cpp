#include "core/games/game.hpp"

#include <algorithm>

#include "core/base/files.hpp"
#include "core/games/d2/folder.hpp"

namespace skirmish::d2 {
namespace {

class Diablo2 final : public Game {
 public:
  [[nodiscard]] std::string section() const override { return "d2"; }
  [[nodiscard]] std::vector<std::string> keys() const override { return {"d2"}; }

  [[nodiscard]] Value import(const std::string& /*key*/, const Input& names,
                             const Importing& into) const override {
    Value tables = Value::table(names.where());
    for (const Input& name : names.one_or_more())
      import_folder(into.path_of(name), name.where(), tables, into.warnings, into.encoding);
    return tables;
  }

  [[nodiscard]] bool is_table_file(const Path& file) const override {
    return d2::is_table_file(file);
  }
  [[nodiscard]] bool holds_tables(const Path& path) const override {
    return std::ranges::any_of(files_at(path, {}), d2::is_table_file);
  }

  bool lint(const Path& path, bool /*whole*/, const lint::Options& options,
            lint::Report& report) const override {
    if (!holds_tables(path)) return false;
    lint_folder(path, options, report);
    return true;
  }
  void lint_rows(const Value& tables, lint::Report& report) const override {
    lint_tables(tables, true, report);
  }

  [[nodiscard]] FolderContents contents_of(const Path& folder, const std::string& encoding,
                                           Warnings& /*warnings*/) const override {
    return read_contents(folder, encoding);
  }
  [[nodiscard]] std::vector<Path> files_of(const Path& folder) const override {
    return files_at(folder, {});
  }
  [[nodiscard]] init::Draft draft(const init::Origin& origin,
                                  const Registry& registry) const override {
    return from_d2(origin, registry);
  }
  void write_cell(EditedText& file, const Value& row, const std::string& column,
                  const Value& value) const override {
    set_cell(file, row, column, value);
  }
};

}  // namespace

std::shared_ptr<const Game> game() { return std::make_shared<Diablo2>(); }

}  // namespace skirmish::d2
