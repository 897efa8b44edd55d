#include <algorithm>

#include "core/models/pet/rating.hpp"

namespace skirmish::pet {
namespace {

constexpr int target_persistence = 5;
constexpr int most_repeats = 25;
constexpr int run_distance = 6;

class Fighter {
 public:
  explicit Fighter(const Decision& decision)
      : decision_(decision),
        world_(decision.world),
        mind_(decision.mind),
        targets_(decision, persisted_target()) {}

  bool fight() {
    thread_local std::vector<Option> options;
    options.clear();
    for (const PetSkill& pet_skill : decision_.type_config.pet_skills)
      options.push_back(rate(decision_, targets_, pet_skill));
    if (decision_.params.choose_type == Params::roll ? choose_by_roll(options)
                                                     : choose_highest(options))
      return true;
    mind_.persisted_skill = {};
    mind_.repeats = 0;
    decision_.intent.target = targets_.persisted();
    return false;
  }

 private:
  /// Spends one of the updates for which the target persists.
  [[nodiscard]] UnitId persisted_target() const {
    const UnitId target = decision_.intent.target;
    if (target && (!is_fair_game(decision_, target) ||
                   decision_.beyond(world_.tile(target), decision_.type_config.search_radius))) {
      mind_.target_updates = 0;
      mind_.persisted_skill = {};
    }
    if (!target || mind_.target_updates == 0) return {};
    --mind_.target_updates;
    return target;
  }

  bool choose_highest(std::span<Option> options) {
    while (!options.empty()) {
      Option& best = *std::ranges::max_element(options, {}, &Option::rating);  // First of equals.
      if (best.rating == skip) break;
      if (attempt(best)) return true;
      best.rating = skip;
    }
    return false;
  }

  bool choose_by_roll(std::span<Option> options) {
    const auto weight = [](const Option& option) {
      return option.rating == skip ? 0 : std::max(option.rating, 1);
    };
    std::int64_t total = 0;
    for (Option& option : options) {
      if (option.rating == perform_now) {
        if (attempt(option)) return true;
        option.rating = skip;
      }
      total += weight(option);
    }
    if (total > 0) {
      Dice dice = world_.dice(decision_.self, "choose");
      std::int64_t ticket = decision_.thinker.roll(dice, total, "skill");
      const auto drawn = std::ranges::find_if(options, [&](const Option& option) {
        return option.rating != skip && (ticket -= weight(option)) <= 0;
      });
      if (attempt(*drawn)) return true;
      drawn->rating = skip;
    }
    return fall_back(options);
  }

  /// The mode attack, or else the first skill of skills.txt.
  bool fall_back(std::span<Option> options) {
    falling_back_ = true;
    if (!options.empty() && options[0].pet_skill->mode_attack && options[0].rating != skip &&
        attempt(options[0]))
      return true;
    if (!decision_.type_config.attack) return false;
    Option& attack = options[*decision_.type_config.attack];
    if (attack.pet_skill->type == AiType::none) {
      attack.aim = targets_.melee();
      attack.focus = attack.aim.unit;
      attack.rating = attack.aim ? 0 : skip;
    }
    return attack.rating != skip && attempt(attack);
  }

  bool attempt(const Option& option) {
    const char* failure = perform(option);
    if (Deliberation* trace = decision_.thinker.trace()) {
      trace->candidates[option.traced].verdict =
          failure != nullptr ? std::string("failed: ") + failure : "chosen";
    }
    if (failure != nullptr) return false;
    mind_.chosen = option.pet_skill->skill.name;
    mind_.rating = option.rating;
    mind_.aim = option.aim.rule;
    if (option.focus != targets_.persisted())
      mind_.target_updates = option.focus ? target_persistence : 0;
    decision_.intent.target = option.focus;
    return true;
  }

  /// Repositions or uses the skill, or says why it can do neither.
  const char* perform(const Option& option) {
    const PetSkill& pet_skill = *option.pet_skill;
    const SkillDef& skill = pet_skill.skill;
    const Tile there = option.aim.at;
    if (world_.forbids(decision_.self, skill)) return "it is silenced";
    if (!world_.can_use(decision_.self, skill)) return "it is not ready";
    if (pet_skill.needs_corpse && !option.corpse) return "there is no corpse";
    if (pet_skill.link &&
        std::ssize(world_.bearers_of(skill.state, decision_.self)) >= pet_skill.link->most)
      return "it has all the links that it can hold";
    switch (pet_skill.type) {
      case AiType::none:
      case AiType::melee:
      case AiType::steal:
        if (!in_line(there, skill.range)) return approach(option, skill.range);
        break;
      case AiType::ranged:
      case AiType::area_ranged: {
        const Distance range = std::min(
            skill.range, std::min(decision_.params.ranged_max, limits::map_side) * one_tile);
        if (!in_line(there, range)) return approach(option, range);
        if (back_off(option)) return nullptr;
        break;
      }
      case AiType::move_attack:
        if (!world_.sees(decision_.here, there)) return "a wall is in the way";
        break;
      case AiType::summon:
        if (pet_skill.target_corpse && !option.corpse) return "there is no corpse";
        break;
      case AiType::teleport:
        break;
      default:
        if (!reaches(decision_, pet_skill, there)) return "its target is out of range";
    }
    use(option);
    return nullptr;
  }

  [[nodiscard]] bool in_line(Tile there, Distance range) const {
    return world_.in_range_and_sight(decision_.here, there, range);
  }

  const char* approach(const Option& option, Distance reach) {
    const Tile there = option.aim.at;
    if (!decision_.can_reach(there)) return "there is no path";
    Goal goal = option.corpse ? Goal{.to = centre(there)} : Goal{.follow = option.aim.unit};
    goal.reach = std::max(reach, one_tile);
    if (decision_.beyond(there, run_distance))
      goal.haste = decision_.type_config.run_bonus.value_or(0);
    reposition(option, decision_.config.reasons.approach, goal);
    return nullptr;
  }

  /// A cornered pet stands its ground.
  bool back_off(const Option& option) {
    const int least = decision_.params.ranged_min;
    const int gap = decision_.gap(option.aim.at);
    if (gap >= least * least) return false;
    const std::optional<Tile> square =
        decision_.away_from(option.aim.at, least - static_cast<int>(whole_root(gap)));
    if (square) reposition(option, decision_.config.reasons.back_off, {.to = centre(*square)});
    return square.has_value();
  }

  void reposition(const Option& option, Symbol reason, const Goal& goal) {
    decision_.walk(reason, decision_.config.states.reposition, goal);
    if (mind_.persisted_skill != option.pet_skill->skill.name) mind_.repeats = 0;
    mind_.persisted_skill = option.pet_skill->skill.name;
  }

  void use(const Option& option) {
    const PetSkill& pet_skill = *option.pet_skill;
    const SkillDef& skill = pet_skill.skill;
    const bool repeating = mind_.persisted_skill == skill.name && mind_.repeats > 0;
    const UnitId unit = option.aim.rule == AimRule::corpse ? UnitId() : option.aim.unit;
    begin_action(decision_, pet_skill, {unit, option.corpse, option.aim.at},
                 repeating ? decision_.config.reasons.repeat : reason_for(option));
    const int repeats = repeating ? mind_.repeats + 1 : 1;
    const bool persists = pet_skill.repeat && repeats <= most_repeats;
    mind_.repeats = persists ? repeats : 0;
    mind_.persisted_skill = persists ? skill.name : Symbol();
  }

  [[nodiscard]] Symbol reason_for(const Option& option) const {
    const auto& reasons = decision_.config.reasons;
    if (falling_back_) return reasons.fallback;
    return option.flees ? reasons.teleport_away
                        : reasons.skill[static_cast<std::size_t>(option.pet_skill->type)];
  }

  const Decision& decision_;
  const World& world_;
  Mind& mind_;
  Targets targets_;
  bool falling_back_ = false;
};

}  // namespace

bool fight(const Decision& decision) { return Fighter(decision).fight(); }

// It goes for the nearest enemy that it sees, and keeps to one that it has lost sight of.
bool fight_simply(const Decision& decision) {
  const World& world = decision.world;
  if (decision.type_config.pet_skills.empty()) return false;
  const SkillDef& skill = decision.type_config.pet_skills[0].skill;
  const auto in_range = [&](UnitId enemy) {
    return world.in_range_and_sight(decision.here, world.tile(enemy), skill.range);
  };
  const auto can_get_at = [&](UnitId enemy) {
    return in_range(enemy) || decision.can_reach(world.tile(enemy));
  };
  UnitId target = decision.intent.target;
  if (!is_fair_game(decision, target) ||
      decision.beyond(world.tile(target), decision.type_config.search_radius) ||
      !can_get_at(target))
    target = {};
  if (!target || !in_range(target)) {
    Targets targets(decision, {});
    const auto nearest = std::ranges::find_if(targets.enemies(), can_get_at, &Targets::Enemy::unit);
    if (nearest != targets.enemies().end()) target = nearest->unit;
  }
  decision.intent.target = target;
  if (!target) return false;
  if (in_range(target)) {
    begin_action(decision, decision.type_config.pet_skills[0], {target, {}, world.tile(target)},
                 decision.config.reasons.simple_attack);
  } else {
    decision.walk(decision.config.reasons.simple_chase, decision.config.states.reposition,
                  {.follow = target, .reach = skill.range});
  }
  return true;
}

// It strikes only what is already within its reach.
bool fight_blindly(const Decision& decision) {
  const std::vector<PetSkill>& pet_skills = decision.type_config.pet_skills;
  const auto melee = std::ranges::find(pet_skills, AiType::melee, &PetSkill::type);
  Targets targets(decision, {});
  decision.intent.target = {};
  if (melee == pet_skills.end() || targets.enemies().empty()) return false;
  const UnitId enemy = targets.enemies().front().unit;
  const Tile there = decision.world.tile(enemy);
  if (!decision.world.in_range_and_sight(decision.here, there, melee->skill.range)) return false;
  decision.intent.target = enemy;
  begin_action(decision, *melee, {enemy, {}, there}, decision.config.reasons.simple_attack);
  return true;
}

}  // namespace skirmish::pet
