#pragma once

#include "core/commands/query/block_store.hpp"

namespace skirmish::sql {

/// Throws unless `write_database` may replace what is at this path.
void require_replaceable_database(const std::filesystem::path& file);

/// Writes all rows of all tables as an ordinary SQLite database.
void write_database(BlockStore& store, const std::filesystem::path& file);

}  // namespace skirmish::sql
