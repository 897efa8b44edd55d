#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

// The tables that a query sees. docs/queries.md says what their columns hold.
namespace skirmish::sql {

enum class Table : std::uint8_t { metrics, units, events, runs, errors };
constexpr std::array<std::string_view, 5> choices(Table /*tag*/) {
  return {"metrics", "units", "events", "runs", "errors"};
}

/// These have many rows for each run, so their rows are made only when a query comes to them.
inline constexpr std::array lazy_tables{Table::metrics, Table::units, Table::events};
inline constexpr std::array stored_tables{Table::runs, Table::errors};

enum class Type : std::uint8_t {
  text,
  numeric,  ///< Whole numbers and decimals.
  rising,   ///< Whole numbers that never fall from one row of a run to the next.
};

struct Column {
  std::string name;
  Type type = Type::text;
};

// Every table begins with the three columns that name a run.
inline constexpr std::size_t scenario_column = 0;
inline constexpr std::size_t variant_column = 1;
inline constexpr std::size_t seed_column = 2;
inline constexpr std::size_t run_columns = 3;

[[nodiscard]] const std::vector<Column>& columns_of(Table table);
/// The column must be there.
[[nodiscard]] std::size_t place_of(Table table, std::string_view column);
/// "CREATE TABLE ...".
[[nodiscard]] std::string definition_of(Table table);

}  // namespace skirmish::sql
