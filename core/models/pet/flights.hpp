#pragma once

#include <set>
#include <vector>

#include "core/models/pet/config.hpp"
#include "core/sim/stage.hpp"

// The missiles of missiles.txt. They outlive their owners.
namespace skirmish::pet {

/// A missile in flight. It is as far along `heading` from `from` as it has flown in all.
struct Shot {
  Symbol kind;
  Tick fired_at = 0;
  Point from;
  engine::Heading heading;
  Distance speed = 0;    ///< In a tick.
  Distance length = 0;   ///< What it will have flown when it ends, or an erratic one turns.
  Direction course = 0;  ///< That an erratic one keeps near.
  UnitId last_hit;

  static void fields(auto& self, auto&& field) {
    field("kind", self.kind);
    field("fired_at", self.fired_at);
    field("from", self.from);
    field("heading", self.heading);
    field("speed", self.speed);
    field("length", self.length);
    field("course", self.course);
    field("last_hit", self.last_hit);
  }
};

/// A unit that the owner has hit, and that anyone's missiles with a `next_delay` pass through for
/// now.
struct Respite {
  UnitId unit;
  Tick until = 0;

  static void fields(auto& self, auto&& field) {
    field("unit", self.unit);
    field("until", self.until);
  }
};

struct Flights {
  std::vector<Shot> shots;
  std::vector<Respite> respites;

  static void fields(auto& self, auto&& field) {
    field("missiles", self.shots);
    field("respites", self.respites);
  }
};
using FlightTable = engine::UncheckedTable<Flights>;

/// One that sets off now from a square, in the direction of `way`.
[[nodiscard]] Shot shot_of(const World& world, const MissileKind& kind, Tile from, Tile way);

/// Flies all missiles through a tick, frame by frame.
class Flyer {
 public:
  void fly(const Config& config, Stage& stage, FlightTable& table);

 private:
  class Pass;

  Flights own_;  // A copy of the row in hand, which is written back only if it has changed.
  std::vector<Shot> born_;
  std::set<UnitId> spared_;  // Those that have a respite in any row.
};

}  // namespace skirmish::pet
