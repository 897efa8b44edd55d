#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace skirmish {

/// A handle into a list. The default handle is "none", and is stored as zero.
template <class Tag>
class Id {
 public:
  constexpr Id() = default;

  [[nodiscard]] static constexpr Id at(std::size_t index) { return from_raw(index + 1); }
  [[nodiscard]] static constexpr Id from_raw(std::size_t raw) {
    Id id;
    id.raw_ = static_cast<std::uint32_t>(raw);
    return id;
  }

  [[nodiscard]] constexpr std::size_t index() const { return std::size_t{raw_} - 1; }
  [[nodiscard]] constexpr std::uint32_t raw() const { return raw_; }
  constexpr explicit operator bool() const { return raw_ != 0; }
  constexpr auto operator<=>(const Id&) const = default;

 private:
  std::uint32_t raw_ = 0;
};

/// Units are numbered in spawn order, and a number is never given to another unit.
using UnitId = Id<struct UnitTag>;

/// A name in a scenario's `Symbols`: a skill, state, reason or event.
using Symbol = Id<struct SymbolTag>;

using FactionId = std::uint16_t;
using TypeId = std::uint16_t;

/// A moment counted from 0, or a duration, in simulation steps.
using Tick = std::int32_t;
inline constexpr Tick never = std::numeric_limits<Tick>::max();

/// The moment `duration` after `now`, or `never` if that is out of range.
[[nodiscard]] constexpr Tick after(Tick now, Tick duration) {
  return duration >= never - now ? never : now + duration;
}

}  // namespace skirmish
