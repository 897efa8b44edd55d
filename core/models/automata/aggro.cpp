#include "core/models/automata/aggro.hpp"

#include <algorithm>
#include <utility>

namespace skirmish::automata {
namespace {

constexpr std::int32_t initial_aggro = 1000;

/// Lists newcomers in the free slots: the nearest first, then in spawn order.
void admit(const World& world, Tile here, std::span<UnitId> newcomers, std::size_t room,
           std::vector<AggroSlot>& slots) {
  std::size_t free = 0;
  std::uint64_t last = 0;
  for (std::size_t left = std::min(room, newcomers.size()); left > 0; --left) {
    std::uint64_t next =
        ~std::uint64_t{0};  // As a distance from `last`, so that earlier ones wrap round.
    for (const UnitId unit : newcomers) {
      const std::uint64_t rank =
          static_cast<std::uint64_t>(squared_distance(here, world.tile(unit))) << 32U | unit.raw();
      next = std::min(next, rank - last - 1);
    }
    last += next + 1;
    while (free < slots.size() && slots[free].unit) ++free;
    if (free == slots.size()) slots.emplace_back();
    slots[free++] = {UnitId::from_raw(static_cast<std::uint32_t>(last)), initial_aggro, true};
  }
}

}  // namespace

// The loops use masks where branches would be unpredictable.
void Aggro::refresh(Thinker& thinker, UnitId self, const Params& params) {
  const World& world = thinker.world();
  const Tile here = world.tile(self);
  const std::span<UnitId> seen =
      params.sight ? thinker.in_sight(here, params.viewport_range, world.enemies_of(self))
                   : thinker.near(here, params.viewport_range, world.enemies_of(self));
  std::uint8_t* const unlisted = thinker.marks();
  for (const UnitId unit : seen) unlisted[unit.raw()] = 1;

  const World::Survivors survivors = world.alive_since(refreshed_at);
  const std::uint32_t keeps_unseen = params.forget_unseen ? 0 : 1;
  std::size_t room = params.aggro_slots;
  for (AggroSlot& slot : slots) {
    const std::uint32_t raw = slot.unit.raw();
    const std::uint32_t alive = survivors.contain(slot.unit) ? 1 : 0;
    const std::uint32_t in_view = unlisted[raw] & alive;
    const std::uint32_t kept = 0 - (in_view | (alive & keeps_unseen));
    unlisted[raw] ^= static_cast<std::uint8_t>(in_view);
    slot = {UnitId::from_raw(raw & kept), slot.value & static_cast<std::int32_t>(kept),
            in_view != 0};
    room -= kept & 1U;
  }
  refreshed_at = world.now();

  std::size_t newcomers = 0;
  for (const UnitId unit : seen) {
    seen[newcomers] = unit;
    newcomers += std::exchange(unlisted[unit.raw()], 0);
  }
  admit(world, here, seen.first(newcomers), room, slots);
}

const AggroSlot* Aggro::choose(const World& world, UnitId self, const Params& params) const {
  // Most aggro first, then the earliest slot. Never 0.
  const auto rank = [&](std::size_t slot) {
    return static_cast<std::uint64_t>(slots[slot].value) << 8U | (most_slots - slot);
  };
  std::uint64_t best = 0;
  if (refreshed_at == world.now() && params.target_range == params.viewport_range &&
      !world.map().has_safe_zones()) {
    // Those in range are just those in view.
    for (std::size_t slot = 0; slot < slots.size(); ++slot)
      best = std::max(best, rank(slot) * static_cast<std::uint64_t>(slots[slot].in_view));
  } else {
    const Tile here = world.tile(self);
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
      const Tile there = world.tile(slots[slot].unit);
      if (rank(slot) > best && world.alive_since(refreshed_at).contain(slots[slot].unit) &&
          axis_distance(here, there) <= params.target_range && !world.map().safe(there) &&
          (!params.sight || world.sees(here, there))) {
        best = rank(slot);
      }
    }
  }
  if (best == 0) return nullptr;
  const AggroSlot& chosen = slots[most_slots - best % 256];
  return chosen.in_view ? &chosen : nullptr;
}

AggroSlot* Aggro::find(UnitId unit) {
  const auto found = std::find_if(slots.begin(), slots.end(),
                                  [&](const AggroSlot& slot) { return slot.unit == unit; });
  return found == slots.end() ? nullptr : &*found;
}

}  // namespace skirmish::automata
