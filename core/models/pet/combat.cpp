#include <algorithm>

#include "core/models/pet/rating.hpp"

namespace skirmish::pet {
namespace {

constexpr int target_persistence = 5;
constexpr int most_repeats = 25;
constexpr int run_distance = 6;

class Fighter {
 public:
  explicit Fighter(const Turn& turn)
      : turn_(turn), world_(turn.world), mind_(turn.mind), targets_(turn, persisted_target()) {}

  bool fight() {
    thread_local std::vector<Option> options;
    options.clear();
    for (const Move& move : turn_.breed.moves) options.push_back(rate(turn_, targets_, move));
    if (turn_.params.choose_type == Params::roll ? choose_by_roll(options)
                                                 : choose_highest(options))
      return true;
    mind_.persisted_skill = {};
    mind_.repeats = 0;
    turn_.intent.target = targets_.persisted();
    return false;
  }

 private:
  /// Spends one of the updates for which the target persists.
  [[nodiscard]] UnitId persisted_target() const {
    const UnitId target = turn_.intent.target;
    if (target && (!is_fair_game(turn_, target) ||
                   turn_.beyond(world_.tile(target), turn_.breed.search_radius))) {
      mind_.target_updates = 0;
      mind_.persisted_skill = {};
    }
    if (!target || mind_.target_updates == 0) return {};
    --mind_.target_updates;
    return target;
  }

  bool choose_highest(std::span<Option> options) {
    while (!options.empty()) {
      Option& best =
          *std::ranges::max_element(options, {}, &Option::rating);  // The first of equals.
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
      Dice dice = world_.dice(turn_.self, "choose");
      std::int64_t ticket = turn_.thinker.roll(dice, total, "skill");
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
    if (!options.empty() && options[0].move->mode_attack && options[0].rating != skip &&
        attempt(options[0]))
      return true;
    if (!turn_.breed.attack) return false;
    Option& attack = options[*turn_.breed.attack];
    if (attack.move->type == AiType::none) {
      attack.aim = targets_.melee();
      attack.focus = attack.aim.unit;
      attack.rating = attack.aim ? 0 : skip;
    }
    return attack.rating != skip && attempt(attack);
  }

  bool attempt(const Option& option) {
    const char* failure = perform(option);
    if (Deliberation* trace = turn_.thinker.trace()) {
      trace->candidates[option.traced].verdict =
          failure != nullptr ? std::string("failed: ") + failure : "chosen";
    }
    if (failure != nullptr) return false;
    mind_.chosen = option.move->skill.name;
    mind_.rating = option.rating;
    mind_.aim = option.aim.rule;
    if (option.focus != targets_.persisted())
      mind_.target_updates = option.focus ? target_persistence : 0;
    turn_.intent.target = option.focus;
    return true;
  }

  /// Repositions or uses the skill, or says why it can do neither.
  const char* perform(const Option& option) {
    const Move& move = *option.move;
    const SkillDef& skill = move.skill;
    const Tile there = option.aim.at;
    if (!world_.can_use(turn_.self, skill)) return "it is not ready";
    switch (move.type) {
      case AiType::none:
      case AiType::melee:
      case AiType::steal:
        if (!in_line(there, skill.range)) return approach(option, skill.range);
        break;
      case AiType::ranged:
      case AiType::area_ranged: {
        const Distance range =
            std::min(skill.range, std::min(turn_.params.ranged_max, limits::map_side) * one_tile);
        if (!in_line(there, range)) return approach(option, range);
        if (back_off(option)) return nullptr;
        break;
      }
      case AiType::move_attack:
        if (!world_.sees(turn_.here, there)) return "a wall is in the way";
        break;
      case AiType::summon:
        if (move.target_corpse && !option.corpse) return "there is no corpse";
        break;
      case AiType::teleport:
        break;
      default:
        if (!reaches(turn_, move, there)) return "its target is out of range";
    }
    use(option);
    return nullptr;
  }

  [[nodiscard]] bool in_line(Tile there, Distance range) const {
    return within(turn_.here, there, range) && world_.sees(turn_.here, there);
  }

  const char* approach(const Option& option, Distance reach) {
    const Tile there = option.aim.at;
    if (!turn_.can_reach(there)) return "there is no path";
    Goal goal = option.corpse ? Goal{.to = centre(there)} : Goal{.follow = option.aim.unit};
    goal.reach = std::max(reach, one_tile);
    if (turn_.beyond(there, run_distance)) goal.haste = turn_.breed.run_bonus.value_or(0);
    reposition(option, turn_.kennel.reasons.approach, goal);
    return nullptr;
  }

  /// A cornered pet stands its ground.
  bool back_off(const Option& option) {
    const int least = turn_.params.ranged_min;
    const int gap = turn_.gap(option.aim.at);
    if (gap >= least * least) return false;
    const std::optional<Tile> square =
        turn_.away_from(option.aim.at, least - static_cast<int>(whole_root(gap)));
    if (square) reposition(option, turn_.kennel.reasons.back_off, {.to = centre(*square)});
    return square.has_value();
  }

  void reposition(const Option& option, Symbol reason, const Goal& goal) {
    turn_.walk(reason, turn_.kennel.states.reposition, goal);
    if (mind_.persisted_skill != option.move->skill.name) mind_.repeats = 0;
    mind_.persisted_skill = option.move->skill.name;
  }

  void use(const Option& option) {
    const Move& move = *option.move;
    const SkillDef& skill = move.skill;
    Thinker& thinker = turn_.thinker;
    if (option.corpse)
      thinker.emit({.kind = EffectKind::consume, .target = option.corpse, .name = skill.name});
    const Tile there = option.aim.at;
    if (move.type == AiType::aura) {
      thinker.act(skill.name, {});
      thinker.emit({.kind = EffectKind::pay, .target = turn_.self, .name = skill.name});
      mind_.aura = skill.name;
      mind_.pulse_at = world_.now();
    } else if (skill.kind == SkillKind::teleport) {
      const bool too_far = !within(turn_.here, there, skill.range);
      thinker.use(
          skill, {},
          too_far ? turn_.here + stretched(there - turn_.here, skill.range / one_tile) : there);
    } else if (skill.kind == SkillKind::summon) {
      thinker.use(skill, {}, in_line(there, skill.range) ? there : turn_.here);
    } else {
      thinker.use(skill, option.aim.rule == AimRule::corpse ? UnitId() : option.aim.unit, there);
    }
    if (move.type == AiType::move_attack) {
      thinker.emit(
          {.kind = EffectKind::teleport, .target = turn_.self, .name = skill.name, .at = there});
    }

    const bool repeating = mind_.persisted_skill == skill.name && mind_.repeats > 0;
    turn_.rest_after(skill, repeating ? turn_.kennel.reasons.repeat : reason_for(option));
    const int repeats = repeating ? mind_.repeats + 1 : 1;
    const bool persists = move.repeat && repeats <= most_repeats;
    mind_.repeats = persists ? repeats : 0;
    mind_.persisted_skill = persists ? skill.name : Symbol();
  }

  [[nodiscard]] Symbol reason_for(const Option& option) const {
    const auto& reasons = turn_.kennel.reasons;
    if (falling_back_) return reasons.fallback;
    return option.flees ? reasons.teleport_away
                        : reasons.skill[static_cast<std::size_t>(option.move->type)];
  }

  const Turn& turn_;
  const World& world_;
  Mind& mind_;
  Targets targets_;
  bool falling_back_ = false;
};

}  // namespace

bool fight(const Turn& turn) { return Fighter(turn).fight(); }

// It goes for the nearest enemy that it sees, and keeps to one that it has lost sight of.
bool fight_simply(const Turn& turn) {
  const World& world = turn.world;
  if (turn.breed.moves.empty()) return false;
  const SkillDef& skill = turn.breed.moves[0].skill;
  const auto in_range = [&](UnitId enemy) {
    return within(turn.here, world.tile(enemy), skill.range) &&
           world.sees(turn.here, world.tile(enemy));
  };
  const auto can_get_at = [&](UnitId enemy) {
    return in_range(enemy) || turn.can_reach(world.tile(enemy));
  };
  UnitId target = turn.intent.target;
  if (!is_fair_game(turn, target) || turn.beyond(world.tile(target), turn.breed.search_radius) ||
      !can_get_at(target))
    target = {};
  if (!target || !in_range(target)) {
    Targets targets(turn, {});
    const auto nearest = std::ranges::find_if(targets.enemies(), can_get_at, &Targets::Enemy::unit);
    if (nearest != targets.enemies().end()) target = nearest->unit;
  }
  turn.intent.target = target;
  if (!target) return false;
  if (in_range(target)) {
    turn.thinker.use(skill, target, {});
    turn.rest_after(skill, turn.kennel.reasons.simple_attack);
  } else {
    turn.walk(turn.kennel.reasons.simple_chase, turn.kennel.states.reposition,
              {.follow = target, .reach = skill.range});
  }
  return true;
}

}  // namespace skirmish::pet
