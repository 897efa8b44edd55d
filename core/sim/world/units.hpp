#pragma once

#include <array>

#include "core/scenario/effect.hpp"
#include "core/sim/ai/intent.hpp"
#include "core/sim/world/missiles.hpp"
#include "core/space/path.hpp"
#include "core/state/engine_tables.hpp"

// The engine's state for each unit.
namespace skirmish {

enum class Status : std::uint8_t { absent, alive, dead, gone, left };
constexpr std::array<std::string_view, 5> choices(Status /*tag*/) {
  return {"absent", "alive", "dead", "gone", "left"};
}

struct Doing {
  UnitId target;
  Symbol action;  ///< "idle", "move", or the last skill that it used where it stands.

  [[gnu::always_inline]] static void fields(auto& self, auto&& field) {
    field("target", self.target);
    field("action", self.action);
  }
};

struct Place {
  Point position;

  [[gnu::always_inline]] static void fields(auto& self, auto&& field) {
    field("position", self.position);
  }
};

struct Vitals {
  std::int64_t hp = 0;
  std::int64_t mana = 0;
  Status status = Status::absent;  ///< `dead` leaves a corpse; `gone` is dead without one.

  [[gnu::always_inline]] static void fields(auto& self, auto&& field) {
    field("hp", self.hp);
    field("mana", self.mana);
    field("status", self.status);
  }
};

struct ActiveState {
  Symbol state;
  std::int32_t strength = 1;

  static void fields(auto& self, auto&& field) {
    field("state", self.state);
    field("strength", self.strength);
  }
};

struct Condition {
  engine::CompactVector<ActiveState> states;  ///< Oldest first.

  static void fields(auto& self, auto&& field) { field("states", self.states); }
};

/// In the Think phase, only its `ai_state` may be read by another unit.
struct Thought {
  Symbol reason;    ///< For its latest decision.
  Symbol ai_state;  ///< The model's word for what it is about.
  Tick think_at = 0;

  static void fields(auto& self, auto&& field) {
    field("reason", self.reason);
    field("ai_state", self.ai_state);
    field("think_at", self.think_at);
  }
};

/// The times at which a dead unit changes are 0 when there are none.
struct Life {
  std::int32_t lives = 0;  ///< How often it has entered the world.
  Tick born = 0;           ///< The first tick of this life in which it could think.
  Tick fade_at = 0;
  Tick respawn_at = 0;

  static void fields(auto& self, auto&& field) {
    field("lives", self.lives);
    field("born", self.born);
    field("fade_at", self.fade_at);
    field("respawn_at", self.respawn_at);
  }
};

struct StateTimer {
  UnitId source;
  Tick until = 0;
  Tick pulse_at = 0;

  static void fields(auto& self, auto&& field) {
    field("source", self.source);
    field("until", self.until);
    field("pulse_at", self.pulse_at);
  }
};

struct Cooldown {
  Symbol skill;
  Tick ready_at = 0;

  static void fields(auto& self, auto&& field) {
    field("skill", self.skill);
    field("ready_at", self.ready_at);
  }
};

struct Recovery {
  Tick recovered_at = 0;  ///< When it can use any skill again.

  static void fields(auto& self, auto&& field) { field("recovered_at", self.recovered_at); }
};

struct Timers {
  engine::CompactVector<Cooldown> cooldowns;
  engine::CompactVector<StateTimer> states;  ///< One for each of `Condition::states`.
  engine::CompactVector<Effect> delayed;

  static void fields(auto& self, auto&& field) {
    field("cooldowns", self.cooldowns);
    field("state_timers", self.states);
    field("delayed", self.delayed);
  }
};

struct Journey {
  static constexpr int most_stalls = 6;

  bool active = false;
  bool long_route = false;  ///< Whether `Onward` holds more steps.
  std::uint8_t stalls = 0;  ///< How often in a row other units have left it no way.
  /// If above 0, it only returns to where it stood, which its model doesn't notice. It is the most
  /// steps by which others have set it back from there.
  std::uint8_t gave_way = 0;
  Tick wait_until = 0;
  Goal goal;
  Tile route_goal;  ///< Where the goal was when the route was planned.
  NextSteps route;

  static void fields(auto& self, auto&& field) {
    field("walking", self.active);
    field("long_route", self.long_route);
    field("stalls", self.stalls);
    field("gave_way", self.gave_way);
    field("wait_until", self.wait_until);
    field("goal", self.goal);
    field("haste", self.goal.haste);
    field("route_goal", self.route_goal);
    field("route", self.route.packed);
  }
};

/// The rest of a route that is too long for `NextSteps`.
struct Onward {
  engine::CompactVector<Direction> route;

  static void fields(auto& self, auto&& field) { field("onward_route", self.route); }
};

struct Stride {
  Point waypoint;  ///< The end of the step that it is taking, or its position.

  static void fields(auto& self, auto&& field) { field("waypoint", self.waypoint); }
};

// Rows that a run has only if its scenario `uses` them.
namespace engine {

struct Cast {
  Symbol skill;  ///< None unless it is casting.
  UnitId target;
  Tile aim;  ///< Where the target stood when the cast began.
  Tick lands_at = 0;

  static void fields(auto& self, auto&& field) {
    field("skill", self.skill);
    field("target", self.target);
    field("aim", self.aim);
    field("lands_at", self.lands_at);
  }
};

struct Casting {
  Cast cast;

  static void fields(auto& self, auto&& field) { field("casting", self.cast); }
};

struct GroundEffect {
  Symbol skill;
  Tile at;
  Tile from;  ///< Where its caster stood.
  Tick landed_at = 0;

  static void fields(auto& self, auto&& field) {
    field("skill", self.skill);
    field("at", self.at);
    field("from", self.from);
    field("landed_at", self.landed_at);
  }
};

/// A unit's ground effects. They outlive it.
struct Grounds {
  CompactVector<GroundEffect> effects;

  static void fields(auto& self, auto&& field) { field("grounds", self.effects); }
};

struct Shielding {
  std::int64_t shield = 0;

  static void fields(auto& self, auto&& field) { field("shield", self.shield); }
};

struct ShieldClock {
  Tick regenerates_from = 0;

  static void fields(auto& self, auto&& field) {
    field("shield_regen_from", self.regenerates_from);
  }
};

/// How much more damage a state with `absorb` will take.
struct Absorb {
  Symbol state;
  std::int64_t left = 0;

  static void fields(auto& self, auto&& field) {
    field("state", self.state);
    field("left", self.left);
  }
};

struct Absorbs {
  CompactVector<Absorb> states;  ///< Oldest first.

  static void fields(auto& self, auto&& field) { field("absorbs", self.states); }
};

struct Fright {
  Tick since = 0;        ///< Its latest fear was applied then,
  Tile began_at;         ///< and here. It runs from here if there is no other source to run from.
  bool running = false;  ///< Whether the engine has taken over its walk.
  bool walked = false;   ///< Whether it was then on its way to `goal`, which it takes up again.
  Goal goal;

  static void fields(auto& self, auto&& field) {
    field("fear_since", self.since);
    field("fear_began_at", self.began_at);
    field("fear_running", self.running);
    field("walked_before_fear", self.walked);
    field("goal_before_fear", self.goal);
    field("haste_before_fear", self.goal.haste);
  }
};

/// What a unit's states keep it from, short of a stun.
struct Control {
  bool afraid : 1 = false;
  bool silenced : 1 = false;
  bool asleep : 1 = false;  ///< Stunned or afraid, by a state that damage would break.

  bool operator==(const Control&) const = default;
};

/// What priorities know of a unit's present fight.
struct FightClock {
  bool fighting = false;
  Tick began = 0;
  CompactVector<std::int32_t> spent;  ///< The places of the `once` rules that it has used.

  void end() {
    fighting = false;
    began = 0;
    spent.clear();
  }

  static void fields(auto& self, auto&& field) {
    field("fighting", self.fighting);
    field("fight_began", self.began);
    field("spent_priorities", self.spent);
  }
};

}  // namespace engine

// Rows that are used together lie in one cache line, with what is derived from them.

/// What follows from a unit's lives and states.
struct Derived {
  std::uint64_t luck = 0;
  Distance pace = 0;
  bool stunned = false;
  bool modified = false;
  bool casting = false;
  engine::Control control;
};

/// For a thought or a blow.
struct alignas(64) Body {
  Vitals vitals;
  Doing doing;
  Thought thought;
  Recovery recovery;
  Derived derived;
};
static_assert(sizeof(Body) == 64);

/// What a walker does in each tick until it is about to reach its waypoint. Most ticks of a walk
/// are such, and cost an addition; one that leaves the tile also costs a claim.
struct Glide {
  std::int16_t x = 0;
  std::int16_t y = 0;
  std::int16_t length = 0;  ///< Along an axis.
  std::int16_t room = -1;   ///< How much further it may go so within its tile.
  std::int16_t beyond = 0;  ///< And how much further still in the next.
  std::uint32_t cell = 0;   ///< Of the metric counters, for its distance.
};

/// For each tick of a walk.
struct alignas(32) Motion {
  Place place;
  Stride stride;
  Glide glide;
};

/// For each step.
struct alignas(64) Course {
  Journey journey;
  Onward onward;
};

struct Columns {
  LiveTable<Doing, MemberRows<Body, Doing, &Body::doing>> doing;
  LiveTable<Place, MemberRows<Motion, Place, &Motion::place>> place;
  LiveTable<Vitals, MemberRows<Body, Vitals, &Body::vitals>> vitals;
  Table<Condition, SparseRows<Condition>> condition{Aspect::behaviour};
  Table<Thought, MemberRows<Body, Thought, &Body::thought>> thought{Aspect::mind};
  engine::UncheckedTable<Life> life{Aspect::mind};
  Table<Recovery, MemberRows<Body, Recovery, &Body::recovery>> recovered{Aspect::mind};
  Table<Timers, SparseRows<Timers>> timers{Aspect::mind};
  Table<Journey, MemberRows<Course, Journey, &Course::journey>> journey{Aspect::mind};
  Table<Onward, MemberRows<Course, Onward, &Course::onward>> onward{Aspect::mind};
  Table<Stride, MemberRows<Motion, Stride, &Motion::stride>> stride{Aspect::mind};

  // These have rows only if the scenario `uses` them.
  engine::UncheckedTable<engine::Casting> casts{Aspect::behaviour};
  engine::UncheckedTable<engine::Volley> volleys{Aspect::behaviour};
  engine::UncheckedTable<engine::Grounds> grounds{Aspect::behaviour};
  engine::UncheckedTable<engine::FightClock> fights{Aspect::mind};
  engine::UncheckedTable<engine::Shielding> shields{Aspect::behaviour};
  engine::UncheckedTable<engine::ShieldClock> shield_clocks{Aspect::mind};
  engine::UncheckedTable<engine::Absorbs> absorbs{Aspect::behaviour};
  engine::UncheckedTable<engine::Fright> frights{Aspect::mind};
};

}  // namespace skirmish
