#pragma once

#include "core/scenario/load/setup.hpp"

// The parts of a scenario, in the order in which `load_scenario` reads them.
namespace skirmish {

[[nodiscard]] Map read_map(const Input& map);
[[nodiscard]] Factions read_factions(const Input& factions);
void read_states(Setup& setup, const Input& states);
/// `types` gives the names that summoning skills may use.
void read_skills(Setup& setup, const Input& skills, const Input& types);
void read_types(Setup& setup, const Input& types);
void read_spawns(Setup& setup, const Input& spawns);
void read_script(Setup& setup, const Input& script);

/// The metrics that every subject has. They come before all that are declared.
[[nodiscard]] std::vector<MetricDef> basic_metrics();
/// Lays out the subjects and rows, including the single units that `expectations` name.
void plan_metrics(Setup& setup, const Input& expectations);
void read_expectations(Setup& setup, const Input& expectations);

}  // namespace skirmish
