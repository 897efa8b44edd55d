#include "core/batch/folder_diff.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/batch/pairing.hpp"
#include "core/document/toml.hpp"
#include "core/replay/recorder.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

bool is_of_run(const replay::Replay& replay, const RunResult& run) {
  return replay.ending().hash == run.hash && replay.ending().ticks == run.ticks &&
         replay.header().seed == run.seed;
}

/// A folder may also hold replays from an earlier batch.
std::optional<replay::Replay> stored_replay(const fs::path& folder, const RunResult& run) {
  const fs::path file = folder / run.outline->replay_path(run.seed);
  if (!fs::exists(file)) return std::nullopt;
  replay::Replay replay(file);
  return is_of_run(replay, run) ? std::optional(std::move(replay)) : std::nullopt;
}

std::optional<replay::Replay> remade_replay(const fs::path& folder, const RunResult& run,
                                            const Registry& registry, const fs::path& file) {
  const fs::path source = folder / run.outline->scenario_path();
  if (!fs::exists(source)) return std::nullopt;
  Warnings told_already;
  Simulation simulation(
      load_scenario(parse_toml(read_text_file(source), source.string()), registry, told_already),
      run.seed);
  replay::record_to_file(simulation, file);
  replay::Replay replay(file);
  return is_of_run(replay, run) ? std::optional(std::move(replay)) : std::nullopt;
}

/// A group of this pair alone, with no cause if they are identical.
CauseGroup diff_pair(const std::array<fs::path, 2>& folders, const RunResult& a, const RunResult& b,
                     bool strict, const Registry& registry) {
  CauseGroup group;
  if (!a.error.empty() || !b.error.empty()) group.cause = "a run ended in an error";
  if (!group.cause.empty() || (!strict && a.hash == b.hash && a.ticks == b.ticks)) return group;

  std::optional<replay::Replay> in_a = stored_replay(folders[0], a);
  std::optional<replay::Replay> in_b = stored_replay(folders[1], b);
  if (in_a && in_b) {
    group.replay = a.outline->replay_path(a.seed);
  } else if (strict) {
    throw InputError(
        fmt::format("--strict needs both replays of {}, seed {}", a.outline->title(), a.seed));
  }
  const TemporaryFolder scratch;
  if (!in_a) in_a = remade_replay(folders[0], a, registry, scratch.path() / "a.skr");
  if (!in_b) in_b = remade_replay(folders[1], b, registry, scratch.path() / "b.skr");
  if (!in_a || !in_b) {
    group.cause = "hashes differ, with no replay to say why";
  } else if (const replay::ReplayDiff diff = replay::diff(*in_a, *in_b, strict); diff.first) {
    group.cause = first_cause(diff);
    group.example = diff.first;
  }
  return group;
}

}  // namespace

std::string first_cause(const replay::ReplayDiff& diff) {
  const replay::Difference& first = *diff.first;
  if (first.unit.empty())
    return first.field == "ticks" ? "one run ends sooner"
                                  : "the field " + first.field + " is missing";
  const auto reason = [](const replay::Account& account) {
    return account.reason.is(Value::Kind::text) ? account.reason.as_text() : "none";
  };
  const std::string reasons =
      reason(diff.a) == reason(diff.b) ? reason(diff.a) : reason(diff.a) + " -> " + reason(diff.b);
  return fmt::format("{} {}: {}", first.unit.substr(0, first.unit.find('#')), first.field, reasons);
}

FolderDiff diff_folders(const fs::path& a, const fs::path& b, bool strict,
                        const Registry& registry) {
  constexpr std::size_t most_seeds = 5;
  FolderDiff result;
  for_each_pair(a, b, false, [&](const RunResult* in_a, const RunResult* in_b) {
    const RunResult& either = in_a != nullptr ? *in_a : *in_b;
    CauseGroup found = in_a != nullptr && in_b != nullptr
                           ? diff_pair({a, b}, *in_a, *in_b, strict, registry)
                           : CauseGroup{};
    if (in_a == nullptr || in_b == nullptr)
      found.cause = "only in " + (in_a != nullptr ? a : b).string();
    ++result.runs;
    if (found.cause.empty()) {
      ++result.identical_runs;
      return;
    }
    found.scenario = either.outline->title();
    const auto same = std::ranges::find_if(result.groups, [&](const CauseGroup& g) {
      return g.scenario == found.scenario && g.cause == found.cause;
    });
    CauseGroup& group =
        same != result.groups.end() ? *same : result.groups.emplace_back(std::move(found));
    if (++group.runs <= static_cast<std::int64_t>(most_seeds)) group.seeds.push_back(either.seed);
  });
  std::stable_sort(result.groups.begin(), result.groups.end(),
                   [](const CauseGroup& x, const CauseGroup& y) { return x.runs > y.runs; });
  return result;
}

}  // namespace skirmish
