#pragma once

#include "core/runs/goldens/check.hpp"

// Says how a scenario's runs differ from its golden, and why.
namespace skirmish {

/// Fills in the result's `figures` and `compared_seeds`.
void add_figures(const Golden& before, const Golden& after, const ResultSchema& schema,
                 ScenarioCheck& result);

/// Explains the first of the changed seeds that has one of `replays`, and fills in the result's
/// `blame`. Returns a line that says what differed first.
std::string explain_change(const Golden& before, const Golden& after,
                           const std::map<std::uint64_t, replay::Replay>& replays,
                           const BatchEntry& entry, const Registry& registry,
                           const std::filesystem::path& scratch, ScenarioCheck& result);

}  // namespace skirmish
