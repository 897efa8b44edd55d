#include "core/sim/ai/skill_priorities.hpp"

#include <algorithm>
#include <tuple>
#include "core/sim/ai/sleepers.hpp"

namespace skirmish {
namespace {

using engine::is_between;

const char* fault_of_fight(const World& world, UnitId self, const SkillRule& rule, int place) {
  const engine::FightClock& fight = world.fights[self];
  if (std::ranges::count(fight.spent, place) > 0) return "it has been used in this fight";
  const std::int64_t ms = std::int64_t{world.now() - fight.began} * world.scenario().tick_ms;
  if (rule.fight_ms_above && (!fight.fighting || ms <= *rule.fight_ms_above))
    return "the fight is too young";
  return nullptr;
}

const char* fault_of_condition(const World& world, UnitId self, const SkillRule& rule, int place) {
  const Vitals& vitals = world.vitals[self];
  const UnitType& type = world.type(self);
  if (vitals.mana < rule.skill->cost) return "too little mana";
  if (!is_between(vitals.hp, type.hp, rule.hp_above, rule.hp_below))
    return "its life is out of bounds";
  if (!is_between(vitals.mana, type.mana, rule.mana_above, rule.mana_below))
    return "its mana is out of bounds";
  if (const char* fault = rule.tests_caster ? rule.of_caster.fault_of(world, self, true) : nullptr)
    return fault;
  return rule.needs_fight_clock() ? fault_of_fight(world, self, rule, place) : nullptr;
}

class SkillRuleCheck {
 public:
  SkillRuleCheck(Thinker& thinker, UnitId self, const SkillRule& rule, bool spares_sleepers)
      : thinker_(thinker),
        world_(thinker.world()),
        self_(self),
        here_(world_.tile(self)),
        rule_(rule),
        skill_(*rule.skill),
        spares_sleepers_(spares_sleepers && engine::does_damage(world_.scenario(), skill_)) {}

  /// Why the caster's own state rules the skill out, if it does.
  [[nodiscard]] const char* fault_of_caster(int place) const {
    if (const char* fault = fault_of_condition(world_, self_, rule_, place)) return fault;
    if (rule_.enemy_within > 0 && count_near(here_, rule_.enemy_within, true) == 0)
      return "no enemy is near";
    if (skill_.kind == SkillKind::summon && summons_alive() >= skill_.summon_cap)
      return "its summons are at their cap";
    return nullptr;
  }

  /// Why the enemy rules the skill out, if it does. That is the recipient of a hostile skill, and
  /// for any other the caster's target.
  [[nodiscard]] const char* fault_of_enemy(UnitId enemy) const {
    const bool lives = world_.alive(enemy);
    if (rule_.target_casting && *rule_.target_casting != (lives && world_.is_casting(enemy)))
      return *rule_.target_casting ? "its target is not casting" : "its target is casting";
    if (rule_.victim_state &&
        (!lives || world_.strength(world_.target(enemy), rule_.victim_state) < rule_.victim_stacks))
      return "its target's victim has too few stacks of the state";
    if (rule_.tests_target && rule_.on <= SkillRule::Whom::self)
      return lives ? rule_.of_target.fault_of(world_, enemy, false) : "it has no target";
    return nullptr;
  }

  [[nodiscard]] UnitId pick(UnitId target, std::span<const UnitId> hated, Dice dice) const {
    if (rule_.pick == SkillRule::Pick::second) {
      const auto second = std::ranges::find_if(hated, [&](UnitId unit) { return unit != target; });
      return second != hated.end() && reaches(*second) && suits(*second) ? *second : UnitId();
    }
    thread_local std::vector<UnitId> enemies;  // A copy, as `suits` may look round too.
    if (hated.empty()) {
      const auto found = thinker_.in_range_and_sight(here_, skill_.range, world_.enemies_of(self_));
      enemies.assign(found.begin(), found.end());
      hated = enemies;
    }
    std::optional<std::tuple<int, std::uint64_t, UnitId>> best;
    for (const UnitId unit : hated) {
      if (!reaches(unit) || world_.map().safe(world_.tile(unit)) || !suits(unit)) continue;
      const bool by_gap = rule_.pick == SkillRule::Pick::farthest;
      const std::tuple rank{by_gap ? -squared_distance(here_, world_.tile(unit)) : 0,
                            dice.fork(world_.keys().units[unit.raw()]).bits(), unit};
      best = std::min(best.value_or(rank), rank);
    }
    return best ? std::get<UnitId>(*best) : UnitId();
  }

  [[nodiscard]] UnitId recipient(UnitId target, Distance ally_range) const {
    if (rule_.on == SkillRule::Whom::target) return suits(target) ? target : UnitId();
    if (rule_.on == SkillRule::Whom::self) return suits(self_) ? self_ : UnitId();
    // The one with the least share of its life.
    std::pair<std::int64_t, UnitId> best{std::numeric_limits<std::int64_t>::max(), {}};
    thread_local std::vector<UnitId> friends;  // A copy, as `suits` may look round too.
    if (rule_.on == SkillRule::Whom::ally) {
      const std::span<UnitId> found = thinker_.near(
          here_, std::max(ally_range, skill_.range) / one_tile, world_.friends_of(self_));
      friends.assign(found.begin(), found.end());
    }
    for (const UnitId unit : rule_.on == SkillRule::Whom::ally ? friends : rule_.units) {
      const Tile there = world_.tile(unit);
      const bool walks_to = !skill_.is_hostile() && within(here_, there, ally_range) &&
                            world_.map().connected(here_, there);
      if ((walks_to || reaches(unit)) && suits(unit))
        best = std::min(best, {world_.hp(unit) * 1'000'000 / world_.type(unit).hp, unit});
    }
    return best.second;
  }

  /// A cone or a line that is cast on oneself points at one's target.
  [[nodiscard]] Tile tile_aimed_at(UnitId aim) const {
    const bool points = skill_.shape != SkillDef::Shape::circle && aim == self_;
    return world_.tile(points && world_.target(self_) ? world_.target(self_) : aim);
  }

  [[nodiscard]] bool reaches(UnitId unit) const {
    return skill_reaches(world_, skill_, here_, world_.tile(unit));
  }

 private:
  [[nodiscard]] bool suits(UnitId unit) const {
    if (!world_.alive(unit)) return false;
    if (rule_.is_aimed_at_any_enemy() && fault_of_enemy(unit) != nullptr) return false;
    if (rule_.is_aimed_at_any_enemy() && spares_sleepers_ &&
        engine::counts_as_asleep(world_, self_, unit))
      return false;
    if (rule_.needs_another_enemy && !is_another_awake(unit)) return false;
    if (rule_.tests_target && rule_.on > SkillRule::Whom::self &&
        rule_.of_target.fault_of(world_, unit, false) != nullptr)
      return false;
    if (skill_.transfer_percent > 0 &&
        (unit == self_ || (rule_.on == SkillRule::Whom::ally && !world_.type(unit).tanks)))
      return false;
    if (rule_.target_hp_below <= 100 &&
        !is_between(world_.hp(unit), world_.type(unit).hp, -1, rule_.target_hp_below))
      return false;
    if ((skill_.kind == SkillKind::buff || skill_.kind == SkillKind::debuff) && is_full(unit))
      return false;
    if (skill_.kind == SkillKind::teleport && axis_distance(here_, world_.tile(unit)) <= 2)
      return false;
    if (rule_.targeted && *rule_.targeted != is_targeted(unit)) return false;
    if (rule_.spares_tanks && is_held_by_a_tank(unit)) return false;
    const bool hits_its_aim = !skill_.is_hostile() || unit != self_;
    return (hits_its_aim && rule_.min_targets <= 1) || count_affected(unit) >= rule_.min_targets;
  }

  [[nodiscard]] bool is_another_awake(UnitId enemy) const {
    constexpr int reach = 40;
    return std::ranges::any_of(
        thinker_.near(here_, reach, world_.enemies_of(self_)), [&](UnitId other) {
          return other != enemy && !engine::counts_as_asleep(world_, self_, other);
        });
  }

  [[nodiscard]] bool is_held_by_a_tank(UnitId enemy) const {
    const UnitId victim = world_.target(enemy);
    return world_.alive(victim) && world_.type(victim).tanks &&
           world_.friends_of(self_).contains(world_.faction(victim));
  }

  /// Whether the skill's state would add nothing to what a unit has.
  [[nodiscard]] bool is_full(UnitId unit) const {
    const int stacks = world_.strength(unit, skill_.state);
    return stacks < 0 || stacks >= std::max(world_.scenario().state(skill_.state).stacks, 1);
  }

  [[nodiscard]] std::ptrdiff_t count_affected(UnitId aim) const {
    if (skill_.shape == SkillDef::Shape::circle)
      return count_near(world_.tile(aim), skill_.radius, skill_.is_hostile());
    return std::ranges::count_if(
        thinker_.affected_by(skill_, tile_aimed_at(aim)),
        [&](UnitId unit) { return !skill_.is_hostile() || world_.is_enemy(self_, unit); });
  }

  /// By the enemy that the skill is for, or if it is for none, by any.
  [[nodiscard]] bool is_targeted(UnitId recipient) const {
    if (skill_.is_hostile() && recipient != self_) return world_.target(recipient) == self_;
    bool any = false;
    world_.for_each_targeting(self_, [&](UnitId other) {
      any |= !world_.friends_of(self_).contains(world_.faction(other));
    });
    return any;
  }

  [[nodiscard]] std::ptrdiff_t count_near(Tile around, Distance radius, bool enemies) const {
    return std::ssize(thinker_.in_range_and_sight(
        around, radius, enemies ? world_.enemies_of(self_) : world_.friends_of(self_)));
  }

  [[nodiscard]] std::ptrdiff_t summons_alive() const {
    return std::ranges::count_if(world_.summons_of(self_), [&](UnitId unit) {
      return world_.alive(unit) && world_.type_id(unit) == skill_.summon;
    });
  }

  Thinker& thinker_;
  const World& world_;
  UnitId self_;
  Tile here_;
  const SkillRule& rule_;
  const SkillDef& skill_;
  bool spares_sleepers_;
};

void trace_rule(Thinker& thinker, UnitId self, const CastPlan& choice, bool wins,
                const char* fault) {
  const World& world = thinker.world();
  if (world.forbids(self, *choice.skill)) fault = "it is silenced";
  if (fault == nullptr) fault = choice.ready_at == world.now() ? "out of range" : "it is not ready";
  thinker.trace()->candidates.push_back({.choice = "skill",
                                         .name = world.scenario().symbols.name(choice.skill->name),
                                         .target = choice.target,
                                         .verdict = wins ? "chosen" : fault});
}

/// Whether the rule helps a friend, whom the caster walks to when out of range.
bool is_worth_a_walk(const SkillRule& rule) {
  return !rule.skill->is_hostile() && rule.on != SkillRule::Whom::target;
}

/// An attack is wasted on one who is immune to it, and not to another of the rules' attacks.
const char* fault_of_target(const World& world, std::span<const SkillRule> rules,
                            const CastPlan& plan) {
  if (!plan.target) return "nobody suits it";
  const auto harms = [&](const SkillRule& rule) {
    return rule.skill->is_attack() && !world.is_proof_against(plan.target, *rule.skill);
  };
  const bool is_wasted = plan.skill->is_attack() && plan.skill->radius == 0 &&
                         world.is_proof_against(plan.target, *plan.skill) &&
                         std::ranges::any_of(rules, harms);
  return is_wasted ? "its target is immune to it" : nullptr;
}

bool comes_up(Thinker& thinker, Dice dice, std::int64_t chance) {
  return thinker.roll(dice, certain, "chance") < chance;
}

}  // namespace

bool SkillPriorities::allows(const World& world, UnitId self, const SkillRule& rule) const {
  if (world.forbids(self, *rule.skill)) return false;
  return rule.simple ||
         fault_of_condition(world, self, rule, static_cast<int>(&rule - rules.data())) == nullptr;
}

bool SkillPriorities::spares_sleepers_beside(const World& world, UnitId self, UnitId target) const {
  return spares_sleepers && !engine::counts_as_asleep(world, self, target);
}

bool SkillPriorities::holds_back(Thinker& thinker, UnitId self, UnitId target,
                                 const SkillDef& skill, Tile aim) const {
  const World& world = thinker.world();
  const auto will_do = [&](const SkillRule& rule) {
    const SkillDef& other = *rule.skill;
    return other.is_attack() && rule.suits_any_target() && allows(world, self, rule) &&
           !world.is_proof_against(target, other) &&
           !engine::would_wake_a_bystander(thinker, self, other, world.tile(target));
  };
  return engine::would_wake_a_bystander(thinker, self, skill, aim) &&
         (!skill.is_attack() || !world.alive(target) || std::ranges::any_of(rules, will_do));
}

bool SkillPriorities::reads_lives() const {
  return std::ranges::any_of(rules, [](const SkillRule& rule) {
    return rule.skill->cost > 0 ||
           std::min({rule.hp_below, rule.mana_below, rule.target_hp_below}) <= 100 ||
           std::max(rule.hp_above, rule.mana_above) >= 0 || rule.on > SkillRule::Whom::self ||
           rule.of_caster.reads_shield() || rule.of_target.reads_shield();
  });
}

Tick SkillPriorities::holds_until(const World& world, UnitId self) const {
  Tick until = never;
  for (const SkillRule& rule : rules) {
    const Tick ready_at = world.ready_at(self, *rule.skill);
    const bool is_weighed = ready_at <= world.now() || rule.skill->is_attack();
    const bool rolls_or_times = rule.chance < certain || rule.pick != SkillRule::Pick::target ||
                                rule.fight_ms_above ||
                                rule.of_target.asks_about(engine::Trait::channelling);
    if (is_weighed && rolls_or_times) return world.now() + 1;
    if (ready_at > world.now()) until = std::min(until, ready_at);
  }
  return until;
}

CastPlan SkillPriorities::weigh(Thinker& thinker, UnitId self, UnitId target,
                                std::span<const UnitId> hated) const {
  const World& world = thinker.world();
  const bool spares = spares_sleepers_beside(world, self, target);
  CastPlan waiting;
  for (const SkillRule& rule : rules) {
    const SkillDef& skill = *rule.skill;
    const auto place = static_cast<int>(&rule - rules.data());
    const auto dice = [&](Key purpose) {
      return world.dice(self, purpose).fork(static_cast<std::uint64_t>(place));
    };
    CastPlan choice{&skill, {}, std::max(world.ready_at(self, skill), world.now())};
    if (rule.once) choice.once_rule = place;
    const bool ready = choice.ready_at == world.now();
    const SkillRuleCheck judge(thinker, self, rule, spares);
    const char* fault =
        !ready && !skill.is_attack() ? "it is not ready" : judge.fault_of_caster(place);
    if (fault == nullptr && !rule.is_aimed_at_any_enemy()) fault = judge.fault_of_enemy(target);
    if (fault == nullptr) {
      choice.target = rule.pick == SkillRule::Pick::target
                          ? judge.recipient(target, ally_range)
                          : judge.pick(target, hated, dice("pick"));
      fault = fault_of_target(world, rules, choice);
    }
    if (fault == nullptr && spares &&
        holds_back(thinker, self, target, skill, judge.tile_aimed_at(choice.target)))
      fault = "it would wake an enemy that is asleep";
    if (fault == nullptr && rule.chance < certain &&
        !(ready && comes_up(thinker, dice("play"), rule.chance)))
      fault = "its chance failed";
    choice.in_range = fault == nullptr && judge.reaches(choice.target);
    const bool wins = fault == nullptr && ready && (choice.in_range || is_worth_a_walk(rule));
    if (thinker.trace() != nullptr) trace_rule(thinker, self, choice, wins, fault);
    if (wins) return choice;
    if (fault == nullptr && skill.is_attack() && choice.ready_at < waiting.ready_at)
      waiting = choice;
  }
  return waiting;
}

}  // namespace skirmish
