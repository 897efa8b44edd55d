#pragma once

#include "core/models/automata/config.hpp"
#include "core/sim/ai/thinker.hpp"

namespace skirmish::automata {

/// MU measures in whole tiles, rounded down: this is "distance < `range`".
[[nodiscard]] constexpr bool nearer_than(Tile a, Tile b, int range) {
  return range > 0 && squared_distance(a, b) < range * range;
}

[[nodiscard]] inline Reach reach_of(UnitId target, int squared_gap, int range) {
  const Reach within = squared_gap < (range + 1) * (range + 1) ? within_range : 0;
  const Reach beyond = squared_gap >= range * range ? beyond_range : 0;
  return (within + beyond) * (target ? 1 : 0);
}

/// The first tick from `from` on in which the server does its work of each second for the monster.
[[nodiscard]] inline Tick next_check(const World& world, UnitId monster, Tick from) {
  return world.turn_from(monster, from, world.scenario().ticks_for(1000));
}

/// A monster in the middle of one AI tick.
struct Decision {
  const Config& config;
  const TypeConfig& type_config;
  Thinker& thinker;
  const World& world;
  Intent& intent;
  UnitId self;
  Tile here;
  UnitId target;
  std::int32_t aggro;  ///< On the target.
  Reach reach;

  [[nodiscard]] bool runs(Evaluator evaluator) const {
    return type_config.params.evaluator == evaluator;
  }
  [[nodiscard]] bool is_teleporting() const {
    return world.has_states(self) && world.strength(self, config.absences.teleporting) != 0;
  }
};

// transitions.cpp

/// The first of the rules whose condition holds and whose roll passes, or null.
[[nodiscard]] const Rule* first_to_fire(Decision& decision, const std::vector<Rule>& rules);
/// The dead member with the lowest guid that may return.
[[nodiscard]] UnitId summon_candidate(const Decision& decision);
/// The other member with the lowest guid that is within 6 tiles and below `percent` of its life.
/// On servers it may be a corpse. Webzen's is the weakest member below 60%, itself first.
[[nodiscard]] UnitId group_heal_candidate(const Decision& decision, std::int64_t percent);
/// The friendly monster of any group that is within 6 tiles and furthest below `percent`.
[[nodiscard]] UnitId support_candidate(Decision& decision, std::int64_t percent);

// elements.cpp

/// Carries out the element of the state that `rule` led to.
void perform(Decision& decision, const AiElement& element, const Rule& rule);
/// A skill of type 0 on the target three times in four, or else a plain hit.
void attack_with_skills(Decision& decision);

// attacks.cpp

/// Plain hits on the target.
void strike(Decision& decision, int times);
/// Plain hits on the target, or the spells that the monster's class casts in their place.
void attack_without_skills(Decision& decision, int times);
/// A plain hit on every player nearer than 6 tiles to `aim`.
void blast(Decision& decision, Tile aim);
/// Likewise round the monster, as its AttackType has it do, but with a limit to the victims.
void blast_by_spell(Decision& decision);
/// Calls one of the classes that the monster can summon, within 2 tiles.
void call_minion(Decision& decision);

// walks.cpp

/// Elements 11, 12 and 13, which wait for a walk in progress to end.
void walk(Decision& decision, const AiElement& element, const Rule& rule);
void flee(Decision& decision);
/// Drops the target and jumps, unless the last teleport is not over.
void teleport(Decision& decision, Tile to, Symbol action);
/// Whether a walk may end there.
[[nodiscard]] bool can_end_at(const Decision& decision, Tile tile);
void head_for(Decision& decision, Tile goal, int most_steps);
/// The tile `gap` short of `there` on each axis, or if that won't do, the neighbour of `there` that
/// is nearest to the monster.
[[nodiscard]] std::optional<Tile> approach(const Decision& decision, Tile there, int gap);

// skills.cpp

[[nodiscard]] bool has_skill(const Decision& decision, SkillType type);
/// Uses one of the monster's skills of this type, chosen at random. Does nothing without one, or
/// without a recipient. A silenced monster hits its target without a skill instead.
void use_skill(Decision& decision, SkillType type, UnitId recipient);
/// Likewise for one skill. `added_hit` is the own skill that deals the hit which its class adds.
void use_skill(Decision& decision, const SkillUnit& skill, UnitId recipient, Symbol added_hit = {});
/// For a heal or a summon. It reaches only `ally`, whatever its scope, and adds no hit.
void use_skill_on_ally(Decision& decision, SkillType type, UnitId ally);
/// A random free tile at most `range` from the monster on each axis, or else its own.
[[nodiscard]] Tile spot_within(const Decision& decision, Dice& dice, std::int64_t range);

}  // namespace skirmish::automata
