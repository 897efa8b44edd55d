#pragma once

#include "core/runs/skill_use.hpp"
#include "core/scenario/scenario.hpp"

namespace skirmish {

/// An array with the resolved stats, AI settings and skills of each type.
[[nodiscard]] Value sheets_of(const Scenario& scenario);

/// Adds to an array what became of each skill of the types that rate theirs.
void list_skill_use(const Scenario& scenario, const SkillUse& use, Value& list);

}  // namespace skirmish
