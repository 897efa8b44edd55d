#pragma once

#include "core/runs/batch.hpp"

// A batch's runs in a game's own engine.
namespace skirmish {

/// Only a run can tell a game's metrics and factions, so this tries the first seeds until one ends
/// well. Those runs are kept for the batch. Nothing if none does.
[[nodiscard]] std::optional<replay::Ending> first_ending(const Scenario& scenario,
                                                         const Seeds& seeds,
                                                         Tick keyframe_interval);

/// From what the scenario lists, and what the ending of one run has. It is open to what others
/// have.
[[nodiscard]] ResultSchema game_schema(const Scenario& scenario, const replay::Ending& sample);

/// Fills in the run's results. Throws a `RunError` if the game fails.
void run_game(const Scenario& scenario, const BatchOptions& options,
              const std::optional<std::filesystem::path>& replay, RunResult& run);

/// Runs a seed twice. Says where the two differ, or nothing.
[[nodiscard]] std::optional<std::string> self_check_game(const Scenario& scenario,
                                                         std::uint64_t seed);

}  // namespace skirmish
