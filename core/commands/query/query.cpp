#include "core/commands/query/query.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <cmath>
#include <set>

#include "core/base/files.hpp"
#include "core/commands/query/export.hpp"
#include "core/commands/query/sandbox.hpp"
#include "core/commands/query/virtual_tables.hpp"
#include "core/document/json.hpp"

namespace skirmish::commands {

struct QueryResult::Session {
  Session(StoredBatch batch, const QueryRequest& request, const Context& context)
      : runs(std::move(batch)),
        reader(runs.batch(), context.registry, request.engine.engine()),
        store(runs, reader, context.loop(request.jobs)) {}

  InterruptGuard guard;
  sql::RunList runs;
  sql::RunReader reader;
  sql::BlockStore store;
  sql::Database database;
  std::optional<sql::Statement> statement;
};

namespace {

sql::Cell cell_in_answer(const sql::Statement& statement, int column) {
  switch (sqlite3_column_type(statement.handle(), column)) {
    case SQLITE_INTEGER:
      return statement.integer(column);
    case SQLITE_FLOAT:
      return sqlite3_column_double(statement.handle(), column);
    case SQLITE_TEXT:
      return std::string(statement.bytes(column));
    case SQLITE_BLOB: {
      std::string digits;
      for (const char byte : statement.bytes(column))
        digits += fmt::format("{:02x}", static_cast<unsigned char>(byte));
      return digits;
    }
    default:
      return {};
  }
}

Value json_of_cell(const sql::Cell& cell) {
  if (const auto* whole = std::get_if<std::int64_t>(&cell)) return Value::integer(*whole);
  if (const auto* text = std::get_if<std::string>(&cell)) return Value::text(*text);
  const auto* decimal = std::get_if<double>(&cell);
  if (decimal == nullptr) return {};
  return std::isinf(*decimal) ? Value::text(*decimal > 0 ? "inf" : "-inf")
                              : Value::decimal(*decimal);
}

/// A name that has come before gets a number, as in "seed:2".
std::vector<std::string> distinct_keys(const std::vector<std::string>& names) {
  std::set<std::string> taken;
  std::vector<std::string> keys;
  for (const std::string& name : names) {
    std::string& key = keys.emplace_back(name);
    for (int count = 2; !taken.insert(key).second; ++count) key = fmt::format("{}:{}", name, count);
  }
  return keys;
}

}  // namespace

bool QueryResult::next_row(std::vector<sql::Cell>& row) const {
  std::optional<sql::Statement>& statement = session_->statement;
  if (!statement || !statement->step()) {
    statement.reset();
    return false;
  }
  row.resize(columns.size());
  for (std::size_t i = 0; i < row.size(); ++i)
    row[i] = cell_in_answer(*statement, static_cast<int>(i));
  return true;
}

void QueryResult::write_json(std::ostream& out) const {
  std::vector<sql::Cell> row;
  bool has_row = next_row(row);
  JsonWriter writer(out, JsonStyle::indented);
  writer.begin_table();
  if (file) writer.put_all(record({{"file", Value::text(*file)}}));
  if (!columns.empty()) {
    const std::vector<std::string> keys = distinct_keys(columns);
    writer.put_all(record({{"columns", list_of(keys)}}));
    writer.begin_array("rows");
    for (; has_row && out; has_row = next_row(row)) {
      Value item = Value::table();
      for (std::size_t i = 0; i < keys.size(); ++i) item.set(keys[i], json_of_cell(row[i]));
      writer.put_item(item);
    }
    writer.end();
  }
  writer.end();
  out << '\n';
}

Warnings QueryResult::late_warnings() const {
  if (!session_->reader.has_missed_replays()) return {};
  return {{Location::in(path_text(session_->runs.batch().folder())), "missing-file",
           "some of the batch's replays are missing, so their runs were run again"}};
}

QueryResult query(const QueryRequest& request, const Context& context) {
  if (!request.sql && !request.out)
    throw InputError("give a query, such as 'SELECT * FROM runs', or --out FILE for the database");
  if (request.out) sql::require_replaceable_database(*request.out);
  // Each other file is checked when it is read, so that a query pays only for those that it needs.
  const std::string folder = request.folder.value_or("");
  StoredBatch batch = FolderOption{.ledger_only = true}.open(folder, context);
  if (std::ranges::none_of(batch.infos(),
                           [](const EntryInfo* info) { return info->schema->is_of_a_game(); }))
    refuse_options({{"--engine", request.engine.command.has_value()}},
                   "a folder that Skirmish's own simulation made");

  const auto session = std::make_shared<QueryResult::Session>(std::move(batch), request, context);
  QueryResult result(session);
  if (request.sql) {
    session->runs.store_tables(session->database);
    sql::add_virtual_tables(session->database, "main", session->store);
    sqlite3_stmt* const prepared =
        session->statement.emplace(sql::prepare_in_sandbox(session->database, *request.sql))
            .handle();
    for (int i = 0; i < sqlite3_column_count(prepared); ++i)
      result.columns.emplace_back(sqlite3_column_name(prepared, i));
  }
  if (const std::int64_t errors = session->runs.errors(); errors > 0)
    context.warn({{Location::in(folder), "run-errors",
                   fmt::format("{} of the {} runs stopped with an error, and only the table "
                               "`errors` has rows for those",
                               errors, errors + session->runs.size())}});
  if (request.out) sql::write_database(session->store, *request.out);
  result.file = request.out;
  return result;
}

}  // namespace skirmish::commands
