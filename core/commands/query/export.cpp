#include "core/commands/query/export.hpp"

#include <fmt/core.h>

#include "core/base/files.hpp"
#include "core/commands/query/virtual_tables.hpp"
#include "core/document/record.hpp"

namespace skirmish::sql {
namespace {

/// "Skrm", which SQLite keeps in the header of the file, before 20 bytes that are zero.
constexpr int application_id = 0x536b726d;

void fill_database(BlockStore& store, const std::filesystem::path& file) {
  Database database(file);
  database.execute(fmt::format("PRAGMA application_id = {}", application_id));
  store.runs().store_tables(database);
  add_virtual_tables(database, "temp", store);
  store.expect(Table::units, true);
  store.expect(Table::events, false);
  database.execute("BEGIN");
  for (const Table table : {Table::events, Table::units, Table::metrics}) {
    database.execute(fmt::format(
        "{0}; INSERT INTO main.{1} SELECT * FROM temp.{1}; DROP TABLE temp.{1};"
        "CREATE INDEX {1}_by_run ON {1} (seed, scenario, variant{2})",
        definition_of(table), word_for(table), table == Table::events ? ", event" : ""));
  }
  database.execute("ANALYZE; COMMIT");
}

}  // namespace

void require_replaceable_database(const std::filesystem::path& file) {
  require_replaceable(file, "SQLite format 3*Skrm" + std::string(20, '\0') + "*", "database",
                      "--out");
  // SQLite would take what these hold for part of the new database.
  for (const char* suffix : {"-journal", "-wal"}) {
    if (std::filesystem::exists(std::filesystem::path(file).concat(suffix)))
      throw IoError(fmt::format(
          "{0}{1} shows that another program has {0} open; close it there, or remove both files",
          path_text(file), suffix));
  }
}

void write_database(BlockStore& store, const std::filesystem::path& file) {
  OutputFile out(file);
  const TemporaryFolder scratch;
  const std::filesystem::path made = scratch.path() / "made.db";
  fill_database(store, made);
  std::ifstream in(made, std::ios::binary);
  out.stream() << in.rdbuf();
  // A copy that stops half-way sets no flag.
  if (static_cast<std::uintmax_t>(out.stream().tellp()) != std::filesystem::file_size(made))
    out.stream().setstate(std::ios::badbit);
  out.commit();
}

}  // namespace skirmish::sql
