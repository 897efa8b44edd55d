#pragma once

#include "core/games/lint_report.hpp"
#include "core/games/mu/lint/tables.hpp"

namespace skirmish::lint {

/// Nothing if the path holds no MU file. One that can't be read doesn't stop the others.
[[nodiscard]] std::optional<MuTables> read_mu(const std::filesystem::path& path,
                                              const Options& options, Report& report);
/// The rules of one automaton that can never fire.
void lint_mu_rules(std::span<const MuRule> rules, Report& report);
/// Counts, and the faults of single rows and of their references.
void lint_mu_rows(const MuTables& tables, Report& report);
/// The spawn lists, and the places of groups, on the terrain that these monster folders have.
void lint_mu_places(const MuTables& tables, const std::vector<std::filesystem::path>& folders,
                    Report& report);
/// The faults that show only in what these monsters can come to do.
void lint_mu_flow(const MuTables& tables, const std::vector<MuMonster>& monsters, Report& report);

/// Those of a scenario's monsters.
void lint_mu_fight(const Value& document, Report& report);

[[nodiscard]] std::string dot_of(const MuTables& tables, int automaton);

}  // namespace skirmish::lint
