#include "core/commands/query/plan.hpp"

#include <cmath>

namespace skirmish::sql {
namespace {

bool is_equality(int comparison) {
  return comparison == SQLITE_INDEX_CONSTRAINT_EQ || comparison == SQLITE_INDEX_CONSTRAINT_IS;
}

bool is_lower_bound(int comparison) {
  return comparison == SQLITE_INDEX_CONSTRAINT_GT || comparison == SQLITE_INDEX_CONSTRAINT_GE;
}

bool is_upper_bound(int comparison) {
  return comparison == SQLITE_INDEX_CONSTRAINT_LT || comparison == SQLITE_INDEX_CONSTRAINT_LE;
}

/// A value as it compares with a column's cells. Nothing if that would depend on where the value
/// comes from, as it does for a number and a column of text.
std::optional<Cell> compared_cell(sqlite3_value* value, Type type) {
  std::unique_ptr<sqlite3_value, void (*)(sqlite3_value*)> copy(nullptr, sqlite3_value_free);
  if (type != Type::text && sqlite3_value_type(value) == SQLITE_TEXT) {
    copy.reset(sqlite3_value_dup(value));
    if (!copy) throw std::bad_alloc();
    value = copy.get();
    sqlite3_value_numeric_type(value);
  }
  const int kind = sqlite3_value_type(value);
  if (kind == SQLITE_NULL) return Cell();
  if (kind == SQLITE_TEXT) {
    const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
    if (text == nullptr) throw std::bad_alloc();
    return std::string(text, static_cast<std::size_t>(sqlite3_value_bytes(value)));
  }
  if (kind == SQLITE_BLOB || type == Type::text) return std::nullopt;
  if (kind == SQLITE_FLOAT) return number_cell(sqlite3_value_double(value));
  return std::int64_t{sqlite3_value_int64(value)};
}

void keep_listed(Allowed& allowed, sqlite3_value* list, Type type) {
  std::vector<Key> keys;
  sqlite3_value* item = nullptr;
  int code = sqlite3_vtab_in_first(list, &item);
  for (; code == SQLITE_OK; code = sqlite3_vtab_in_next(list, &item)) {
    const std::optional<Cell> cell = compared_cell(item, type);
    if (!cell) return;
    keys.push_back(key_of(*cell));
  }
  if (code == SQLITE_DONE) allowed.keep_among(std::move(keys));
}

/// For a column of whole numbers.
void keep_within(Allowed& allowed, int comparison, const Cell& bound) {
  constexpr Key least = std::numeric_limits<Key>::min();
  constexpr Key most = std::numeric_limits<Key>::max();
  if (std::holds_alternative<std::monostate>(bound)) return allowed.keep_none();
  const bool is_lower = is_lower_bound(comparison);
  Cell whole = bound;
  bool is_strict =
      comparison == SQLITE_INDEX_CONSTRAINT_GT || comparison == SQLITE_INDEX_CONSTRAINT_LT;
  if (const auto* decimal = std::get_if<double>(&bound)) {
    whole = number_cell(is_lower ? std::ceil(*decimal) : std::floor(*decimal));
    is_strict = false;
  }
  const auto* number = std::get_if<std::int64_t>(&whole);
  if (number == nullptr) return;
  if (is_strict && *number == (is_lower ? most : least)) return allowed.keep_none();
  const Key step = is_strict ? 1 : 0;
  is_lower ? allowed.keep_between(*number + step, most)
           : allowed.keep_between(least, *number - step);
}

}  // namespace

Plan::Plan(BlockStore& store, Table table, sqlite3_index_info& info)
    : store_(store), table_(table) {
  store.expect(table, table == Table::units && (info.colUsed >> place_of(table, "mind") & 1U) != 0);
  choose_conditions(info);
  choose_order(info);
  estimate(info);
}

void Plan::choose_conditions(sqlite3_index_info& info) {
  std::vector<bool> is_fixed(columns_of(table_).size());
  // A list is read anew for each search, which pays only if it can spare whole runs or events.
  const auto is_useful_list = [&](std::size_t place) {
    return !is_fixed[place] && (!is_fixed[seed_column] || place < run_columns ||
                                columns_of(table_)[place].name == "event");
  };
  for (const bool takes_lists : {false, true}) {
    for (int i = 0; i < info.nConstraint; ++i) {
      const auto& offer = info.aConstraint[i];
      const bool is_bound = is_lower_bound(offer.op) || is_upper_bound(offer.op);
      if (offer.usable == 0 || offer.iColumn < 0 || (!is_bound && !is_equality(offer.op))) continue;
      const auto place = static_cast<std::size_t>(offer.iColumn);
      const Column& column = columns_of(table_)[place];
      if ((sqlite3_vtab_in(&info, i, -1) != 0) != takes_lists ||
          (takes_lists && !is_useful_list(place)) || (is_bound && column.type != Type::rising) ||
          sqlite3_stricmp(sqlite3_vtab_collation(&info, i), "BINARY") != 0)
        continue;
      if (takes_lists) sqlite3_vtab_in(&info, i, 1);
      if (!takes_lists && !is_bound) is_fixed[place] = true;
      conditions_.push_back({place, offer.op, takes_lists});
      info.aConstraintUsage[i].argvIndex = static_cast<int>(conditions_.size());
      sqlite3_value* constant = nullptr;
      if (column.name == "event" && sqlite3_vtab_rhs_value(&info, i, &constant) == SQLITE_OK)
        store_.expect_kind(key_of(compared_cell(constant, column.type).value_or(Cell())));
    }
  }
}

// This spares SQLite from sorting all rows for a GROUP BY of runs.
void Plan::choose_order(sqlite3_index_info& info) {
  std::vector<RunOrder> order;
  bool keeps_variants_whole = store_.runs().batch().entries().size() <= RunReader::kept_runners;
  for (int i = 0; i < info.nOrderBy; ++i) {
    const auto column = static_cast<std::size_t>(info.aOrderBy[i].iColumn);
    keeps_variants_whole |= column == variant_column;
    // Going seed by seed through many variants would load each of them anew for every run.
    if (column >= run_columns || (column == seed_column && !keeps_variants_whole)) return;
    order.push_back({column, info.aOrderBy[i].desc != 0});
  }
  order_ = std::move(order);
  info.orderByConsumed = order_.empty() ? 0 : 1;
}

// The figures only have to rank plans. Reading all runs is made to look dearer than looking up
// each of them, so that a join first lets the other table say which runs matter.
void Plan::estimate(sqlite3_index_info& info) const {
  constexpr double cost_of_a_run = 100;
  constexpr double cost_of_any_seed = 4;
  constexpr std::array rows_of_a_run{400.0, 10.0, 1000.0};
  const auto entries = static_cast<double>(store_.runs().batch().entries().size());
  const auto all_runs = static_cast<double>(store_.runs().size());
  double runs = all_runs;
  double rows = rows_of_a_run.at(static_cast<std::size_t>(table_));
  bool has_seed = false;
  for (const auto& [column, comparison, is_list] : conditions_) {
    const bool is_single = is_equality(comparison) && !is_list;
    if (column >= run_columns) {
      rows /= is_single ? 10 : 4;
    } else if (column == seed_column && is_single) {
      runs *= entries / std::max(all_runs, 1.0);
      has_seed = true;
    } else {
      runs /= column == variant_column && is_single ? std::max(entries, 1.0) : 2;
    }
  }
  runs = std::max(runs, 1.0);
  info.estimatedRows = static_cast<sqlite3_int64>(std::ceil(runs * rows));
  info.estimatedCost = runs * (cost_of_a_run + rows) * (has_seed ? 1 : cost_of_any_seed);
}

Search& Plan::start(std::span<sqlite3_value*> values) {
  Search& search = search_ ? *search_ : search_.emplace(store_, table_, order_);
  for (const Condition& condition : conditions_) search.filter()[condition.column] = {};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto [column, comparison, is_list] = conditions_[i];
    const Type type = columns_of(table_)[column].type;
    Allowed& allowed = search.filter()[column];
    if (is_list) {
      keep_listed(allowed, values[i], type);
    } else if (const std::optional<Cell> cell = compared_cell(values[i], type)) {
      const Key key = key_of(*cell);
      is_equality(comparison) ? allowed.keep_between(key, key)
                              : keep_within(allowed, comparison, *cell);
    }
  }
  search.start();
  return search;
}

}  // namespace skirmish::sql
