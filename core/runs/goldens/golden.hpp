#pragma once

#include <map>

#include "core/runs/run.hpp"

namespace skirmish {

/// What one scenario is expected to do: the file `<scenario>.golden`, which is TOML.
struct Golden {
  struct Run {
    Tick ticks = 0;
    std::string winner;
    std::uint64_t hash = 0;
    bool has_replay = false;
    /// The deaths and damage dealt of the first few subjects, by "subject.metric".
    std::vector<std::pair<std::string, std::int64_t>> metrics;
    /// A game's `outcome_hash` and every metric of its run. A golden of format 2 has neither.
    std::optional<std::uint64_t> outcome = {};
    Value game_metrics = Value::table();
    FightEnd ending = FightEnd::undecided;  ///< Of a run just made. No file keeps it.

    /// Fills those two in from the replay of a game's run.
    void take_outcome(const replay::Replay& replay);
    [[nodiscard]] std::optional<std::int64_t> metric(const std::string& name) const;
    /// "party.gold 100 -> 0", or empty.
    [[nodiscard]] std::string changed_game_metric(const Run& after) const;
    /// Only what both have counts.
    [[nodiscard]] bool agrees_with(const Run& other) const;
  };

  std::string scenario;
  std::string source;                 ///< The scenario's file, from the goldens' folder.
  std::map<std::uint64_t, Run> runs;  ///< By seed.
  int rules = 1;                      ///< The `rules_revision` that made it.
  /// Of its scenario, as `EntryInfo` has it. A golden without one is of format 1.
  std::optional<std::uint64_t> definition = {};
  replay::Sides sides = {};  ///< Empty in format 1.

  [[nodiscard]] static Golden read(const std::filesystem::path& file);
  [[nodiscard]] std::string text() const;
  void add(const RunResult& run);
  /// Whether it has the `outcome` of each run, as format 3 does.
  [[nodiscard]] bool has_outcomes() const;

  /// Within the goldens' folder. The hash is in a replay's name, so that the old and the new can
  /// both be there while the text is replaced.
  [[nodiscard]] std::filesystem::path replay_path(std::uint64_t seed) const;
};

inline constexpr const char* golden_extension = ".golden";

}  // namespace skirmish
