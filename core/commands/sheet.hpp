#pragma once

#include "core/commands/command.hpp"
#include "core/runs/skill_use.hpp"
#include "core/scenario/scenario.hpp"

namespace skirmish {

/// Adds to an array what became of each skill of the types that rate theirs.
void list_skill_use(const Scenario& scenario, const SkillUse& use, Value& list);

namespace commands {

struct SheetRequest {
  std::optional<std::string> path;
  std::optional<std::string> type;
  std::vector<std::string> overrides;
  EncodingOption encoding;
  bool cells =
      false;  ///< Whether to list the cells of each row of a game, and not only count them.
};

/// The resolved stats, AI settings and skills of each type, and what became of a game's cells.
[[nodiscard]] Value sheet(const SheetRequest& request, const Context& context);

}  // namespace commands
}  // namespace skirmish
