#include "core/runs/goldens/check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/files.hpp"
#include "core/base/platform.hpp"
#include "core/base/version.hpp"
#include "core/runs/goldens/golden_folder.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

std::string seeds_text(const std::vector<std::uint64_t>& seeds) {
  constexpr std::size_t most = 5;
  const std::string first =
      fmt::format("{}", fmt::join(std::span(seeds).first(std::min(most, seeds.size())), ", "));
  return (seeds.size() == 1 ? "seed " : "seeds ") + first +
         (seeds.size() > most ? fmt::format(" and {} more", seeds.size() - most) : "");
}

class Checker {
 public:
  Checker(const CheckOptions& options, const Registry& registry, Warnings& warnings)
      : options_(options),
        registry_(registry),
        warnings_(warnings),
        folder_(options.goldens, options.request.paths, options.update),
        entries_(load_batch(options.request, registry, warnings)),
        fresh_(entries_.size()),
        summary_(run_batch(entries_, {.loop = options.loop}, warnings, [&](const RunResult& run) {
          if (run.error.empty()) fresh_[run.entry].add(run);
        })) {}

  CheckReport run() {
    std::optional<FolderLock> lock;
    if (options_.update) lock.emplace(options_.goldens);
    std::set<std::string> names;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      Golden& fresh = fresh_[i];
      fresh.scenario = entries_[i].info->scenario;
      // Each match of a tournament has a golden of its own, such as "league.embers.frosts".
      for (const SweptValue& side : entries_[i].info->swept) fresh.scenario += '.' + side.text();
      fresh.source = folder_.source_for(entries_[i].file);
      fresh.rules = rules_revision;
      fresh.definition = entries_[i].info->definition;
      fresh.sides = entries_[i].info->schema->sides;
      names.insert(fresh.scenario);
      goldens_.push_back(folder_.read(fresh.scenario));
      report_.scenarios.push_back(judge(i));
    }
    const std::vector<GoldenFolder::Orphan> orphans = folder_.find_orphans(names);
    for (const GoldenFolder::Orphan& orphan : orphans) judge(orphan);
    if (options_.update &&
        std::ranges::count(report_.scenarios, Verdict::failed, &ScenarioCheck::verdict) == 0)
      update(orphans);
    return std::move(report_);
  }

 private:
  [[nodiscard]] fs::path scratch_for(std::size_t index) const {
    return report_.scratch->path() / std::to_string(index);
  }

  /// Nothing if it stops before its first tick.
  [[nodiscard]] std::optional<replay::Replay> stopped_run(std::size_t index,
                                                          std::uint64_t seed) const {
    try {
      return entries_[index].load()->lean_replay(seed, scratch_for(index) / "stopped.skr");
    } catch (const InputError& /*which the batch has reported*/) {
      return std::nullopt;
    }
  }

  std::string failure_of(std::size_t index, ScenarioCheck& result) const {
    const ScenarioSummary& summary = summary_.scenarios()[index];
    if (const std::optional<std::uint64_t> seed = summary.errors.first_seed) {
      result.stopped_run = stopped_run(index, *seed);
      return summary.errors.text();
    }
    for (std::size_t i = 0; i < summary.expectations.size(); ++i) {
      if (summary.expectations[i].count > 0)
        return entries_[index].places->expectations[i].says(summary.expectations[i].text());
    }
    return "";
  }

  /// A seed that the golden has and the scenario no longer runs, in words; or empty.
  [[nodiscard]] std::string surplus_seed(const Golden& golden, const Golden& fresh) const {
    for (const auto& [seed, run] : golden.runs) {
      if (!fresh.runs.contains(seed) && (!options_.request.seeds || options_.update))
        return fmt::format("its golden has seed {}, which it does not run", seed);
    }
    return "";
  }

  /// Whether a run differs from its golden's replay only within the stated leeway.
  [[nodiscard]] bool is_tolerated(std::size_t index, const GoldenFolder::Replays& replays,
                                  std::uint64_t seed) const {
    if (!replays.sound.contains(seed)) return false;
    const replay::Replay& golden = replays.sound.at(seed);
    const std::shared_ptr<const Runner> runner = entries_[index].load();
    if (!runner->traits().states_leeway &&
        !replay::Leeway::stated_by(golden.header()).lets_anything_pass())
      return false;
    const replay::ReplayDiff diff =
        replay::diff(golden, runner->lean_replay(seed, scratch_for(index) / "after.skr"), false);
    return diff.identical() && diff.leeway.lets_anything_pass();
  }

  /// A game's golden of format 2 has its metrics only in its replays.
  void take_outcomes(Golden& golden, const GoldenFolder::Replays& replays) {
    for (const auto& [seed, replay] : replays.sound) {
      if (replay.header().is_of_a_trace()) golden.runs.at(seed).take_outcome(replay);
    }
    if (options_.update || replays.sound.size() == golden.runs.size()) return;
    warnings_.push_back(
        {Location::in(path_text(folder_.file_of(golden.scenario))), "old-golden",
         fmt::format(
             "this golden has no record of the game's metrics in {} seeds; --update adds it",
             golden.runs.size() - replays.sound.size())});
  }

  ScenarioCheck judge(std::size_t index) {
    const Golden& fresh = fresh_[index];
    ScenarioCheck result{fresh.scenario};
    result.runs = summary_.scenarios()[index].runs;
    // Each verdict outranks those before it.
    const auto settle = [&](Verdict verdict, const std::string& summary) {
      if (!summary.empty()) result.verdict = verdict;
      if (!summary.empty()) result.summary = summary;
    };
    if (std::optional<Golden> golden = goldens_[index]) {
      const ResultSchema& schema = *summary_.scenarios()[index].info->schema;
      const GoldenFolder::Replays replays = folder_.read_replays(*golden);
      if (golden->definition == fresh.definition && golden->sides != fresh.sides)
        settle(Verdict::stale, "its golden's [sides] are not those of its own scenario");
      if (golden->sides.empty() && !replays.sound.empty())
        golden->sides = replay::sides_of(replays.sound.begin()->second);
      if (fresh.has_outcomes() && !golden->has_outcomes()) take_outcomes(*golden, replays);
      const bool changed_sides = replay::changed_side(golden->sides, fresh.sides).has_value();
      std::vector<std::uint64_t> missing;
      for (const auto& [seed, run] : fresh.runs) {
        if (!golden->runs.contains(seed)) {
          missing.push_back(seed);
        } else if (changed_sides || !(golden->runs.at(seed).agrees_with(run) ||
                                      is_tolerated(index, replays, seed))) {
          result.changed_seeds.push_back(seed);
        }
      }
      add_figures(*golden, fresh, schema, result);
      settle(Verdict::stale, replays.fault);
      settle(Verdict::stale, surplus_seed(*golden, fresh));
      if (!missing.empty()) settle(Verdict::missing, "its golden lacks " + seeds_text(missing));
      if (!result.changed_seeds.empty())
        settle(Verdict::changed, explain_change(*golden, fresh, replays.sound, entries_[index],
                                                registry_, scratch_for(index), result));
    } else {
      settle(Verdict::missing, "there is no " + path_text(folder_.file_of(fresh.scenario)));
    }
    settle(Verdict::failed, failure_of(index, result));
    return result;
  }

  /// Only a check of the folder that held a scenario can tell that it is gone for good.
  void judge(const GoldenFolder::Orphan& orphan) {
    const std::string& name = orphan.golden.scenario;
    const std::string file = path_text(folder_.file_of(name));
    std::string summary = file + " is of no scenario";
    if (orphan.moved_to) {
      if (!orphan.was_in_checked_folder) return;
      summary = fmt::format("it has moved to {}, which is not checked",
                            path_text(fs::proximate(*orphan.moved_to)));
    } else if (!orphan.was_in_checked_folder) {
      summary +=
          "; if that is gone for good, delete the file, or run --update on the whole folder that "
          "held it";
      if (options_.update) return warnings_.push_back({{}, "stale", summary});
    }
    report_.scenarios.push_back({name, Verdict::stale, summary});
  }

  void update(const std::vector<GoldenFolder::Orphan>& orphans) {
    for (std::size_t i = 0; i < fresh_.size(); ++i) require_own_golden(i);
    RunLoop loop({options_.loop.jobs});
    for (std::size_t i = 0; i < fresh_.size(); ++i) {
      const std::optional<Golden>& golden = goldens_[i];
      if (!golden || report_.scenarios[i].verdict != Verdict::same ||
          (fresh_[i].has_outcomes() && !golden->has_outcomes() && !other_owner(i))) {
        folder_.write(fresh_[i], entries_[i], options_.replay_seeds, loop);
      } else if (golden->source != fresh_[i].source && !folder_.live_source(*golden)) {
        folder_.point_to(*golden, entries_[i].file);
      }
    }
    for (const GoldenFolder::Orphan& orphan : orphans) {
      if (!orphan.was_in_checked_folder) continue;
      orphan.moved_to ? folder_.point_to(orphan.golden, *orphan.moved_to)
                      : folder_.remove(orphan.golden.scenario);
    }
    report_.updated = true;
  }

  /// Another scenario of the same name, from which the golden was made.
  [[nodiscard]] std::optional<fs::path> other_owner(std::size_t index) const {
    const std::optional<Golden>& golden = goldens_[index];
    if (!golden || golden->source == fresh_[index].source) return std::nullopt;
    const std::optional<fs::path> owner = folder_.live_source(*golden);
    return owner && !fs::equivalent(*owner, entries_[index].file) ? owner : std::nullopt;
  }

  void require_own_golden(std::size_t index) const {
    if (report_.scenarios[index].verdict == Verdict::same) return;
    const std::optional<fs::path> owner = other_owner(index);
    if (!owner) return;
    throw InputError(fmt::format(
        "{} belongs to {}, which has the same name as {}; rename one of them, or delete the golden",
        path_text(folder_.file_of(fresh_[index].scenario)), path_text(fs::proximate(*owner)),
        path_text(entries_[index].file)));
  }

  const CheckOptions& options_;
  const Registry& registry_;
  Warnings& warnings_;
  GoldenFolder folder_;
  std::vector<BatchEntry> entries_;
  std::vector<Golden> fresh_;  // These two by entry.
  std::vector<std::optional<Golden>> goldens_;
  BatchSummary summary_;
  CheckReport report_;
};

}  // namespace

bool CheckReport::passed() const {
  return updated || std::ranges::all_of(scenarios, [](const ScenarioCheck& one) {
           return one.verdict == Verdict::same;
         });
}

CheckReport check(const CheckOptions& options, const Registry& registry, Warnings& warnings) {
  return Checker(options, registry, warnings).run();
}

}  // namespace skirmish
