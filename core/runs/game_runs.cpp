#include "core/runs/game_runs.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/document/toml.hpp"
#include "core/replay/diff.hpp"
#include "core/replay/outcome.hpp"
#include "core/runs/traces/anomalies.hpp"
#include "core/runs/traces/game.hpp"
#include "core/runs/traces/tally.hpp"

namespace skirmish {

std::optional<replay::Ending> first_ending(const Scenario& scenario, const Seeds& seeds,
                                           Tick keyframe_interval) {
  int tries = 5;
  for (const SeedRange& range : seeds) {
    for (std::uint64_t seed = range.first; seed <= range.last && tries-- > 0; ++seed) {
      if (auto ending = scenario.game->try_ahead(seed, keyframe_interval)) return ending;
    }
  }
  return std::nullopt;
}

ResultSchema game_schema(const Scenario& scenario, const replay::Ending& sample) {
  ResultSchema schema;
  schema.is_open = true;
  for (const char* metric : traces::counted_metrics) schema.learn(std::string("all.") + metric);
  for (const replay::Metric& metric : sample.metrics) schema.learn(metric.name);
  for (const std::string& name : scenario.game->metrics) schema.learn(name);
  for (const std::string_view faction : split(sample.winner, '+')) {
    if (!faction.empty()) schema.learn(std::string(wins_prefix).append(faction));
  }
  for (const Expectation& expect : scenario.expectations) {
    if (!expect.wins_of.empty()) {
      schema.wins_bounds.push_back({schema.expectations.size(), expect.wins_of,
                                    expect.min.value_or(0), expect.max.value_or(1000)});
    }
    schema.expectations.push_back(expect.label);
  }
  for (const auto& [kind, name, where] : scenario.game->sought)
    schema.sought.push_back({kind, name, portable_location(where)});
  return schema;
}

void run_game(const Scenario& scenario, const BatchOptions& options,
              const std::optional<std::filesystem::path>& replay, RunResult& run) {
  const TemporaryFolder scratch;
  const std::filesystem::path file = replay.value_or(scratch.path() / "run.skr");
  const replay::Ending ending = scenario.game->record(run.seed, file, options.keyframe_interval);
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
  run.outcome = replay::outcome_hash(recorded);
  if (options.finds_anomalies) run.anomalies = traces::find_anomalies(recorded);
  run.failures = traces::failures_of(scenario.expectations, scenario.game->subjects, recorded);
  run.found = traces::find_names(schema.sought, recorded);
}

std::optional<std::string> self_check_game(const Scenario& scenario, std::uint64_t seed) {
  const TemporaryFolder scratch;
  const auto run = [&](const char* name) {
    scenario.game->record(seed, scratch.path() / name, never);
    return replay::Replay(scratch.path() / name);
  };
  const replay::Replay first = run("first.skr");
  const replay::ReplayDiff diff = replay::diff(first, run("second.skr"), true);
  if (!diff.first) return std::nullopt;
  const replay::Difference& where = *diff.first;
  return fmt::format("run twice, the game differs from tick {}: {} {} is {} and then {}",
                     where.tick, where.unit, where.field, print_inline(where.a),
                     print_inline(where.b));
}

}  // namespace skirmish
