#include "core/commands/apply/edits.hpp"

#include <algorithm>
#include <optional>

#include "core/games/game.hpp"

namespace skirmish::apply {
namespace {

/// A run goes on after some of these, but not with the value as it is written.
bool spoils_a_value(const Finding& finding) {
  return finding.code == "out-of-range" || finding.code == "dangling-id" ||
         finding.code == "bad-value" || finding.code == "unknown-type" ||
         (finding.code == "formula" && finding.severity == Severity::error);
}

Warnings table_faults(const Value& document, const Game& game) {
  lint::Report report;
  if (const Value* tables = document.find(game.section())) game.lint_rows(*tables, report);
  return std::move(report.findings);
}

bool was_there(const Finding& finding, const Game& game, const Value& before) {
  try {
    return std::ranges::any_of(table_faults(before, game), [&](const Finding& old) {
      return old.where == finding.where && old.message == finding.message;
    });
  } catch (const InputError& /*the change mends what kept the tables from being read*/) {
    return true;
  }
}

}  // namespace

void require_sound_cells(const Value& before, const Value& after, const std::vector<Path>& paths) {
  for (const auto& game : games()) {
    std::optional<Warnings> faults;
    for (const Path& path : paths) {
      if (path[0] != game->section()) continue;
      if (!faults) faults = table_faults(after, *game);
      const Value& value = *value_at(after, path);
      const Value& row = *value_at(after, {path.begin(), path.end() - 1});
      for (const Finding& fault : *faults) {
        if (!spoils_a_value(fault) || fault.severity == Severity::note) continue;
        // A row is read only up to its first bad value, which so hides any other.
        const bool spoils_row =
            fault.code == "bad-value"
                ? path.size() > 3 && has_place(row, fault.where)
                : fault.where == row.where() && !was_there(fault, *game, before);
        if (spoils_row || has_place(value, fault.where))
          throw InputError(fault.where, fault.message + "; nothing was changed");
      }
    }
  }
}

}  // namespace skirmish::apply
