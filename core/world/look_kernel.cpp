#include "core/world/look_kernel.hpp"

#include <bit>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/world/sight.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/world/look_kernel.cpp"
#define HWY_COMPILE_ALL_ATTAINABLE
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace skirmish::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t patch_rows = 2 * Patch::reach + 1;

/// A patch row by row: the bytes on each side of the middle column, and that column's bits.
struct Rows {
  alignas(32) std::array<std::array<std::uint8_t, 32>, 2> sides;
  std::uint64_t column;
};

/// The patch's columns lie in three strips, the first of them from bit `shift` on.
HWY_INLINE void cut_rows(const std::uint8_t* corner, std::size_t stride, unsigned shift,
                         Rows& rows) {
  const hn::CappedTag<std::uint8_t, 32> d;
  const auto by = static_cast<int>(shift);
  rows.column = 0;
  for (std::size_t i = 0; i < patch_rows; i += hn::Lanes(d)) {
    const auto left = hn::LoadU(d, corner + i);
    const auto middle = hn::LoadU(d, corner + stride + i);
    const auto right = hn::LoadU(d, corner + 2 * stride + i);
    const auto from_middle = hn::ShiftRightSame(middle, by);
    const auto to_top = hn::ShiftLeftSame(middle, 7 - by);
    hn::Store(hn::Or(hn::ShiftRightSame(left, by), hn::Add(to_top, to_top)), d, &rows.sides[0][i]);
    hn::Store(hn::Or(hn::ShiftRight<1>(from_middle), hn::ShiftLeftSame(right, 7 - by)), d,
              &rows.sides[1][i]);
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(d, hn::TestBit(from_middle, hn::Set(d, 1)), bits.data());
    rows.column |= load_word(bits.data()) << i;
  }
}

HWY_INLINE void add_rows(const Rows& rows, Patch& patch) {
  for (std::size_t side = 0; side < 2; ++side) {
    patch.words[side] |= load_word(rows.sides[side].data());
    patch.words[2 + side] |= load_word(&rows.sides[side][9]);
    patch.words[4] |= std::uint64_t{rows.sides[side][8]} << (8 * side);
  }
  patch.words[4] |= rows.column << 16U;
}

HWY_INLINE Patch in_sight(const Rows& walls) {
  const std::size_t above = walls.column & 0xffU;
  const std::size_t below = walls.column >> 9U & 0xffU;
  Patch open;
  open.words[4] =
      (shadows.open_arm[0][above] | 0x100U | std::uint64_t{shadows.open_arm[1][below]} << 9U)
      << 16U;
#pragma GCC unroll 2
  for (std::size_t side = 0; side < 2; ++side) {
    const std::uint8_t* const middle = &walls.sides[side][8];
    const auto& of_row = shadows.of_row[side];
    std::uint64_t upper = of_row[0][*middle] | shadows.of_column[side][0][above];
    std::uint64_t lower = of_row[0][*middle] | shadows.of_column[side][1][below];
#pragma GCC unroll 8
    for (std::size_t row = 1; row <= Patch::reach; ++row) {
      upper |= of_row[row][*(middle - row)];
      lower |= of_row[row][*(middle + row)];
    }
    open.words[side] = ~__builtin_bswap64(upper);
    open.words[2 + side] = ~lower;
    open.words[4] |= std::uint64_t{shadows.open_arm[side][*middle]} << (8 * side);
  }
  return open;
}

std::int64_t look_round(const TileBits& walls, const TileBits& units, unsigned layers, Tile around,
                        const Patch& wanted, Patch& seen) {
  const TileBits::Place corner = walls.place(around - Tile{Patch::reach, Patch::reach});
  Rows wall_rows;
  cut_rows(walls.bytes() + corner.byte, walls.stride(), corner.column, wall_rows);
  Patch found;
  for (; layers != 0; layers &= layers - 1) {
    Rows rows;
    cut_rows(units.bytes() +
                 units.in_layer(corner, static_cast<unsigned>(std::countr_zero(layers))).byte,
             walls.stride(), corner.column, rows);
    add_rows(rows, found);
  }
  // Or GCC takes the bytes out of the vectors one by one, which is slower than loading them.
  __asm__("" : "+m"(wall_rows));
  const Patch open = in_sight(wall_rows);
  std::size_t count = 0;
#pragma GCC unroll 5
  for (std::size_t i = 0; i < found.words.size(); ++i) {
    found.words[i] &= wanted.words[i];
    count += hwy::PopCount(found.words[i]);
  }
#pragma GCC unroll 5
  for (std::size_t i = 0; i < found.words.size(); ++i)
    seen.words[i] = found.words[i] & open.words[i];
  return static_cast<std::int64_t>(count);
}

}  // namespace skirmish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skirmish {

HWY_EXPORT(look_round);

namespace {

/// Lets Highway choose a kernel, and has later calls go straight to it.
std::int64_t choose_and_look(const TileBits& walls, const TileBits& units, unsigned layers,
                             Tile around, const Patch& wanted, Patch& seen) {
  const std::int64_t count =
      HWY_DYNAMIC_DISPATCH(look_round)(walls, units, layers, around, wanted, seen);
  look_kernel = HWY_DYNAMIC_DISPATCH(look_round);
  return count;
}

/// Asked once, before any target is forced.
const std::vector<std::int64_t>& available_targets() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

}  // namespace

std::atomic<LookKernel> look_kernel{choose_and_look};

std::vector<std::string> vector_targets() {
  std::vector<std::string> names;
  for (const std::int64_t target : available_targets()) {
    names.push_back(lowercase(hwy::TargetName(target)));
  }
  return names;
}

void use_vector_target(const std::string& name) {
  for (const std::int64_t target : available_targets()) {
    const bool plainest = name == "scalar" && target == available_targets().back();
    if (lowercase(hwy::TargetName(target)) != name && name != "best" && !plainest) continue;
    hwy::SetSupportedTargetsForTest(target);
    look_kernel = choose_and_look;
    return;
  }
  throw InputError("no vector target " + quote(name) + suggestion(name, vector_targets()));
}

}  // namespace skirmish
#endif
