#include "core/sim/ai/skill_priorities.hpp"

#include <algorithm>

namespace skirmish {
namespace {

bool is_between(std::int64_t value, std::int64_t most, int above, int below) {
  if (most == 0) return above < 0;
  return value * 100 > most * above && value * 100 < most * below;
}

class SkillRuleCheck {
 public:
  SkillRuleCheck(Thinker& thinker, UnitId self, const SkillRule& rule)
      : thinker_(thinker),
        world_(thinker.world()),
        self_(self),
        here_(world_.tile(self)),
        rule_(rule),
        skill_(*rule.skill) {}

  /// Why the caster's own state rules the skill out, if it does.
  [[nodiscard]] const char* fault_of_caster() const {
    const Vitals& vitals = world_.vitals[self_];
    const UnitType& type = world_.type(self_);
    if (vitals.mana < skill_.cost) return "too little mana";
    if (!is_between(vitals.hp, type.hp, rule_.hp_above, rule_.hp_below))
      return "its life is out of bounds";
    if (!is_between(vitals.mana, type.mana, rule_.mana_above, rule_.mana_below))
      return "its mana is out of bounds";
    if (rule_.enemy_within > 0 && count_near(here_, rule_.enemy_within, true) == 0)
      return "no enemy is near";
    if (skill_.kind == SkillKind::summon && summons_alive() >= skill_.summon_cap)
      return "its summons are at their cap";
    return nullptr;
  }

  [[nodiscard]] UnitId recipient(UnitId target, Distance ally_range) const {
    if (rule_.on == SkillRule::Whom::target) return suits(target) ? target : UnitId();
    if (rule_.on == SkillRule::Whom::self) return suits(self_) ? self_ : UnitId();
    // The one with the least share of its life.
    std::pair<std::int64_t, UnitId> best{std::numeric_limits<std::int64_t>::max(), {}};
    const auto consider = [&](UnitId unit) {
      if (suits(unit))
        best = std::min(best, {world_.hp(unit) * 1'000'000 / world_.type(unit).hp, unit});
    };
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
      if (walks_to || reaches(unit)) consider(unit);
    }
    return best.second;
  }

  [[nodiscard]] bool reaches(UnitId unit) const {
    return skill_reaches(world_, skill_, here_, world_.tile(unit));
  }

 private:
  [[nodiscard]] bool suits(UnitId unit) const {
    if (!world_.alive(unit)) return false;
    if (rule_.target_hp_below <= 100 &&
        !is_between(world_.hp(unit), world_.type(unit).hp, -1, rule_.target_hp_below))
      return false;
    const bool only_a_state = skill_.kind == SkillKind::buff || skill_.kind == SkillKind::debuff;
    if (only_a_state && world_.strength(unit, skill_.state) != 0) return false;
    if (skill_.kind == SkillKind::teleport && axis_distance(here_, world_.tile(unit)) <= 2)
      return false;
    if (rule_.targeted && *rule_.targeted != is_targeted(unit)) return false;
    const bool hits_its_aim = !skill_.is_hostile() || unit != self_;
    return (hits_its_aim && rule_.min_targets <= 1) ||
           count_near(world_.tile(unit), skill_.radius, skill_.is_hostile()) >= rule_.min_targets;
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
    const std::span<const UnitId> summons = world_.summons_of(self_);
    return std::count_if(summons.begin(), summons.end(), [&](UnitId unit) {
      return world_.alive(unit) && world_.type_id(unit) == skill_.summon;
    });
  }

  Thinker& thinker_;
  const World& world_;
  UnitId self_;
  Tile here_;
  const SkillRule& rule_;
  const SkillDef& skill_;
};

const char* why_it_lost(const char* fault, bool ready) {
  if (fault != nullptr) return fault;
  return ready ? "out of range" : "it is not ready";
}

}  // namespace

CastPlan SkillPriorities::weigh(Thinker& thinker, UnitId self, UnitId target) const {
  const World& world = thinker.world();
  CastPlan waiting;
  for (const SkillRule& rule : rules) {
    const SkillDef& skill = *rule.skill;
    CastPlan choice{&skill, {}, std::max(world.ready_at(self, skill), world.now())};
    const bool ready = choice.ready_at == world.now();
    const SkillRuleCheck judge(thinker, self, rule);
    const char* fault = !ready && !skill.is_attack() ? "it is not ready" : judge.fault_of_caster();
    if (fault == nullptr) choice.target = judge.recipient(target, ally_range);
    if (fault == nullptr && !choice.target) fault = "nobody suits it";
    if (fault == nullptr && rule.chance < certain) {
      Dice dice = world.dice(self, "play").fork(static_cast<std::uint64_t>(&rule - rules.data()));
      if (!ready || thinker.roll(dice, certain, "chance") >= rule.chance)
        fault = "its chance failed";
    }
    choice.in_range = fault == nullptr && judge.reaches(choice.target);
    const bool wins =
        fault == nullptr && ready &&
        (choice.in_range || (!skill.is_hostile() && rule.on != SkillRule::Whom::target));
    if (Deliberation* trace = thinker.trace()) {
      trace->candidates.push_back({.choice = "skill",
                                   .name = world.scenario().symbols.name(skill.name),
                                   .target = choice.target,
                                   .verdict = wins ? "chosen" : why_it_lost(fault, ready)});
    }
    if (wins) return choice;
    if (fault == nullptr && skill.is_attack() && choice.ready_at < waiting.ready_at)
      waiting = choice;
  }
  return waiting;
}

}  // namespace skirmish
