#include "core/commands/query/sandbox.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/commands/query/tables.hpp"

namespace skirmish::sql {
namespace {

constexpr const char* only_reading = "a query can only read the tables, as SELECT does";

bool is_one_of(const char* name, std::initializer_list<const char*> names) {
  return std::ranges::any_of(names,
                             [&](const char* one) { return sqlite3_stricmp(name, one) == 0; });
}

int authorize(void* /*unused*/, int action, const char* first, const char* second,
              const char* /*schema*/, const char* /*view*/) {
  switch (action) {
    case SQLITE_SELECT:
    case SQLITE_READ:
    case SQLITE_RECURSIVE:
      return SQLITE_OK;
    case SQLITE_FUNCTION:
      return is_one_of(second, {"load_extension", "fts3_tokenizer"}) ? SQLITE_DENY : SQLITE_OK;
    case SQLITE_PRAGMA:
      return is_one_of(first, {"table_info", "table_xinfo", "table_list"}) ? SQLITE_OK
                                                                           : SQLITE_DENY;
    case SQLITE_UPDATE:  // SQLite asks this when it sets up json_each and its like.
      return is_one_of(first, {"sqlite_master"}) ? SQLITE_IGNORE : SQLITE_DENY;
    default:
      return SQLITE_DENY;
  }
}

void lock_down(Database& database) {
  constexpr int longest_value = 64 << 20;
  sqlite3* const handle = database.handle();
  database.execute("PRAGMA query_only = ON");
  std::array<const char*, 6> kept_modules{"skirmish_metrics", "skirmish_units", "skirmish_events",
                                          "json_each",        "json_tree",      nullptr};
  sqlite3_drop_modules(handle, kept_modules.data());
  sqlite3_db_config(handle, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
  sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 0, nullptr);
  // Otherwise a misspelt column in double quotes would be taken for text.
  sqlite3_db_config(handle, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
  sqlite3_limit(handle, SQLITE_LIMIT_ATTACHED, 0);
  sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, longest_value);
  sqlite3_set_authorizer(handle, authorize, nullptr);
}

/// Columns count characters.
Location place_in_sql(std::string_view text, std::size_t offset) {
  if (offset > text.size()) return Location::in("SQL");
  const std::vector<std::string_view> lines = split(text.substr(0, offset), '\n');
  const auto column = std::ranges::count_if(
      lines.back(), [](char c) { return (static_cast<unsigned char>(c) & 0xc0U) != 0x80; });
  return Location::in("SQL").at(static_cast<int>(lines.size()), static_cast<int>(column) + 1);
}

std::string advice_on_column(const std::string& name, const std::string& text, bool is_quoted) {
  const std::string lower = lowercase(text);
  const std::string column = lowercase(name.substr(name.rfind('.') + 1));
  std::vector<std::string> known;
  std::string listed;
  for (std::size_t i = 0; i < choices(Table{}).size(); ++i) {
    const std::string_view table = choices(Table{})[i];
    if (lower.find(table) == std::string::npos) continue;
    std::vector<std::string> own;
    for (const Column& one : columns_of(static_cast<Table>(i))) own.push_back(one.name);
    known.insert(known.end(), own.begin(), own.end());
    listed += fmt::format("\n  {} has {}", table, join(own, ", "));
  }
  if (std::ranges::count(known, column) == 0 && closest(column, known))
    return suggestion(column, known) + listed;
  return (is_quoted ? fmt::format("; text goes in single quotes, as in '{}'", name) : "") + listed;
}

/// For the statement that could not be prepared.
[[noreturn]] void explain_failure(Database& database, const std::string& text) {
  constexpr std::string_view no_table = "no such table: ";
  constexpr std::string_view no_column = "no such column: ";
  const int code = sqlite3_errcode(database.handle());
  if (code != SQLITE_ERROR && code != SQLITE_AUTH) database.fail();
  std::string message = sqlite3_errmsg(database.handle());
  auto offset = static_cast<std::size_t>(sqlite3_error_offset(database.handle()));
  if (code == SQLITE_AUTH || message.find("may not be modified") != std::string::npos) {
    message = only_reading;
  } else if (message.starts_with(no_table)) {
    const std::string name = message.substr(no_table.size());
    const auto tables = choices(Table{});
    if (offset > text.size() && text.find(name) == text.rfind(name)) offset = text.find(name);
    message += suggestion(lowercase(name), {tables.begin(), tables.end()});
  } else if (message.starts_with(no_column)) {
    message += advice_on_column(message.substr(no_column.size()), text,
                                offset < text.size() && text[offset] == '"');
  } else if (message == "incomplete input") {
    offset = text.size();
    message = "the statement ends too soon";
  }
  throw InputError(place_in_sql(text, offset), message);
}

}  // namespace

Statement prepare_in_sandbox(Database& database, const std::string& text) {
  lock_down(database);
  sqlite3_stmt* prepared = nullptr;
  const char* rest = nullptr;
  if (sqlite3_prepare_v2(database.handle(), text.c_str(), -1, &prepared, &rest) != SQLITE_OK)
    explain_failure(database, text);
  Statement statement(database, prepared);
  const Location sql = Location::in("SQL");
  if (prepared == nullptr) throw InputError(sql, "there is no statement; try SELECT * FROM runs");
  if (sqlite3_stmt_readonly(prepared) == 0 || sqlite3_column_count(prepared) == 0)
    throw InputError(sql, only_reading);
  if (sqlite3_bind_parameter_count(prepared) > 0)
    throw InputError(sql, "nothing gives a parameter its value; write the value in its place");

  // Only spaces, comments and semicolons give neither an error nor a statement.
  const int code = sqlite3_prepare_v2(database.handle(), rest, -1, &prepared, nullptr);
  const Statement second(database, prepared);
  if (code != SQLITE_OK || prepared != nullptr)
    throw InputError(
        place_in_sql(text, text.find_first_not_of("; \t\r\n",
                                                  static_cast<std::size_t>(rest - text.c_str()))),
        "a second statement begins here, but a query is one; WITH can name its steps");
  return statement;
}

}  // namespace skirmish::sql
