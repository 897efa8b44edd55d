#include "core/commands/query/sqlite.hpp"

#include <sqlite3.h>

#include <utility>

#include "core/base/files.hpp"
#include "core/base/platform.hpp"

namespace skirmish::sql {
namespace {

int stop_if_interrupted(void* database) {
  try {
    throw_if_interrupted();
    return 0;
  } catch (...) {
    return static_cast<Database*>(database)->hold_exception();
  }
}

}  // namespace

Database::Database(const std::filesystem::path& file) : handle_(nullptr, sqlite3_close_v2) {
  constexpr int steps_between_checks = 10'000;
  sqlite3* opened = nullptr;
  const int code =
      sqlite3_open_v2(path_text(file).c_str(), &opened,
                      SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  handle_.reset(opened);
  if (code != SQLITE_OK) fail();
  sqlite3_progress_handler(opened, steps_between_checks, stop_if_interrupted, this);
  execute(
      "PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
      "PRAGMA secure_delete = OFF; PRAGMA temp_store = FILE");
}

void Database::execute(const std::string& statements) {
  if (sqlite3_exec(handle(), statements.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) fail();
}

int Database::hold_exception() {
  held_ = std::current_exception();
  return SQLITE_ABORT;
}

void Database::fail() {
  if (held_) std::rethrow_exception(std::exchange(held_, {}));
  const std::string message = sqlite3_errmsg(handle());
  switch (sqlite3_errcode(handle())) {
    case SQLITE_NOMEM:
      throw std::bad_alloc();
    case SQLITE_CANTOPEN:
    case SQLITE_CORRUPT:
    case SQLITE_FULL:
    case SQLITE_IOERR:
      throw IoError("cannot use the query's temporary files: " + message);
    default:
      throw InputError(Location::in("SQL"), message);
  }
}

Statement::Statement(Database& database, sqlite3_stmt* prepared)
    : database_(&database), handle_(prepared, sqlite3_finalize) {}

Statement::Statement(Database& database, const std::string& text) : Statement(database, nullptr) {
  sqlite3_stmt* prepared = nullptr;
  if (sqlite3_prepare_v2(database.handle(), text.c_str(), -1, &prepared, nullptr) != SQLITE_OK)
    database.fail();
  handle_.reset(prepared);
}

bool Statement::step() {
  const int code = sqlite3_step(handle());
  if (code != SQLITE_ROW && code != SQLITE_DONE) database_->fail();
  return code == SQLITE_ROW;
}

std::int64_t Statement::integer(int column) const { return sqlite3_column_int64(handle(), column); }

std::string_view Statement::bytes(int column) const {
  const auto* start = static_cast<const char*>(sqlite3_column_blob(handle(), column));
  return {start, static_cast<std::size_t>(sqlite3_column_bytes(handle(), column))};
}

void Statement::reset() { sqlite3_reset(handle_.get()); }

void Statement::bind(int parameter, std::int64_t value) {
  if (sqlite3_bind_int64(handle(), parameter, value) != SQLITE_OK) database_->fail();
}

void Statement::bind(int parameter, const std::string& text) {
  if (sqlite3_bind_text64(handle(), parameter, text.c_str(), text.size(), SQLITE_TRANSIENT,
                          SQLITE_UTF8) != SQLITE_OK)
    database_->fail();
}

void Statement::bind(int parameter, Blob blob) {
  if (sqlite3_bind_blob64(handle(), parameter, blob.bytes.data(), blob.bytes.size(),
                          SQLITE_TRANSIENT) != SQLITE_OK)
    database_->fail();
}

}  // namespace skirmish::sql
