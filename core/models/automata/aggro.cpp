#include "core/models/automata/aggro.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/sim/ai/viewport.hpp"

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

/// The aggro of an entry in view, and then how early its slot is.
std::uint64_t claim_of(std::uint32_t value, std::size_t slot) {
  return std::uint64_t{value} * (Aggro::most_slots + 1) + Aggro::most_slots - slot;
}

/// Lists newcomers in the free slots: the nearest first, then in spawn order. Returns the claim of
/// the first. `ranks` has room for all in the viewport.
std::uint64_t admit(const auto& viewport, std::size_t room, engine::CompactVector<AggroSlot>& slots,
                    std::uint64_t* ranks) {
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
    slots[free] = {UnitId::from_raw(static_cast<std::uint32_t>(next)), initial_aggro, true};
    claim = std::max(claim, claim_of(initial_aggro, free));
    if (--left == 0) break;
    std::uint64_t step = ~std::uint64_t{0};  // Earlier ranks wrap round.
    for (const std::uint64_t rank : std::span(ranks, count)) step = std::min(step, rank - next - 1);
    next += step + 1;
  }
  return claim;
}

/// The rules as constants, so that the commonest loop tests neither.
template <bool ForgetsUnseen, bool ListsTwice>
[[gnu::always_inline]] inline const AggroSlot* refresh_from(auto& viewport,
                                                            World::Survivors survivors,
                                                            std::size_t room,
                                                            engine::CompactVector<AggroSlot>& slots,
                                                            std::uint64_t* ranks) {
  std::uint64_t top = 0;
  for (std::size_t i = 0; AggroSlot & slot : slots) {
    const UnitId unit = slot.unit;
    const bool alive = survivors.contain(unit);
    // MuEmu doesn't know one who comes back into view, and gives it another slot.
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
    top = std::max(top, admit(viewport, room, slots, ranks));
  return top > Aggro::most_slots ? &slots[Aggro::most_slots - top % (Aggro::most_slots + 1)]
                                 : nullptr;
}

[[gnu::always_inline]] inline const AggroSlot* refresh_by_rules(
    auto& viewport, World::Survivors survivors, const Params& params,
    engine::CompactVector<AggroSlot>& slots, std::uint64_t* ranks) {
  const std::size_t room = params.aggro_slots;
  if (params.forget_unseen)
    return refresh_from<true, false>(viewport, survivors, room, slots, ranks);
  return params.evaluator == Evaluator::muemu
             ? refresh_from<false, true>(viewport, survivors, room, slots, ranks)
             : refresh_from<false, false>(viewport, survivors, room, slots, ranks);
}

[[gnu::noinline]] const AggroSlot* refresh_from_list(Thinker& thinker, UnitId self,
                                                     World::Survivors survivors,
                                                     const Params& params,
                                                     engine::CompactVector<AggroSlot>& slots) {
  thread_local Scratch<std::uint64_t> ranks;
  const Tile here = thinker.world().tile(self);
  const FactionFilter& enemies = thinker.world().enemies_of(self);
  const std::span<UnitId> seen = params.sight
                                     ? thinker.in_sight(here, params.viewport_range, enemies)
                                     : thinker.near(here, params.viewport_range, enemies);
  ListViewport viewport(thinker, here, seen);
  return refresh_by_rules(viewport, survivors, params, slots, ranks.room_for(seen.size()));
}

}  // namespace

const AggroSlot* Aggro::refresh(Thinker& thinker, UnitId self, const Params& params,
                                Tick refreshed_at) {
  const World& world = thinker.world();
  const FactionFilter& enemies = world.enemies_of(self);
  if (!params.sight || !world.grid().can_glance(params.viewport_range, enemies))
    return refresh_from_list(thinker, self, world.alive_since(refreshed_at), params, slots);
  const Tile here = world.tile(self);
  TileViewport viewport{
      thinker.glance(here, Patch::box(params.viewport_range), enemies, sight_cache), here};
  std::array<std::uint64_t, Patch::nowhere> ranks;
  return refresh_by_rules(viewport, world.alive_since(refreshed_at), params, slots, ranks.data());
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
                                       {{"slot", &slot - slots.begin()}, {"aggro", slot.value}},
                                       slot.value,
                                       verdict});
  }
}

const AggroSlot* Aggro::choose(const World& world, UnitId self, const Params& params,
                               Tick refreshed_at) const {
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
  auto* const found = std::find_if(slots.begin(), slots.end(),
                                   [&](const AggroSlot& slot) { return slot.unit == unit; });
  return found == slots.end() ? nullptr : found;
}

}  // namespace skirmish::automata
