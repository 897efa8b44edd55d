#include "core/models/automata/default_ai.hpp"

#include "core/sim/ai/thinker.hpp"

namespace skirmish::automata {
namespace {

constexpr int blasts_always = 50;     // Values of AttackType.
constexpr int blasts_at_times = 100;  // And above.
constexpr int longest_path = 14;

int reach_of(const TypeConfig& type_config) {
  const Nature& nature = type_config.nature;
  return type_config.attack_range + (nature.attack_type >= blasts_at_times ? 2 : 0);
}

class Actor {
 public:
  Actor(Decision& decision, Instinct& instinct)
      : decision_(decision),
        world_(decision.world),
        reasons_(decision.config.instincts),
        nature_(decision.type_config.nature),
        instinct_(instinct),
        dice_(world_.dice(decision.self, "instinct")) {}

  void act() {
    if (nature_.conduct == Conduct::passive) return settle(reasons_.rest, State::normal, forever);
    if (nature_.conduct == Conduct::trap) return spring();
    if (instinct_.quarry && !is_in_view(instinct_.quarry)) return give_up(1000);
    if (!instinct_.quarry) instinct_.mood = Mood::calm;

    const Mood mood = instinct_.mood;
    if (mood == Mood::calm) return roam();
    if (instinct_.patience == 0) instinct_.mood = Mood::calm;
    instinct_.patience = std::max(instinct_.patience - 1, 0);
    if (mood == Mood::stalled) return settle(reasons_.no_way, State::normal, 400);
    if (mood == Mood::fleeing) return run_away();
    if (world_.walkers().contains(decision_.self))
      return settle(reasons_.chase, State::move, instinct_.pause);
    const Tile there = world_.tile(instinct_.quarry);
    if (!nearer_than(decision_.here, there, reach_of(decision_.type_config) + 1))
      return chase(there);
    if (!world_.sees(decision_.here, there)) return give_up(500);
    if (world_.map().safe(there)) return give_up(nature_.attack_delay);
    attack();
  }

 private:
  void settle(Symbol reason, State state, Milliseconds pause) {
    decision_.intent.reason = reason;
    decision_.intent.ai_state = decision_.config.state_names[static_cast<std::size_t>(state)];
    instinct_.pause = pause;
  }

  [[nodiscard]] bool is_in_view(UnitId unit) const {
    return world_.alive(unit) && axis_distance(decision_.here, world_.tile(unit)) <=
                                     decision_.type_config.params.viewport.range;
  }

  void give_up(Milliseconds pause) {
    instinct_.quarry = {};
    instinct_.mood = Mood::calm;
    settle(reasons_.lost_target, State::normal, pause);
  }

  /// It rests or wanders, and then looks round. It sees through walls.
  void roam() {
    settle(reasons_.rest, State::normal, 500);
    if (decision_.thinker.roll(dice_, 2, "1 to wander") == 1 &&
        decision_.type_config.move_range > 0)
      wander(nature_.leash);
    const int range = std::min(nature_.view_range, decision_.type_config.params.viewport.range + 1);
    instinct_.quarry = range < 1
                           ? UnitId()
                           : nearest_that(decision_.thinker, decision_.here, range * one_tile - 1,
                                          world_.enemies_of(decision_.self), false,
                                          [](UnitId /*unit*/) { return true; });
    if (!instinct_.quarry) return;
    instinct_.mood = Mood::fighting;
    instinct_.patience = 30;
    decision_.intent.reason = reasons_.sees_enemy;
  }

  /// To a random tile that is no further than `leash` from home. It forgets its quarry.
  void wander(int leash) {
    constexpr int draws = 10;
    const std::optional<Tile> goal = find_random_tile(
        dice_, decision_.here, decision_.type_config.move_range, draws, [&](Tile tile) {
          return can_end_at(decision_, tile) && leash > 0 &&
                 nearer_than(instinct_.home, tile, leash + 1);
        });
    if (!goal) return settle(reasons_.rest, State::normal, 1000);
    instinct_.quarry = {};
    instinct_.mood = Mood::calm;
    head_for(decision_, *goal, longest_path);
    settle(reasons_.wander, State::move, 500);
  }

  void chase(Tile there) {
    const std::optional<Tile> goal = approach(decision_, there, reach_of(decision_.type_config));
    if (goal && world_.sees(decision_.here, *goal)) {
      head_for(decision_, *goal, longest_path);
      return settle(reasons_.chase, State::move, 400);
    }
    wander(2 * limits::map_side);
    decision_.intent.reason = reasons_.no_way;
    if (!goal) return;
    instinct_.mood = Mood::stalled;
    instinct_.patience = 10;
  }

  void attack() {
    // His event's code attacks for him.
    if (decision_.type_config.routine == Routine::selupan)
      return settle(reasons_.rest, State::attack, nature_.attack_delay);
    settle(reasons_.strike, State::attack, nature_.attack_delay);
    decision_.intent.target = decision_.target = instinct_.quarry;
    if (decision_.type_config.has_attack_skills()) {
      attack_with_skills(decision_);
      instinct_.quarry = decision_.intent.target;  // A skill may drop it.
    } else if (nature_.attack_type == blasts_always ||
               (nature_.attack_type >= blasts_at_times &&
                decision_.thinker.roll(dice_, 5, "0 for a blast") == 0)) {
      blast_by_spell(decision_);
    } else {
      attack_without_skills(decision_, 1);
    }
  }

  void run_away() {
    constexpr int stride = 3;
    const Tile goal =
        decision_.here + signs(decision_.here - world_.tile(instinct_.quarry)) * stride;
    if (can_end_at(decision_, goal)) head_for(decision_, goal, longest_path);
    settle(reasons_.flee, State::avoid, 800);
  }

  /// A trap strikes the nearest player within its range on each axis.
  void spring() {
    const Tile here = decision_.here;
    const int range = decision_.type_config.attack_range;
    instinct_.quarry = nearest_among(
        world_, here, decision_.thinker.near(here, range, world_.enemies_of(decision_.self)),
        [&](UnitId unit) { return axis_distance(here, world_.tile(unit)) <= range; });
    instinct_.quarry ? attack() : settle(reasons_.rest, State::normal, nature_.move_delay);
  }

  Decision& decision_;
  const World& world_;
  const decltype(Config::instincts)& reasons_;
  const Nature& nature_;
  Instinct& instinct_;
  Dice dice_;
};

}  // namespace

void act_on_instinct(Decision& decision, Instinct& instinct) {
  Actor(decision, instinct).act();
  decision.intent.target = instinct.quarry;
}

void feel_kill(const TypeConfig& type_config, Instinct& instinct) {
  if (type_config.nature.conduct == Conduct::passive) return;
  instinct.quarry = {};
  instinct.mood = Mood::calm;
  instinct.change_pause(800);
}

void feel_blow(const World& world, const TypeConfig& type_config, UnitId self, UnitId attacker,
               Instinct& instinct) {
  const Nature& nature = type_config.nature;
  if (nature.conduct != Conduct::roams || attacker == self || !world.alive(attacker)) return;
  if (instinct.mood <= Mood::fighting) {
    instinct.mood = Mood::fighting;
    instinct.patience = 10;
  }
  const Tile here = world.tile(self);
  const Tile there = world.tile(attacker);
  const auto turns = [&](int percent) {
    return world.dice(self, "turn").fork(world.keys().units[attacker.raw()]).below(100) < percent;
  };
  if (world.walkers().contains(self)) {
    if (!nature.flees || world.hp(self) >= world.type(self).hp / 2) return;
    instinct.mood = Mood::fleeing;
    instinct.patience = 2;
  } else if (type_config.routine == Routine::selupan && instinct.quarry) {
    // To the server he is for ever in the middle of an attack.
    if (turns(50)) instinct.quarry = attacker;
  } else if (nearer_than(here, there, reach_of(type_config) + 1)) {
    if (turns(90)) instinct.quarry = attacker;
  } else if (!instinct.quarry && world.sees(here, there) && !world.map().safe(there)) {
    instinct.quarry = attacker;
  }
}

}  // namespace skirmish::automata
