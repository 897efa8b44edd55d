#pragma once

#include "core/commands/command.hpp"
#include "core/commands/query/sqlite.hpp"

namespace skirmish::commands {

struct QueryRequest {
  std::optional<std::string> folder;
  std::optional<std::string> sql;
  std::optional<std::string> out;
  std::optional<std::int64_t> jobs;
  EngineOption engine;
};

/// Its rows may be too many to hold, so they are worked out as they are asked for.
class QueryResult {
 public:
  struct Session;

  explicit QueryResult(std::shared_ptr<Session> session) : session_(std::move(session)) {}

  std::optional<std::string> file;   ///< That the database was written to.
  std::vector<std::string> columns;  ///< None, if there is no SQL.

  /// Reads the next row, or returns false after the last. A blob becomes hexadecimal digits.
  bool next_row(std::vector<sql::Cell>& row) const;
  void write_json(std::ostream& out) const;
  /// For after the last row.
  [[nodiscard]] Warnings late_warnings() const;

 private:
  std::shared_ptr<Session> session_;
};

/// This and its result throw `sql::RunDiffers` if a run that is simulated again comes out
/// otherwise.
[[nodiscard]] QueryResult query(const QueryRequest& request, const Context& context);

}  // namespace skirmish::commands
