#include "core/batch/batch.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "core/batch/result_folder.hpp"

namespace skirmish {
namespace {

std::uint64_t identity_of(const std::vector<BatchEntry>& entries, const BatchOptions& options) {
  std::uint64_t hash = chain(static_cast<std::uint64_t>(options.replays),
                             static_cast<std::uint64_t>(options.keyframe_interval));
  if (options.until)
    hash = chain(hash, name_key(fmt::format("{}:{}:{}", options.until->metric,
                                            options.until->amount, options.until->percent)));
  for (const BatchEntry& entry : entries) {
    hash = chain(chain(hash, entry.definition), name_key(entry.outline->variant));
    for (const SeedRange& range : entry.seeds) hash = chain(chain(hash, range.first), range.last);
  }
  return hash;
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
      run.outline = entry.outline;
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
    const Estimate estimate = summary.scenarios().back().estimate(options_.until->metric).value();
    if (estimate.margin <= options_.until->size(estimate.mean)) end_entry();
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

void simulate(const std::shared_ptr<const Scenario>& scenario, const BatchOptions& options,
              const ResultFolder* record_in, RunResult& run) {
  Simulation simulation(scenario, run.seed, options.threads);
  ExpectationChecker checker(*scenario);
  simulation.watch(checker);
  if (record_in != nullptr)
    replay::record_to_file(simulation, record_in->staging() / run.outline->replay_path(run.seed),
                           options.keyframe_interval);
  while (!simulation.finished()) {
    simulation.step();
    throw_if_interrupted();
  }
  run.ticks = simulation.ticks();
  run.winner = simulation.winner();
  run.hash = simulation.hash();
  run.metrics = simulation.metrics();
  run.fired = simulation.coverage();
  run.failures = checker.failures(run.metrics);
}

void run_one(const std::shared_ptr<const Scenario>& scenario, const BatchOptions& options,
             const ResultFolder* folder, RunResult& run) {
  try {
    simulate(scenario, options, options.replays == KeepReplays::all ? folder : nullptr, run);
    // Running a failure again is cheaper than recording every run in case it fails.
    if (options.replays == KeepReplays::failed && !run.failures.empty())
      simulate(scenario, options, folder, run);
  } catch (const InputError& error) {
    run.error = error.what();
  }
}

}  // namespace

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
  return tolerance;
}

double Tolerance::size(double mean) const {
  return percent ? std::abs(mean) * amount / 100 : amount;
}

BatchSummary run_batch(const std::vector<BatchEntry>& entries, const BatchOptions& options,
                       Warnings& warnings, const std::function<void(const RunResult&)>& report) {
  for (const BatchEntry& entry : entries) {
    if (options.until) require_metric(*entry.outline, options.until->metric, "--until-error");
  }
  const InterruptGuard guard;
  std::optional<ResultFolder> folder;
  if (options.out)
    folder.emplace(*options.out,
                   LedgerHead{identity_of(entries, options), options.shard, options.replays},
                   options.resume, warnings);
  BatchSummary summary;
  const auto take = [&](const RunResult& run) {
    summary.add(run);
    if (folder) folder->add(run);
    report(run);
  };

  Schedule schedule(entries, options);
  std::shared_ptr<const Scenario> scenario;
  std::uint64_t loaded = entries.size();
  const auto next_job = [&]() -> Workers::Job {
    for (RunResult run; schedule.next(run);) {
      if (RunResult kept; folder && folder->next_kept(kept)) {
        if (kept.index != run.index || kept.outline->metrics != run.outline->metrics ||
            kept.outline->probes.size() != run.outline->probes.size()) {
          throw InputError(options.out->string() +
                           " was begun by a build with other metrics, so it can't be resumed");
        }
        take(kept);
        continue;
      }
      if (std::exchange(loaded, run.entry) != run.entry) {
        scenario = entries[run.entry].load();
        if (folder) folder->add_scenario(*run.outline, scenario->resolved);
      }
      return [&, own = scenario, run]() mutable -> Workers::Finish {
        run_one(own, options, folder ? &*folder : nullptr, run);
        return [&take, done = std::move(run)] { take(done); };
      };
    }
    return {};
  };
  Workers workers(options.jobs);
  do {
    workers.stream(next_job);
  } while (schedule.go_on(summary));
  if (folder) folder->finish(summary);
  return summary;
}

}  // namespace skirmish
