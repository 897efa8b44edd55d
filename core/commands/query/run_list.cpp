#include "core/commands/query/run_list.hpp"

#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/document/record.hpp"

namespace skirmish::sql {
namespace {

std::int64_t as_signed(std::uint64_t bits) { return static_cast<std::int64_t>(bits); }

}  // namespace

RunRef RunRef::in(const Statement& row) {
  return {row.integer(0), static_cast<std::size_t>(row.integer(1)), row.integer(2)};
}

RunList::RunList(StoredBatch batch)
    : batch_(std::move(batch)), ledger_(batch_.folder() / ledger_name) {
  scratch_.execute(
      "BEGIN; CREATE TABLE runs (number INTEGER PRIMARY KEY, entry, seed, scenario_key,"
      " variant_key, byte, line, checksum, earlier_runs, scenario, variant)");
  Statement insert(scratch_, "INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  RunResult run;
  for (std::size_t entry = 0; entry < batch_.entries().size(); ++entry) {
    const EntryInfo& info = batch_.entries()[entry].info();
    for (std::int64_t i = 0; i < batch_.entries()[entry].runs && ledger_.next(run); ++i) {
      throw_if_interrupted();
      if (!run.error.empty()) {
        ++errors_;
        continue;
      }
      const LedgerReader::Place& place = ledger_.place_of_run();
      insert
          .with(size_++, as_signed(entry), as_signed(run.seed), key_of(info.scenario),
                key_of(info.variant), as_signed(place.offset), place.line,
                as_signed(place.checksum), as_signed(place.runs), info.scenario, info.variant)
          .step();
    }
  }
  scratch_.execute(
      "CREATE INDEX by_seed ON runs (seed, scenario_key, variant_key);"
      "CREATE INDEX by_variant ON runs (variant_key, seed);"
      "CREATE INDEX by_scenario ON runs (scenario_key, seed); ANALYZE; COMMIT");
  by_number_.emplace(
      scratch_,
      "SELECT number, entry, seed, byte, line, checksum, earlier_runs FROM runs WHERE number = ?");
}

Statement& RunList::find(std::int64_t number) {
  if (!by_number_ || !by_number_->with(number).step()) throw std::out_of_range("no such run");
  return *by_number_;
}

RunRef RunList::at(std::int64_t number) { return RunRef::in(find(number)); }

RunResult RunList::read(const RunRef& run) {
  const StoredBatch::Entry& entry = batch_.entries()[run.entry];
  const Statement& row = find(run.number);
  LedgerReader::Place place = entry.start;
  place.offset = static_cast<std::uint64_t>(row.integer(3));
  place.line = static_cast<int>(row.integer(4));
  place.checksum = static_cast<std::uint64_t>(row.integer(5));
  place.runs = static_cast<std::uint64_t>(row.integer(6));
  ledger_.seek(place);
  RunResult result;
  ledger_.next(result);
  result.widen_to(entry.whole);
  return result;
}

void RunList::store_tables(Database& database) {
  database.execute("BEGIN");
  for (const Table table : stored_tables) database.execute(definition_of(table));
  Statement ended(database, "INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?)");
  Statement stopped(database, "INSERT INTO errors VALUES (?, ?, ?, ?)");
  batch_.rewind();
  for (RunResult run; batch_.next(run);) {
    throw_if_interrupted();
    const EntryInfo& info = *run.info;
    if (run.error.empty()) {
      ended
          .with(info.scenario, info.variant, as_signed(run.seed), run.ticks, run.winner,
                hash_text(run.hash), word_for(run.ending))
          .step();
    } else {
      stopped.with(info.scenario, info.variant, as_signed(run.seed), run.error).step();
    }
  }
  database.execute("CREATE INDEX runs_by_run ON runs (seed, scenario, variant); ANALYZE; COMMIT");
}

RunSelection::RunSelection(RunList& list, const std::vector<RunOrder>& order) : list_(list) {
  for (const auto& [column, is_falling] : order)
    order_ += columns_of(Table::runs)[column].name + (is_falling ? " DESC, " : ", ");
  order_ += "number";
}

void RunSelection::start(const Filter& filter) {
  const Allowed& seed = filter[seed_column];
  // The first condition always holds. It gives every statement all four parameters.
  std::string conditions = "?4 NOTNULL";
  if (!seed.is_open())
    conditions += seed.is_single() ? " AND seed = ?1" : " AND seed BETWEEN ?1 AND ?2";
  if (filter[scenario_column].is_single()) conditions += " AND scenario_key = ?3";
  if (filter[variant_column].is_single()) conditions += " AND variant_key = ?4";
  auto found = statements_.find(conditions);
  if (found == statements_.end()) {
    const std::string text =
        "SELECT number, entry, seed, scenario_key, variant_key FROM runs WHERE " + conditions +
        " ORDER BY " + order_;
    found = statements_.try_emplace(conditions, list_.scratch_, text).first;
  }
  filter_ = &filter;
  running_ = &found->second.with(seed.low, seed.high, filter[scenario_column].low,
                                 filter[variant_column].low);
}

std::optional<RunRef> RunSelection::next() {
  while (running_ != nullptr && running_->step()) {
    const RunRef run = RunRef::in(*running_);
    if ((*filter_)[seed_column].has(run.seed) &&
        (*filter_)[scenario_column].has(running_->integer(3)) &&
        (*filter_)[variant_column].has(running_->integer(4)))
      return run;
  }
  running_ = nullptr;
  return std::nullopt;
}

}  // namespace skirmish::sql
