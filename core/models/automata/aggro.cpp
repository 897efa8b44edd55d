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

/// The squared distance, and then the spawn order.
std::uint64_t rank_of(std::uint64_t squared_gap, UnitId unit) {
  return squared_gap << 32U | unit.raw();
}

// Two forms of a viewport. `take` strikes a unit off if it is there and `wanted` is 1, and returns
// 1 if it did. `for_each_left` gives the ranks of the others. Both use masks where branches would
// be unpredictable.

class TileViewport {
 public:
  TileViewport(Thinker& thinker, UnitId self, Tile here, int range)
      : seen_(thinker.glance(here, Patch::box(range), thinker.world().enemies_of(self))),
        here_(here) {}

  std::uint32_t take(UnitId /*unit*/, Tile there, std::uint32_t wanted) {
    return seen_.tiles.take(Patch::spot_of(there - here_), wanted);
  }
  [[nodiscard]] bool may_have_more() const { return !seen_.tiles.empty(); }
  [[nodiscard]] static std::size_t most_left() { return Patch::nowhere; }
  void for_each_left(auto&& visit) const {
    seen_.tiles.for_each([&](Patch::Spot spot) {
      visit(rank_of(Patch::offset_of(spot).squared_length, seen_.unit_at(spot)));
    });
  }

 private:
  Grid::Glance seen_;
  Tile here_;
};

class ListViewport {
 public:
  ListViewport(Thinker& thinker, Tile here, std::span<const UnitId> seen)
      : world_(thinker.world()), here_(here), seen_(seen), unlisted_(thinker.marks()) {
    for (const UnitId unit : seen_) unlisted_[unit.raw()] = 1;
  }
  ListViewport(const ListViewport&) = delete;
  ListViewport& operator=(const ListViewport&) = delete;
  ~ListViewport() {
    for (const UnitId unit : seen_) unlisted_[unit.raw()] = 0;
  }

  std::uint32_t take(UnitId unit, Tile /*there*/, std::uint32_t wanted) {
    const auto found = static_cast<std::uint8_t>(unlisted_[unit.raw()] & wanted);
    unlisted_[unit.raw()] ^= found;
    return found;
  }
  [[nodiscard]] bool may_have_more() const { return !seen_.empty(); }
  [[nodiscard]] std::size_t most_left() const { return seen_.size(); }
  void for_each_left(auto&& visit) const {
    for (const UnitId unit : seen_) {
      if (unlisted_[unit.raw()] != 0)
        visit(
            rank_of(static_cast<std::uint64_t>(squared_distance(here_, world_.tile(unit))), unit));
    }
  }

 private:
  const World& world_;
  Tile here_;
  std::span<const UnitId> seen_;
  std::uint8_t* unlisted_;
};

/// The aggro of an entry in view, and then how early its slot is.
std::uint64_t claim_of(std::uint32_t value, std::size_t slot) {
  return std::uint64_t{value} * (Aggro::most_slots + 1) + Aggro::most_slots - slot;
}

/// Lists newcomers in the free slots: the nearest first, then in spawn order. Returns the claim of
/// the first.
std::uint64_t admit(const auto& viewport, std::size_t room, Few<AggroSlot>& slots) {
  thread_local Scratch<std::uint64_t> scratch;
  std::uint64_t* const ranks = scratch.room_for(viewport.most_left());
  std::size_t count = 0;
  std::uint64_t next = ~std::uint64_t{0};
  viewport.for_each_left([&](std::uint64_t rank) { next = std::min(next, ranks[count++] = rank); });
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

/// MuEmu `ListsTwice`: it doesn't know one who comes back into view, and gives it another slot.
template <bool ListsTwice>
[[gnu::always_inline]] inline const AggroSlot* refresh_from(auto&& viewport,
                                                            World::Survivors survivors,
                                                            const Params& params,
                                                            Few<AggroSlot>& slots) {
  const std::uint32_t keeps_unseen = params.forget_unseen ? 0 : 1;
  std::size_t room = params.aggro_slots;
  std::uint64_t top = 0;
  for (std::size_t i = 0; AggroSlot & slot : slots) {
    const UnitId unit = slot.unit;
    const std::uint32_t alive = survivors.contain(unit) ? 1 : 0;
    const std::uint32_t in_view =
        viewport.take(unit, survivors.tile(unit), ListsTwice && !slot.in_view ? 0 : alive);
    const std::uint32_t kept = in_view | (keeps_unseen & alive);
    const auto value = static_cast<std::uint32_t>(slot.value);
    slot = {UnitId::from_raw(unit.raw() & (0 - kept)),
            static_cast<std::int32_t>(value & (0 - kept)),
            std::bit_cast<bool>(static_cast<std::uint8_t>(in_view))};
    top = std::max(top, claim_of(value * in_view, i++));
    room -= kept;
  }
  if ((viewport.may_have_more() ? room : 0) > 0) top = std::max(top, admit(viewport, room, slots));
  return top > Aggro::most_slots ? &slots[Aggro::most_slots - top % (Aggro::most_slots + 1)]
                                 : nullptr;
}

[[gnu::noinline]] const AggroSlot* refresh_from_list(Thinker& thinker, UnitId self,
                                                     World::Survivors survivors,
                                                     const Params& params, Few<AggroSlot>& slots) {
  const Tile here = thinker.world().tile(self);
  const FactionFilter& enemies = thinker.world().enemies_of(self);
  ListViewport viewport(thinker, here,
                        params.sight ? thinker.in_sight(here, params.viewport_range, enemies)
                                     : thinker.near(here, params.viewport_range, enemies));
  return params.evaluator == Evaluator::muemu
             ? refresh_from<true>(viewport, survivors, params, slots)
             : refresh_from<false>(viewport, survivors, params, slots);
}

}  // namespace

const AggroSlot* Aggro::refresh(Thinker& thinker, UnitId self, const Params& params,
                                Tick refreshed_at) {
  const World& world = thinker.world();
  if (!params.sight || params.evaluator == Evaluator::muemu ||
      !world.grid().can_glance(params.viewport_range, world.enemies_of(self)))
    return refresh_from_list(thinker, self, world.alive_since(refreshed_at), params, slots);
  TileViewport viewport(thinker, self, world.tile(self), params.viewport_range);
  return refresh_from<false>(viewport, world.alive_since(refreshed_at), params, slots);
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
