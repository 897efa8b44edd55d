#pragma once

#include <vector>

#include "core/scenario/load/setup.hpp"
#include "core/sim/ai/casting.hpp"
#include "core/sim/ai/conditions.hpp"

namespace skirmish {

/// "Cast this when that". Percentages are of the most life or mana.
struct SkillRule {
  enum class Whom : std::uint8_t { target, self, ally, named };
  enum class Pick : std::uint8_t { target, random, second, farthest };

  const SkillDef* skill = nullptr;
  Whom on = Whom::target;
  std::vector<UnitId> units = {};  ///< If they are named.
  int hp_below = 101;
  int hp_above = -1;
  int mana_below = 101;
  int mana_above = -1;
  int target_hp_below = 101;
  int min_targets = 1;  ///< Within the skill's radius.
  Distance enemy_within = 0;
  std::optional<bool> targeted = {};
  Chance chance = certain;
  bool once = false;  ///< In a fight.
  std::optional<std::int64_t> fight_ms_above = {};
  engine::Conditions of_caster = {};
  /// Of its recipient or, if that is the caster, of the caster's target.
  engine::Conditions of_target = {};
  bool tests_caster = false;  ///< Whether those are not empty. Likewise the next.
  bool tests_target = false;
  std::optional<bool> target_casting = {};
  Symbol victim_state = {};  ///< Of whoever the enemy has as its target.
  int victim_stacks = 1;
  Pick pick = Pick::target;
  /// Whether it is an attack on the target that sets no condition and costs nothing.
  bool simple = false;
  bool spares_tanks = false;         ///< Not on an enemy whose target is a friendly tank.
  bool needs_another_enemy = false;  ///< One that is awake, besides its recipient.

  /// Whether its recipient is an enemy, but need not be the caster's target.
  [[nodiscard]] bool is_aimed_at_any_enemy() const {
    return pick != Pick::target || (on == Whom::named && skill->is_hostile());
  }
  /// Whether one of its conditions is about the caster's target.
  [[nodiscard]] bool asks_about_target() const {
    return !is_aimed_at_any_enemy() &&
           (target_casting.has_value() || victim_state || (tests_target && on <= Whom::self));
  }
  /// Whether it goes to the target, whatever that is doing and whoever is near.
  [[nodiscard]] bool suits_any_target() const {
    return on == Whom::target && pick == Pick::target && target_hp_below > 100 &&
           min_targets <= 1 && enemy_within == 0 && !targeted && !target_casting && !victim_state &&
           !tests_target;
  }
  [[nodiscard]] bool needs_fight_clock() const { return once || fight_ms_above; }
};
constexpr std::array<std::string_view, 4> choices(SkillRule::Pick /*tag*/) {
  return {"target", "random", "second", "farthest"};
}

/// A list of rules in order of priority, for any model whose units pick skills that way.
///
/// The first rule that holds, is ready and is in range is cast. One for a friend that is only out
/// of range stops the search too. Otherwise the unit waits for the attack that is ready soonest.
struct SkillPriorities {
  std::vector<SkillRule> rules;
  Distance ally_range = 0;  ///< How far it looks for friends, if beyond a skill's range.
  /// Whether it keeps its attacks off the enemies that are asleep, while its target is not.
  bool spares_sleepers = false;

  /// `target` may be none. A rule with a `pick` chooses among `hated`, which has the most hated
  /// first, or if that is empty among the enemies in range.
  [[nodiscard, gnu::always_inline]] CastPlan choose(Thinker& thinker, UnitId self, UnitId target,
                                                    std::span<const UnitId> hated = {}) const {
    const World& world = thinker.world();
    // What `weigh` would say, for the commonest list.
    if (!is_one_attack() || thinker.trace() != nullptr || !world.alive(target) || target == self ||
        world.is_overfull(self))
      return weigh(thinker, self, target, hated);
    const SkillDef& skill = *rules[0].skill;
    const Tick ready_at = std::max(world.ready_at(self, skill), world.now());
    if (ready_at == never) return {};
    return {&skill, target, ready_at,
            skill_reaches(world, skill, world.tile(self), world.tile(target))};
  }

  /// Whether it is one attack that is `simple`.
  [[nodiscard]] bool is_one_attack() const { return rules.size() == 1 && rules[0].simple; }
  /// Whether `choose` may go by anyone's life or shield, or the caster's mana, while those are
  /// within their limits.
  [[nodiscard]] bool reads_lives() const;
  /// The first tick in which `choose` might answer otherwise, if nothing but the time has changed.
  [[nodiscard]] Tick holds_until(const World& world, UnitId self) const;

  /// Whether it should keep from a skill that would wake a bystander. It does not if that is an
  /// attack, and it has no other with which to harm its target alone.
  [[nodiscard]] bool holds_back(Thinker& thinker, UnitId self, UnitId target, const SkillDef& skill,
                                Tile aim) const;

  /// Whether the caster's life, mana, states and fight allow one of these rules.
  [[nodiscard]] bool allows(const World& world, UnitId self, const SkillRule& rule) const;

 private:
  [[nodiscard]] bool spares_sleepers_beside(const World& world, UnitId self, UnitId target) const;
  [[nodiscard]] CastPlan weigh(Thinker& thinker, UnitId self, UnitId target,
                               std::span<const UnitId> hated) const;
};

/// What a skill is for, when no rule says.
struct SkillRuleDefaults {
  int heal_below = 70;
  int group_size = 1;  ///< For attacks with a radius, if there is another attack.
  bool attacks_only = false;
  bool has_hate_list = false;
};

/// Reads the list `priorities`, and adds a rule for each of the type's skills that it leaves out.
[[nodiscard]] std::vector<SkillRule> read_skill_rules(Setup& setup, const UnitType& type,
                                                      const Input& priorities,
                                                      const SkillRuleDefaults& defaults);

}  // namespace skirmish
