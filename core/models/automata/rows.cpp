#include "core/models/automata/rows.hpp"

#include <fmt/core.h>

#include "core/models/automata/layout.hpp"
#include "core/scenario/load/idle_changes.hpp"

namespace skirmish::automata {
namespace {

int empty_cell(std::string_view column) {
  if (column == "SuccessRate" || column == "TransitionRate") return 100;
  return column.ends_with("Time") ? 0 : -1;
}

}  // namespace

int Row::operator[](std::string_view column) const { return number(column, empty_cell(column)); }

int Row::peek(std::string_view column) const {
  return has(column) ? static_cast<int>(filled(column)->as_integer()) : empty_cell(column);
}

Rows::Rows(TableReader& section, Warnings* lenient) : lenient_(lenient) {
  for (const mu::Layout& layout : mu::layouts()) {
    const Input table = section[layout.section];
    if (!table) continue;
    Warnings faults;
    std::optional<Value> mended =
        mu::check_table(layout, table, lenient != nullptr ? *lenient : faults);
    if (!faults.empty())
      throw InputError(faults[0].where, faults[0].message.substr(0, faults[0].message.rfind(';')));
    tables_[layout.section] = mended ? &mended_.emplace_back(std::move(*mended)) : &table.value();
  }
}

const Value* Rows::find(const std::string& table, int id) {
  const auto rows = tables_.find(table);
  if (rows == tables_.end()) return nullptr;
  const Value* row = rows->second->find(std::to_string(id));
  if (row != nullptr) reached_.insert(row);
  return row;
}

const Value& Rows::get(const std::string& table, int id, const Location& named_at) {
  if (const Value* row = find(table, id)) return *row;
  throw InputError(
      named_at,
      fmt::format("there is no mu.{}.{}{}", table, id,
                  tables_.contains(table) ? "" : ": no such table was imported or written"));
}

const Value* Rows::follow(const std::string& table, int id, const Location& named_at) {
  if (lenient_ == nullptr) return &get(table, id, named_at);
  const Value* row = find(table, id);
  if (row == nullptr)
    lenient_->push_back({named_at, "dangling-id",
                         fmt::format("there is no mu.{}.{}, so this counts as none", table, id)});
  return row;
}

std::vector<Row> Rows::select(const std::string& table, const std::string& column, int value) {
  return select(table, [&](const Row& row) { return row[column] == value; });
}

std::vector<Row> Rows::select(const std::string& table,
                              const std::function<bool(const Row&)>& wanted) {
  std::vector<Row> selected;
  const auto rows = tables_.find(table);
  if (rows == tables_.end()) return selected;
  for (const Value& cells : rows->second->children()) {
    if (!wanted(Row(cells))) continue;
    reached_.insert(&cells);
    selected.emplace_back(cells);
  }
  return selected;
}

void Rows::warn_of_idle_changes(Setup& setup) const {
  for (const auto& [name, table] : tables_) {
    if (!table->is(Value::Kind::table)) continue;  // A list is replaced whole.
    for (const Value* row : changed_rows(*table)) {
      warn_of_idle_cells(setup, *table, *row, fmt::format("mu.{}.{}", name, row->key()),
                         reached_.contains(row));
    }
  }
}

// The tables point into the section, so it changes only at the end.
void Rows::prune(Value& section) const {
  std::vector<std::pair<std::string, Value>> pruned;
  for (const auto& [name, table] : tables_)
    pruned.emplace_back(name, rows_reached(*table, reached_));
  for (auto& [name, kept] : pruned) {
    if (kept.children().empty()) {
      section.erase(name);
    } else {
      section.set(name, std::move(kept));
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
