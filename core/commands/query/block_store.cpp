#include "core/commands/query/block_store.hpp"

#include "core/commands/query/rows.hpp"

namespace skirmish::sql {
namespace {

/// SQLite's limit, less room for the rest of the row.
constexpr std::size_t longest_blob = 999'999'000;

std::int64_t block_id(Table table, const RunRef& run) {
  return run.number * std::ssize(lazy_tables) + static_cast<std::int64_t>(table);
}

Database& with_block_table(Database& spool) {
  spool.execute("BEGIN; CREATE TABLE blocks (id INTEGER PRIMARY KEY, revision, bytes)");
  return spool;
}

}  // namespace

BlockStore::BlockStore(RunList& runs, RunReader& reader, LoopOptions loop)
    : runs_(runs),
      reader_(reader),
      loop_options_(std::move(loop)),
      put_(with_block_table(spool_), "REPLACE INTO blocks VALUES (?, ?, ?)"),
      get_revision_(spool_, "SELECT revision FROM blocks WHERE id = ?"),
      get_bytes_(spool_, "SELECT revision, bytes FROM blocks WHERE id = ?") {}

void BlockStore::expect(Table table, bool with_minds) {
  if (table == Table::events) needs_.events.emplace();
  needs_.units |= table == Table::units;
  needs_.minds |= with_minds;
}

void BlockStore::expect_kind(Key kind) { wanted_kinds_.try_emplace(kind, 0); }

BlockStore::Revision BlockStore::want(const Allowed& kinds) {
  if (!kinds.keys && !kinds.is_single()) {
    if (!all_kinds_since_) all_kinds_since_ = ++revision_;
    return *all_kinds_since_;
  }
  Revision needed = 0;
  for (const Key kind : kinds.keys ? std::span(*kinds.keys) : std::span(&kinds.low, 1)) {
    auto found = wanted_kinds_.find(kind);
    if (found == wanted_kinds_.end()) {
      if (all_kinds_since_) return *all_kinds_since_;
      found = wanted_kinds_.emplace(kind, ++revision_).first;
    }
    needed = std::max(needed, found->second);
  }
  return needed;
}

std::optional<BlockStore::Revision> BlockStore::revision_of(const RunRef& run) {
  if (!get_revision_.with(block_id(Table::events, run)).step()) return std::nullopt;
  return get_revision_.integer(0);
}

std::vector<RunRef> BlockStore::batch_for(const Request& request, Revision needed) {
  constexpr std::int64_t most_for_a_job = 32;
  std::vector<RunRef> batch{request.run};
  if (loop_options_.jobs == 1) return batch;
  const auto add = [&](const RunRef& run) {
    if (revision_of(run).value_or(-1) < needed) batch.push_back(run);
  };
  for (const RunRef& run : request.upcoming) add(run);
  if (!request.is_lookup || !request.upcoming.empty()) return batch;
  // A join asks for one run at a time. The longer it has gone through them in order, the further
  // it is likely to go.
  read_ahead_ = request.run.number == next_in_line_
                    ? std::min(2 * read_ahead_ + 1, most_for_a_job * loop_options_.jobs)
                    : 0;
  next_in_line_ = std::min(request.run.number + 1 + read_ahead_, runs_.size());
  for (std::int64_t number = request.run.number + 1; number < next_in_line_; ++number)
    add(runs_.at(number));
  return batch;
}

void BlockStore::read(const std::vector<RunRef>& batch) {
  if (wanted_kinds_.empty()) want({});
  if (needs_.events) {
    std::vector<Key> kinds;
    for (const auto& [kind, since] : wanted_kinds_) kinds.push_back(kind);
    Allowed& allowed = needs_.events.emplace();
    if (!all_kinds_since_) allowed.keep_among(std::move(kinds));
  }
  if (!loop_) loop_.emplace(loop_options_, runs_.size());

  using Task = std::pair<RunRef, RunResult>;
  auto given = batch.begin();
  const auto next = [&]() -> std::optional<Task> {
    if (given == batch.end()) return std::nullopt;
    const RunRef run = *given++;
    return Task(run, runs_.read(run));
  };
  const auto work = [&](const Task& task) -> std::optional<std::pair<RunRef, RunRows>> {
    try {
      return std::pair(task.first, reader_.read(task.second, needs_));
    } catch (const std::runtime_error&) {
      // The query may never come to a later run. If it does, that run is the first of its batch.
      if (task.first.number == batch.front().number) throw;
      return std::nullopt;
    }
  };
  const auto take = [&](const std::optional<std::pair<RunRef, RunRows>>& done) {
    if (!done) return loop_->stop();
    const auto& [run, rows] = *done;
    if (std::max(rows.units.size(), rows.events.size()) > longest_blob)
      throw InputError(runs_.info(run).title() + ", seed " + std::to_string(run.seed) +
                       " has too many rows for a query; name the events that you need, as in WHERE "
                       "event = 'death'");
    put_.with(block_id(Table::units, run), revision_, Statement::Blob{rows.units}).step();
    put_.with(block_id(Table::events, run), revision_, Statement::Blob{rows.events}).step();
  };
  loop_->run(next, work, take);
}

BlockStore::Cached BlockStore::fetch(const Request& request, Revision needed) {
  const std::int64_t id = block_id(request.table, request.run);
  if (request.table == Table::metrics)
    return {id, 0, std::make_shared<Block>(metric_rows(runs_.read(request.run)))};
  if (const std::optional<Revision> has = revision_of(request.run); has.value_or(-1) < needed) {
    if (has) want({});
    read(batch_for(request, needed));
  }
  get_bytes_.with(id).step();
  Cached fetched{id, get_bytes_.integer(0),
                 std::make_shared<Block>(request.table, get_bytes_.bytes(1))};
  get_bytes_.with(id);  // Frees the bytes.
  return fetched;
}

void BlockStore::drop(std::list<Cached>::iterator cached) {
  cached_bytes_ -= cached->block->bytes();
  cached_by_id_.erase(cached->id);
  cache_.erase(cached);
}

std::shared_ptr<Block> BlockStore::get(const Request& request) {
  constexpr std::size_t most_bytes = std::size_t{2} << 20U;
  constexpr std::size_t least_blocks = 6;
  throw_if_interrupted();
  const Revision needed = request.kinds != nullptr ? want(*request.kinds) : 0;
  if (const auto found = cached_by_id_.find(block_id(request.table, request.run));
      found != cached_by_id_.end()) {
    if (found->second->revision >= needed) {
      cache_.splice(cache_.begin(), cache_, found->second);
      return cache_.front().block;
    }
    drop(found->second);
  }
  cache_.push_front(fetch(request, needed));
  cached_by_id_[cache_.front().id] = cache_.begin();
  cached_bytes_ += cache_.front().block->bytes();
  while (cached_bytes_ > most_bytes && cache_.size() > least_blocks) drop(std::prev(cache_.end()));
  return cache_.front().block;
}

}  // namespace skirmish::sql
