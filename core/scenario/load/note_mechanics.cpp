#include <fmt/core.h>
#include <algorithm>

#include "core/base/text.hpp"
#include "core/scenario/load/readers.hpp"

namespace skirmish {
namespace {

bool changes_reflection(const StateDef& state) {
  return state.modify[Stat::reflect_percent] != 0 ||
         std::ranges::any_of(state.variants, [](const StateVariant& variant) {
           return variant.modify[Stat::reflect_percent] != 0;
         });
}

/// A roster of skills may serve fights without such a type, so this is no error.
void warn_of_unknown_tags(Setup& setup, const Input& skills) {
  std::optional<std::vector<std::string>> known;
  for (const Input& skill : skills.entries()) {
    const Value* bonuses = skill.value().find("bonus");
    if (bonuses == nullptr) continue;
    if (!known) known = setup.scenario().tag_names();
    for (const Value& bonus : bonuses->children()) {
      if (std::ranges::count(*known, bonus.key()) > 0) continue;
      setup.warn(bonus.key_where(), "no-effect",
                 fmt::format("no type has the tag {}{}", quote(bonus.key()),
                             suggestion(bonus.key(), *known)));
    }
  }
}

}  // namespace

void note_mechanics(Setup& setup, const Input& skills) {
  Scenario& scenario = setup.scenario();
  auto& uses = scenario.uses;
  for (const StateDef& state : scenario.states) {
    uses.fear |= state.fear;
    uses.control |= state.fear || state.silence || state.breaks_on_damage;
    uses.absorbs |= state.absorb > 0;
    uses.reflection |= changes_reflection(state);
  }
  for (const UnitType& type : scenario.types) {
    uses.shields |= type.shield.full > 0;
    if (type.shield.defence && type.formula != nullptr)
      setup.warn(
          type.where, "no-effect",
          R"("shield_defence" is not among this model's rules; it needs combat = "standard")");
    uses.reflection |= type.stats[Stat::reflect_percent] > 0;
  }
  uses.reactions = uses.control || uses.shields || uses.absorbs || uses.reflection || uses.links;

  if (uses.shields || uses.absorbs) scenario.words.absorb = setup.event("absorb");
  if (uses.reflection) scenario.words.reflected = scenario.symbols.intern("reflected");
  if (uses.fear) scenario.words.fear = scenario.symbols.intern("fear");
  warn_of_unknown_tags(setup, skills);
}

}  // namespace skirmish
