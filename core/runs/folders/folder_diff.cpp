#include "core/runs/folders/folder_diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/base/files.hpp"
#include "core/replay/outcome.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

std::optional<replay::Replay> stored_replay(const StoredBatch& batch, const RunResult& run) {
  const fs::path file = batch.folder() / run.info->replay_path(run.seed);
  if (!batch.has_replay(run) || !is_replay_of(run, file)) return std::nullopt;
  return replay::Replay(file);
}

/// Nothing unless this build reproduces the run.
std::optional<replay::Replay> remade_replay(const StoredBatch& batch, const RunResult& run,
                                            const Registry& registry, const fs::path& file) {
  try {
    RunResult again = RunResult::of(run.info, run.seed);
    load_resolved(batch.folder(), *run.info, registry)->run(again, {}, file);
    if (!again.error.empty()) return std::nullopt;
  } catch (const InputError& /*of another program*/) {
    return std::nullopt;
  }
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

/// A group of this pair alone, with no cause if they are identical.
CauseGroup diff_pair(const StoredBatch& before, const StoredBatch& after, const RunResult& a,
                     const RunResult& b, bool strict, std::optional<double> tolerance,
                     const Registry& registry) {
  CauseGroup group;
  if (!a.error.empty() || !b.error.empty()) {
    group.cause = "a run ended in an error";
    return group;
  }
  group.cause = cause_in_ledgers(a, b, group.example);
  // A game's ledger of format 2 has only some of the metrics that its replays do.
  const bool ledgers_suffice = !a.info->schema->is_of_a_game() || (a.outcome && b.outcome) ||
                               !before.has_replay(a) || !after.has_replay(b);
  if (group.cause.empty() && !strict && ledgers_suffice) return group;

  std::optional<replay::Replay> in_a = stored_replay(before, a);
  std::optional<replay::Replay> in_b = stored_replay(after, b);
  if (in_a && in_b) {
    group.replays = {in_a->path(), in_b->path()};
  } else if (strict) {
    throw InputError(
        fmt::format("--strict needs both replays of {}, seed {}", a.info->title(), a.seed));
  }
  const TemporaryFolder scratch;
  if (!in_a) in_a = remade_replay(before, a, registry, scratch.path() / "a.skr");
  if (in_a && !in_b) in_b = remade_replay(after, b, registry, scratch.path() / "b.skr");
  if (in_a && in_b) {
    const replay::ReplayDiff diff = replay::diff(*in_a, *in_b, strict, tolerance);
    group.cause = first_cause(diff);
    group.example = diff.first;
  }
  return group;
}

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

FolderDiff diff_folders(StoredBatch& a, StoredBatch& b, bool strict,
                        std::optional<double> tolerance, const Registry& registry) {
  constexpr std::size_t most_seeds = 5;
  FolderDiff result;
  for (const EntryPair& entry : pair_entries(a, b, false)) {
    std::map<std::string, std::size_t> groups_by_cause;
    for_each_seed(a, b, entry, [&](const RunResult* in_a, const RunResult* in_b) {
      CauseGroup found;
      if (in_a != nullptr && in_b != nullptr) {
        found = diff_pair(a, b, *in_a, *in_b, strict, tolerance, registry);
      } else {
        found.cause = "only in " + path_text((in_a != nullptr ? a : b).folder());
      }
      ++result.runs;
      if (found.cause.empty()) {
        ++result.identical_runs;
        return;
      }
      const RunResult& either = in_a != nullptr ? *in_a : *in_b;
      found.scenario = either.info->title();
      const auto [place, is_new] = groups_by_cause.emplace(found.cause, result.groups.size());
      if (is_new) result.groups.push_back(std::move(found));
      CauseGroup& group = result.groups[place->second];
      if (++group.runs <= static_cast<std::int64_t>(most_seeds)) group.seeds.push_back(either.seed);
    });
  }
  if (result.runs == 0)
    throw InputError(fmt::format("{} and {} hold no runs to compare", path_text(a.folder()),
                                 path_text(b.folder())));
  std::ranges::stable_sort(result.groups, std::greater(), &CauseGroup::runs);
  return result;
}

}  // namespace skirmish
