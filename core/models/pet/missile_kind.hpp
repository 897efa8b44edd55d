#pragma once

#include <vector>

#include "core/base/geometry.hpp"
#include "core/base/ids.hpp"

namespace skirmish::pet {

/// A row of missiles.txt, as one skill of one type fires it. Times are in frames.
struct MissileKind {
  enum class Course : std::uint8_t {
    straight,
    erratic,  ///< A charged bolt's.
    carried   ///< It stays on its owner, for as long as that lives.
  };
  /// What it leaves as it flies.
  enum class Brood : std::uint8_t {
    none,
    trail,  ///< A `child` that stays where it is put, every `trail_period`.
    wake    ///< A `child` to each side, on every square.
  };

  Symbol name;
  Symbol blow;      ///< The skill that has its damage. None if it is harmless.
  Symbol fired_by;  ///< The skill that fires it. None for what another missile leaves.
  Course course = Course::straight;
  Distance speed = 0;  ///< In a frame.
  int frames = 1;
  int size = 1;
  int active_from = 0;
  int harmless_frames = 0;  ///< At its end.
  bool meets_units = true;
  bool meets_walls = true;
  bool dies_on_hit = true;
  bool spares_last = false;  ///< Whether it never hits the same unit twice running.
  int next_delay = 0;        ///< For so long, no such missile of anyone's hits that victim again.
  Distance burst = 0;        ///< If above 0, it hits all within this radius, and not just one.
  Brood brood = Brood::none;
  int trail_period = 1;
  Symbol child = {};
  std::vector<Symbol> remains = {};  ///< Left where it hits or ends.
};

/// The missiles of one act of a skill.
struct Volley {
  std::vector<Symbol> kinds;  ///< Each unit keeps to one of them for life.
  int count = 1;
  bool starts_at_target = false;  ///< Then they set off in four directions.
};

}  // namespace skirmish::pet
