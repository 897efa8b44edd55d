#pragma once

#include "core/models/automata/machine.hpp"
#include "core/sim/ai/watch_list.hpp"

namespace skirmish::automata {

using AggroSlot = WatchSlot;

inline void add_aggro(AggroSlot& slot, std::int64_t amount) {
  slot.value = static_cast<std::int32_t>(std::min(slot.value + amount, limits::amount));
}

/// A monster's table of enemies.
///
/// - An enemy that enters the viewport takes the first free slot, with 1000. Of several, the
///   nearest goes first.
/// - Aggro never decays. An entry goes when its unit dies or leaves the map, and with
///   `forget_unseen` when it leaves the viewport.
/// - An enemy that is forgotten while in view keeps its slot with 0 aggro. It is listed anew only
///   once it has left the viewport and come back.
/// - The target is the entry with most aggro among those in range and outside safe zones; ties go
///   to the earliest slot. If that one is not in the viewport, there is no target.
struct alignas(64) Aggro {
  WatchList slots;
  engine::SightCache sight_cache;  ///< A cache, and no part of the state.

  /// Whether the entry that `refresh_watch_list` returns is the target until the tick ends.
  [[nodiscard]] static bool view_is_range(const World& world, const Params& params) {
    return params.target_range == params.viewport.range && params.evaluator == Evaluator::spec &&
           !world.map().has_safe_zones();
  }
  /// Null for no target. `refreshed_at` is the tick of the last refresh.
  [[nodiscard]] const AggroSlot* choose(const World& world, UnitId self, const Params& params,
                                        Tick refreshed_at) const;
  [[nodiscard]] bool has_in_view(UnitId unit) const;
  void trace(const World& world, UnitId self, const Params& params, Tick refreshed_at,
             Deliberation& deliberation) const;
  /// Null if the unit is not listed.
  [[nodiscard]] AggroSlot* find(UnitId unit);
  void forget(UnitId unit);
  /// Frees the slots of the forgotten that have left the viewport.
  void drop_forgotten();

  static void fields(auto& self, auto&& field) { field("aggro", self.slots); }
};

}  // namespace skirmish::automata
