#include "core/commands/diff.hpp"

namespace skirmish::commands {
namespace {

using replay::Difference;

Value account_value(const replay::Account& account) {
  return record({{"reason", account.reason},
                 {"notes", account.notes},
                 {"heading", account.heading},
                 {"events", list_of(account.events)}});
}

Value difference_value(const std::optional<Difference>& difference) {
  if (!difference) return {};
  return record({{"tick", Value::integer(difference->tick)},
                 {"unit", text_or_none(difference->unit)},
                 {"field", Value::text(difference->field)},
                 {"a", difference->a},
                 {"b", difference->b}});
}

Value group_value(const CauseGroup& group) {
  const auto seed_value = [](std::uint64_t seed) {
    return Value::integer(static_cast<std::int64_t>(seed));
  };
  return record({{"scenario", Value::text(group.scenario)},
                 {"cause", Value::text(group.cause)},
                 {"runs", Value::integer(group.runs)},
                 {"first", difference_value(group.example)},
                 {"seeds", list_of(group.seeds, seed_value)}});
}

Value cell_value(const DocumentChange& change) {
  const Location& where = GameDiff::place_of(change);
  return record({{"key", Value::text(change.path)},
                 {"a", change.before},
                 {"b", change.after},
                 {"file", Value::text(where.at(0).text())},
                 {"line", Value::integer(where.line)}});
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
  table.set("scenario", list_of(diff.scenario, [](const DocumentChange& change) {
              return record(
                  {{"key", Value::text(change.path)}, {"a", change.before}, {"b", change.after}});
            }));
  table.set("metrics", list_of(diff.metrics, [](const replay::MetricChange& change) {
              return record({{"metric", Value::text(change.name)},
                             {"a", Value::scaled(change.a, change.scale)},
                             {"b", Value::scaled(change.b, change.scale)}});
            }));
  if (diff.tolerance > 0) table.set("tolerance", Value::decimal(diff.tolerance));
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

}  // namespace skirmish::commands
