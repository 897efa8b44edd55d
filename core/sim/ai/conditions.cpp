#include "core/sim/ai/conditions.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace skirmish::engine {
namespace {

bool has_trait(const World& world, UnitId unit, Trait trait) {
  switch (trait) {
    case Trait::stunned:
      return world.stunned(unit);
    case Trait::afraid:
      return world.afraid(unit);
    case Trait::silenced:
      return world.silenced(unit);
    case Trait::asleep:
      return world.control(unit).asleep;
    case Trait::channelling:
      return world.is_channelling(unit);
    case Trait::shielded:
      return world.shield(unit) > 0 || world.absorb_left(unit) > 0;
    case Trait::reflecting:
      return world.stat(unit, Stat::reflect_percent) > 0;
  }
  return false;
}

std::vector<Trait> read_traits(const Input& list, bool of_caster) {
  std::vector<Trait> traits;
  for (const Input& word : list.one_or_more()) {
    const Trait trait = traits.emplace_back(word.choice<Trait>());
    if (of_caster && trait != Trait::silenced && trait != Trait::shielded &&
        trait != Trait::reflecting)
      word.fail("a unit chooses no skill while it is " + word.text() +
                "; for its target, write \"target_" + list.name() + '"');
  }
  return traits;
}

}  // namespace

bool Conditions::asks_about(Trait trait) const {
  return std::ranges::count(is, trait) + std::ranges::count(is_not, trait) > 0;
}

bool Conditions::reads_shield() const {
  return shield_below <= 100 || shield_above >= 0 || asks_about(Trait::shielded);
}

const char* Conditions::fault_of(const World& world, UnitId unit, bool is_caster) const {
  const auto holds = [&](Trait trait) { return has_trait(world, unit, trait); };
  if (has_state && world.strength(unit, has_state) == 0)
    return is_caster ? "it lacks the state that is needed"
                     : "its target lacks the state that is needed";
  if (lacks_state && world.strength(unit, lacks_state) != 0)
    return is_caster ? "it has the state that rules this out"
                     : "its target has the state that rules this out";
  if (!std::ranges::all_of(is, holds))
    return is_caster ? R"(it is not what "is" names)"
                     : R"(its target is not what "target_is" names)";
  if (std::ranges::any_of(is_not, holds))
    return is_caster ? R"(it is what "is_not" names)"
                     : R"(its target is what "target_is_not" names)";
  if (!is_between(world.shield(unit), world.type(unit).shield.full, shield_above, shield_below))
    return is_caster ? "its shield is out of bounds" : "its target's shield is out of bounds";
  if (tag && std::ranges::count(world.type(unit).tags, tag) == 0) return "its target lacks the tag";
  return nullptr;
}

Conditions read_conditions(Setup& setup, TableReader& table, const std::string& prefix) {
  constexpr Range percent{0, 100};
  Conditions conditions;
  conditions.is = read_traits(table[prefix + "is"], prefix.empty());
  conditions.is_not = read_traits(table[prefix + "is_not"], prefix.empty());
  if (std::ranges::find_first_of(conditions.is, conditions.is_not) != conditions.is.end())
    table[prefix + "is_not"].fail("no unit can both be this and not be it");
  conditions.shield_below = table[prefix + "shield_below"].small(percent, conditions.shield_below);
  conditions.shield_above = table[prefix + "shield_above"].small(percent, conditions.shield_above);
  if (const Input state = table[prefix + "has_state"]) conditions.has_state = setup.state(state);
  if (const Input state = table[prefix + "lacks_state"]) {
    conditions.lacks_state = setup.state(state);
    if (conditions.lacks_state == conditions.has_state)
      state.fail("no unit can both have and lack this state");
  }
  if (prefix.empty()) return conditions;
  if (const Input tag = table[prefix + "tag"]) {
    const std::vector<std::string> tags = setup.scenario().tag_names();
    conditions.tag = setup.scenario().symbols.find(tags[tag.one_of(tags, "tag")]);
  }
  return conditions;
}

}  // namespace skirmish::engine
