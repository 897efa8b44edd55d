#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/replay/diff.hpp"
#include "core/replay/endings.hpp"
#include "core/replay/outcome.hpp"
#include "core/runs/loop.hpp"
#include "core/runs/traces/expectations.hpp"
#include "core/runs/traces/game.hpp"
#include "core/runs/traces/tally.hpp"

namespace skirmish::traces {

Runner::Traits Game::traits() const {
  return {.always_records = true,
          .has_unknown_files = true,
          .states_leeway =
              document_.find("tolerance") != nullptr || document_.find("ignore") != nullptr};
}

// Only a run can tell a game's metrics and factions, so this tries the first seeds until one ends
// well. The schema is open to what other runs have.
ResultSchema Game::schema(FirstRun& first, const Seeds& seeds, Tick keyframe_interval) const {
  constexpr int most_seeds = 5;
  if (!first.ending && first.tries_left > 0) {
    --first.tries_left;
    SeedQueue queue(seeds);
    for (int tried = 0; tried < most_seeds && !first.ending && !queue.empty(); ++tried)
      first.ending = try_ahead(queue().value_or(0), keyframe_interval);
    // A game may have more files than its command names, so what the run came to counts too.
    first.fingerprint = chain(engine_->fingerprint(), first.ending ? first.ending->hash : 0);
  }
  const replay::Ending sample = first.ending.value_or(replay::Ending());
  ResultSchema schema = ResultSchema::of(scenario_);
  schema.is_open = true;
  for (const char* metric : counted_metrics) schema.learn(std::string("all.") + metric);
  for (const replay::Metric& metric : sample.metrics) schema.learn(metric.name);
  for (const std::string& name : metrics_) schema.learn(name);
  for (const std::string_view faction : split(sample.winner, '+')) {
    if (!faction.empty()) schema.learn(std::string(wins_prefix).append(faction));
  }
  for (const Expectation& expect : scenario_.expectations) {
    if (end_counted_by(expect.label) && schema.find_metric("all." + expect.label))
      throw InputError(
          expect.where,
          fmt::format(
              R"("{0}" is the share of runs that end so, but the game has a metric of that name too; write "all.{0}" for the game's, or rename it)",
              expect.label));
  }
  for (const auto& [kind, name, where] : sought_)
    schema.sought.push_back({kind, name, portable_location(where)});
  return schema;
}

void Game::fill_in(RunResult& run, const RunOptions& options,
                   const std::optional<std::filesystem::path>& replay) const {
  const TemporaryFolder scratch;
  const std::filesystem::path file = replay.value_or(scratch.path() / "run.skr");
  const replay::Ending ending = record(run.seed, file, options.keyframe_interval);
  const ResultSchema& schema = *run.info->schema;
  run.ticks = ending.ticks;
  run.winner = ending.winner;
  run.hash = ending.hash;
  run.metrics.assign(schema.metrics.size(), RunResult::no_value);
  run.unlisted.clear();
  for (const replay::Metric& metric : ending.metrics) {
    if (const std::optional<std::size_t> row = schema.find_metric(metric.name)) {
      run.metrics[*row] = metric.value;
    } else if (options.metrics.empty() || fits_any(metric.name, options.metrics)) {
      run.unlisted.push_back(metric);
    }
  }
  const replay::Replay recorded(file);
  run.ending = replay::fight_end_of(recorded);
  run.outcome = replay::outcome_hash(recorded);
  if (options.finds_anomalies) run.anomalies = find_anomalies(recorded);
  run.failures = failures_of(scenario_.expectations, subjects_, recorded);
  run.found = find_names(schema.sought, recorded);
}

std::optional<std::string> Game::self_check(std::uint64_t seed) const {
  const TemporaryFolder scratch;
  const auto recorded = [&](const char* name) {
    record(seed, scratch.path() / name, never);
    return replay::Replay(scratch.path() / name);
  };
  const replay::Replay first = recorded("first.skr");
  const replay::ReplayDiff diff = replay::diff(first, recorded("second.skr"), true);
  if (!diff.first) return std::nullopt;
  return "run twice, the game differs " + difference_words(*diff.first, "and then");
}

}  // namespace skirmish::traces
