#pragma once

#include "core/sim/ai/thinker.hpp"

namespace skirmish {

/// One place in a unit's table of the enemies that it has seen.
struct WatchSlot {
  UnitId unit;             ///< None in a free slot.
  std::int32_t value = 0;  ///< Such as aggro. It is never negative.
  bool in_view = false;    ///< At the latest refresh.

  static void fields(auto& self, auto&& field) {
    field("unit", self.unit);
    field("value", self.value);
    field("in_view", self.in_view);
  }
};

using WatchList = engine::CompactVector<WatchSlot>;
inline constexpr std::size_t most_watch_slots = 255;

struct WatchRules {
  int range = 0;  ///< The view reaches this many tiles along each axis.
  bool needs_sight = true;
  std::size_t slots = 0;
  std::int32_t first_value = 0;  ///< Of a new entry.
  bool forgets_unseen = false;
  /// An enemy that comes back into view is a stranger, and gets another slot.
  bool lists_twice = false;
};

/// Brings a unit's table up to date with the enemies that it has in view.
///
/// 1. A slot is freed if its unit has died or left since the tick `refreshed_at`, or with
///    `forgets_unseen` is out of view.
/// 2. The enemies in view that have no slot take the free ones, earliest slot first: the nearest
///    enemy first, and equals in spawn order.
///
/// Returns the slot in view with the highest value above 0, and of equals the earliest; or null.
const WatchSlot* refresh_watch_list(Thinker& thinker, UnitId self, const WatchRules& rules,
                                    Tick refreshed_at, WatchList& slots, engine::SightCache& cache);

}  // namespace skirmish
