#pragma once

#include "core/commands/query/sqlite.hpp"

namespace skirmish::sql {

/// Prepares a user's SQL, which must be one statement that only reads. From then on the database
/// can read its own tables, and do nothing else. An error says where in the SQL it is.
[[nodiscard]] Statement prepare_in_sandbox(Database& database, const std::string& text);

}  // namespace skirmish::sql
