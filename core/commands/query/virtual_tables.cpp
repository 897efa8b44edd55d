#include "core/commands/query/virtual_tables.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <deque>

#include "core/commands/query/plan.hpp"
#include "core/document/record.hpp"

namespace skirmish::sql {
namespace {

struct Source {
  Database& database;
  BlockStore& store;
  Table table;
};

struct VirtualTable : sqlite3_vtab {
  explicit VirtualTable(const Source& given) : sqlite3_vtab(), source(given) {}

  Source source;
  std::deque<Plan> plans;
};

struct VirtualCursor : sqlite3_vtab_cursor {
  Search* search = nullptr;  ///< Its plan's, which outlasts the cursors of a correlated subquery.
};

VirtualTable& table_behind(sqlite3_vtab* table) { return *static_cast<VirtualTable*>(table); }
Search*& search_behind(sqlite3_vtab_cursor* cursor) {
  return static_cast<VirtualCursor*>(cursor)->search;
}

/// No exception may pass through SQLite.
int guarded(const Source& source, const auto& act) {
  try {
    act();
    return SQLITE_OK;
  } catch (...) {
    return source.database.hold_exception();
  }
}

int connect_table(sqlite3* handle, void* given, int /*count*/, const char* const* /*words*/,
                  sqlite3_vtab** made, char** /*error*/) {
  const Source& source = *static_cast<const Source*>(given);
  return guarded(source, [&] {
    if (sqlite3_declare_vtab(handle, definition_of(source.table).c_str()) != SQLITE_OK)
      source.database.fail();
    *made = std::make_unique<VirtualTable>(source).release();
  });
}

int disconnect_table(sqlite3_vtab* table) {
  delete &table_behind(table);
  return SQLITE_OK;
}

int offer_plan(sqlite3_vtab* base, sqlite3_index_info* info) {
  VirtualTable& table = table_behind(base);
  return guarded(table.source, [&] {
    info->idxNum = static_cast<int>(table.plans.size());
    table.plans.emplace_back(table.source.store, table.source.table, *info);
  });
}

int open_cursor(sqlite3_vtab* table, sqlite3_vtab_cursor** made) {
  return guarded(table_behind(table).source,
                 [&] { *made = std::make_unique<VirtualCursor>().release(); });
}

int close_cursor(sqlite3_vtab_cursor* cursor) {
  delete static_cast<VirtualCursor*>(cursor);
  return SQLITE_OK;
}

int start_cursor(sqlite3_vtab_cursor* cursor, int plan, const char* /*text*/, int count,
                 sqlite3_value** values) {
  VirtualTable& table = table_behind(cursor->pVtab);
  return guarded(table.source, [&] {
    search_behind(cursor) = &table.plans.at(static_cast<std::size_t>(plan))
                                 .start({values, static_cast<std::size_t>(count)});
  });
}

int advance_cursor(sqlite3_vtab_cursor* cursor) {
  return guarded(table_behind(cursor->pVtab).source, [&] { search_behind(cursor)->advance(); });
}

int is_cursor_over(sqlite3_vtab_cursor* cursor) { return search_behind(cursor)->is_over() ? 1 : 0; }

void give_text(sqlite3_context* result, const std::string& text) {
  sqlite3_result_text64(result, text.c_str(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
}

int give_column(sqlite3_vtab_cursor* cursor, sqlite3_context* result, int place) {
  const Search& search = *search_behind(cursor);
  const auto column = static_cast<std::size_t>(place);
  if (column == seed_column) {
    sqlite3_result_int64(result, search.run().seed);
  } else if (column < run_columns) {
    const EntryInfo& info = table_behind(cursor->pVtab).source.store.runs().info(search.run());
    give_text(result, column == scenario_column ? info.scenario : info.variant);
  } else if (const Cell* cell = search.block().listed_cell(search.row(), column);
             cell == nullptr || std::holds_alternative<std::int64_t>(*cell)) {
    sqlite3_result_int64(result, search.block().key(search.row(), column));
  } else if (const auto* text = std::get_if<std::string>(cell)) {
    give_text(result, *text);
  } else if (const auto* decimal = std::get_if<double>(cell)) {
    sqlite3_result_double(result, *decimal);
  } else {
    sqlite3_result_null(result);
  }
  return SQLITE_OK;
}

int give_row_id(sqlite3_vtab_cursor* cursor, sqlite3_int64* id) {
  *id = search_behind(cursor)->row_id();
  return SQLITE_OK;
}

sqlite3_module make_module() {
  sqlite3_module module{};
  // With one function for both, the module's own name would be a table too.
  module.xCreate = [](sqlite3* handle, void* given, int count, const char* const* words,
                      sqlite3_vtab** made, char** error) {
    return connect_table(handle, given, count, words, made, error);
  };
  module.xConnect = connect_table;
  module.xDisconnect = disconnect_table;
  module.xDestroy = disconnect_table;
  module.xBestIndex = offer_plan;
  module.xOpen = open_cursor;
  module.xClose = close_cursor;
  module.xFilter = start_cursor;
  module.xNext = advance_cursor;
  module.xEof = is_cursor_over;
  module.xColumn = give_column;
  module.xRowid = give_row_id;
  return module;
}

}  // namespace

void add_virtual_tables(Database& database, const std::string& schema, BlockStore& store) {
  static const sqlite3_module module = make_module();
  for (const Table table : lazy_tables) {
    const std::string name = word_for(table);
    // SQLite frees the source, even if this fails.
    if (sqlite3_create_module_v2(database.handle(), ("skirmish_" + name).c_str(), &module,
                                 new Source{database, store, table}, [](void* source) {
                                   delete static_cast<Source*>(source);
                                 }) != SQLITE_OK)
      database.fail();
    database.execute(fmt::format("CREATE VIRTUAL TABLE {0}.{1} USING skirmish_{1}", schema, name));
  }
}

}  // namespace skirmish::sql
