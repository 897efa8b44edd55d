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
#include "core/runs/scenario_files.hpp"
#include "core/runs/traces/game.hpp"
#include "core/runs/variant_lister.hpp"
#include "core/scenario/load/imports.hpp"
#include "core/scenario/load/inheritance.hpp"
#include "core/scenario/load/matches.hpp"
#include "core/scenario/load/named_variants.hpp"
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

/// A change to a cell of a game's table.
struct CellEdit {
  Path path;
  const Value* row;
  Value value;
  EditedText* file = nullptr;

  [[nodiscard]] const Location& where() const {
    const Value* old = row->find(path.back());
    return old != nullptr ? old->where() : row->where();
  }
};

/// The changes of one scenario.
class Applier {
 public:
  /// Reads the files, and finds out where each value belongs.
  Applier(const ApplyRequest& request, const Registry& registry, OpenFiles& files)
      : request_(request),
        registry_(registry),
        files_(files),
        path_(request.scenario.value_or("")),
        before_(load()) {
    std::vector<Override> choices;
    for (const std::string& assignment : request.encoding.with({}))
      choices.push_back(Override::parse(assignment));
    written_ = read_layers(path_, choices);
    encoding_ = stated_encoding(written_.document);
    for (const char* key : {"import", "encoding"}) {
      if (const Value* value = written_.document.find(key)) imported_.set(key, *value);
    }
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
      const Override change = Override::parse(assignment);
      if (chooses_layers(change) || change.path[0] == variant_key)
        throw InputError(change.value.where(),
                         "this chooses what is read, and is no value to write");
      if (change.path[0] == "variants")
        throw InputError(
            change.value.where(),
            "`apply` does not write variants, whose keys have dots of their own; edit the file");
      change_scenario(wanted_, change);
    }
    Path path;
    if (request_.overrides)
      for_each_change(nullptr, own_file(), path, [&](const Path& at) { plan_move(at); });
    for_each_change(&before_, wanted_, path, [&](const Path& at) { plan(at); });
  }

  /// The files whose bytes the result depends on.
  [[nodiscard]] std::set<fs::path> sources() const {
    std::set<fs::path> paths{path_};
    for (const auto& [path, origin] : edits_) paths.insert(origin.layer->path);
    for (const CellEdit& cell : cells_) paths.insert(*cell.row->where().file);
    return paths;
  }

  /// Makes its edits, but for those of games' cells, which it adds to `cells`. `warnings` gets
  /// those of the changed scenario.
  void edit(std::vector<CellEdit>& cells, Warnings& warnings) {
    require_sound_scenario(warnings);
    std::vector<Path> paths;
    paths.reserve(edits_.size());
    for (const auto& [path, origin] : edits_) paths.push_back(path);
    require_sound_cells(before_, wanted_, paths);
    require_sound_files();

    for (const Path& path : moved_) {
      EditedText& scenario = files_.open(written_.layers.back());
      if (!remove_from_toml(scenario, path)) set_in_toml(scenario, path, wanted_at(path));
    }
    for (const auto& [path, origin] : edits_) set_at_origin(origin, wanted_at(path), files_);
    for (CellEdit cell : cells_) {
      cell.file = &open_table(cell);
      const auto is_it = [&](const CellEdit& other) {
        return other.file == cell.file && other.path == cell.path;
      };
      if (std::ranges::none_of(cells, is_it)) cells.push_back(std::move(cell));
    }
  }

  /// Reads the files as a run would. They must be pending or written.
  void prove() {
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

 private:
  Value own_file() {
    return parse_toml(files_.open(written_.layers.back()).text(), path_text(path_));
  }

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
      cells_.push_back({path, row, wanted_at(path)});
  }

  void plan(const Path& path) {
    if (moved_.contains(path)) return;
    const Value* row = row_for(path);
    if (row != nullptr && value_at(written_.document, path) == nullptr)
      return cells_.push_back({path, row, wanted_at(path)});
    // A list that no file spells out, such as a place of a map, is written whole.
    Path whole;
    for (const std::string& part : path) {
      whole.push_back(part);
      if (wanted_at(whole).is(Value::Kind::array) && value_at(written_.document, whole) == nullptr)
        break;
    }
    edits_.emplace_back(whole, origin_of(written_, whole, files_));
  }

  // Of a tournament, each entrant plays once.
  void require_sound_scenario(Warnings& warnings) const {
    const bool has_game = wanted_.find("game") != nullptr &&
                          std::ranges::count(registry_, "game", &ModelKind::section) == 0;
    if (request_.is_for_engine || has_game) return void(traces::Game(wanted_, nullptr));
    if (!awaits_a_match(wanted_)) return void(load_scenario(wanted_, registry_, warnings));
    for (const Variant& match : matches_with_each_entrant(wanted_)) {
      Value one = wanted_;
      for (const std::string& side : assignments_of(match)) apply_override(one, side);
      Warnings of_one_match;
      resolve_imports(one, path_.parent_path(), registry_, of_one_match);
      (void)load_scenario(std::move(one), registry_, of_one_match);
    }
  }

  /// The game will read its files without the rows and cells that the scenario adds.
  void require_sound_files() const {
    Value files = imported_;
    std::vector<Path> paths;
    for (const CellEdit& cell : cells_)
      set_at(files, paths.emplace_back(cell.path), wanted_at(cell.path));
    require_sound_cells(imported_, files, paths);
  }

  EditedText& open_table(const CellEdit& cell) {
    if (cell.row->where().line == 0)
      throw InputError(cell.row->where(), "this is a binary file, which `apply` does not write");
    const auto game = game_of(cell.path[0]);
    const fs::path source = *cell.row->where().file;
    return files_.open(source, target_for(source, *game, written_.document, path_.parent_path()),
                       [&](std::string_view bytes) {
                         return game->encoding_of(bytes, encoding_,
                                                  Location::in(path_text(source)));
                       });
  }

  const ApplyRequest& request_;
  const Registry& registry_;
  OpenFiles& files_;
  Warnings told_;  // A run gives them.
  fs::path path_;  // Of the scenario.
  Value before_;
  Value wanted_;
  LayeredScenario written_;  // Without what it imports from games.
  std::string encoding_;
  Value imported_ = Value::table();
  std::set<Path> moved_;
  std::vector<std::pair<Path, Origin>> edits_;
  std::vector<CellEdit> cells_;
};

std::vector<ChangedFile> edit_and_write(std::list<Applier>& appliers, OpenFiles& files,
                                        bool is_dry_run, Warnings& warnings) {
  std::vector<CellEdit> cells;
  for (Applier& applier : appliers) applier.edit(cells, warnings);
  // From the last to the first, so that no edit moves the place of another.
  std::ranges::stable_sort(cells, std::greater(), [](const CellEdit& cell) {
    return std::pair(cell.where().line, cell.where().column);
  });
  for (const CellEdit& cell : cells)
    game_of(cell.path[0])->write_cell(*cell.file, *cell.row, cell.path.back(), cell.value);

  std::vector<Rewrite> rewrites;
  std::vector<PendingFiles::File> pending;
  std::vector<ChangedFile> changed;
  for (const auto& [source, target, old, text] : files.files) {
    if (text.bytes() == old.bytes()) continue;
    rewrites.push_back({source, target, old.bytes(), text.bytes()});
    pending.push_back({target, text.bytes()});
    changed.push_back(
        {target, target != source ? source : "", to_utf8(old.text()), to_utf8(text.text())});
  }
  {
    const PendingFiles as_if_written(std::move(pending));
    for (Applier& applier : appliers) applier.prove();
  }
  write_all(rewrites, is_dry_run);
  return changed;
}

// Only reading the files shows which to lock, so they are read again once they are locked.
std::vector<ChangedFile> change_files(const std::vector<ApplyRequest>& requests,
                                      const std::vector<fs::path>& scenarios,
                                      const Registry& registry, Warnings& warnings) {
  for (std::set<fs::path> locked(scenarios.begin(), scenarios.end());;) {
    const FileLocks locks({locked.begin(), locked.end()});
    const std::size_t held = locked.size();
    OpenFiles files;
    std::list<Applier> appliers;
    for (const ApplyRequest& request : requests)
      locked.merge(appliers.emplace_back(request, registry, files).sources());
    if (locked.size() == held)
      return edit_and_write(appliers, files, requests[0].dry_run, warnings);
  }
}

}  // namespace
}  // namespace skirmish::apply

namespace skirmish::commands {

Value ApplyResult::to_value() const {
  const auto file_value = [](const ChangedFile& file) {
    return record({{"file", Value::text(path_text(file.path))},
                   {"copy_of", text_or_none(path_text(file.copy_of))},
                   {"included_by", list_of(names_of(file.included_by, path_text))},
                   {"lines", list_of(changed_lines(file.before, file.after))}});
  };
  return record({{"written", Value::boolean(written)}, {"files", list_of(files, file_value)}});
}

ApplyResult apply(const ApplyRequest& request, const Context& context) {
  if (request.assignments.empty() && !request.overrides)
    throw InputError("apply needs --set KEY=VALUE or --overrides");
  (void)request.encoding.name();  // An unknown one is refused before any wait for a lock.
  return apply_together({request}, context);
}

ApplyResult apply_together(const std::vector<ApplyRequest>& requests, const Context& context) {
  std::vector<std::filesystem::path> scenarios;
  scenarios.reserve(requests.size());
  for (const ApplyRequest& request : requests)
    scenarios.emplace_back(request.scenario.value_or(""));
  Warnings warnings;
  ApplyResult result{apply::change_files(requests, scenarios, context.registry, warnings),
                     !requests[0].dry_run};
  for (ChangedFile& file : result.files)
    file.included_by = others_that_include(file.path, scenarios);
  std::erase_if(warnings, [&](const Finding& finding) {
    return !is_from_command_line(finding.where) ||
           (requests.size() > 1 && finding.code == "no-effect");
  });
  for (Finding& finding : warnings) {
    if (finding.code == "no-effect") finding.message.insert(0, "in this scenario's fight, ");
  }
  context.warn(warnings);
  return result;
}

}  // namespace skirmish::commands
