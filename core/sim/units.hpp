#pragma once

#include <array>
#include <bit>
#include <vector>

#include "core/sim/effect.hpp"
#include "core/world/path.hpp"
#include "core/world/table.hpp"

// The engine's state for each unit, in columns grouped by how often they change.
namespace skirmish {

enum class Status : std::uint8_t { absent, alive, dead, gone, left };
constexpr std::array<std::string_view, 5> choices(Status /*tag*/) {
  return {"absent", "alive", "dead", "gone", "left"};
}

struct Doing {
  UnitId target;
  Symbol action;  ///< "idle", "move", or the last skill that it used where it stands.

  static void fields(auto& self, auto&& field) {
    field("target", self.target);
    field("action", self.action);
  }
};

struct Place {
  Point position;

  static void fields(auto& self, auto&& field) { field("position", self.position); }
};

struct Vitals {
  std::int64_t hp = 0;
  std::int64_t mana = 0;
  Status status = Status::absent;  ///< `dead` leaves a corpse; `gone` is dead without one.

  static void fields(auto& self, auto&& field) {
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
  Few<ActiveState> states;  ///< Oldest first.

  static void fields(auto& self, auto&& field) { field("states", self.states); }
};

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

struct Timers {
  Tick recovered_at = 0;
  Few<Cooldown> cooldowns;
  Few<StateTimer> states;  ///< One for each of `Condition::states`.
  Few<Effect> delayed;

  static void fields(auto& self, auto&& field) {
    field("recovered_at", self.recovered_at);
    field("cooldowns", self.cooldowns);
    field("state_timers", self.states);
    field("delayed", self.delayed);
  }
};

/// Where a unit wants to walk.
struct Goal {
  Point to = {};       ///< On the map.
  UnitId follow = {};  ///< If given, wherever this unit is, instead of `to`.
  Distance reach = 0;  ///< It stops this near to the goal, once in sight of it.
  /// If above 0, it stops after this many, unless that is in a safe zone, or when it is blocked.
  std::int16_t steps = 0;
  /// Whether a way that it finds by feel will do, and need not be the shortest.
  bool casual = false;
  int haste = 0;  ///< Added to its `speed_percent` on the way, in whole percent.

  bool operator==(const Goal&) const = default;

  static void fields(auto& self, auto&& field) {
    field("to", self.to);
    field("follow", self.follow);
    field("reach", self.reach);
    field("steps", self.steps);
    field("casual", self.casual);
  }
};

/// The next few steps of a route, in one word: four bits each, the next one lowest.
struct NextSteps {
  static constexpr std::size_t capacity = 15;

  std::uint64_t packed = 0;

  [[nodiscard]] bool empty() const { return packed == 0; }
  [[nodiscard]] int size() const { return static_cast<int>(std::bit_width(packed)) / 4; }
  [[nodiscard]] Direction next() const { return packed % 8; }
  void pop() { packed >>= 4U; }
  void push(Direction step) { packed = packed << 4U | 8U | step; }
};

struct Journey {
  bool active = false;
  bool long_route = false;  ///< Whether `Onward` holds more steps.
  std::uint8_t stalls = 0;  ///< How often in a row other units have left it no way.
  Tick wait_until = 0;
  Goal goal;
  Tile route_goal;  ///< Where the goal was when the route was planned.
  NextSteps route;

  static void fields(auto& self, auto&& field) {
    field("walking", self.active);
    field("long_route", self.long_route);
    field("stalls", self.stalls);
    field("wait_until", self.wait_until);
    field("goal", self.goal);
    field("haste", self.goal.haste);
    field("route_goal", self.route_goal);
    field("route", self.route.packed);
  }
};

/// The rest of a route that is too long for `NextSteps`.
struct Onward {
  Few<Direction> route;

  static void fields(auto& self, auto&& field) { field("onward_route", self.route); }
};

struct Stride {
  Point waypoint;  ///< The end of the step that it is taking, or its position.

  static void fields(auto& self, auto&& field) { field("waypoint", self.waypoint); }
};

struct Columns {
  Table<Doing> doing{Aspect::behaviour};
  Table<Place> place{Aspect::behaviour};
  Table<Vitals> vitals{Aspect::behaviour};
  Table<Condition> condition{Aspect::behaviour};
  Table<Thought> thought{Aspect::mind};
  Table<Life> life{Aspect::mind};
  Table<Timers> timers{Aspect::mind};
  Table<Journey> journey{Aspect::mind};
  Table<Onward> onward{Aspect::mind};
  Table<Stride> stride{Aspect::mind};

  [[nodiscard]] std::array<AnyTable*, 10> all() {
    return {&doing, &place,  &vitals,  &condition, &thought,
            &life,  &timers, &journey, &onward,    &stride};
  }
};

}  // namespace skirmish
