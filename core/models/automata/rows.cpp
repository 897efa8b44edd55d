#include "core/models/automata/rows.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/import/mu/layout.hpp"

namespace skirmish::automata {
namespace {

constexpr std::int64_t year_of_seconds = 366LL * 24 * 3600;

/// The values that a column, or an id in a row's path, may have.
Range range_of(const std::string& table, const std::string& column) {
  static const std::map<std::string, Range> ranges{
      {"automata.Number", {0, 299}},
      {"element.Number", {0, 99}},
      {"unit.Number", {0, 99}},
      {"group.Number", {0, 49}},
      {"Number", {0, 9999}},
      {"Index", {0, 9999}},
      {"Monster", {0, 9999}},
      {"Guid", {0, 99}},
      {"Priority", {0, 29}},
      {"CurrentState", {0, 7}},
      {"NextState", {0, 7}},
      {"TransitionType", {0, 12}},
      {"TransitionRate", {0, 100}},
      {"SuccessRate", {0, 100}},
      {"Type", {-1, 255}},
      {"CreateType", {-1, 1}},
      {"ScopeType", {-1, 1}},
      {"ScopeValue", {-1, limits::map_side}},
      {"X", {-1, 1'000'000}},
      {"Y", {-1, 1'000'000}},
      {"AttackRange", {-1, limits::map_side}},
      {"MoveRange", {-1, limits::map_side}},
      {"WaitTime", {-1, year_of_seconds}},
      {"ContinuanceTime", {-1, year_of_seconds}},
      {"Month", {-1, 12}},
      {"Day", {-1, 31}},
      {"WeekDay", {-1, 7}},
      {"Hour", {-1, 23}},
      {"Minute", {-1, 59}},
  };
  for (const std::string& key : {fmt::format("{}.{}", table, column), column}) {
    if (const auto found = ranges.find(key); found != ranges.end()) return found->second;
  }
  return {-1, limits::amount};
}

bool contains(const std::vector<std::string>& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

void check_row(const mu::Layout& layout, const Input& input) {
  TableReader row(input, "in mu." + layout.section);
  std::vector<Input> cells;
  for (const std::string& column : layout.columns) {
    if (!contains(layout.path, column)) cells.push_back(row[column]);
  }
  row.finish();
  for (const Input& cell : cells) {
    if (!cell && contains(layout.optional, cell.name())) continue;
    if (cell.name() == "Name") {
      (void)cell.text();
    } else {
      (void)cell.integer(range_of(layout.section, cell.name()));
    }
  }
}

void check_level(const mu::Layout& layout, const Input& node, std::size_t depth) {
  if (depth == layout.path.size()) {
    const bool several =
        layout.path.empty() || (layout.section == "automata" && node.is(Value::Kind::array));
    for (const Input& row : several ? node.items() : std::vector{node}) check_row(layout, row);
    return;
  }
  const std::string& part = layout.path[depth];
  if (!contains(layout.columns, part)) {
    TableReader table(node, "in mu." + layout.section);
    const Input inner = table[part];
    table.finish();
    return check_level(layout, inner, depth + 1);
  }
  const Range range = range_of(layout.section, part);
  for (const Input& entry : node.entries()) {
    const auto id = parse_integer(entry.name());
    if (!id || *id < range.low || *id > range.high || std::to_string(*id) != entry.name()) {
      throw InputError(
          entry.value().key_where(),
          fmt::format("{} in mu.{} must be a whole number from {} to {}, not {}", quote(part),
                      layout.section, range.low, range.high, entry.name()));
    }
    check_level(layout, entry, depth + 1);
  }
}

}  // namespace

int Row::operator[](std::string_view column) const {
  if (const Value* cell = cells_->find(column)) return static_cast<int>(cell->as_integer());
  if (column == "SuccessRate" || column == "TransitionRate") return 100;
  return column.ends_with("Time") ? 0 : -1;
}

const Location& Row::where(std::string_view column) const {
  const Value* cell = cells_->find(column);
  return cell != nullptr ? cell->where() : where();
}

Rows::Rows(TableReader& section) {
  for (const mu::Layout& layout : mu::layouts()) {
    const Input table = section[layout.section];
    if (!table) continue;
    check_level(layout, table, 0);
    tables_[layout.section] = &table.value();
  }
}

const Value* Rows::find(const std::string& table, int id) {
  const auto rows = tables_.find(table);
  if (rows == tables_.end()) return nullptr;
  reached_.emplace(table, id);
  return rows->second->find(std::to_string(id));
}

const Value& Rows::get(const std::string& table, int id, const Location& named_at) {
  if (const Value* row = find(table, id)) return *row;
  throw InputError(
      named_at,
      fmt::format("there is no mu.{}.{}{}", table, id,
                  tables_.contains(table) ? "" : ": no such table was imported or written"));
}

std::vector<Row> Rows::select(const std::string& table, const std::string& column, int value) {
  std::vector<Row> selected;
  const auto rows = tables_.find(table);
  if (rows == tables_.end()) return selected;
  int index = 0;
  for (const Value& cells : rows->second->children()) {
    if (Row(cells)[column] == value) {
      reached_.emplace(table, index);
      selected.emplace_back(cells);
    }
    ++index;
  }
  return selected;
}

void Rows::prune(Value& section) const {
  for (const mu::Layout& layout : mu::layouts()) {
    const Value* table = section.find(layout.section);
    if (table == nullptr) continue;
    Value kept = layout.path.empty() ? Value::array() : Value::table();
    int index = 0;
    for (const Value& row : table->children()) {
      if (layout.path.empty()) {
        if (reached_.contains({layout.section, index++})) kept.append(row);
      } else if (reached_.contains({layout.section, std::stoi(row.key())})) {
        kept.set(row.key(), row);
      }
    }
    if (kept.children().empty()) {
      section.erase(layout.section);
    } else {
      section.set(layout.section, std::move(kept));
    }
  }
}

std::map<int, const Value*> numbered(const Value& table, std::string_view key) {
  std::map<int, const Value*> children;
  if (const Value* inner = table.find(key)) {
    for (const Value& child : inner->children()) children[std::stoi(child.key())] = &child;
  }
  return children;
}

}  // namespace skirmish::automata
