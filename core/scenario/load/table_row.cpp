#include "core/scenario/load/table_row.hpp"

#include <algorithm>
#include <ranges>
#include <span>
#include <utility>

#include "core/base/text.hpp"

namespace skirmish {
namespace {

thread_local CellsRead* current_cells_read = nullptr;

}  // namespace

CellsRead::CellsRead() : outer_(std::exchange(current_cells_read, this)) {}
CellsRead::~CellsRead() { current_cells_read = outer_; }

void CellsRead::note(const Value& cell) {
  if (current_cells_read == nullptr) return;
  current_cells_read->cells_.push_back(&cell);
  current_cells_read->is_sorted_ = false;
}

bool CellsRead::contains(const Value& cell) {
  if (current_cells_read == nullptr) return false;
  std::vector<const Value*>& cells = current_cells_read->cells_;
  if (!std::exchange(current_cells_read->is_sorted_, true)) std::ranges::sort(cells);
  return std::ranges::binary_search(cells, &cell);
}

const Value* TableRow::filled(std::string_view column) const {
  const Value* found = cells_ != nullptr ? cells_->find(column) : nullptr;
  const bool is_blank =
      found != nullptr && found->is(Value::Kind::text) && trim(found->as_text()).empty();
  return is_blank ? nullptr : found;
}

const Value* TableRow::cell(std::string_view column) const {
  if (const Value* found = cells_ != nullptr ? cells_->find(column) : nullptr)
    CellsRead::note(*found);
  return filled(column);
}

int TableRow::number(std::string_view column, int if_empty) const {
  const Value* found = cell(column);
  return found != nullptr ? static_cast<int>(found->as_integer()) : if_empty;
}

std::string TableRow::text(std::string_view column) const {
  const Value* found = cell(column);
  return found != nullptr ? found->as_text() : "";
}

const Location& TableRow::where(std::string_view column) const {
  const Value* found = filled(column);
  return found != nullptr ? found->where() : cells_->where();
}

Value rows_reached(const Value& table, const std::set<const Value*>& reached,
                   std::size_t numbered) {
  const bool is_list = table.is(Value::Kind::array);
  Value kept = is_list ? Value::array(table.where()) : Value::table(table.where());
  const std::span<const Value> rows = table.children();
  for (const Value& row : rows.first(std::min(numbered, rows.size())))
    kept.set(row.key(), Value::table(row.where()));
  // A table's rows lie side by side, so the set has them together and in order.
  for (const Value* row : std::ranges::subrange(reached.lower_bound(rows.data()),
                                                reached.lower_bound(rows.data() + rows.size())))
    is_list ? kept.append(*row) : kept.set(row->key(), *row);
  return kept;
}

}  // namespace skirmish
