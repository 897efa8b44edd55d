#pragma once

#include <list>

#include "core/commands/query/run_reader.hpp"
#include "core/runs/loop.hpp"

namespace skirmish::sql {

/// Gives the rows of any run. It reads a run when it is first asked for, and keeps its rows in a
/// temporary file, so that a join may come back to it as often as it likes.
///
/// It keeps only the kinds of event that the query has named so far. If that makes it read a run a
/// second time, it keeps all kinds from then on, so no run is read a third time.
class BlockStore {
 public:
  struct Request {
    Table table = Table::events;
    RunRef run;
    const Allowed* kinds = nullptr;  ///< For events.
    /// Runs that will be asked for next. With several jobs, they are read at the same time.
    std::span<const RunRef> upcoming;
    bool is_lookup = false;  ///< Whether it is one of many searches, which may go run by run.
  };

  BlockStore(RunList& runs, RunReader& reader, LoopOptions loop);

  [[nodiscard]] RunList& runs() const { return runs_; }

  // Before the first `get`: what the statement uses, so that one reading of a run gives it all.
  void expect(Table table, bool with_minds);
  void expect_kind(Key kind);

  [[nodiscard]] std::shared_ptr<Block> get(const Request& request);

 private:
  /// Rises each time that more kinds of event are wanted.
  using Revision = std::int64_t;
  struct Cached {
    std::int64_t id = 0;
    Revision revision = 0;
    std::shared_ptr<Block> block;
  };

  /// Returns the first revision that had them all.
  Revision want(const Allowed& kinds);
  /// Nothing if the run has not been read.
  [[nodiscard]] std::optional<Revision> revision_of(const RunRef& run);
  [[nodiscard]] std::vector<RunRef> batch_for(const Request& request, Revision needed);
  void read(const std::vector<RunRef>& batch);
  [[nodiscard]] Cached fetch(const Request& request, Revision needed);
  void drop(std::list<Cached>::iterator cached);

  RunList& runs_;
  RunReader& reader_;
  LoopOptions loop_options_;
  std::optional<RunLoop> loop_;
  Needs needs_;
  std::map<Key, Revision> wanted_kinds_;  // With the first revision that had each.
  std::optional<Revision> all_kinds_since_;
  Revision revision_ = 0;

  Database spool_;
  Statement put_;
  Statement get_revision_;
  Statement get_bytes_;

  std::list<Cached> cache_;  // The latest first.
  std::map<std::int64_t, std::list<Cached>::iterator> cached_by_id_;
  std::size_t cached_bytes_ = 0;
  std::int64_t next_in_line_ = -1;  // The run after those that were read last.
  std::int64_t read_ahead_ = 0;
};

}  // namespace skirmish::sql
