#include "core/runs/batch.hpp"

#include <fmt/core.h>

#include <cmath>
#include <mutex>
#include <shared_mutex>
#include <utility>

#include <algorithm>
#include "core/base/checksum.hpp"
#include "core/base/path_text.hpp"
#include "core/base/text.hpp"
#include "core/base/version.hpp"
#include "core/runs/folders/recheck.hpp"
#include "core/runs/folders/result_folder.hpp"
#include "core/runs/game_runs.hpp"
#include "core/runs/idle_watcher.hpp"
#include "core/runs/statistics/precision.hpp"
#include "core/runs/traces/game.hpp"
#include "core/runs/workers.hpp"

namespace skirmish {
namespace {

constexpr const char* out_of_memory = "the run ran out of memory";

std::uint64_t identity_of(const std::vector<BatchEntry>& entries, const BatchOptions& options) {
  std::uint64_t hash = chain(static_cast<std::uint64_t>(options.replays),
                             static_cast<std::uint64_t>(options.keyframe_interval));
  if (options.detail != replay::Detail::full)
    hash = chain(hash, static_cast<std::uint64_t>(options.detail));
  if (options.until)
    hash = chain(hash, name_key(fmt::format("{}:{}:{}", options.until->metric,
                                            options.until->amount, options.until->percent)));
  for (const std::string& pattern : options.metrics) hash = chain(hash, name_key(pattern));
  for (const BatchEntry& entry : entries) {
    hash = chain(chain(hash, entry.info->definition), name_key(entry.info->variant));
    for (const SeedRange& range : entry.seeds) hash = chain(chain(hash, range.first), range.last);
  }
  return hash;
}

/// A game may have more files than its command names, so what its first runs came to counts too.
std::uint64_t fingerprint_of(const std::vector<BatchEntry>& entries, const BatchOptions& options) {
  if (!options.engine) return program_fingerprint();
  std::uint64_t sum = chain(program_fingerprint(), options.engine->fingerprint());
  for (const BatchEntry& entry : entries) sum = chain(sum, entry.sample_hash);
  return sum;
}

LedgerHead head_of(const std::vector<BatchEntry>& entries, const BatchOptions& options) {
  return {identity_of(entries, options),
          options.shard,
          options.replays,
          rules_revision,
          fingerprint_of(entries, options),
          options.engine ? ledger_format : own_ledger_format};
}

/// The runs of a batch, in order.
class Schedule {
 public:
  Schedule(const std::vector<BatchEntry>& entries, const BatchOptions& options)
      : entries_(entries), options_(options) {}

  /// Names the shard's next run. False at the end, and at the end of a block.
  bool next(RunResult& run) {
    for (bool ours = false; !ours;) {
      if (entry_ == entries_.size() || (options_.until && in_block_ == seeds_in_a_block))
        return false;
      const BatchEntry& entry = entries_[entry_];
      run.info = entry.info;
      run.entry = entry_;
      run.index = index_++;
      run.seed = entry.seeds[range_].first + taken_++;
      ours = run.index % options_.shard.count == options_.shard.index;
      ++in_block_;
      if (run.seed != entry.seeds[range_].last) continue;
      taken_ = 0;
      if (++range_ == entry.seeds.size()) end_entry();
    }
    return true;
  }

  /// After a block whose results are all in the summary. Returns whether runs are left.
  bool go_on(const BatchSummary& summary) {
    if (entry_ == entries_.size()) return false;
    in_block_ = 0;
    if (precision_of(summary.scenarios().back(), *options_.until).is_enough) end_entry();
    return true;
  }

 private:
  void end_entry() {
    ++entry_;
    range_ = taken_ = in_block_ = 0;
  }

  const std::vector<BatchEntry>& entries_;
  const BatchOptions& options_;
  std::size_t entry_ = 0;
  std::size_t range_ = 0;
  std::uint64_t taken_ = 0;  // From the range.
  std::uint64_t in_block_ = 0;
  std::uint64_t index_ = 0;
};

void run_new(const std::shared_ptr<const Scenario>& scenario, const BatchOptions& options,
             const ResultFolder* folder, RunResult& run) {
  if (scenario->game && folder != nullptr && options.replays == KeepReplays::failed) {
    const std::filesystem::path file = folder->staging() / run.info->replay_path(run.seed);
    simulate(scenario, options, file, run);
    if (run.failed()) return;
    std::filesystem::remove(file);
    return run.replay_checksum.reset();
  }
  // Running a failure again is cheaper than recording every run in case it fails.
  if (options.replays != KeepReplays::all) simulate(scenario, options, {}, run);
  if (folder != nullptr && folder->head().records(run))
    simulate(scenario, options, folder->staging() / run.info->replay_path(run.seed), run);
}

/// Takes over a run that a resumed folder has. It is simulated again, and must come out the same,
/// if its replay is gone or another build made it. So is a sample of this build's own, as a program
/// may also go by files or settings outside its scenarios. A game's sample is larger, as nothing
/// tells which files it has.
void run_kept(const std::shared_ptr<const Scenario>& scenario, const BatchOptions& options,
              const ResultFolder& folder, RunResult& kept, RunResult& run) {
  constexpr std::uint64_t one_in = 100;
  if (folder.head().records(kept) && !folder.keep_replay(kept)) {
    run_new(scenario, options, &folder, run);
  } else if (!folder.kept_own_runs() || options.tallies_skills || options.finds_anomalies ||
             run.index / options.shard.count % one_in == 0 ||
             (scenario->game &&
              is_rechecked(run.index, folder.kept_runs_of(run.info->scenario), usual_recheck))) {
    simulate(scenario, options, {}, run);
    run.replay_checksum = kept.replay_checksum;
  } else {
    run = kept;
  }
}

[[noreturn]] void refuse_kept(const BatchOptions& options, const RunResult& run) {
  throw InputError(fmt::format(
      "{} was begun by a program that behaves differently: {}, seed {}, now comes out otherwise. "
      "It can't be resumed; without --resume it starts afresh",
      path_text(*options.out), run.info->title(), run.seed));
}

void require_until_metric(const std::vector<BatchEntry>& entries, const BatchOptions& options) {
  if (!options.until) return;
  if (options.until->direction != 0)
    throw InputError("--until-error goes by both sides of the mean, so its amount takes no + or -");
  for (const BatchEntry& entry : entries)
    require_metric(*entry.info, options.until->metric, "--until-error");
}

void require_same_metrics(const BatchOptions& options, const RunResult& kept,
                          const RunResult& run) {
  if (kept.entry != run.entry || kept.seed != run.seed ||
      kept.info->schema->metrics != run.info->schema->metrics)
    throw InputError(path_text(*options.out) +
                     " was begun by a build with other metrics, so it can't be resumed");
}

/// A schema may list only some of a scenario's metrics, in their order.
void keep_listed_metrics(const MetricPlan& plan, RunResult& run) {
  const std::vector<MetricName>& listed = run.info->schema->metrics;
  if (listed.size() >= run.metrics.size()) return;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < plan.rows.size() && kept < listed.size(); ++i) {
    if (plan.metrics[plan.rows[i].metric].name == listed[kept].metric &&
        plan.subjects[plan.rows[i].subject].name == listed[kept].subject)
      run.metrics[kept++] = run.metrics[i];
  }
  run.metrics.resize(kept);
}

void run_simulation(const std::shared_ptr<const Scenario>& scenario, const BatchOptions& options,
                    const std::optional<std::filesystem::path>& replay, RunResult& run) {
  Trace trace{.unit = {},
              .all_raters = options.tallies_skills &&
                            std::ranges::any_of(scenario->types, &UnitType::rates_skills)};
  Simulation simulation(scenario, run.seed, trace.all_raters ? 1 : options.threads);
  if (trace.all_raters) simulation.trace(&trace);
  run.skill_use = {};
  ExpectationChecker checker(*scenario);
  simulation.watch(checker);
  engine::AnomalyWatch anomalies(*scenario);
  if (options.finds_anomalies) simulation.watch(anomalies);
  if (replay)
    replay::record_to_file(simulation, *replay, options.keyframe_interval, options.detail);
  while (!simulation.finished()) {
    simulation.step();
    for (const Deliberation& one : trace.deliberations) run.skill_use.add(simulation.world(), one);
    trace.deliberations.clear();
    throw_if_interrupted();
  }
  run.ticks = simulation.ticks();
  run.winner = simulation.winner();
  run.hash = simulation.hash();
  run.metrics = simulation.metrics();
  run.fired = simulation.coverage();
  run.failures = checker.failures(run.metrics);
  run.anomalies = anomalies.found();
  if (run.info) keep_listed_metrics(scenario->metrics, run);
}

/// Whether it came to what the folder has kept of it. A run that may have had ill luck gets another
/// try.
bool run_again(const std::shared_ptr<const Scenario>& scenario, const BatchOptions& options,
               const ResultFolder& folder, RunResult& kept, RunResult& run) {
  if (may_be_ill_luck(kept)) {
    run_new(scenario, options, &folder, run);
    return true;
  }
  run_kept(scenario, options, folder, kept, run);
  return run.agrees_with(kept);
}

}  // namespace

void simulate(const std::shared_ptr<const Scenario>& scenario, const BatchOptions& options,
              const std::optional<std::filesystem::path>& replay, RunResult& run) {
  const auto fits_in_memory = [&] {
    try {
      scenario->game ? run_game(*scenario, options, replay, run)
                     : run_simulation(scenario, options, replay, run);
    } catch (const InputError& error) {
      run.error = error.what();
    } catch (const std::bad_alloc&) {
      return false;
    }
    return true;
  };
  // Another job may have taken the memory, so such a run is tried again while no other runs.
  static std::shared_mutex all_runs;
  std::shared_lock among_others(all_runs);
  if (!fits_in_memory()) {
    among_others.unlock();
    const std::scoped_lock alone(all_runs);
    if (!fits_in_memory()) run.error = out_of_memory;
  }
  if (replay) run.replay_checksum = file_checksum(*replay);
}

bool may_be_ill_luck(const RunResult& run) {
  return run.error == out_of_memory || (!run.error.empty() && run.info->schema->is_of_a_game());
}

Tolerance Tolerance::parse(const std::string& text, const std::string& option) {
  const std::size_t colon = text.rfind(':');
  std::string_view number = colon == std::string::npos
                                ? std::string_view()
                                : trim(std::string_view(text).substr(colon + 1));
  Tolerance tolerance{text.substr(0, colon), 0, number.ends_with('%'),
                      number.starts_with('+')   ? 1
                      : number.starts_with('-') ? -1
                                                : 0};
  number.remove_suffix(tolerance.percent ? 1 : 0);
  const std::optional<double> amount = parse_decimal(number);
  if (!amount)
    throw InputError(fmt::format(
        "{} {}: expected METRIC:AMOUNT, such as all.deaths:0.5 or ticks:2%", option, text));
  tolerance.amount = std::abs(*amount);
  if (tolerance.metric.starts_with(wins_prefix) && !tolerance.percent && tolerance.amount >= 1) {
    throw InputError(
        fmt::format("{} {}: wins are a share from 0 to 1, so none can move by more than this; "
                    "write 0.05 for five points",
                    option, text));
  }
  if (tolerance.percent && tolerance.direction < 0 && tolerance.amount >= 100) {
    throw InputError(fmt::format(
        "{} {}: no metric goes below zero, so none can fall by more than this", option, text));
  }
  return tolerance;
}

double Tolerance::size(double mean) const {
  return percent ? std::abs(mean) * amount / 100 : amount;
}

BatchSummary run_batch(const std::vector<BatchEntry>& entries, const BatchOptions& options,
                       Warnings& warnings, const std::function<void(const RunResult&)>& report) {
  require_until_metric(entries, options);
  const InterruptGuard guard;
  std::optional<ResultFolder> folder;
  if (options.out) {
    require_own_scenario_files(*options.out, entries);
    folder.emplace(*options.out, head_of(entries, options), options.resume, warnings);
  }
  BatchSummary::Options keeping = options.summary;
  keeping.has_all_seeds = options.shard.count == 1;
  if (options.until) keeping.watched.push_back(options.until->metric);
  keeping.on_scenario = [&](const ScenarioSummary& scenario) {
    if (folder) folder->add_summary(scenario);
    if (options.summary.on_scenario) options.summary.on_scenario(scenario);
  };
  BatchSummary summary(keeping);
  IdleWatcher idle(entries, options.shard);
  const auto take = [&](const RunResult& run) {
    summary.add(run);
    idle.add(run);
    if (folder) folder->add(run);
    report(run);
  };

  Schedule schedule(entries, options);
  std::shared_ptr<const Scenario> scenario;
  std::uint64_t loaded = entries.size();
  const auto next_job = [&]() -> Workers::Job {
    RunResult run;
    if (!schedule.next(run)) return {};
    if (std::exchange(loaded, run.entry) != run.entry) {
      scenario = entries[run.entry].load();
      if (folder) folder->add_scenario(*run.info, scenario->resolved);
    }
    if (RunResult kept; folder && folder->next_kept(kept)) {
      require_same_metrics(options, kept, run);
      kept.info = run.info;
      return [&, own = scenario, run, kept]() mutable -> Workers::Finish {
        const bool alike = run_again(own, options, *folder, kept, run);
        return
            [&, alike, done = std::move(run)] { alike ? take(done) : refuse_kept(options, done); };
      };
    }
    return [&, own = scenario, run]() mutable -> Workers::Finish {
      run_new(own, options, folder ? &*folder : nullptr, run);
      return [&take, done = std::move(run)] { take(done); };
    };
  };
  Workers workers(options.jobs);
  do {
    workers.stream(next_job);
  } while (schedule.go_on(summary));
  summary.end_scenario();
  if (folder) folder->finish(summary);
  idle.warn(warnings);
  if (keeping.has_all_seeds) summary.require_sought_names();
  return summary;
}

}  // namespace skirmish
