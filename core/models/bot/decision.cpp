#include "core/models/bot/decision.hpp"

#include <algorithm>

namespace skirmish::bot {
namespace {

/// Where a unit will be after some ticks, if it keeps its course.
Point lead(const World& world, UnitId unit, std::int64_t ticks) {
  const Point at = world.position(unit);
  const Point course = world.stride[unit].waypoint - at;
  if (course == Point{}) return at;
  return heading_of(angle_of(course))
      .from(at, std::min<std::int64_t>(ticks * world.pace(unit), std::int64_t{64} * one_tile));
}

}  // namespace

Decision::Decision(const Config& config, Tables& tables, Notepad& notepad, Thinker& thinker,
                   UnitId self)
    : config_(config),
      tables_(tables),
      notepad_(notepad),
      thinker_(thinker),
      world_(thinker.world()),
      self_(self),
      has_items_(!config.items.empty()),
      here_(world_.tile(self)),
      position_(world_.position(self)),
      own_(config.type_configs[world_.type_id(self)]),
      mind_(tables.minds.edit(self)),
      memory_(tables.memories.edit(self)),
      intent_(thinker.begin(self)) {}

void Decision::think() {
  const Tick now = world_.now();
  forget_the_gone();
  look_round();
  const UnitId enemy = choose_enemy();
  const Weapon* weapon = enemy ? tables_.kits[self_].best_weapon(
                                     config_, length_of(world_.position(enemy) - position_))
                               : nullptr;
  bool fights = weapon != nullptr && !world_.map().safe(here_);

  const Threats threats = watch_missiles();
  if (!threats.empty() && is_threatened(threats)) {
    dodge(threats);
  } else if (seek_health()) {
    fights = false;
  } else if (fights) {
    strafe(enemy, weapon->distance);
    if (!threats.empty() && intent_.motion == Intent::Motion::swerve &&
        outlook(threats, intent_.goal.to).danger > 0)
      dodge(threats);
  } else if (!travel()) {
    roam();
  }

  if (fights && !intent_.target) {
    Dice dice = world_.dice(self_, "react");
    const std::int64_t tics = (101 - own_.reaction) / (3 + thinker_.roll(dice, 3, "reaction"));
    mind_.fire_at =
        std::max(mind_.fire_at, after(now, world_.scenario().ticks_for(tics_in_ms(tics))));
  }
  intent_.target = fights ? enemy : UnitId();
  if (fights) {
    shoot(enemy, *weapon);
  } else if (const Point course = world_.stride[self_].waypoint - position_;
             course != Point{} && intent_.ai_state != config_.states.dodge) {
    turn_to(angle_of(course));
  }
  mind_.thought_at = now;
  intent_.think_at = world_.turn_from(self_, now + 1, own_.period);
}

void Decision::settle(Symbol reason, Symbol state) {
  intent_.reason = reason;
  intent_.ai_state = state;
}

bool Decision::turn_to(Angle angle) {
  const Angle old = tables_.facings[self_].angle;
  const std::int64_t most = std::int64_t{own_.turn_rate} * own_.period;
  const auto turned =
      static_cast<Angle>(old + std::clamp<std::int64_t>(turn_between(old, angle), -most, most));
  if (turned != old) tables_.facings.edit(self_).angle = turned;
  return turned == angle;
}

// A weapon with splash leads its target. The aim errs by up to 30 degrees, less 0.3 for each point
// of skill.
void Decision::shoot(UnitId enemy, const Weapon& weapon) {
  constexpr Distance bullet_range = 2048 * map_unit;
  constexpr Distance missile_range = 2 * limits::map_side * one_tile;
  const Point there = world_.position(enemy);
  const Distance gap = length_of(there - position_);
  const Angle aim = angle_of(
      (weapon.splash > 0 && weapon.speed > 0 ? lead(world_, enemy, gap / weapon.speed) : there) -
      position_);
  if (!turn_to(aim) || mind_.fire_at > world_.now() || gap < weapon.min_range) return;

  mind_.fire_at = after(world_.now(), weapon.period);
  if (weapon.max_ammo > 0) tables_.edit_kit(self_).spend_shot(weapon);
  thinker_.act(weapon.name, enemy);
  if (weapon.speed > 0) thinker_.measure(config_.meters.missiles.add());
  Dice dice = world_.dice(self_, "aim");
  const std::int64_t error = angle_from_degrees(30) * (100 - own_.aim) / 100;
  const std::int64_t angle = aim + thinker_.roll(dice, 2 * error + 1, "aim") - error;
  for (int i = 0; i < weapon.pellets; ++i) {
    const Heading heading =
        heading_of(static_cast<Angle>(angle + dice.between(-weapon.spread, weapon.spread)));
    thinker_.launch({weapon.name, world_.now(), position_, heading, weapon.speed,
                     way_to_wall(world_.map(), position_, heading,
                                 weapon.speed > 0 ? missile_range : bullet_range),
                     enemy});
  }
}

}  // namespace skirmish::bot
