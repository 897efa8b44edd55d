#include "core/models/pet/rating.hpp"

#include <algorithm>

#include "core/sim/ai/thinker.hpp"

namespace skirmish::pet {
namespace {

constexpr int high = 20;
constexpr int medium = 10;
constexpr int low = 5;

// For ratings, a target is in melee range or near if it is less than this far off.
constexpr int melee_range = 5;
constexpr int near_range = 10;
constexpr int buff_range = 32;

int resistance_boost(std::int64_t percent) {
  const std::int64_t size = percent < 0 ? -percent : percent;
  int boost = size >= 33 ? low : 0;
  if (size >= 66) boost = size >= 100 ? high : medium;
  return percent < 0 ? boost : -boost;
}

/// Rates one move. Each rule that returns a reason skips the move.
class Rater {
 public:
  Rater(const Decision& decision, Targets& targets, const PetSkill& pet_skill)
      : decision_(decision),
        world_(decision.world),
        params_(decision.params),
        targets_(targets),
        pet_skill_(pet_skill),
        dice_(world_.dice(decision.self, "rating")
                  .fork(world_.keys().symbols[pet_skill.skill.name.raw()])),
        option_{&pet_skill, 0} {}

  Option rate() {
    if (pet_skill_.mode_attack) {
      add("mode attack bonus", params_.mode_attack_bonus);
    } else {
      add("reqlevel / 4", pet_skill_.required_level / 4);
      add("skill level", pet_skill_.level);
      add("aibonus", pet_skill_.bonus);
    }
    if (pet_skill_.target_corpse) option_.corpse = targets_.corpse().unit;
    const char* skipped = rate_charges();
    if (skipped == nullptr) skipped = rate_type();

    if (skipped != nullptr) {
      option_.rating = skip;
    } else if (now_ || decision_.mind.persisted_skill == pet_skill_.skill.name) {
      option_.rating = perform_now;
    }
    if (Deliberation* trace = decision_.thinker.trace()) {
      option_.traced = trace->candidates.size();
      const bool rated = option_.rating != skip && option_.rating != perform_now;
      if (option_.rating == perform_now) terms_ = {{now_ ? "perform now" : "persisted", 1}};
      trace->candidates.push_back(
          {"skill", world_.scenario().symbols.name(pet_skill_.skill.name), option_.aim.unit,
           std::move(terms_), rated ? std::optional<std::int64_t>(option_.rating) : std::nullopt,
           skipped != nullptr ? std::string("skipped: ") + skipped : "not chosen"});
    }
    return option_;
  }

 private:
  void add(const char* term, int value) {
    option_.rating += value;
    if (value != 0 && decision_.thinker.trace() != nullptr) terms_.push_back({term, value});
  }

  void add_random_bonus() {
    if (params_.random_bonus == 0) return;
    add("random bonus",
        static_cast<int>(decision_.thinker.roll(dice_, params_.random_bonus + 1, "random bonus")));
  }

  const char* rate_charges() {
    if (pet_skill_.charge) {
      if (world_.strength(decision_.self, pet_skill_.charge->state) >= most_charges)
        return "it has all its charges";
      add("progressive bonus", params_.progressive_bonus);
    }
    if (pet_skill_.finishing) {
      int charges = 0;
      for (const PetSkill& pet_skill : decision_.type_config.pet_skills)
        charges += pet_skill.charge ? world_.strength(decision_.self, pet_skill.charge->state) : 0;
      add(charges > 0 ? "charges" : "no charges", charges > 0 ? charges * (low / 2) : -medium);
    }
    return nullptr;
  }

  const char* rate_type() {
    switch (pet_skill_.type) {
      case AiType::buff:
        return rate_buff();
      case AiType::debuff:
        return rate_debuff();
      case AiType::summon:
        return rate_summon();
      case AiType::melee:
        return rate_melee();
      case AiType::ranged:
        return rate_ranged(targets_.ranged());
      case AiType::area_ranged:
        return rate_ranged(targets_.area());
      case AiType::aura:
        return rate_aura();
      case AiType::teleport:
        return rate_teleport();
      case AiType::heal:
        return rate_heal();
      case AiType::steal:
        return rate_steal();
      case AiType::move_attack:
        return rate_move_attack();
      default:
        return "its aitype is never chosen";
    }
  }

  /// Aims at the corpse, if it wants one and there is one, or else at its usual target.
  bool take_aim(const Aim& usual) {
    option_.aim = option_.corpse ? targets_.at(option_.corpse, AimRule::corpse) : usual;
    if (!option_.aim) return false;
    if (!option_.corpse) option_.focus = usual.unit;
    if (pet_skill_.resisted_by) {
      add("resistance",
          resistance_boost(world_.stat(option_.aim.unit, resistance_to(*pet_skill_.resisted_by)) /
                           100));
    }
    return true;
  }

  /// Whether it has the skill's state, or another of the same group.
  [[nodiscard]] bool has_state(UnitId unit) const {
    if (!pet_skill_.skill.state) return false;
    const Scenario& scenario = world_.scenario();
    const StateDef& own = scenario.state(pet_skill_.skill.state);
    return std::ranges::any_of(world_.condition[unit].states, [&](const ActiveState& active) {
      return active.state == own.name ||
             (own.group && scenario.state(active.state).group == own.group);
    });
  }

  [[nodiscard]] bool within_half_melee_max() const {
    return !decision_.beyond(option_.aim.at, params_.melee_max / 2);
  }
  [[nodiscard]] bool any_in_melee_range() {
    return !targets_.enemies().empty() &&
           targets_.enemies().front().gap < melee_range * melee_range;
  }

  UnitId ally_to_buff() {
    const auto wants = [&](UnitId ally) {
      const Tile there = world_.tile(ally);
      return !has_state(ally) && !decision_.beyond(there, buff_range) &&
             reaches(decision_, pet_skill_, there);
    };
    if (wants(decision_.self)) return decision_.self;
    if (pet_skill_.target_ally && decision_.boss && wants(decision_.boss)) return decision_.boss;
    Targets::Enemy nearest{std::numeric_limits<int>::max(), {}};
    const auto consider = [&](UnitId ally) {
      if (wants(ally)) nearest = std::min(nearest, {decision_.gap(world_.tile(ally)), ally});
    };
    if (pet_skill_.target_ally) {
      for (const UnitId ally :
           decision_.thinker.near(decision_.here, buff_range, world_.friends_of(decision_.self))) {
        if (decision_.profile(ally).elite == Elite::player) consider(ally);
      }
    }
    if (!nearest.unit && pet_skill_.target_pet && decision_.boss)
      for_each_pet(decision_.config, world_, decision_.boss, consider);
    return nearest.unit;
  }

  const char* rate_buff() {
    if (targets_.persisted()) return "the pet has a target";
    const UnitId ally = ally_to_buff();
    if (!ally) return "no ally lacks its state";
    option_.aim = targets_.at(ally, AimRule::ally);
    now_ = true;
    return nullptr;
  }

  const char* rate_debuff() {
    now_ = true;
    if (const UnitId target = targets_.persisted()) {
      option_.aim = targets_.at(target, AimRule::persisted);
      option_.focus = target;
      return has_state(target) ? "the target has its state" : nullptr;
    }
    if (!params_.has(Params::always_debuff)) return "the pet has no target yet";
    for (const Targets::Enemy& enemy : targets_.enemies()) {
      if (has_state(enemy.unit)) continue;
      option_.aim = targets_.at(enemy.unit, AimRule::nearest);
      return nullptr;
    }
    return "no enemy lacks its state";
  }

  /// The boss's pets that count toward the skill's cap, with those just summoned.
  [[nodiscard]] int summons_alive() const {
    const Lineage& called = pet_skill_.summons;
    const auto counts = [&](TypeId type) {
      const TypeConfig* type_config = decision_.config.type_config(type);
      if (type_config == nullptr || !called.pet_type)
        return type == pet_skill_.skill.summon ||
               (type_config != nullptr && type_config->lineage.monster == called.monster);
      return type_config->lineage.pet_type == called.pet_type ||
             (called.pool != 0 && type_config->lineage.pool == called.pool);
    };
    const auto master_of = [&](UnitId unit) {
      const UnitId boss = boss_of(world_, unit);
      return boss ? boss : unit;
    };
    const UnitId master = master_of(decision_.self);
    int count = 0;
    for_each_pet(decision_.config, world_, master,
                 [&](UnitId pet) { count += counts(world_.type_id(pet)) ? 1 : 0; });
    for (const EffectList::Head& effect : decision_.thinker.earlier_effects()) {
      if (effect.kind() != EffectKind::summon || master_of(effect.source) != master) continue;
      const SkillDef& skill = *world_.skill(effect.source, effect.name);
      if (counts(skill.summon)) count += skill.summon_count;
    }
    return count;
  }

  const char* rate_summon() {
    if (!pet_skill_.mode_attack) {
      const Lineage& own = decision_.type_config.lineage;
      if (pet_skill_.summons.monster == own.monster ||
          (own.pet_type && pet_skill_.summons.pet_type == own.pet_type))
        return "it would summon its own kind";
      const int alive = summons_alive();
      if (alive >= pet_skill_.skill.summon_cap) return "there are petmax pets";
      if (alive >= pet_skill_.skill.summon_cap / 2) add("half of petmax", -medium);
    }
    if (!take_aim(targets_.area())) return "no target";
    const auto total = static_cast<int>(targets_.enemies().size());
    add("targets on screen", total < 3 ? -medium : (total - 3) * (low / 2));
    if (any_in_melee_range()) add("a target in melee range", -medium);
    add_random_bonus();
    return nullptr;
  }

  const char* rate_melee() {
    if (!take_aim(targets_.melee())) return "no target";
    if (within_half_melee_max()) add("within half of melee max", medium);
    add("melee bonus", params_.melee_bonus);
    add_random_bonus();
    return nullptr;
  }

  const char* rate_ranged(const Aim& aim) {
    if (!take_aim(aim)) return "no target";
    if (within_half_melee_max()) add("within half of melee max", -medium);
    if (any_in_melee_range()) add("a target in melee range", -low);
    add("ranged bonus", params_.ranged_bonus);
    add_random_bonus();
    return nullptr;
  }

  const char* rate_aura() {
    option_.aim = targets_.at(decision_.self, AimRule::ally);
    now_ = true;
    return decision_.mind.aura == pet_skill_.skill.name ? "it is equipped" : nullptr;
  }

  const char* rate_teleport() {
    const bool melee_first = params_.melee_bonus > params_.ranged_bonus;
    const Aim first = melee_first ? targets_.melee() : targets_.ranged();
    if (!first) return "no target";
    if (world_.hp(decision_.self) * 100 <= world_.type(decision_.self).hp * 66)
      return rate_escape(first);

    const int near_enough = melee_first ? params_.melee_max / 2 : params_.ranged_max;
    Aim aim = first;
    if (!decision_.beyond(first.at, near_enough))
      aim = melee_first ? targets_.ranged() : targets_.melee();
    if (!decision_.beyond(aim.at, near_enough)) return "the pet is near enough";
    take_aim(aim);
    add("far from the target", high);
    const Tile to = option_.aim.at;
    if (!melee_first)
      option_.aim.at = {(decision_.here.x + to.x) / 2, (decision_.here.y + to.y) / 2};
    add_random_bonus();
    return nullptr;
  }

  const char* rate_escape(const Aim& enemy) {
    constexpr int range = 20;
    constexpr int tries = 32;
    take_aim(enemy);
    option_.flees = true;
    option_.focus = {};
    option_.aim = {};
    const auto suits = [&](Tile square) {
      return !decision_.beyond(square, range) && world_.can_walk_to(decision_.here, square);
    };
    if (decision_.boss) {
      option_.aim = targets_.at(decision_.boss, AimRule::ally);
    } else if (const auto square = find_random_tile(dice_, decision_.here, range, tries, suits)) {
      option_.aim = {{}, *square, AimRule::random_square};
    }
    if (!option_.aim) return "there is nowhere to go";
    add("hurt", low);
    if (decision_.life_under(decision_.self, 33)) add("life under 33%", medium);
    add_random_bonus();
    return nullptr;
  }

  const char* rate_heal() {
    const UnitId patient =
        decision_.life_under(decision_.self, 66) || !pet_skill_.target_ally || !decision_.boss
            ? decision_.self
            : decision_.boss;
    if (!decision_.life_under(patient, 66)) return "nobody's life is under 66%";
    option_.aim = targets_.at(patient, AimRule::ally);
    add("life under 66%", high);
    if (decision_.life_under(patient, 33)) add("life under 33%", high);
    add_random_bonus();
    return nullptr;
  }

  const char* rate_steal() {
    if (const char* skipped = rate_melee()) return skipped;
    const Profile& victim = decision_.profile(option_.aim.unit);
    if (victim.elite != Elite::player && victim.drain < 25) return "the target's Drain is under 25";
    if (decision_.life_under(decision_.self, 50)) {
      add("life under 50%", medium);
    } else if (decision_.life_under(decision_.self, 75)) {
      add("life under 75%", low);
    }
    return nullptr;
  }

  const char* rate_move_attack() {
    const bool rallies = !targets_.persisted() && decision_.boss &&
                         targets_.count_near(world_.tile(decision_.boss), near_range) < 4 &&
                         (decision_.life_under(decision_.self, 50) ||
                          targets_.count_near(decision_.here, near_range) > 3);
    if (!take_aim(rallies ? targets_.near_boss() : targets_.melee())) return "no target";
    if (rallies) add("rallies to the boss", high);
    if (decision_.gap(option_.aim.at) < melee_range * melee_range)
      return "the target is in melee range";
    if (decision_.beyond(option_.aim.at, params_.melee_max)) add("beyond melee max", medium);
    add_random_bonus();
    return nullptr;
  }

  const Decision& decision_;
  const World& world_;
  const Params& params_;
  Targets& targets_;
  const PetSkill& pet_skill_;
  Dice dice_;
  Option option_;
  bool now_ = false;
  std::vector<Term> terms_;
};

}  // namespace

bool reaches(const Decision& decision, const PetSkill& pet_skill, Tile there) {
  const Distance range = pet_skill.skill.range;
  return pet_skill.needs_sight ? decision.world.in_range_and_sight(decision.here, there, range)
                               : within(decision.here, there, range);
}

Option rate(const Decision& decision, Targets& targets, const PetSkill& pet_skill) {
  return Rater(decision, targets, pet_skill).rate();
}

}  // namespace skirmish::pet
