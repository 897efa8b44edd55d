#include "core/commands/query/run_reader.hpp"

#include <fmt/core.h>

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/commands/query/rows.hpp"
#include "core/replay/cursor.hpp"

namespace skirmish::sql {
namespace {

std::string run_words(const RunResult& run) {
  return fmt::format("{}, seed {}", run.info->title(), run.seed);
}

RunRows rows_in_replay(const replay::Replay& replay, const Needs& needs) {
  const replay::Header& header = replay.header();
  replay::Cursor cursor(replay, needs.events ? 0 : replay.ending().ticks);
  RunRows rows;
  if (needs.events) {
    EventRows events(header.symbols, *needs.events, header.is_of_a_trace());
    const std::function<std::string(UnitId)> name_of = [&](UnitId unit) {
      return cursor.state().units[unit.index()].name;
    };
    while (cursor.advance()) {
      if (cursor.events().empty()) continue;
      events.add(cursor.tick(), cursor.events(), name_of);
      throw_if_interrupted();
    }
    rows.events = events.block().packed();
  }
  if (needs.units) rows.units = unit_rows(header, cursor.state(), needs.minds).packed();
  return rows;
}

class EventWatch final : public Observer {
 public:
  EventWatch(const World& world, const Allowed& kinds)
      : rows(world.scenario().symbols.names(), kinds, false),
        name_of_([&world](UnitId unit) { return world.name(unit); }) {}

  void after_tick(const Simulation& simulation) override {
    if (!simulation.events().empty())
      rows.add(simulation.ticks() - 1, simulation.events(), name_of_);
  }
  [[nodiscard]] bool reads_events_of_minds() const override { return true; }

  EventRows rows;

 private:
  std::function<std::string(UnitId)> name_of_;
};

/// Throws unless the second try ended as the run did.
void require_same(const RunResult& run, const RunResult& again, bool has_same_outcome) {
  if (again.error.empty() && again.hash == run.hash && again.ticks == run.ticks && has_same_outcome)
    return;
  std::string how = "it has other metrics or survivors than";
  if (!again.error.empty()) {
    how = fmt::format("it stops with an error ({}), unlike", again.error);
  } else if (again.hash != run.hash || again.ticks != run.ticks) {
    how = fmt::format("it has the hash {} after {} ticks, and not {} after {} as",
                      hash_text(again.hash), again.ticks, hash_text(run.hash), run.ticks);
  }
  throw RunDiffers(fmt::format(
      "{} has no replay, and when it is run again, {} in the folder. Query it with the {} that "
      "made the folder, or run the batch again",
      run_words(run), how, run.info->schema->is_of_a_game() ? "game" : "build"));
}

RunRows rows_by_simulating(const std::shared_ptr<const Runner>& runner, const RunResult& run,
                           const Needs& needs) {
  RunResult again;
  RunRows rows;
  try {
    Simulation simulation({runner, &runner->scenario()}, run.seed);
    std::optional<EventWatch> events;
    if (needs.events) simulation.watch(events.emplace(simulation.world(), *needs.events));
    const Tick stretch = ticks_between_checks(simulation);
    while (!simulation.finished()) {
      simulation.run_until(after(simulation.ticks(), stretch));
      throw_if_interrupted();
    }
    again.hash = simulation.hash();
    again.ticks = simulation.ticks();
    if (events) rows.events = events->rows.block().packed();
    if (needs.units) {
      replay::Header header;
      header.fields = simulation.fields();
      header.symbols = runner->scenario().symbols.names();
      rows.units = unit_rows(header, simulation.snapshot(), needs.minds).packed();
    }
  } catch (const InputError& error) {
    again.error = error.what();
  }
  require_same(run, again, true);
  return rows;
}

RunRows rows_from_game(const Runner& game, const RunResult& run, const Needs& needs) {
  const TemporaryFolder scratch;
  const std::filesystem::path file = scratch.path() / "run.skr";
  RunResult again = RunResult::of(run.info, run.seed);
  game.run(again, {}, file);
  require_ended(again);
  require_same(run, again, run.agrees_with(again));
  return rows_in_replay(replay::Replay(file), needs);
}

}  // namespace

RunRows RunReader::read(const RunResult& run, const Needs& needs) {
  const std::filesystem::path file = batch_.folder() / run.info->replay_path(run.seed);
  if (batch_.has_replay(run) && std::filesystem::exists(file)) {
    if (!is_replay_of(run, file))
      throw IoError(fmt::format(
          "{} is cut or changed, so it is not the replay of {}; remove it, or have the batch's "
          "`run` with --resume make it again",
          path_text(file), run_words(run)));
    return rows_in_replay(replay::Replay(file), needs);
  }
  const std::shared_ptr<const Runner> runner = runner_of(run);
  if (batch_.has_replay(run)) has_missed_replays_ = true;
  return run.info->schema->is_of_a_game() ? rows_from_game(*runner, run, needs)
                                          : rows_by_simulating(runner, run, needs);
}

std::shared_ptr<const Runner> RunReader::runner_of(const RunResult& run) {
  std::unique_lock lock(mutex_);
  if (runners_.size() >= kept_runners && !runners_.contains(run.entry)) runners_.clear();
  std::shared_ptr<LazyRunner>& kept = runners_[run.entry];
  if (!kept) kept = std::make_shared<LazyRunner>();
  const std::shared_ptr<LazyRunner> lazy = kept;
  lock.unlock();
  const std::scoped_lock loading(lazy->loading);
  if (!lazy->runner) lazy->runner = load(run);
  return lazy->runner;
}

std::shared_ptr<const Runner> RunReader::load(const RunResult& run) const {
  const EntryInfo& info = *run.info;
  if (info.schema->is_of_a_game() && !engine_)
    throw InputError(run_words(run) +
                     " has no replay, and a game's own engine made it; give --engine COMMAND, so "
                     "that it can be run again");
  const std::filesystem::path file = batch_.folder() / info.scenario_path();
  const bool is_there = std::filesystem::is_regular_file(file);
  if (!is_there || EntryInfo::definition_of(read_text_file(file)) != info.definition)
    throw IoError(fmt::format("{} is {}, so {}, which has no replay, can't be run again",
                              path_text(file), is_there ? "cut or changed" : "missing",
                              run_words(run)));
  try {
    return load_resolved(batch_.folder(), info, registry_, engine_);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} has no replay, and this program can't run it again: {}",
                                 run_words(run), error.what()));
  }
}

}  // namespace skirmish::sql
