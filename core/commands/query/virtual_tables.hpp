#pragma once

#include "core/commands/query/block_store.hpp"

namespace skirmish::sql {

/// Adds the `lazy_tables` to a schema of a database, "main" or "temp", as virtual tables. The
/// store must outlast the database.
void add_virtual_tables(Database& database, const std::string& schema, BlockStore& store);

}  // namespace skirmish::sql
