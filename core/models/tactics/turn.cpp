#include "core/models/tactics/turn.hpp"

#include <algorithm>
#include <tuple>
#include "core/sim/ai/fear.hpp"

namespace skirmish::tactics {
namespace {

thread_local Notes thread_notes;

}  // namespace

Turn::Turn(const Config& config, const engine::UncheckedTable<Notoriety>& hates, Thinker& thinker,
           Intent& intent, Mind& mind, Duty& duty)
    : config_(config),
      hates_(hates),
      thinker_(thinker),
      world_(thinker.world()),
      intent_(intent),
      mind_(mind),
      duty_(duty),
      notes_(thread_notes),
      self_(intent.unit),
      here_(world_.tile(self_)),
      type_config_(*config.type_config(world_.type_id(self_))) {}

void Turn::begin() {
  mind_ = {
      .rest = Rest::stand_by, .turn_ends = world_.now() + config_.turn - 1, .skill = {}, .aim = {}};
  intent_.target = {};
  const int move_range = world_.type(self_).speed > 0 ? type_config_.move_range : 0;
  if (world_.afraid(self_)) return run_in_fear(move_range);
  look_round(move_range);
  const bool is_busy =
      heal_and_retreat() || plan_healing() || plan_taunt() || plan_attack() || return_to_post();
  if (!is_busy && !notes_.targets.empty()) advance();
  trace_targets(intent_.target);
  if (intent_.motion != Intent::Motion::swerve) finish();
}

// Fear takes its whole turn, and drives it from its post too.
void Turn::run_in_fear(int move_range) {
  const engine::Terror terror = engine::terror_of(world_, self_);
  engine::blame_fear(thinker_, intent_, terror);
  const auto is_open = [&](Tile tile) {
    return world_.has_room_for(self_, tile) &&
           (!world_.map().safe(tile) || world_.map().safe(here_));
  };
  notes_.moves.fill(world_.map(), here_, move_range, config_.diagonals, is_open, {-1, -1},
                    world_.symmetry(self_));
  move_to(std::ranges::max(notes_.moves.visits(), {}, [&](const Flood::Visit& visit) {
            return squared_distance(visit.tile, terror.at);
          }).tile);
  mind_.rest = Rest::nothing;
  if (intent_.motion != Intent::Motion::swerve) finish();
}

void Turn::finish() {
  intent_.halt();
  if (world_.afraid(self_)) mind_.rest = Rest::nothing;
  if (mind_.rest == Rest::attack && !attack()) {
    // Units of other models, or that share its turn, have not stood still.
    look_round(0);
    if (!plan_attack() || !attack()) mind_.rest = Rest::stand_by;
  }
  if (mind_.rest == Rest::heal_ally && !heal_ally()) mind_.rest = Rest::stand_by;
  if (mind_.rest == Rest::stand_by) stand_by();
  mind_.rest = Rest::no_turn;
  mind_.turn_ends = 0;
}

void Turn::look_round(int move_range) {
  list_targets();
  list_stands(thinker_.trace() == nullptr && will_strike_from_here() ? 0 : move_range);
}

// No move can better a blow at its first target, if it has no duty but to fight and no area to aim.
bool Turn::will_strike_from_here() const {
  const std::vector<const SkillDef*>& attacks = type_config_.attacks;
  if (notes_.targets.empty() || !type_config_.heals.empty() || !type_config_.taunts.empty() ||
      std::ranges::any_of(attacks, [](const SkillDef* skill) {
        return skill->radius > 0 || is_aimed_at_ground(*skill);
      }))
    return false;
  const auto ready = std::ranges::find_if(
      attacks, [&](const SkillDef* skill) { return world_.can_use(self_, *skill); });
  const Target& first = notes_.targets.front();
  return ready != attacks.end() && (*ready)->shape == SkillDef::Shape::circle &&
         skill_reaches(world_, **ready, here_, first.tile) &&
         !world_.is_proof_against(first.unit, **ready);
}

/// Whether the tiles that are open to it may be other than the free ones.
bool Turn::is_choosy() const {
  const UnitType& type = world_.type(self_);
  return type.passes_friends || (type.avoids_ground && world_.hazards_for(self_) != nullptr);
}

void Turn::with_open_tiles(auto&& use) const {
  const bool passes = world_.type(self_).passes_friends;
  const bool shuns = world_.type(self_).avoids_ground && !world_.is_hazard(self_, here_);
  use([&](Tile tile) {
    return (!world_.held(tile) || (passes && is_held_by_an_ally(tile))) &&
           !(shuns && world_.is_hazard(self_, tile));
  });
}

void Turn::list_stands(int move_range) {
  const bool is_solid = world_.solid(self_);
  if (is_solid && is_choosy()) {
    with_open_tiles([&](auto&& open) {
      notes_.moves.fill(world_.map(), here_, move_range, config_.diagonals, open, {-1, -1},
                        world_.symmetry(self_));
    });
  } else {
    notes_.moves.fill_round(world_.map(), here_, move_range, config_.diagonals,
                            is_solid ? world_.held_tiles() : world_.map().walls(),
                            world_.symmetry(self_));
  }
  notes_.stands = notes_.moves.visits();
  if (!type_config_.hold_range && !world_.type(self_).passes_friends) return;
  notes_.kept.clear();
  for (const Flood::Visit& visit : notes_.stands) {
    const bool is_free = !world_.solid(self_) || !world_.held(visit.tile);
    if (visit.steps == 0 || (is_free && is_at_post(visit.tile))) notes_.kept.push_back(visit);
  }
  notes_.stands = notes_.kept;
}

// Steps 1 to 4. A taunter is its only target.
void Turn::list_targets() {
  constexpr int furthest = 200;
  const auto heeded = [&](UnitId unit, Tick until) {
    return until > world_.now() && world_.alive(unit) && !world_.map().safe(world_.tile(unit))
               ? unit
               : UnitId();
  };
  const UnitId taunter = heeded(duty_.taunter, duty_.taunted_until);
  const UnitId known = taunter ? taunter : heeded(duty_.attacker, duty_.answers_until);
  notes_.targets.clear();
  int radius = type_config_.awareness;
  for (const SkillDef* skill : type_config_.attacks)
    radius = std::max(radius, type_config_.notices_in_range ? skill->range / one_tile : 0);
  const std::span<UnitId> enemies =
      taunter ? std::span<UnitId>() : thinker_.near(here_, radius, world_.enemies_of(self_));
  if (enemies.empty() && !known) return;
  const int beyond = known ? 4 * config_.steps_between(here_, world_.tile(known)) : 0;
  measure_ways(here_, std::max(type_config_.awareness, std::min(beyond, furthest)), false);
  const auto add = [&](UnitId enemy, int way) {
    const Tile there = world_.tile(enemy);
    const bool immune = std::ranges::all_of(type_config_.attacks, [&](const SkillDef* skill) {
      return world_.is_proof_against(enemy, *skill);
    });
    notes_.targets.push_back({enemy, there, hates_[enemy].hate,
                              way >= 0 ? way : config_.steps_between(here_, there), immune});
  };
  if (known) add(known, notes_.ways.steps_to(world_.tile(known)));
  for (const UnitId enemy : enemies) {
    const int way = notes_.ways.steps_to(world_.tile(enemy));
    const bool is_aware = (way >= 0 && way <= type_config_.awareness) ||
                          (type_config_.notices_in_range && is_in_range(enemy));
    if (is_aware && enemy != known && !world_.map().safe(world_.tile(enemy))) add(enemy, way);
  }
  std::sort(notes_.targets.begin(), notes_.targets.end(), [](const Target& a, const Target& b) {
    return std::tuple(a.immune, -a.hate, a.steps, a.unit) <
           std::tuple(b.immune, -b.hate, b.steps, b.unit);
  });
}

// To the tile whose nearest enemy is furthest off; of those, the furthest from all in sum.
bool Turn::heal_and_retreat() {
  if (world_.hp(self_) * 100 >= world_.type(self_).hp * type_config_.heal_below) return false;
  const auto heal = std::ranges::find_if(
      type_config_.heals, [&](const SkillDef* skill) { return world_.can_use(self_, *skill); });
  if (heal == type_config_.heals.end()) return false;
  intent_.reason = config_.reasons.heal_and_retreat;
  if ((*heal)->cast_time == 0) {
    thinker_.use(**heal, self_, here_);
    mind_.rest = Rest::nothing;
  } else {  // A cast would hold it in place, so it moves first.
    mind_.rest = Rest::heal_ally;
    mind_.skill = (*heal)->name;
    duty_.ally = {};
  }
  const auto safety = [&](const Flood::Visit& visit) {
    std::pair<int, std::int64_t> gaps{std::numeric_limits<int>::max(), 0};
    for (const Target& target : notes_.targets) {
      const int gap = squared_distance(visit.tile, target.tile);
      gaps = {std::min(gaps.first, gap), gaps.second + gap};
    }
    return gaps;
  };
  move_to(std::ranges::max(notes_.stands, {}, safety).tile);
  return true;
}

// Step 5.
bool Turn::plan_attack() {
  const Attack plan = best_attack(thinker_, self_, type_config_, notes_.stands, notes_.targets);
  if (plan.skill == nullptr) return false;
  const bool by_sum = type_config_.area_choice == AreaChoice::exact && plan.caught > 1;
  intent_.reason =
      plan.best_target == 0 ? config_.reasons.most_hated : config_.reasons.most_hated_in_reach;
  if (by_sum) intent_.reason = config_.reasons.most_combined_hate;
  const bool aims_at_unit = !is_aimed_at_ground(*plan.skill) && plan.skill->radius > 0;
  intent_.target = aims_at_unit ? std::ranges::find(notes_.targets, plan.aim, &Target::tile)->unit
                                : notes_.targets[plan.best_target].unit;
  mind_ = {Rest::attack, mind_.turn_ends, plan.skill->name, plan.aim, plan.caught, plan.hate};
  move_to(plan.stand);
  return true;
}

bool Turn::attack() {
  const SkillDef& skill = *world_.skill(self_, mind_.skill);
  const UnitId target = intent_.target;
  if (!world_.alive(target) || !world_.can_use(self_, skill)) return false;
  const bool at_ground = is_aimed_at_ground(skill);
  const Tile aim = at_ground ? mind_.aim : world_.tile(target);
  if (!skill_reaches(world_, skill, here_, aim) ||
      (at_ground && !within(aim, world_.tile(target), skill.radius)))
    return false;
  thinker_.use(skill, at_ground ? UnitId() : target, aim);
  return true;
}

// Step 6. "Nearest" is by the way round walls, and round units too if they leave one.
void Turn::advance() {
  const Target& target = notes_.targets.front();
  intent_.target = target.unit;
  const auto is_reloading = [&](const SkillDef* skill) {
    return skill->cost <= world_.mana(self_) && skill_reaches(world_, *skill, here_, target.tile) &&
           (target.immune || !world_.is_proof_against(target.unit, *skill));
  };
  if (target.steps <= 1 || std::ranges::any_of(type_config_.attacks, is_reloading)) return;
  measure_ways(target.tile, 2 * std::max(type_config_.awareness, target.steps), true);
  const Flood::Visit* best = notes_.ways.nearest(notes_.stands);
  if (best == nullptr) {
    measure_ways(target.tile, target.steps, false);
    best = notes_.ways.nearest(notes_.stands);
  }
  if (best == nullptr || best->steps == 0) return;
  intent_.reason = config_.reasons.advance;
  move_to(best->tile);
}

// Steps 7 and 8.
void Turn::stand_by() {
  for (const SkillDef* buff : type_config_.buffs) {
    if (world_.strength(self_, buff->state) != 0 || !world_.can_use(self_, *buff)) continue;
    intent_.reason = config_.reasons.buff;
    return thinker_.use(*buff, self_, here_);
  }
  if (type_config_.buffs_allies && buff_ally()) return;
  intent_.reason = config_.reasons.defend;
  thinker_.act(config_.defend, {});
  const Tick next_turn = mind_.turn_ends + 1 - config_.turn + config_.round();
  thinker_.emit({.kind = EffectKind::state,
                 .target = self_,
                 .name = config_.defending,
                 .amount = 1,
                 .duration = next_turn - 1 - world_.now()});
}

void Turn::move_to(Tile tile) {
  NextSteps route;
  for (Tile at = tile; at != here_; at = at - steps[route.next()])
    route.push(notes_.moves.last_step(at));
  if (!route.empty()) intent_.swerve({.to = centre(tile)}, route);
}

void Turn::measure_ways(Tile start, int most_steps, bool round_units) {
  if (!round_units || !is_choosy()) {
    return notes_.ways.measure(world_.map(), start, most_steps, config_.diagonals,
                               round_units ? &world_.held_tiles() : nullptr);
  }
  with_open_tiles([&](auto&& open) {
    notes_.ways.measure_where(world_.map(), start, most_steps, config_.diagonals, open);
  });
}

void Turn::trace_targets(UnitId chosen) const {
  Deliberation* trace = thinker_.trace();
  if (trace == nullptr) return;
  const bool holds = intent_.reason && intent_.reason == config_.key_reasons.hold;
  const char* const why_no_target = holds ? "it holds its post" : "it heals instead";
  const auto why_passed_over = [&](const Target& target, bool ranks_lower) {
    if (target.immune) return "immune to its attacks";
    if (ranks_lower) return "less hated, or further";
    return type_config_.area_choice == AreaChoice::exact ? "out of reach, or less hate in all"
                                                         : "out of reach";
  };
  bool passed = false;
  for (const Target& target : notes_.targets) {
    const char* verdict = chosen ? why_passed_over(target, passed) : why_no_target;
    passed |= target.unit == chosen;
    trace->seen.push_back(target.unit);
    trace->candidates.push_back({"target",
                                 world_.name(target.unit),
                                 target.unit,
                                 {{"hate", target.hate}, {"steps", target.steps}},
                                 {},
                                 target.unit == chosen ? "chosen" : verdict});
  }
}

}  // namespace skirmish::tactics
