#pragma once

#include <cstdint>
#include <exception>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

// SQLite's connections and statements, as objects whose failures are exceptions.
namespace skirmish::sql {

/// One value of a row. The first kind is NULL.
using Cell = std::variant<std::monostate, std::int64_t, double, std::string>;

/// A connection for one thread, with no journal. Ctrl-C stops its statements.
class Database {
 public:
  /// Without a file, it is a temporary one, of which only a few megabytes stay in memory.
  explicit Database(const std::filesystem::path& file = {});
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database() = default;

  [[nodiscard]] sqlite3* handle() const { return handle_.get(); }
  void execute(const std::string& statements);

  /// For a function that SQLite calls: keeps the exception in flight, and gives the code to return.
  int hold_exception();
  /// Throws for the latest failure: the exception that was held, or else an `InputError` if the
  /// statement is at fault, and an `IoError` if not.
  [[noreturn]] void fail();

 private:
  std::exception_ptr held_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

class Statement {
 public:
  Statement(Database& database, const std::string& text);
  /// Takes over one that is prepared already.
  Statement(Database& database, sqlite3_stmt* prepared);

  [[nodiscard]] sqlite3_stmt* handle() const { return handle_.get(); }

  /// Starts it afresh, with these values for its parameters.
  Statement& with(const auto&... values) {
    reset();
    int parameter = 0;
    (bind(++parameter, values), ...);
    return *this;
  }
  /// To the next row. Returns false after the last.
  bool step();

  [[nodiscard]] std::int64_t integer(int column) const;
  /// Of a text or a blob. They last until the next step.
  [[nodiscard]] std::string_view bytes(int column) const;

  /// Bytes that are no text.
  struct Blob {
    std::string_view bytes;
  };

 private:
  void reset();
  void bind(int parameter, std::int64_t value);
  void bind(int parameter, const std::string& text);
  void bind(int parameter, Blob blob);

  Database* database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
};

}  // namespace skirmish::sql
