#include "core/scenario/load/table_row.hpp"

#include "core/base/text.hpp"

namespace skirmish {

const Value* TableRow::filled(std::string_view column) const {
  const Value* found = cells_ != nullptr ? cells_->find(column) : nullptr;
  const bool is_blank =
      found != nullptr && found->is(Value::Kind::text) && trim(found->as_text()).empty();
  return is_blank ? nullptr : found;
}

const Value* TableRow::cell(std::string_view column) const {
  if (const Value* found = cells_ != nullptr ? cells_->find(column) : nullptr) found->mark_read();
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

Value rows_read(const Value& table, std::size_t numbered) {
  const bool is_list = table.is(Value::Kind::array);
  Value kept = is_list ? Value::array(table.where()) : Value::table(table.where());
  for (const Value& row : table.children()) {
    if (row.was_read()) {
      is_list ? kept.append(row) : kept.set(row.key(), row);
    } else if (kept.children().size() < numbered) {
      kept.set(row.key(), Value::table(row.where()));
    }
  }
  return kept;
}

}  // namespace skirmish
