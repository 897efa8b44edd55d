#pragma once

#include <cstdint>

#include "core/base/ids.hpp"

namespace skirmish::engine {

/// What a decision has read, besides the unit's own mind and cooldowns.
enum class Reads : std::uint8_t {
  /// Only that the target that it follows is its nearest enemy, can be walked to, and is beyond its
  /// goal's reach.
  chase,
  target,  ///< Its own tile, whether its target lives, and that one's tile.
  places,  ///< Of all units: who lives, and their tiles, targets, states and casts. Also the ground
           ///< effects.
  lives,   ///< All that, their life and shields, and its own mana.
};

/// A model's promise that a unit would only decide the same again, so that it need not be asked.
///
/// The promise lapses at `until`, when what it `reads` changes, and when the unit is woken. Until
/// then the engine repeats the decision at the unit's turns, with the same reason, so that minds
/// and metrics are just as if it had thought. It is derived, and no part of the state.
struct Sleep {
  Reads reads = Reads::lives;
  Tick until = 0;
  Tick period = 1;  ///< A repeated decision has it think again at its next turn in such a cycle,
  Tick due_by = never;  ///< or at this tick if that is sooner.
};

}  // namespace skirmish::engine
