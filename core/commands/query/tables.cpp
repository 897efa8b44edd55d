#include "core/commands/query/tables.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/document/record.hpp"

namespace skirmish::sql {
namespace {

std::vector<Column> after_run_columns(std::vector<Column> own) {
  own.insert(own.begin(), {{"scenario"}, {"variant"}, {"seed", Type::rising}});
  return own;
}

}  // namespace

const std::vector<Column>& columns_of(Table table) {
  // clang-format off
  static const std::array all{
      after_run_columns({{"subject"}, {"metric"}, {"value", Type::numeric}}),
      after_run_columns({{"unit"}, {"type"}, {"faction"}, {"spawn"}, {"owner"}, {"status"},
                         {"hp", Type::numeric}, {"mana", Type::numeric}, {"position"}, {"target"},
                         {"action"}, {"states"}, {"fields"}, {"mind"}}),
      after_run_columns({{"tick", Type::rising}, {"unit"}, {"event"}, {"target"}, {"detail"},
                         {"value", Type::numeric}, {"reason"}, {"sequence", Type::rising}}),
      after_run_columns({{"ticks", Type::rising}, {"winner"}, {"hash"}, {"ending"}}),
      after_run_columns({{"error"}})};
  // clang-format on
  return all.at(static_cast<std::size_t>(table));
}

std::size_t place_of(Table table, std::string_view column) {
  const std::vector<Column>& columns = columns_of(table);
  return static_cast<std::size_t>(std::ranges::find(columns, column, &Column::name) -
                                  columns.begin());
}

std::string definition_of(Table table) {
  constexpr std::array type_words{" TEXT", " NUMERIC", " INTEGER"};
  std::vector<std::string> columns;
  for (const Column& column : columns_of(table))
    columns.push_back(column.name + type_words.at(static_cast<std::size_t>(column.type)));
  return "CREATE TABLE " + word_for(table) + " (" + join(columns, ", ") + ")";
}

}  // namespace skirmish::sql
