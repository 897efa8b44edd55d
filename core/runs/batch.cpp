#include "core/runs/batch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/base/version.hpp"
#include "core/runs/early_runs.hpp"
#include "core/runs/folders/result_folder.hpp"
#include "core/runs/folders/stored_batch.hpp"
#include "core/runs/idle_watcher.hpp"

namespace skirmish {
namespace {

std::uint64_t identity_of(const std::vector<BatchEntry>& entries, const BatchOptions& options) {
  std::uint64_t hash = chain(static_cast<std::uint64_t>(options.replays),
                             static_cast<std::uint64_t>(options.each.keyframe_interval));
  if (options.each.detail != replay::Detail::full)
    hash = chain(hash, static_cast<std::uint64_t>(options.each.detail));
  if (options.until)
    hash = chain(hash, name_key(fmt::format("{}:{}:{}", options.until->metric,
                                            options.until->amount, options.until->percent)));
  for (const std::string& pattern : options.each.metrics) hash = chain(hash, name_key(pattern));
  for (const BatchEntry& entry : entries) {
    hash = chain(chain(hash, entry.info->definition), name_key(entry.info->variant));
    for (const SeedRange& range : entry.seeds) hash = chain(chain(hash, range.first), range.last);
  }
  return hash;
}

LedgerHead head_of(const std::vector<BatchEntry>& entries, const BatchOptions& options) {
  LedgerHead head{identity_of(entries, options), options.shard, options.replays, rules_revision,
                  program_fingerprint()};
  for (const BatchEntry& entry : entries) {
    if (entry.fingerprint != 0) head.program = chain(head.program, entry.fingerprint);
    if (entry.info->schema->is_open) head.is_open = true;
  }
  return head;
}

/// The runs of a batch, in order.
class Schedule {
 public:
  Schedule(const std::vector<BatchEntry>& entries, const BatchOptions& options)
      : entries_(entries), options_(options) {}

  /// Of the shard, if no entry stops early.
  [[nodiscard]] std::uint64_t size() const {
    std::uint64_t runs = 0;
    for (const BatchEntry& entry : entries_) runs += count_seeds(entry.seeds);
    return (runs + options_.shard.count - 1 - options_.shard.index) / options_.shard.count;
  }

  /// Names the shard's next run. False at the end, and at the end of a block.
  bool next(RunResult& run) {
    for (bool ours = false; !ours;) {
      if (entry_ == entries_.size() || (options_.until && in_block_ == seeds_in_a_block))
        return false;
      if (seeds_.empty()) seeds_ = SeedQueue(entries_[entry_].seeds);
      run.info = entries_[entry_].info;
      run.entry = entry_;
      run.index = index_++;
      run.seed = seeds_().value_or(0);
      ours = run.index % options_.shard.count == options_.shard.index;
      ++in_block_;
      if (seeds_.empty()) end_entry();
    }
    return true;
  }

  /// After a block whose results are all in the summary. Returns whether runs are left.
  bool go_on(const BatchSummary& summary) {
    if (entry_ == entries_.size() || !options_.until) return false;
    in_block_ = 0;
    if (precision_of(summary.scenarios().back(), *options_.until).is_enough) end_entry();
    return true;
  }

 private:
  void end_entry() {
    ++entry_;
    seeds_ = SeedQueue({});
    in_block_ = 0;
  }

  const std::vector<BatchEntry>& entries_;
  const BatchOptions& options_;
  std::size_t entry_ = 0;
  SeedQueue seeds_{Seeds()};  // Those that the entry has left, once it has begun.
  std::uint64_t in_block_ = 0;
  std::uint64_t index_ = 0;
};

void run_new(const Runner& runner, const BatchOptions& options, const ResultFolder* folder,
             RunResult& run) {
  if (folder == nullptr || options.replays == KeepReplays::none)
    return runner.run(run, options.each);
  // Running a failure again is cheaper than recording every run in case it fails.
  if (options.replays == KeepReplays::failed && !runner.traits().always_records) {
    runner.run(run, options.each);
    if (!run.failed()) return;
    return runner.run(run, options.each, folder->staging() / run.info->replay_path(run.seed));
  }
  const std::filesystem::path file = folder->staging() / run.info->replay_path(run.seed);
  runner.run(run, options.each, file);
  if (folder->head().records(run)) return;
  std::filesystem::remove(file);
  run.replay_checksum.reset();
}

/// Takes over a run that a resumed folder has. It is simulated again, and must come out the same,
/// if its replay is gone or another build made it. So is a sample of this build's own, as a program
/// may also go by files or settings outside its scenarios. A game's sample is larger, as nothing
/// tells which files it has.
void run_kept(const Runner& runner, const BatchOptions& options, const ResultFolder& folder,
              RunResult& kept, RunResult& run) {
  constexpr std::uint64_t one_in = 100;
  if (folder.head().records(kept) && !folder.keep_replay(kept)) {
    run_new(runner, options, &folder, run);
  } else if (!folder.kept_own_runs() || options.each.tallies_skills ||
             options.each.finds_anomalies || run.index / options.shard.count % one_in == 0 ||
             (runner.traits().has_unknown_files &&
              is_rechecked(run.index, folder.kept_runs_of(run.info->scenario), usual_recheck))) {
    runner.run(run, options.each);
    run.replay_checksum = kept.replay_checksum;
  } else {
    run = kept;
  }
}

void require_until_metric(const std::vector<BatchEntry>& entries, const BatchOptions& options) {
  if (!options.until) return;
  if (options.until->direction != 0)
    throw InputError("--until-error goes by both sides of the mean, so its amount takes no + or -");
  for (const BatchEntry& entry : entries)
    require_metric(*entry.info, options.until->metric, "--until-error");
}

void require_same_metrics(const ResultFolder& folder, const RunResult& kept, const RunResult& run) {
  if (kept.entry != run.entry || kept.seed != run.seed ||
      kept.info->schema->metrics != run.info->schema->metrics)
    throw InputError(path_text(folder.path()) +
                     " was begun by a build with other metrics, so it can't be resumed");
}

/// Throws unless it comes to what the folder has kept of it. A run that may have had ill luck gets
/// another try.
void run_again(const Runner& runner, const BatchOptions& options, const ResultFolder& folder,
               RunResult& kept, RunResult& run) {
  if (may_be_ill_luck(kept)) return run_new(runner, options, &folder, run);
  run_kept(runner, options, folder, kept, run);
  if (run.agrees_with(kept)) return;
  throw InputError(fmt::format(
      "{} was begun by a program that behaves differently: {}, seed {}, now comes out otherwise. "
      "It can't be resumed; without --resume it starts afresh",
      path_text(folder.path()), run.info->title(), run.seed));
}

struct BatchTask {
  std::shared_ptr<const Runner> runner;  ///< Null if the run was made early.
  RunResult run;
  std::optional<RunResult> kept;  ///< By a resumed folder.
};

/// Makes the task of each run that the schedule names, and loads its entry when that begins.
class TaskMaker {
 public:
  /// `folder` may be null.
  TaskMaker(const std::vector<BatchEntry>& entries, ResultFolder* folder)
      : entries_(entries), folder_(folder) {}

  BatchTask task_for(RunResult run) {
    const BatchEntry& entry = entries_[run.entry];
    if (std::exchange(begun_, &entry) != &entry) begin(entry);
    BatchTask task{runner_, std::move(run), {}};
    if (entry.early) {
      RunResult& early = entry.early->runs.at(taken_early_++);
      early.info = task.run.info;
      early.entry = task.run.entry;
      early.index = task.run.index;
      task.run = std::move(early);
    }
    if (RunResult kept; folder_ != nullptr && folder_->next_kept(kept)) {
      require_same_metrics(*folder_, kept, task.run);
      kept.info = task.run.info;
      task.kept = std::move(kept);
    }
    return task;
  }

 private:
  void begin(const BatchEntry& entry) {
    runner_ = entry.early ? nullptr : entry.load();
    taken_early_ = 0;
    if (folder_ != nullptr)
      folder_->add_scenario(*entry.info,
                            entry.early ? entry.early->resolved : runner_->scenario().resolved);
  }

  const std::vector<BatchEntry>& entries_;
  ResultFolder* folder_;
  const BatchEntry* begun_ = nullptr;
  std::shared_ptr<const Runner> runner_;
  std::size_t taken_early_ = 0;
};

}  // namespace

Tolerance Tolerance::parse(const std::string& text, const std::string& option) {
  const std::size_t colon = text.rfind(':');
  std::string_view number = colon == std::string::npos
                                ? std::string_view()
                                : trim(std::string_view(text).substr(colon + 1));
  Tolerance tolerance{text.substr(0, colon), 0, number.ends_with('%')};
  if (number.starts_with('+')) tolerance.direction = 1;
  if (number.starts_with('-')) tolerance.direction = -1;
  number.remove_suffix(tolerance.percent ? 1 : 0);
  const std::optional<double> amount = parse_decimal(number);
  if (!amount)
    throw InputError(fmt::format(
        "{} {}: expected METRIC:AMOUNT, such as all.deaths:0.5 or ticks:2%", option, text));
  tolerance.amount = std::abs(*amount);
  if (names_a_share(tolerance.metric) && !tolerance.percent && tolerance.amount >= 1) {
    throw InputError(fmt::format(
        "{} {}: this metric is a share from 0 to 1, so it can never move by more than that; "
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
  Schedule schedule(entries, options);
  RunLoop loop(options.loop, schedule.size());
  std::optional<ResultFolder> folder;
  if (options.out) {
    require_own_scenario_files(*options.out, entries);
    folder.emplace(*options.out, head_of(entries, options), options.resume, warnings);
  }
  BatchSummary::Options keeping = options.summary;
  keeping.has_all_seeds = options.shard.count == 1;
  if (options.until) keeping.watched.push_back(options.until->metric);
  BatchSummary summary(folder ? folder->keeping(keeping) : keeping);
  IdleWatcher idle(entries, options.shard);
  const auto take = [&](const RunResult& run) {
    summary.add(run);
    idle.add(run);
    if (folder) folder->add(run);
    report(run);
  };

  TaskMaker tasks(entries, folder ? &*folder : nullptr);
  const auto next = [&]() -> std::optional<BatchTask> {
    RunResult run;
    if (!schedule.next(run)) return std::nullopt;
    return tasks.task_for(std::move(run));
  };
  const auto work = [&](BatchTask& task) {
    if (!task.runner) return std::move(task.run);
    folder&& task.kept ? run_again(*task.runner, options, *folder, *task.kept, task.run)
                       : run_new(*task.runner, options, folder ? &*folder : nullptr, task.run);
    return std::move(task.run);
  };
  do {
    loop.run(next, work, take);
  } while (schedule.go_on(summary));
  summary.end_scenario();
  if (folder) folder->finish(summary);
  idle.warn(warnings);
  if (keeping.has_all_seeds) summary.require_sought_names();
  return summary;
}

Precision precision_of(const ScenarioSummary& summary, const Tolerance& until) {
  constexpr double alpha = 0.05;
  constexpr double rare = 0.001;
  const auto unseen_in = [](std::int64_t runs) { return share_interval(0, runs, alpha).high; };
  // Where all runs so far ended in errors, more would tell no more.
  if (summary.ticks.count() == 0) return {std::nullopt, 1, true};
  std::optional<Estimate> estimate = summary.estimate(until.metric);
  if (!estimate || (!estimate->is_share && estimate->mean == 0 && estimate->reach == 0)) {
    const double share = unseen_in(estimate ? estimate->runs : summary.ticks.count());
    return {std::nullopt, share, share <= (until.percent ? rare : std::min(rare, until.amount))};
  }
  if (!estimate->is_share) {
    // A missed run is taken to lie as far out as the furthest so far, or by 1 if all were alike.
    const double missed = unseen_in(estimate->runs) * (estimate->reach > 0 ? estimate->reach : 1);
    const double margin = std::max(estimate->margin(), missed);
    estimate->interval = {estimate->mean - margin, estimate->mean + margin};
  }
  return {estimate, 0, estimate->margin() <= until.size(estimate->mean)};
}

}  // namespace skirmish
