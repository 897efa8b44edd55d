#include "core/models/automata/aggro.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace skirmish::automata {
namespace {

constexpr std::int32_t initial_aggro = 1000;

bool can_target(const World& world, Tile here, Tile there, const Params& params) {
  const int range = params.target_range;
  const bool near = params.evaluator == Evaluator::webzen
                        ? squared_distance(here, there) < (range + 1) * (range + 1)
                        : axis_distance(here, there) <= range;
  return near && !world.map().safe(there) && (!params.sight || world.sees(here, there));
}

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
void Aggro::refresh(Thinker& thinker, UnitId self, const Params& params, Tick& refreshed_at) {
  const World& world = thinker.world();
  const Tile here = world.tile(self);
  const std::span<UnitId> seen =
      params.sight ? thinker.in_sight(here, params.viewport_range, world.enemies_of(self))
                   : thinker.near(here, params.viewport_range, world.enemies_of(self));
  std::uint8_t* const unlisted = thinker.marks();
  for (const UnitId unit : seen) unlisted[unit.raw()] = 1;

  const World::Survivors survivors = world.alive_since(std::exchange(refreshed_at, world.now()));
  const std::uint32_t keeps_unseen = params.forget_unseen ? 0 : 1;
  const bool lists_twice = params.evaluator == Evaluator::muemu;
  std::size_t room = params.aggro_slots;
  for (AggroSlot& slot : slots) {
    const std::size_t raw = slot.unit.raw();
    const std::uint32_t alive = survivors.contain(slot.unit) ? 1 : 0;
    // MuEmu doesn't know one who comes back into view, and gives it another slot.
    const std::uint8_t hidden = lists_twice && !slot.in_view ? unlisted[raw] : 0;
    const auto mark = static_cast<std::uint8_t>(unlisted[raw] ^ hidden);
    const std::uint32_t kept = (mark | keeps_unseen) & alive;
    slot.unit = UnitId::from_raw(raw * kept);
    slot.value *= static_cast<std::int32_t>(kept);
    slot.in_view = std::bit_cast<bool>(static_cast<std::uint8_t>(mark & alive));
    unlisted[raw] = hidden | (mark & static_cast<std::uint8_t>(~alive));
    room -= kept;
  }

  UnitId* end = seen.data();
  for (const UnitId unit : seen) {
    *end = unit;
    end += std::exchange(unlisted[unit.raw()], 0);
  }
  admit(world, here, {seen.data(), end}, room, slots);
}

bool Aggro::has_in_view(UnitId unit) const {
  return std::ranges::any_of(
      slots, [&](const AggroSlot& slot) { return slot.unit == unit && slot.in_view; });
}

void Aggro::trace(const World& world, UnitId self, const Params& params, Tick refreshed_at,
                  Deliberation& deliberation) const {
  const AggroSlot* chosen = choose(world, self, params, refreshed_at);
  for (const AggroSlot& slot : slots) {
    if (!slot.unit) continue;
    if (slot.in_view) deliberation.seen.push_back(slot.unit);
    const char* verdict = &slot == chosen                                       ? "chosen"
                          : !world.alive_since(refreshed_at).contain(slot.unit) ? "dead or gone"
                          : !can_target(world, world.tile(self), world.tile(slot.unit), params)
                              ? "out of range, out of sight or in a safe zone"
                          : !has_in_view(slot.unit) ? "not in the viewport"
                                                    : "another has more aggro, or an earlier slot";
    deliberation.candidates.push_back({"target",
                                       world.name(slot.unit),
                                       slot.unit,
                                       {{"slot", &slot - slots.data()}, {"aggro", slot.value}},
                                       slot.value,
                                       verdict});
  }
}

const AggroSlot* Aggro::choose(const World& world, UnitId self, const Params& params,
                               Tick refreshed_at) const {
  if (refreshed_at == world.now() && params.target_range == params.viewport_range &&
      params.evaluator == Evaluator::spec && !world.map().has_safe_zones()) {
    // Those in range are just those in view. A rank is the aggro, and then how early the slot is.
    std::uint64_t top = 0;
    for (std::uint64_t earliness = most_slots; const AggroSlot& slot : slots) {
      const std::uint32_t value =
          static_cast<std::uint32_t>(slot.value) * static_cast<std::uint32_t>(slot.in_view);
      top = std::max(top, std::uint64_t{value} * (most_slots + 1) + earliness--);
    }
    return top > most_slots ? &slots[most_slots - top % (most_slots + 1)] : nullptr;
  }
  const AggroSlot* best = nullptr;
  std::int32_t most = 0;
  const Tile here = world.tile(self);
  for (const AggroSlot& slot : slots) {
    if (slot.value > most && world.alive_since(refreshed_at).contain(slot.unit) &&
        can_target(world, here, world.tile(slot.unit), params)) {
      best = &slot;
      most = slot.value;
    }
  }
  return best != nullptr && (best->in_view || has_in_view(best->unit)) ? best : nullptr;
}

AggroSlot* Aggro::find(UnitId unit) {
  const auto found = std::find_if(slots.begin(), slots.end(),
                                  [&](const AggroSlot& slot) { return slot.unit == unit; });
  return found == slots.end() ? nullptr : &*found;
}

}  // namespace skirmish::automata
