#include "core/models/automata/aggro.hpp"

#include <algorithm>

namespace skirmish::automata {

void Aggro::refresh(Thinker& thinker, UnitId self, const Params& params) {
  const World& world = thinker.world();
  const Tile here = world.tile(self);
  std::span<UnitId> seen = thinker.near(here, params.viewport_range, world.enemies_of(self));
  if (params.sight) {
    std::size_t count = 0;
    for (const UnitId other : seen) {
      seen[count] = other;
      count += world.sees(here, world.tile(other)) ? 1U : 0U;
    }
    seen = seen.first(count);
  }

  for (AggroSlot& slot : slots) {
    slot.in_view = false;
    if (!world.alive_since(slot.unit, refreshed_at)) slot = {};
  }
  refreshed_at = world.now();
  std::size_t newcomers = 0;
  for (const UnitId other : seen) {
    if (AggroSlot* slot = find(other)) {
      slot->in_view = true;
    } else {
      seen[newcomers++] = other;
    }
  }

  seen = seen.first(newcomers);
  std::sort(seen.begin(), seen.end());
  std::size_t free = 0;
  for (const UnitId other : seen) {
    while (free < slots.size() && slots[free].unit) ++free;
    if (free == params.aggro_slots) break;
    if (free == slots.size()) slots.emplace_back();
    slots[free] = {other, initial, true};
  }
  while (!slots.empty() && !slots.back().unit) slots.pop_back();
}

const AggroSlot* Aggro::choose(const World& world, UnitId self, const Params& params) const {
  const Tile here = world.tile(self);
  const AggroSlot* best = nullptr;
  for (const AggroSlot& slot : slots) {
    if (best != nullptr && slot.value <= best->value) continue;
    const Tile there = world.tile(slot.unit);
    if (world.alive_since(slot.unit, refreshed_at) &&
        axis_distance(here, there) <= params.target_range && !world.map().safe(there) &&
        (!params.sight || world.sees(here, there))) {
      best = &slot;
    }
  }
  return best != nullptr && best->in_view ? best : nullptr;
}

AggroSlot* Aggro::find(UnitId unit) {
  const auto found = std::find_if(slots.begin(), slots.end(),
                                  [&](const AggroSlot& slot) { return slot.unit == unit; });
  return found == slots.end() ? nullptr : &*found;
}

void Aggro::gain(AggroSlot& slot, std::int64_t amount) {
  slot.value = static_cast<std::int32_t>(std::min(slot.value + amount, limits::amount));
}

}  // namespace skirmish::automata
