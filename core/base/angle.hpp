#pragma once

#include "core/base/geometry.hpp"

namespace skirmish::engine {

/// In 65536ths of a turn, clockwise from east. It wraps.
using Angle = std::uint16_t;

[[nodiscard]] constexpr int angle_from_degrees(int degrees) { return degrees * 65'536 / 360; }
/// How far one must turn from `from` to `to`, the shorter way.
[[nodiscard]] constexpr int turn_between(Angle from, Angle to) {
  return static_cast<std::int16_t>(to - from);
}

// Both are by CORDIC, in integers, so every build agrees.
[[nodiscard]] Heading heading_of(Angle angle);
/// 0 for no offset.
[[nodiscard]] Angle angle_of(Point offset);

}  // namespace skirmish::engine
