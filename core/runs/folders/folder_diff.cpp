#include "core/runs/folders/folder_diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "core/base/files.hpp"
#include "core/replay/outcome.hpp"
#include "core/runs/folders/parting.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

std::optional<replay::Replay> stored_replay(const StoredBatch& batch, const RunResult& run) {
  const fs::path file = batch.folder() / run.info->replay_path(run.seed);
  if (!batch.has_replay(run) || !is_replay_of(run, file)) return std::nullopt;
  return replay::Replay(file);
}

/// Null if it is of another program.
std::shared_ptr<const Runner> runner_if_known(const StoredBatch& batch, const EntryInfo& info,
                                              const Registry& registry) {
  try {
    return load_resolved(batch.folder(), info, registry);
  } catch (const InputError&) {
    return nullptr;
  }
}

/// Nothing unless this build reproduces the run.
std::optional<replay::Replay> remade_replay(const Runner* runner, const RunResult& run,
                                            const fs::path& file) {
  if (runner == nullptr) return std::nullopt;
  RunResult again = RunResult::of(run.info, run.seed);
  runner->run(again, {}, file);
  if (!again.error.empty()) return std::nullopt;
  replay::Replay replay(file);
  return run.is_recorded_in(replay) ? std::optional(std::move(replay)) : std::nullopt;
}

/// What the two ledgers alone can say of a difference; empty if they show none.
std::string cause_in_ledgers(const RunResult& a, const RunResult& b,
                             std::optional<replay::Difference>& example) {
  if (const auto spawn = replay::changed_side(a.info->schema->sides, b.info->schema->sides))
    return *spawn + " faction";
  if (a.hash != b.hash || a.ticks != b.ticks) return "hashes differ, with no replay to say why";
  if (!a.has_winner_of(b)) return "the winner differs";
  if (!a.info->schema->is_of_a_game() || a.has_outcome_of(b)) return "";
  example = a.changed_metric(b);
  return example ? example->field + " differs" : "which metrics it has differs, or who survives";
}

/// The cause of each parting that has been met. Any thread may use it.
class KnownCauses {
 public:
  [[nodiscard]] std::optional<std::string> find(const std::string& parting) {
    const std::scoped_lock lock(mutex_);
    const auto known = causes_.find(parting);
    return known != causes_.end() ? std::optional(known->second) : std::nullopt;
  }
  void add(const std::string& parting, const std::string& cause) {
    const std::scoped_lock lock(mutex_);
    causes_.emplace(parting, cause);
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::string> causes_;
};

struct FolderSides {
  const StoredBatch& before;
  const StoredBatch& after;
  const FolderDiffOptions& options;
  const Registry& registry;
};

/// Compares the runs of one scenario or variant, on any thread.
class EntryDiff {
 public:
  explicit EntryDiff(const FolderSides& sides) : sides_(sides) {}

  /// A group of this pair alone, with no cause if they are identical.
  CauseGroup in_full(const RunResult& a, const RunResult& b) {
    CauseGroup group;
    if (ledgers_settle(a, b, group)) return group;
    std::optional<replay::Replay> in_a = stored_replay(sides_.before, a);
    std::optional<replay::Replay> in_b = stored_replay(sides_.after, b);
    std::optional<TemporaryFolder> scratch;
    if (in_a && in_b) {
      group.replays = {in_a->path(), in_b->path()};
    } else if (sides_.options.strict) {
      throw InputError(
          fmt::format("--strict needs both replays of {}, seed {}", a.info->title(), a.seed));
    } else {
      const fs::path& folder = scratch.emplace().path();
      if (!in_a) in_a = remade_replay(runner(0, a).get(), a, folder / "a.skr");
      if (in_a && !in_b) in_b = remade_replay(runner(1, b).get(), b, folder / "b.skr");
    }
    if (in_a && in_b) {
      const replay::ReplayDiff diff =
          replay::diff(*in_a, *in_b, sides_.options.strict, sides_.options.leeway);
      group.cause = first_cause(diff);
      group.example = diff.first;
    }
    return group;
  }

  /// How they part, if they differ, lack replays, and can do without.
  std::optional<std::string> parting(const RunResult& a, const RunResult& b) {
    if (CauseGroup unwanted; sides_.options.strict || sides_.options.leeway.lets_anything_pass() ||
                             ledgers_settle(a, b, unwanted) ||
                             (sides_.before.has_replay(a) && sides_.after.has_replay(b)))
      return std::nullopt;
    const PartingFinder* partings = finder(a, b);
    return partings != nullptr ? partings->parting(a, b) : std::nullopt;
  }

 private:
  /// Fills in what they say, and returns whether replays could add nothing.
  bool ledgers_settle(const RunResult& a, const RunResult& b, CauseGroup& group) const {
    if (!a.error.empty() || !b.error.empty()) {
      group.cause = "a run ended in an error";
      return true;
    }
    group.cause = cause_in_ledgers(a, b, group.example);
    // A game's ledger of format 2 has only some of the metrics that its replays do.
    const bool ledgers_suffice = !a.info->schema->is_of_a_game() || (a.outcome && b.outcome) ||
                                 !sides_.before.has_replay(a) || !sides_.after.has_replay(b);
    return group.cause.empty() && !sides_.options.strict && ledgers_suffice;
  }

  /// Each side's scenario is loaded when it is first needed.
  std::shared_ptr<const Runner> runner(std::size_t side, const RunResult& run) {
    const std::scoped_lock lock(mutex_);
    std::optional<std::shared_ptr<const Runner>>& known = runners_.at(side);
    if (!known)
      known = runner_if_known(side == 0 ? sides_.before : sides_.after, *run.info, sides_.registry);
    return *known;
  }

  /// Null unless this program can load both scenarios.
  const PartingFinder* finder(const RunResult& a, const RunResult& b) {
    const std::shared_ptr<const Runner> ours = runner(0, a);
    const std::shared_ptr<const Runner> theirs = ours ? runner(1, b) : nullptr;
    if (!theirs) return nullptr;
    const std::scoped_lock lock(mutex_);
    return finder_ ? &*finder_ : &finder_.emplace(ours, theirs);
  }

  const FolderSides& sides_;
  std::mutex mutex_;
  std::array<std::optional<std::shared_ptr<const Runner>>, 2> runners_;
  std::optional<PartingFinder> finder_;
};

/// One seed of one scenario or variant, in either folder or both.
struct DiffTask {
  std::shared_ptr<EntryDiff> entry;
  bool is_first = false;  ///< Of its entry.
  std::optional<RunResult> a = {};
  std::optional<RunResult> b = {};
  CauseGroup found = {};
  bool has_only_cause = false;
};

/// The first pair that parts in each way is diffed in full. So is an entry's first pair, if its
/// group is sure to need it as an example.
void find_cause(DiffTask& task, const FolderSides& sides, KnownCauses& known) {
  if (!task.a || !task.b) {
    task.found.cause = "only in " + path_text((task.a ? sides.before : sides.after).folder());
    return;
  }
  const std::optional<std::string> parting = task.is_first && sides.options.wants_every_example
                                                 ? std::nullopt
                                                 : task.entry->parting(*task.a, *task.b);
  if (std::optional<std::string> cause = parting ? known.find(*parting) : std::nullopt) {
    task.found.cause = std::move(*cause);
    task.has_only_cause = true;
    return;
  }
  task.found = task.entry->in_full(*task.a, *task.b);
  if (parting) known.add(*parting, task.found.cause);
}

/// Sorts the pairs of runs into groups, in the order of their entries and seeds.
class Grouper {
 public:
  explicit Grouper(bool wants_every_example) : wants_every_example_(wants_every_example) {}

  void add(DiffTask& task) {
    constexpr std::int64_t most_seeds = 5;
    if (task.is_first) end_entry();
    ++result_.runs;
    if (task.found.cause.empty()) {
      ++result_.identical_runs;
      return;
    }
    const std::optional<RunResult>& either = task.a ? task.a : task.b;
    if (!either) return;
    const auto [place, is_new] = groups_by_cause_.emplace(task.found.cause, result_.groups.size());
    if (is_new) {
      task.found.scenario = either->info->title();
      result_.groups.push_back(task.found);
      if (task.has_only_cause) lacking_examples_.emplace(place->second, task);
    }
    CauseGroup& group = result_.groups[place->second];
    if (++group.runs <= most_seeds) group.seeds.push_back(either->seed);
  }

  FolderDiff finish() {
    end_entry();
    std::ranges::stable_sort(result_.groups, std::greater(), &CauseGroup::runs);
    return std::move(result_);
  }

 private:
  void end_entry() {
    for (const auto& [place, task] : lacking_examples_) {
      if (task.a && task.b && (wants_every_example_ || may_be_shown(place)))
        result_.groups[place].example = task.entry->in_full(*task.a, *task.b).example;
    }
    lacking_examples_.clear();
    groups_by_cause_.clear();
  }

  /// Whether too few of the earlier groups are as large as this one to crowd it out.
  [[nodiscard]] bool may_be_shown(std::size_t place) const {
    std::size_t ahead = 0;
    for (std::size_t i = 0; i < place && ahead < FolderDiff::shown_groups; ++i)
      ahead += result_.groups[i].runs >= result_.groups[place].runs ? 1U : 0U;
    return ahead < FolderDiff::shown_groups;
  }

  bool wants_every_example_;
  FolderDiff result_;
  std::map<std::string, std::size_t> groups_by_cause_;  // These two are of the latest entry.
  std::map<std::size_t, DiffTask> lacking_examples_;    // By group, its first pair.
};

}  // namespace

std::string first_cause(const replay::ReplayDiff& diff) {
  if (!diff.first) return "";
  const replay::Difference& first = *diff.first;
  if (first.is_of_a_metric) return first.field + " differs";
  if (first.unit.empty()) {
    if (first.field == "winner" || first.field == "hash" || first.field == "failure")
      return "the " + first.field + " differs";
    return first.field == "ticks" ? "one run ends sooner"
                                  : "the field " + first.field + " is missing";
  }
  const std::string spawn = first.unit.substr(0, first.unit.find('#'));
  if (first.field == "survives") return spawn + " survives on one side only";
  if (first.field == "faction")
    return fmt::format("{} faction: {} -> {}", spawn, first.a.as_text(), first.b.as_text());
  const auto reason = [](const replay::Account& account) {
    return account.reason.is(Value::Kind::text) ? account.reason.as_text() : "none";
  };
  const auto renamed = diff.renamed.find(reason(diff.a));
  const std::string before = renamed != diff.renamed.end() ? renamed->second : reason(diff.a);
  return fmt::format("{} {}: {}", spawn, first.field,
                     before == reason(diff.b) ? before : before + " -> " + reason(diff.b));
}

std::string CauseGroup::example_words() const {
  if (!example) return "";
  return example->is_of_a_metric
             ? replay::metric_change_words(example->field, example->a, example->b)
             : fmt::format("tick {} {}", example->tick, example->unit);
}

FolderDiff diff_folders(StoredBatch& a, StoredBatch& b, const FolderDiffOptions& options,
                        const Registry& registry, const LoopOptions& loop) {
  const FolderSides sides{a, b, options, registry};
  const std::vector<EntryPair> entries = pair_entries(a, b, false);
  std::size_t begun = 0;
  std::optional<SeedPairs> seeds;
  std::shared_ptr<EntryDiff> entry;
  const auto next = [&]() -> std::optional<DiffTask> {
    const std::size_t begun_before = begun;
    while (!seeds || !seeds->advance()) {
      if (begun == entries.size()) return std::nullopt;
      seeds.emplace(a, b, entries[begun++]);
      entry = std::make_shared<EntryDiff>(sides);
    }
    DiffTask task{entry, begun != begun_before};
    if (seeds->a() != nullptr) task.a = *seeds->a();
    if (seeds->b() != nullptr) task.b = *seeds->b();
    return task;
  };
  KnownCauses known;
  const auto work = [&](DiffTask& task) {
    find_cause(task, sides, known);
    return std::move(task);
  };

  Grouper grouper(options.wants_every_example);
  RunLoop(loop).run(next, work, [&](DiffTask& task) { grouper.add(task); });
  FolderDiff result = grouper.finish();
  if (result.runs == 0)
    throw InputError(fmt::format("{} and {} hold no runs to compare", path_text(a.folder()),
                                 path_text(b.folder())));
  return result;
}

}  // namespace skirmish
