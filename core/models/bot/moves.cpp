#include <algorithm>

#include "core/models/bot/decision.hpp"

namespace skirmish::bot {
namespace {

constexpr int quarter_turn = angle_from_degrees(90);
constexpr int eighth_turn = angle_from_degrees(45);

}  // namespace

bool Decision::run(Angle wish, int tiles, int leeway) {
  const int nearest = (wish + eighth_turn / 2) / eighth_turn;
  const int lean = turn_between(static_cast<Angle>(nearest * eighth_turn), wish) < 0 ? -1 : 1;
  for (int i = 0; i <= 2 * leeway; ++i) {
    const auto direction =
        static_cast<Direction>((nearest + 8 + lean * (i % 2 == 1 ? (i + 1) / 2 : -i / 2)) % 8);
    const NextSteps route = straight_run(direction, tiles);
    if (route.empty()) continue;
    const Journey& journey = world_.journey[self_];
    const bool on_course = journey.active && journey.goal.haste == strafing &&
                           !journey.route.empty() && journey.route.next() == direction;
    if (!on_course || journey.route.size() < route.size())
      intent_.swerve({.to = centre(here_ + steps[direction] * route.size()), .haste = strafing},
                     route);
    return true;
  }
  return false;
}

// It circles, edging in or out to hold its weapon's distance. It finishes each run before it plans
// the next, or it would tremble between two courses.
void Decision::strafe(UnitId enemy, Distance hold) {
  const bool fresh =
      intent_.ai_state != config_.states.fight && intent_.ai_state != config_.states.dodge;
  settle(config_.reasons.fight, config_.states.fight);
  if (fresh || mind_.move_until <= world_.now()) {
    Dice dice = world_.dice(self_, "strafe");
    mind_.strafes_left = thinker_.roll(dice, 2, "strafe") == 0;
    mind_.move_until = after(world_.now(), world_.scenario().ticks_for(dice.between(400, 1200)));
  } else if (const Journey& journey = world_.journey[self_];
             journey.active && journey.stalls == 0 && journey.goal.haste == strafing) {
    return;
  }
  const Point offset = world_.position(enemy) - position_;
  const Distance gap = length_of(offset);
  int off_course = gap > hold + one_tile ? eighth_turn : quarter_turn;
  if (gap < hold - one_tile) off_course = 3 * eighth_turn;
  const Angle toward = angle_of(offset);
  for (int side = 0; side < 2; ++side, mind_.strafes_left = !mind_.strafes_left) {
    if (run(static_cast<Angle>(toward + (mind_.strafes_left ? -off_course : off_course)), 3, 0))
      return;
  }
  if (off_course == quarter_turn ||
      !run(static_cast<Angle>(off_course == eighth_turn ? toward : toward + 2 * quarter_turn), 3,
           1))
    intent_.halt();
}

// The one that it is bound for already, or else the nearest that it has in mind or in sight.
bool Decision::seek_health() {
  if (world_.hp(self_) * 100 >= world_.type(self_).hp * own_.self_preservation) return false;
  NearestUnit nearest(here_);
  UnitId kept;
  const auto consider = [&](UnitId unit) {
    const Item* item = config_.item(world_.type_id(unit));
    if (item == nullptr || item->kind != ItemKind::health || unit == mind_.given_up) return;
    if (unit == mind_.bound_for && intent_.ai_state == config_.states.travel) kept = unit;
    nearest.offer(unit, world_.tile(unit));
  };
  std::for_each(mind_.met.begin(), mind_.met.end(), consider);
  for (const Destination& destination : memory_.destinations) consider(destination.unit);
  const UnitId health = kept ? kept : nearest.unit();
  if (!health) return false;
  memory_.add_destination(own_, {health, world_.tile(health)});
  if (!travel()) return false;
  intent_.reason = config_.reasons.seek_health;
  return true;
}

// A destination is done with when it is reached, or has taken too long.
bool Decision::travel() {
  engine::CompactVector<Destination>& destinations = memory_.destinations;
  const bool underway = intent_.ai_state == config_.states.travel;
  const auto is_current = [&] { return underway && mind_.bound_for == destinations.back().unit; };
  const bool gives_up = !destinations.empty() && is_current() && mind_.move_until <= world_.now();
  if (gives_up) {
    mind_.given_up = destinations.back().unit;
    destinations.pop_back();
  }
  const auto is_reached = [&](const Destination& destination) {
    return !world_.type(destination.unit).prop && (axis_distance(here_, destination.at) <= 1 ||
                                                   (is_current() && !world_.is_walking(self_)));
  };
  while (!destinations.empty() && is_reached(destinations.back())) destinations.pop_back();
  if (destinations.empty()) {
    if (gives_up) intent_.reason = config_.reasons.give_up;
    return false;
  }

  const Destination& destination = destinations.back();
  const bool is_item = world_.type(destination.unit).prop;
  Symbol reason = is_item ? config_.reasons.fetch : config_.reasons.hunt;
  if (!is_current()) {
    mind_.move_until = after(world_.now(), own_.patience);
    if (is_item && !std::binary_search(mind_.met.begin(), mind_.met.end(), destination.unit))
      reason = config_.reasons.resume;
  } else if (world_.thought[self_].reason == config_.reasons.resume) {
    reason = config_.reasons.resume;
  }
  mind_.bound_for = destination.unit;
  settle(gives_up ? config_.reasons.give_up : reason, config_.states.travel);
  intent_.walk({.to = centre(destination.at)});
  return true;
}

void Decision::roam() {
  constexpr int range = 16;
  constexpr int draws = 16;
  const bool underway = intent_.ai_state == config_.states.roam && world_.is_walking(self_) &&
                        mind_.move_until > world_.now();
  settle(intent_.reason ? intent_.reason : config_.reasons.roam, config_.states.roam);
  if (underway) return;
  intent_.halt();
  Dice dice = world_.dice(self_, "roam");
  const std::optional<Tile> to = find_random_tile(
      dice, here_, range, draws, [&](Tile tile) { return world_.can_walk_to(here_, tile); });
  if (!to) return;
  mind_.move_until = after(world_.now(), own_.patience);
  intent_.walk({.to = centre(*to), .casual = true});
}

}  // namespace skirmish::bot
