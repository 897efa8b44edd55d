#include "core/runs/goldens/check.hpp"

#include <fmt/core.h>

#include "core/base/version.hpp"
#include "core/replay/endings.hpp"
#include "core/replay/outcome.hpp"
#include "core/runs/folders/folder_diff.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

/// For a program that no longer gives the golden's result for the golden's own scenario.
Blame blame_program(const Golden& before, const Golden& after, bool scenario_changed) {
  const std::string also = scenario_changed ? " The scenario was changed too." : "";
  const int rules = before.rules;
  if (after.has_outcomes())
    return {Blame::On::program,
            "The game changed, or is not deterministic: it runs the golden's own scenario "
            "differently." +
                also};
  if (rules == rules_revision)
    return {Blame::On::program,
            "The program changed: it runs the golden's own scenario differently, under the same "
            "revision of Skirmish's rules." +
                also};
  return {
      Blame::On::skirmish,
      fmt::format(
          "Skirmish changed: the golden is of revision {} of its rules, and this is revision {}. "
          "docs/upgrading.md says what moved.{}",
          rules, rules_revision, also)};
}

Blame blame_without_replay(const Golden& before, const Golden& after) {
  const bool scenario_changed = before.definition && before.definition != after.definition;
  if (after.has_outcomes() && before.definition != after.definition)
    return {Blame::On::unknown,
            "The scenario was changed. Without a golden replay, a change in the game can't be "
            "ruled out."};
  if (before.rules != rules_revision || before.definition == after.definition)
    return blame_program(before, after, scenario_changed);
  if (scenario_changed)
    return {Blame::On::unknown,
            "The scenario was changed, and Skirmish's rules were not. Without a golden replay, a "
            "change in the program can't be ruled out."};
  return {Blame::On::unknown,
          "Skirmish's rules did not change, so the scenario or the program did."};
}

/// The golden's own scenario as this program runs it, if that still gives the golden's result.
std::optional<replay::Replay> reproduce(const replay::Replay& golden, const Runner& today,
                                        const Registry& registry, const fs::path& file) {
  try {
    const replay::Replay again =
        today.for_scenario_of(golden, registry)->lean_replay(golden.header().seed, file);
    return replay::diff(golden, again, false).identical() ? std::optional(again) : std::nullopt;
  } catch (const InputError& /*it no longer loads*/) {
    return std::nullopt;
  }
}

std::string first_changed_figure(const Golden::Run& before, const Golden::Run& after) {
  const auto winner = [](const Golden::Run& run) {
    return replay::ending_words(run.winner, run.ending);
  };
  if (before.winner != after.winner)
    return fmt::format("winner {} -> {}", winner(before), winner(after));
  for (const auto& [name, value] : after.metrics) {
    if (const std::int64_t old = before.metric(name).value_or(value); old != value)
      return fmt::format("{} {} -> {}", name, old, value);
  }
  if (std::string change = before.changed_game_metric(after); !change.empty()) return change;
  return before.hash == after.hash && before.ticks == after.ticks ? "who survives differs"
                                                                  : "its hash differs";
}

}  // namespace

void add_figures(const Golden& before, const Golden& after, const ResultSchema& schema,
                 ScenarioCheck& result) {
  std::vector<std::pair<const Golden::Run*, const Golden::Run*>> pairs;
  for (const auto& [seed, run] : after.runs) {
    if (before.runs.contains(seed)) pairs.emplace_back(&before.runs.at(seed), &run);
  }
  result.compared_seeds = std::ssize(pairs);
  if (pairs.empty()) return;
  const auto add = [&](const std::string& name, const auto& value_of) {
    RunningStats old;
    RunningStats fresh;
    for (const auto& [a, b] : pairs) {
      old.add(value_of(*a, true));
      fresh.add(value_of(*b, false));
    }
    if (old.nonzero() + fresh.nonzero() > 0)
      result.figures.push_back({name, old.mean(), fresh.mean()});
  };
  std::map<std::string, std::string> old_names;
  for (const auto& [old_name, name] : replay::renamed_factions(before.sides, after.sides))
    old_names[name] = old_name;
  const auto name_of = [&](const std::string& faction, bool is_old) {
    return is_old && old_names.contains(faction) ? old_names.at(faction) : faction;
  };
  for (const std::string& faction : schema.factions) {
    add(std::string(wins_prefix) + faction, [&](const Golden::Run& run, bool is_old) {
      return is_among_winners(run.winner, name_of(faction, is_old)) ? 1 : 0;
    });
  }
  add("ticks", [](const Golden::Run& run, bool /*is_old*/) { return run.ticks; });
  for (const char* metric : {".deaths", ".damage_dealt"}) {
    for (const std::string& faction : schema.factions) {
      const auto value_of = [&](const Golden::Run& run, bool is_old) {
        return run.metric(name_of(faction, is_old) + metric);
      };
      if (value_of(*pairs[0].first, true) && value_of(*pairs[0].second, false))
        add(faction + metric,
            [&](const Golden::Run& run, bool is_old) { return value_of(run, is_old).value_or(0); });
    }
  }
}

std::string explain_change(const Golden& before, const Golden& after,
                           const std::map<std::uint64_t, replay::Replay>& replays,
                           const BatchEntry& entry, const Registry& registry,
                           const fs::path& scratch, ScenarioCheck& result) {
  const std::string count =
      fmt::format("{} of {} seeds; ", result.changed_seeds.size(), result.runs);
  for (const std::uint64_t seed : result.changed_seeds) {
    if (!replays.contains(seed)) continue;
    const replay::Replay& golden = replays.at(seed);
    const replay::Replay fresh = entry.load()->lean_replay(seed, scratch / "after.skr");
    // Where it can, this program speaks for both sides, so that its other changes play no part.
    const bool is_game = fresh.header().is_of_a_trace();
    const bool edited = is_game ? before.definition != after.definition
                                : golden.header().scenario != fresh.header().scenario;
    const std::optional<replay::Replay> again =
        edited ? reproduce(golden, *entry.load(), registry, scratch / "before.skr") : std::nullopt;
    if (!again) copy_over(golden.path(), scratch / "before.skr");
    const replay::Replay old(scratch / "before.skr");
    const replay::ReplayDiff diff = replay::diff(old, fresh, false);
    if (!diff.first) continue;
    result.explanation = {old, fresh, diff};
    result.blame =
        again ? Blame{Blame::On::scenario,
                      "The scenario was changed: the golden's own still gives the same result."}
              : blame_program(before, after, edited);
    const replay::Difference& first = *diff.first;
    return count +
           (first.is_of_a_metric
                ? fmt::format("seed {}: {}", seed,
                              replay::metric_change_words(first.field, first.a, first.b))
                : fmt::format("seed {} from tick {}, {}", seed, first.tick, first_cause(diff)));
  }
  result.blame = blame_without_replay(before, after);
  if (const std::optional<std::string> spawn = replay::changed_side(before.sides, after.sides)) {
    return count + fmt::format("{} faction: {} -> {}", *spawn, before.sides.at(*spawn),
                               after.sides.at(*spawn));
  }
  const std::uint64_t seed = result.changed_seeds.front();
  return count + fmt::format("seed {}, which has no golden replay that differs: {}", seed,
                             first_changed_figure(before.runs.at(seed), after.runs.at(seed)));
}

}  // namespace skirmish
