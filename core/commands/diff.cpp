#include "core/commands/diff.hpp"

#include "core/base/files.hpp"
#include "core/replay/replay.hpp"

namespace skirmish::commands {
namespace fs = std::filesystem;
namespace {

bool holds_game_files(const fs::path& path) {
  return fs::is_directory(path) && !fs::exists(path / ledger_name) && game_in(path) != nullptr;
}

Value account_value(const replay::Account& account) {
  return record({{"reason", account.reason},
                 {"notes", account.notes},
                 {"heading", account.heading},
                 {"events", list_of(account.events)}});
}

Value difference_value(const std::optional<replay::Difference>& difference) {
  if (!difference) return {};
  return record({{"tick", Value::integer(difference->tick)},
                 {"unit", text_or_none(difference->unit)},
                 {"field", Value::text(difference->field)},
                 {"a", difference->a},
                 {"b", difference->b}});
}

Value group_value(const CauseGroup& group) {
  return record({{"scenario", Value::text(group.scenario)},
                 {"cause", Value::text(group.cause)},
                 {"runs", Value::integer(group.runs)},
                 {"first", difference_value(group.example)},
                 {"seeds", list_of(group.seeds, seed_value)}});
}

Value document_change_value(const DocumentChange& change) {
  return record({{"key", Value::text(change.path)}, {"a", change.before}, {"b", change.after}});
}

Value cell_value(const DocumentChange& change) {
  const Location& where = GameDiff::place_of(change);
  Value cell = document_change_value(change);
  cell.set("file", Value::text(where.at(0).text()));
  cell.set("line", Value::integer(where.line));
  return cell;
}

}  // namespace

Value diff_value(const replay::ReplayDiff& diff) {
  Value table = record(
      {{"identical", Value::boolean(diff.identical())}, {"first", difference_value(diff.first)}});
  if (diff.first) {
    table.set("aspect", Value::text(diff.aspect == Aspect::mind ? "mind" : "behaviour"));
    table.set("reasons", record({{"a", account_value(diff.a)}, {"b", account_value(diff.b)}}));
    table.set("same_tick", list_of(diff.others, difference_value));
    table.set("mind", difference_value(diff.mind));
    Value& renamed = table.table_at("renamed");
    for (const auto& [before, after] : diff.renamed) renamed.set(before, Value::text(after));
  }
  table.set("scenario", list_of(diff.scenario, document_change_value));
  table.set("metrics", list_of(diff.metrics, [](const replay::MetricChange& change) {
              return record({{"metric", Value::text(change.name)},
                             {"a", Value::scaled(change.a, change.scale)},
                             {"b", Value::scaled(change.b, change.scale)}});
            }));
  const replay::Leeway& leeway = diff.leeway;
  if (leeway.tolerance > 0) table.set("tolerance", Value::decimal(leeway.tolerance.value_or(0)));
  for (const auto& [name, amount] : leeway.tolerances)
    table.table_at("tolerances").set(name, Value::decimal(amount));
  if (!leeway.ignored.empty()) table.set("ignored", list_of(leeway.ignored));
  if (!diff.idle_names.empty()) table.set("unknown_names", list_of(diff.idle_names));
  if (!diff.inputs.empty()) table.set("inputs", list_of(diff.inputs));
  if (diff.changed_input) table.set("changed_input", difference_value(diff.changed_input));
  table.set("fields_only_in_a", list_of(diff.only_in_a));
  table.set("fields_only_in_b", list_of(diff.only_in_b));
  return table;
}

Value DiffResult::to_value() const {
  if (const auto* pair = std::get_if<ReplayPair>(&found)) return diff_value(pair->diff);
  if (const auto* folders = std::get_if<FolderDiff>(&found)) {
    return record({{"identical", Value::boolean(identical)},
                   {"first", identical ? Value() : difference_value(folders->groups[0].example)},
                   {"runs", Value::integer(folders->runs)},
                   {"identical_runs", Value::integer(folders->identical_runs)},
                   {"groups", list_of(folders->groups, group_value)}});
  }
  const auto& game = std::get<GameDiff>(found);
  return record(
      {{"identical", Value::boolean(identical)},
       {"cells", list_of(game.cells, cell_value)},
       {"files", list_of(game.files, [](const auto& file) { return Value::text(file.first); })}});
}

DiffResult diff(const DiffRequest& request, const Context& context) {
  const std::string a = request.a.value_or("");
  const std::string b = request.b.value_or("");
  if (holds_game_files(a) || holds_game_files(b)) {
    refuse_options({{"--strict", request.strict},
                    {"--ledger-only", request.folders.ledger_only},
                    {"--jobs", request.jobs.has_value()}},
                   "a game's folders");
    request.leeway.refuse("a game's folders");
    Warnings warnings;
    const GameDiff found = diff_game_folders(a, b, request.encoding.name(), warnings);
    context.warn(warnings);
    return {found, found.cells.empty() && found.files.empty()};
  }
  refuse_options({{"--encoding", request.encoding.given.has_value()}}, "replays or result folders");
  const replay::Leeway leeway = request.leeway.leeway();
  if (!fs::is_directory(a) && !fs::is_directory(b)) {
    refuse_options(
        {{"--ledger-only", request.folders.ledger_only}, {"--jobs", request.jobs.has_value()}},
        "two replays");
    replay::Replay before(a);
    replay::Replay after(b);
    const replay::ReplayDiff found = replay::diff(before, after, request.strict, leeway);
    return {ReplayPair{std::move(before), std::move(after), found}, found.identical()};
  }
  if (fs::is_regular_file(a) || fs::is_regular_file(b))
    throw InputError("give two replays, or two result folders");
  StoredBatch before = request.folders.open(a, context);
  StoredBatch after = request.folders.open(b, context);
  const FolderDiff found = diff_folders(before, after, {request.strict, leeway, context.wants_json},
                                        context.registry, context.loop(request.jobs));
  return {found, found.groups.empty()};
}

}  // namespace skirmish::commands
