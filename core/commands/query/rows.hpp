#pragma once

#include "core/commands/query/filter.hpp"
#include "core/replay/records.hpp"
#include "core/runs/run.hpp"

// Turns what a run gave into the rows of the tables.
namespace skirmish::sql {

/// The run's metrics must all be listed.
[[nodiscard]] Block metric_rows(const RunResult& run);

/// From the state at the end of a run. Of the header, it needs the fields, symbols and rules.
[[nodiscard]] Block unit_rows(const replay::Header& header, const Snapshot& state, bool with_minds);

/// Collects a run's events, tick by tick.
class EventRows {
 public:
  /// It keeps only the events whose names `kinds` allows. `symbols` must outlast it.
  EventRows(const std::vector<std::string>& symbols, const Allowed& kinds, bool is_of_a_trace);

  /// `name_of` gives the name of a unit.
  void add(Tick tick, std::span<const Event> events,
           const std::function<std::string(UnitId)>& name_of);
  [[nodiscard]] const Block& block() const { return block_; }

 private:
  [[nodiscard]] Block::Code code_of(Symbol symbol);

  const std::vector<std::string>& symbols_;
  bool is_of_a_trace_;
  std::vector<bool> is_kept_;              // By symbol.
  std::vector<Block::Code> symbol_codes_;  // Null for those that no row has yet.
  std::vector<Block::Code> unit_codes_;    // Likewise.
  std::int64_t events_seen_ = 0;
  Block block_{Table::events};
};

}  // namespace skirmish::sql
