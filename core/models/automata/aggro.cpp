#include "core/models/automata/aggro.hpp"

#include <algorithm>

namespace skirmish::automata {
namespace {

bool can_target(const World& world, Tile here, Tile there, const Params& params) {
  const int range = params.target_range;
  const bool near = params.evaluator == Evaluator::webzen
                        ? squared_distance(here, there) < (range + 1) * (range + 1)
                        : axis_distance(here, there) <= range;
  return near && !world.map().safe(there) &&
         (!params.viewport.needs_sight || world.sees(here, there));
}

/// Why an entry can't be the target, or null if it can.
const char* fault_of(const World& world, UnitId self, const AggroSlot& slot, const Params& params,
                     Tick refreshed_at) {
  if (!world.alive_since(refreshed_at).contain(slot.unit)) return "dead or gone";
  return can_target(world, world.tile(self), world.tile(slot.unit), params)
             ? nullptr
             : "out of range, out of sight or in a safe zone";
}

}  // namespace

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
    const char* verdict =
        &slot == chosen ? "chosen" : fault_of(world, self, slot, params, refreshed_at);
    if (verdict == nullptr && slot.value == 0) verdict = "forgotten after a kill";
    if (verdict == nullptr)
      verdict = has_in_view(slot.unit) ? "another has more aggro, or an earlier slot"
                                       : "not in the viewport";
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
  for (const AggroSlot& slot : slots) {
    if (slot.value > most && fault_of(world, self, slot, params, refreshed_at) == nullptr) {
      best = &slot;
      most = slot.value;
    }
  }
  return best != nullptr && (best->in_view || has_in_view(best->unit)) ? best : nullptr;
}

AggroSlot* Aggro::find(UnitId unit) {
  auto* const found = std::ranges::find_if(
      slots, [&](const AggroSlot& slot) { return slot.unit == unit && slot.value > 0; });
  return found == slots.end() ? nullptr : found;
}

void Aggro::forget(UnitId unit) {
  if (AggroSlot* slot = find(unit)) slot->value = 0;
}

void Aggro::drop_forgotten() {
  for (AggroSlot& slot : slots) {
    if (slot.value == 0 && !slot.in_view) slot = {};
  }
}

}  // namespace skirmish::automata
