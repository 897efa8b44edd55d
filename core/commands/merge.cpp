#include "core/commands/batch.hpp"

#include <fmt/core.h>

#include <deque>
#include <map>

#include "core/base/checksum.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/base/version.hpp"
#include "core/runs/folders/result_folder.hpp"
#include "core/runs/folders/stored_batch.hpp"

namespace skirmish::commands {
namespace fs = std::filesystem;
namespace {

/// By index. Throws unless they are all the shards of one batch, once each.
std::vector<StoredBatch*> sort_shards(std::deque<StoredBatch>& shards) {
  constexpr std::size_t most_named = 10;
  const LedgerHead& first = shards[0].head();
  std::map<std::uint64_t, StoredBatch*> by_index;
  for (StoredBatch& shard : shards) {
    const LedgerHead& head = shard.head();
    const std::string both = path_text(shards[0].folder()) + " and " + path_text(shard.folder());
    if (head.batch != first.batch || head.shard.count != first.shard.count)
      throw InputError(
          both +
          " are not of one batch: their scenarios, seeds, options or numbers of shards differ");
    if (head.is_open != first.is_open)
      throw InputError(
          both + " were made by two versions of Skirmish that keep a game's metrics differently");
    if (head.rules != first.rules)
      throw InputError(fmt::format("{} were made under revisions {} and {} of Skirmish's rules",
                                   both, first.rules, head.rules));
    if (const auto [earlier, is_new] = by_index.emplace(head.shard.index, &shard); !is_new) {
      throw InputError(fmt::format("{} and {} are both shard {}/{}",
                                   path_text(earlier->second->folder()), path_text(shard.folder()),
                                   head.shard.index, head.shard.count));
    }
  }
  std::vector<StoredBatch*> sorted;
  std::vector<std::string> missing;
  for (std::uint64_t i = 0; i < first.shard.count && missing.size() < most_named; ++i) {
    if (by_index.contains(i)) {
      sorted.push_back(by_index[i]);
    } else {
      missing.push_back(fmt::format("{}/{}", i, first.shard.count));
    }
  }
  if (!missing.empty())
    throw InputError("missing shards: " + join(missing, ", ") +
                     (missing.size() == most_named ? " and maybe more" : ""));
  return sorted;
}

/// Holds the shards of other builds to this one, by simulating a sample of their runs again.
class Rechecker {
 public:
  Rechecker(const MergeRequest& request, const Context& context)
      : wanted_(request.recheck.value_or(usual_recheck)),
        engine_(request.engine.engine()),
        registry_(context.registry),
        loop_(context.loop(request.jobs)) {}

  void check(const std::vector<StoredBatch*>& shards, Warnings& warnings) {
    std::int64_t foreign = 0;
    for (const StoredBatch* shard : shards) {
      for (const StoredBatch::Entry& entry : shard->entries()) {
        runs_[{shard->head().program, entry.info().scenario}] += entry.runs;
        foreign += is_own(*shard) ? 0 : entry.runs;
      }
    }
    for (StoredBatch* shard : shards) {
      if (!is_own(*shard) && wanted_ > 0) check(*shard);
    }
    warnings.push_back(
        {{},
         "other-build",
         fmt::format("the shards are not known to be of one build; {} of the {} runs that this one "
                     "did not make were simulated again{}",
                     loop_.runs(), foreign, loop_.runs() > 0 ? ", and came out the same" : "")});
  }

 private:
  struct Task {
    std::shared_ptr<const Runner> runner;
    RunResult stored;
  };

  static bool is_own(const StoredBatch& shard) {
    return shard.head().program == program_fingerprint() && shard.head().program != 0;
  }

  void check(StoredBatch& shard) {
    shard.rewind();
    std::shared_ptr<const EntryInfo> loaded;
    std::shared_ptr<const Runner> runner;
    const auto next = [&]() -> std::optional<Task> {
      for (RunResult stored; shard.next(stored);) {
        if (may_be_ill_luck(stored)) continue;
        const std::int64_t runs = runs_.at({shard.head().program, stored.info->scenario});
        // A shard's first run always, and the others by a roll.
        if (loaded && !is_rechecked(stored.index, runs, wanted_)) continue;
        if (std::exchange(loaded, stored.info) != stored.info) runner = load(shard, *loaded);
        return Task{runner, std::move(stored)};
      }
      return std::nullopt;
    };
    const auto run_again = [](const Task& task) {
      RunResult again = RunResult::of(task.stored.info, task.stored.seed);
      task.runner->run(again);
      return std::pair(again, again.agrees_with(task.stored));
    };
    loop_.run(next, run_again, [&](const std::pair<RunResult, bool>& again) {
      if (again.second) return;
      throw InputError(fmt::format(
          "the shards are not of one build, and {} was made by one that behaves differently from "
          "this: {}, seed {}, comes out otherwise. Run all shards with one program, and merge "
          "with that",
          path_text(shard.folder()), again.first.info->title(), again.first.seed));
    });
  }

  [[nodiscard]] std::shared_ptr<const Runner> load(const StoredBatch& shard,
                                                   const EntryInfo& info) const {
    if (info.schema->is_of_a_game() && !engine_)
      throw InputError(
          "a game's own engine made the shards, and its files may have changed between them. Give "
          "--engine COMMAND, so that a sample is run again, or vouch for them with --recheck 0");
    try {
      return load_resolved(shard.folder(), info, registry_, engine_);
    } catch (const InputError& error) {
      throw InputError(fmt::format(
          "the shards are not known to be of one build, and this program can't check that they "
          "behave alike: {}. Merge with a program that made them, or vouch for them with "
          "--recheck 0",
          error.what()));
    }
  }

  std::int64_t wanted_;  // About how many runs of each scenario and build.
  std::shared_ptr<const traces::Engine> engine_;
  const Registry& registry_;
  RunLoop loop_;
  std::map<std::pair<std::uint64_t, std::string>, std::int64_t> runs_;  // By program and scenario.
};

void copy_into(const fs::path& from, const fs::path& to) {
  if (!fs::exists(from)) throw IoError(path_text(from) + " is missing, so its shard is not whole");
  fs::create_directories(to.parent_path());
  copy_over(from, to);
}

// Run i of the batch is the next one of shard i mod N.
BatchSummary join_shards(const std::vector<StoredBatch*>& shards, ResultFolder& folder,
                         const BatchSummary::Options& options, tournament::GameLog& games) try {
  BatchSummary summary(folder.keeping(options));
  for (StoredBatch* shard : shards) shard->rewind();
  std::size_t ended = 0;
  std::shared_ptr<const ResultSchema> schema;  // Of the latest entry.
  for (std::uint64_t index = 0; ended < shards.size(); ++index) {
    StoredBatch& shard = *shards[index % shards.size()];
    RunResult run;
    if (!shard.next(run)) {
      ++ended;
      continue;
    }
    if (ended > 0)
      throw IoError(path_text(shard.folder()) + ": its runs do not fit in with the other shards'");
    if (summary.runs() == 0 || summary.scenarios().back().entry != run.entry) {
      copy_into(shard.folder() / run.info->scenario_path(),
                folder.staging() / run.info->scenario_path());
      schema = run.info->schema;
    } else if (schema->metrics != run.info->schema->metrics ||
               schema->probes.size() != run.info->schema->probes.size()) {
      throw InputError(path_text(shard.folder()) + " was written by a build with other metrics");
    }
    if (const fs::path replay = run.info->replay_path(run.seed); shard.has_replay(run)) {
      copy_into(shard.folder() / replay, folder.staging() / replay);
      if (!run.replay_checksum) run.replay_checksum = file_checksum(folder.staging() / replay);
    }
    summary.add(run);
    folder.add(run);
    games.add(run);
  }
  summary.end_scenario();
  folder.finish(summary);
  return summary;
} catch (...) {
  folder.abandon();
  throw;
}

}  // namespace

BatchResult merge(const MergeRequest& request, const Context& context) {
  const std::string out = request.out.value_or("");
  if (out.empty()) throw InputError("merge needs --out DIR");
  (void)program_fingerprint();  // Before any library loads more of itself.
  const bool has_engine = request.engine.engine() != nullptr;
  Warnings warnings;
  std::deque<StoredBatch> stored;
  for (const std::string& folder : request.shards) {
    if (std::error_code error; fs::equivalent(folder, out, error))
      throw InputError("--out must not be one of the shards");
    stored.emplace_back(folder, Scrutiny::every_file, warnings);
  }
  const std::vector<StoredBatch*> shards = sort_shards(stored);
  LedgerHead head = shards[0]->head();
  for (const StoredBatch* shard : shards)
    head.program = shard->head().program == head.program ? head.program : 0;
  const bool is_of_a_game = std::ranges::any_of(shards, [](const StoredBatch* shard) {
    return !shard->entries().empty() && shard->entries()[0].info().schema->is_of_a_game();
  });
  if (has_engine && !is_of_a_game)
    throw InputError("the shards are Skirmish's own runs, so they take no --engine");
  if ((head.program == 0 || is_of_a_game) && shards.size() > 1)
    Rechecker(request, context).check(shards, warnings);
  head.shard = {};
  head.format = ledger_format;
  ResultFolder folder(out, head, false, warnings);
  BatchResult result;
  result.folder = out;
  tournament::GameLog games;
  result.summary = join_shards(shards, folder, result.summary_options(context), games);
  result.tournaments = tournament::standings_of(games);
  result.summary.require_sought_names();
  context.warn(warnings);
  return result;
}

}  // namespace skirmish::commands
