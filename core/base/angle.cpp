#include "core/base/angle.hpp"

namespace skirmish {
namespace {

/// The arc tangents of 1, 1/2, 1/4 and so on, with 2^32 to a turn.
constexpr std::array<std::int64_t, 20> arcs{536870912, 316933406, 167458907, 85004756, 42667331,
                                            21354465,  10679838,  5340245,   2670163,  1335087,
                                            667544,    333772,    166886,    83443,    41722,
                                            20861,     10430,     5215,      2608,     1304};
/// What all the rotations together stretch to 2^30.
constexpr std::int64_t shrunk_unit = 652032874;
constexpr std::int64_t half_turn = std::int64_t{1} << 31;

struct Rotor {
  std::int64_t x;
  std::int64_t y;
  std::int64_t turned = 0;

  void rotate(std::size_t step, std::int64_t way) {
    const std::int64_t old_x = x;
    x -= way * (y >> step);
    y += way * (old_x >> step);
    turned += way * arcs[step];
  }
};

}  // namespace

Heading heading_of(Angle angle) {
  const bool backward = magnitude(turn_between(0, angle)) > angle_from_degrees(90);
  const std::int64_t wanted = std::int64_t{turn_between(backward ? 32'768 : 0, angle)} * 65'536;
  Rotor rotor{backward ? -shrunk_unit : shrunk_unit, 0};
  for (std::size_t step = 0; step < arcs.size(); ++step)
    rotor.rotate(step, rotor.turned < wanted ? 1 : -1);
  const auto rounded = [](std::int64_t fine) {
    return static_cast<std::int32_t>((fine + (1 << 13)) >> 14);
  };
  return {rounded(rotor.x), rounded(rotor.y)};
}

Angle angle_of(Point offset) {
  if (offset == Point{}) return 0;
  const std::int64_t scale = offset.x < 0 ? -(1 << 24) : 1 << 24;
  Rotor rotor{offset.x * scale, offset.y * scale, offset.x < 0 ? half_turn : 0};
  for (std::size_t step = 0; step < arcs.size(); ++step) rotor.rotate(step, rotor.y < 0 ? 1 : -1);
  return static_cast<Angle>((32'768 - rotor.turned) >> 16);
}

}  // namespace skirmish
