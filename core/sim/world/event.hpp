#pragma once

#include <algorithm>

#include "core/base/ids.hpp"
#include "core/state/fields.hpp"

namespace skirmish {

/// Something that happened in a tick. docs/scenarios.md lists what each kind's members mean.
struct Event {
  Symbol kind;
  UnitId unit;
  UnitId target = {};
  Symbol detail = {};  ///< A skill, state or rule.
  std::int64_t value = 0;
  Symbol reason = {};  ///< Never part of behaviour, even in a behaviour event.
  Aspect aspect = Aspect::behaviour;
};

/// Hashes of the state after a tick together with the tick's events.
struct TickHash {
  std::uint64_t behaviour = 0;
  std::uint64_t mind = 0;

  std::uint64_t& of(Aspect aspect) { return aspect == Aspect::behaviour ? behaviour : mind; }
  bool operator==(const TickHash&) const = default;
};

/// A bit for each of the engine's kinds of event, and one for all that models define.
[[nodiscard]] constexpr std::uint32_t event_mask(auto... kinds) {
  return ((1U << std::min(kinds.raw(), 31U)) | ... | 0U);
}
inline constexpr std::uint32_t all_events = ~0U;

enum class NoticeKind : std::uint8_t {
  attacked,     ///< By `other`, for `amount` damage, absorbed or not: 0 if the attack failed.
  healed,       ///< By `other`, for `amount`.
  target_lost,  ///< Its target, `other`, died or left.
  walk_ended,   ///< It arrived, or can get no nearer.
  message,      ///< From `other`: the word `name` and the number `amount`.
};

/// A bit for each kind of notice that a model wants to hear.
[[nodiscard]] constexpr unsigned notice_mask(auto... kinds) {
  return ((1U << static_cast<unsigned>(kinds)) | ... | 0U);
}

/// Something that concerns one unit, for its model to hear at the end of the tick.
struct Notice {
  NoticeKind kind;
  UnitId unit;
  UnitId other = {};
  Symbol name = {};
  std::int64_t amount = 0;
};

}  // namespace skirmish
