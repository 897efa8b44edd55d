#include "core/sim/ai/watch_list.hpp"

#include <algorithm>

#include "core/sim/ai/viewport.hpp"

// Who is in view can't be predicted, so these loops use masks instead of branches.
namespace skirmish {
namespace {

/// The value of an entry in view, and then how early its slot is.
std::uint64_t claim_of(std::uint32_t value, std::size_t slot) {
  return std::uint64_t{value} * (most_watch_slots + 1) + most_watch_slots - slot;
}

/// Lists newcomers in the free slots: the nearest first, then in spawn order. Returns the claim of
/// the first. `ranks` has room for all in the viewport.
std::uint64_t admit(const auto& viewport, std::size_t room, std::int32_t first_value,
                    WatchList& slots, std::uint64_t* ranks) {
  std::size_t count = 0;
  std::uint64_t next = ~std::uint64_t{0};
  viewport.for_each_left([&](UnitId unit, int squared_gap) {
    ranks[count] = static_cast<std::uint64_t>(squared_gap) << 32U | unit.raw();
    next = std::min(next, ranks[count++]);
  });
  std::uint64_t claim = 0;
  std::size_t free = 0;
  for (std::size_t left = std::min(room, count); left > 0; ++free) {
    while (free < slots.size() && slots[free].unit) ++free;
    if (free == slots.size()) slots.emplace_back();
    slots[free] = {UnitId::from_raw(static_cast<std::uint32_t>(next)), first_value, true};
    claim = std::max(claim, claim_of(static_cast<std::uint32_t>(first_value), free));
    if (--left == 0) break;
    std::uint64_t step = ~std::uint64_t{0};  // Earlier ranks wrap round.
    for (const std::uint64_t rank : std::span(ranks, count)) step = std::min(step, rank - next - 1);
    next += step + 1;
  }
  return claim;
}

/// The rules as constants, so that the commonest loop tests neither.
template <bool ForgetsUnseen, bool ListsTwice>
[[gnu::always_inline]] inline const WatchSlot* refresh_from(
    auto& viewport, World::Survivors survivors, std::size_t room, std::int32_t first_value,
    WatchList& slots, std::uint64_t* ranks) {
  std::uint64_t top = 0;
  for (std::size_t i = 0; WatchSlot & slot : slots) {
    const UnitId unit = slot.unit;
    const bool alive = survivors.contain(unit);
    slot.in_view =
        viewport.take(unit, survivors.tile(unit), ListsTwice && !slot.in_view ? false : alive);
    const std::int32_t in_view = -static_cast<std::int32_t>(slot.in_view);
    const std::int32_t kept = ForgetsUnseen ? in_view : -static_cast<std::int32_t>(alive);
    slot.unit = UnitId::from_raw(unit.raw() & static_cast<std::uint32_t>(kept));
    slot.value &= kept;
    top = std::max(top, claim_of(static_cast<std::uint32_t>(slot.value & in_view), i++));
    room += static_cast<std::size_t>(kept);
  }
  if ((viewport.may_have_more() ? room : 0) > 0)
    top = std::max(top, admit(viewport, room, first_value, slots, ranks));
  return top > most_watch_slots ? &slots[most_watch_slots - top % (most_watch_slots + 1)] : nullptr;
}

[[gnu::always_inline]] inline const WatchSlot* refresh_by_rules(auto& viewport,
                                                                World::Survivors survivors,
                                                                const WatchRules& rules,
                                                                WatchList& slots,
                                                                std::uint64_t* ranks) {
  if (rules.forgets_unseen)
    return refresh_from<true, false>(viewport, survivors, rules.slots, rules.first_value, slots,
                                     ranks);
  return rules.lists_twice ? refresh_from<false, true>(viewport, survivors, rules.slots,
                                                       rules.first_value, slots, ranks)
                           : refresh_from<false, false>(viewport, survivors, rules.slots,
                                                        rules.first_value, slots, ranks);
}

[[gnu::noinline]] const WatchSlot* refresh_from_list(Thinker& thinker, UnitId self,
                                                     World::Survivors survivors,
                                                     const WatchRules& rules, WatchList& slots) {
  thread_local Scratch<std::uint64_t> ranks;
  const Tile here = thinker.world().tile(self);
  const FactionFilter& enemies = thinker.world().enemies_of(self);
  const std::span<UnitId> seen = rules.needs_sight ? thinker.in_sight(here, rules.range, enemies)
                                                   : thinker.near(here, rules.range, enemies);
  ListViewport viewport(thinker, here, seen);
  return refresh_by_rules(viewport, survivors, rules, slots, ranks.room_for(seen.size()));
}

}  // namespace

const WatchSlot* refresh_watch_list(Thinker& thinker, UnitId self, const WatchRules& rules,
                                    Tick refreshed_at, WatchList& slots,
                                    engine::SightCache& cache) {
  const World& world = thinker.world();
  const FactionFilter& enemies = world.enemies_of(self);
  if (!rules.needs_sight || !world.grid().can_glance(rules.range, enemies))
    return refresh_from_list(thinker, self, world.alive_since(refreshed_at), rules, slots);
  const Tile here = world.tile(self);
  TileViewport viewport{thinker.glance(here, Patch::box(rules.range), enemies, cache), here};
  std::array<std::uint64_t, Patch::nowhere> ranks;
  return refresh_by_rules(viewport, world.alive_since(refreshed_at), rules, slots, ranks.data());
}

}  // namespace skirmish
