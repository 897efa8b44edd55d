#include "core/commands/apply/apply.hpp"

#include <fmt/core.h>

#include <list>
#include <set>

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/commands/apply/edits.hpp"
#include "core/commands/line_diff.hpp"
#include "core/document/edit.hpp"
#include "core/document/toml.hpp"
#include "core/runs/traces/game.hpp"
#include "core/scenario/load/imports.hpp"
#include "core/scenario/load/scenario_file.hpp"

namespace skirmish::apply {
namespace fs = std::filesystem;
namespace {

using commands::ApplyRequest;
using commands::ChangedFile;
using Visit = std::function<void(const Path&)>;

/// Visits the path of each smallest value that must be written to turn `before` into `after`.
void for_each_change(const Value* before, const Value& after, Path& path, const Visit& visit) {
  if (before != nullptr && *before == after) return;
  const bool is_table =
      after.is(Value::Kind::table) && !after.children().empty() &&
      (before == nullptr || (before->is(Value::Kind::table) &&
                             std::ranges::all_of(before->children(), [&](const Value& old) {
                               return after.find(old.key()) != nullptr;
                             })));
  const bool is_list = before != nullptr && after.is(Value::Kind::array) &&
                       before->is(Value::Kind::array) &&
                       before->children().size() == after.children().size();
  if (!is_table && !is_list) return visit(path);
  for (const Value& child : after.children()) {
    path.push_back(is_list ? std::to_string(&child - after.children().data()) : child.key());
    for_each_change(before != nullptr ? value_at(*before, {path.back()}) : nullptr, child, path,
                    visit);
    path.pop_back();
  }
}

class Applier {
 public:
  /// Reads the files, and finds out where each value belongs.
  Applier(const ApplyRequest& request, const Registry& registry)
      : request_(request),
        registry_(registry),
        path_(request.scenario.value_or("")),
        encoding_(request.encoding.name()) {
    before_ = load();
    own_ = parse_toml(scenario().text(), path_text(path_));
    if (encoding_.empty() && own_.find("encoding") != nullptr)
      encoding_ = own_.find("encoding")->as_text();
    if (const Value* imports = own_.find("import")) imported_.set("import", *imports);
    if (!encoding_.empty()) imported_.set("encoding", Value::text(encoding_));
    resolve_imports(imported_, path_.parent_path(), registry_, told_);

    if (request_.overrides && imported_.children().empty())
      throw InputError("--overrides needs a scenario that imports a game's tables");

    before_.freeze();
    imported_.freeze();
    wanted_ = before_;
    for (const std::string& assignment : request_.assignments) {
      if (!is_utf8(assignment))
        throw InputError(
            fmt::format("--set {} is not UTF-8, which a command line must be in, whatever the "
                        "files' `encoding`",
                        quote(assignment)));
      apply_override(wanted_, assignment);
    }
    Path path;
    if (request_.overrides)
      for_each_change(nullptr, own_, path, [&](const Path& at) { plan_move(at); });
    for_each_change(&before_, wanted_, path, [&](const Path& at) { plan(at); });
  }

  /// The files whose bytes the result depends on.
  [[nodiscard]] std::set<fs::path> sources() const {
    std::set<fs::path> paths{path_};
    for (const CellEdit& cell : cells_) paths.insert(*cell.row->where().file);
    return paths;
  }

  /// `warnings` gets those of the changed scenario.
  std::vector<ChangedFile> run(Warnings& warnings) {
    const bool has_game = wanted_.find("game") != nullptr &&
                          std::ranges::count(registry_, "game", &ModelKind::section) == 0;
    request_.is_for_engine || has_game ? void(traces::Game(wanted_, nullptr))
                                       : void(load_scenario(wanted_, registry_, warnings));
    require_sound_cells(before_, wanted_, own_edits_);
    require_sound_files();

    for (const Path& path : moved_) {
      if (!remove_from_toml(scenario(), path)) set_in_toml(scenario(), path, wanted_at(path));
    }
    for (const Path& path : own_edits_) set_in_toml(scenario(), path, wanted_at(path));
    // From the last to the first, so that no edit moves the place of another.
    std::ranges::stable_sort(cells_, std::greater(), [](const CellEdit& cell) {
      return std::pair(cell.where().line, cell.where().column);
    });
    for (const CellEdit& cell : cells_) edit_cell(cell);

    std::vector<Rewrite> rewrites;
    std::vector<ChangedFile> changed;
    for (const File& file : files_) {
      if (file.text.bytes() == file.old.bytes()) continue;
      rewrites.push_back({file.source, file.target, file.old.bytes(), file.text.bytes()});
      changed.push_back({file.target, file.target != file.source ? file.source : "",
                         to_utf8(file.old.text()), to_utf8(file.text.text())});
    }
    prove(rewrites);
    write_all(rewrites, request_.dry_run);
    return changed;
  }

 private:
  struct File {
    fs::path source;
    fs::path target;
    EditedText old;
    EditedText text;
  };
  struct CellEdit {
    Path path;
    const Value* row;

    [[nodiscard]] const Location& where() const {
      const Value* old = row->find(path.back());
      return old != nullptr ? old->where() : row->where();
    }
  };

  Value load() { return load_document(path_, request_.encoding.with({}), registry_, told_); }

  [[nodiscard]] const Value& wanted_at(const Path& path) const { return *value_at(wanted_, path); }

  /// The row of a game's file that a cell belongs to, or null.
  [[nodiscard]] const Value* row_for(const Path& path) const {
    const Value* row =
        path.size() >= 4 ? value_at(imported_, {path.begin(), path.end() - 1}) : nullptr;
    const bool has_cells = row != nullptr && row->is(Value::Kind::table) &&
                           (row->children().empty() || row->children()[0].children().empty());
    return has_cells ? row : nullptr;
  }

  void plan_move(const Path& path) {
    const Value* row = row_for(path);
    if (row == nullptr || value_at(wanted_, path) == nullptr) return;
    moved_.insert(path);
    if (const Value* old = row->find(path.back()); old == nullptr || *old != wanted_at(path))
      cells_.push_back({path, row});
  }

  void plan(const Path& path) {
    if (moved_.contains(path)) return;
    const Value* row = row_for(path);
    if (row != nullptr && value_at(own_, path) == nullptr) return cells_.push_back({path, row});
    own_edits_.push_back(path);
  }

  /// The game will read its files without the rows and cells that the scenario adds.
  void require_sound_files() const {
    Value files = imported_;
    std::vector<Path> paths;
    for (const CellEdit& cell : cells_)
      set_at(files, paths.emplace_back(cell.path), wanted_at(cell.path));
    require_sound_cells(imported_, files, paths);
  }

  EditedText& scenario() { return open(path_, nullptr); }

  /// `game` is null for the scenario.
  EditedText& open(const fs::path& source, const Game* game) {
    const auto known = std::ranges::find(files_, source, &File::source);
    if (known != files_.end()) return known->text;
    const std::string bytes = read_bytes(source);
    const Location where = Location::in(path_text(source));
    const EditedText text(bytes,
                          game == nullptr ? scenario_encoding(bytes, encoding_, where)
                                          : game->encoding_of(bytes, encoding_, where),
                          where);
    files_.push_back(
        {source, game == nullptr ? source : target_for(source, *game, own_, path_.parent_path()),
         text, text});
    return files_.back().text;
  }

  void edit_cell(const CellEdit& cell) {
    if (cell.row->where().line == 0)
      throw InputError(cell.row->where(), "this is a binary file, which `apply` does not write");
    const auto game = game_of(cell.path[0]);
    game->write_cell(open(*cell.row->where().file, game.get()), *cell.row, cell.path.back(),
                     wanted_at(cell.path));
  }

  /// Reads the files as a run would after they are written.
  void prove(const std::vector<Rewrite>& rewrites) {
    std::vector<PendingFiles::File> files;
    files.reserve(rewrites.size());
    for (const Rewrite& file : rewrites) files.push_back({file.target, file.bytes});
    const PendingFiles pending(std::move(files));
    try {
      for (const DocumentChange& change : compare_documents(wanted_, load())) {
        const bool was_emptied =
            change.before == Value::text("") && change.after.is(Value::Kind::none);
        if (!was_emptied)
          throw InputError(fmt::format("{} would be read back as {} and not as {}", change.path,
                                       print_inline(change.after), print_inline(change.before)));
      }
    } catch (const InputError& error) {
      throw InputError(error.where, error.cause + ", so nothing was changed");
    }
  }

  const ApplyRequest& request_;
  const Registry& registry_;
  Warnings told_;  // A run gives them.
  fs::path path_;  // Of the scenario.
  std::string encoding_;
  Value own_;  // The scenario's file alone.
  Value imported_ = Value::table();
  Value before_;
  Value wanted_;
  std::set<Path> moved_;
  std::vector<Path> own_edits_;
  std::vector<CellEdit> cells_;
  std::list<File> files_;
};

// Only reading the files shows which to lock, so they are read again once they are locked.
std::vector<ChangedFile> change_files(const ApplyRequest& request, const Registry& registry,
                                      Warnings& warnings) {
  for (std::set<fs::path> locked{request.scenario.value_or("")};;) {
    const FileLocks locks({locked.begin(), locked.end()});
    Applier applier(request, registry);
    if (std::ranges::includes(locked, applier.sources())) return applier.run(warnings);
    locked.merge(applier.sources());
  }
}

}  // namespace
}  // namespace skirmish::apply

namespace skirmish::commands {

Value ApplyResult::to_value() const {
  const auto file_value = [](const ChangedFile& file) {
    return record({{"file", Value::text(path_text(file.path))},
                   {"copy_of", text_or_none(path_text(file.copy_of))},
                   {"lines", list_of(changed_lines(file.before, file.after))}});
  };
  return record({{"written", Value::boolean(written)}, {"files", list_of(files, file_value)}});
}

ApplyResult apply(const ApplyRequest& request, const Context& context) {
  if (request.assignments.empty() && !request.overrides)
    throw InputError("apply needs --set KEY=VALUE or --overrides");
  (void)request.encoding.name();  // An unknown one is refused before any wait for a lock.
  Warnings warnings;
  ApplyResult result{apply::change_files(request, context.registry, warnings), !request.dry_run};
  std::erase_if(warnings,
                [](const Finding& finding) { return !is_from_command_line(finding.where); });
  for (Finding& finding : warnings) {
    if (finding.code == "no-effect") finding.message.insert(0, "in this scenario's fight, ");
  }
  context.warn(warnings);
  return result;
}

}  // namespace skirmish::commands
