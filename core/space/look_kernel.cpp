#include "core/space/look_kernel.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/space/sight.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/space/look_kernel.cpp"
#define HWY_COMPILE_ALL_ATTAINABLE
// Highway 1.0 does not compile if -march makes this unused set the baseline.
#define HWY_DISABLED_TARGETS HWY_AVX3_DL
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

void find_open(const TileBits& walls, Tile around, Patch& open) {
  const TileBits::Place corner = walls.place(around - Tile{Patch::reach, Patch::reach});
  Rows rows;
  cut_rows(walls.bytes() + corner.byte, walls.stride(), corner.column, rows);
  // Or GCC takes the bytes out of the vectors one by one, which is slower than loading them.
  __asm__("" : "+m"(rows));
  open = in_sight(rows);
}

/// `strips` gives eight rows, from a row on, of the first, second or third strip of the patch.
HWY_INLINE std::int64_t keep_seen(auto&& strips, unsigned shift, const Patch& area,
                                  const Patch& open, Patch& seen) {
  std::size_t count = 0;
  const auto keep = [&](std::size_t word, std::uint64_t found) HWY_ATTR {
    count += hwy::PopCount(found & area.words[word]);
    seen.words[word] = found & area.words[word] & open.words[word];
  };
  const auto join = [](std::uint64_t left, std::uint64_t right, unsigned by) HWY_ATTR {
    const std::uint64_t from_left = TileBits::first_columns[8 - by];
    return (left >> by & from_left) | (right << (8 - by) & ~from_left);
  };
  const auto quarters = [&](std::size_t word, std::size_t row) HWY_ATTR {
    const std::uint64_t middle = strips(1, row);
    keep(word, join(strips(0, row), middle, shift));
    keep(word + 1, join(middle, strips(2, row), shift + 1));
    return (middle >> shift & TileBits::first_column) * 0x0102'0408'1020'4080 >> 56U;
  };
  const std::uint64_t above = quarters(0, 0);
  const std::uint64_t below = quarters(2, 9);
  const std::uint64_t row =
      ((strips(0, 8) & 0xffU) | (strips(1, 8) & 0xffU) << 8U | strips(2, 8) << 16U) >> shift;
  keep(4, (row & 0xffU) | (row >> 1U & 0xff00U) | (above | (row & 0x100U) | below << 9U) << 16U);
  return static_cast<std::int64_t>(count);
}

HWY_NOINLINE std::int64_t find_in_layers(const TileBits& units, unsigned layers,
                                         TileBits::Place corner, const Patch& area,
                                         const Patch& open, Patch& seen) {
  return keep_seen(
      [&](std::size_t strip, std::size_t row) HWY_ATTR {
        std::uint64_t rows = 0;
        for (unsigned rest = layers; rest != 0; rest &= rest - 1)
          rows |=
              load_word(units.bytes() +
                        units.in_layer(corner, static_cast<unsigned>(std::countr_zero(rest))).byte +
                        strip * units.stride() + row);
        return rows;
      },
      corner.column, area, open, seen);
}

std::int64_t find_units(const TileBits& units, unsigned layers, Tile around, const Patch& area,
                        const Patch& open, Patch& seen) {
  const TileBits::Place corner = units.place(around - Tile{Patch::reach, Patch::reach});
  if (hwy::PopCount(layers) != 1) return find_in_layers(units, layers, corner, area, open, seen);
  const std::uint8_t* const first =
      units.bytes() + units.in_layer(corner, static_cast<unsigned>(std::countr_zero(layers))).byte;
  return keep_seen([first, stride = units.stride()](std::size_t strip, std::size_t row)
                       HWY_ATTR { return load_word(first + strip * stride + row); },
                   corner.column, area, open, seen);
}

const LookKernels* kernels() {
  static constexpr LookKernels both{find_open, find_units};
  return &both;
}

}  // namespace skirmish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skirmish {

namespace {

struct VectorTarget {
  std::string name;
  const LookKernels* kernels;
};

// Highway's own dispatch is in its library, which spends 50 ms calibrating a timer when it loads.
const std::vector<VectorTarget>& available_targets() {
  static const std::vector<VectorTarget> available = [] {
    std::vector<VectorTarget> targets;
    const auto offer = [&](std::int64_t target, const LookKernels* (*kernels)(), bool can_run) {
      if (kernels != nullptr && can_run)
        targets.push_back({lowercase(hwy::TargetName(target)), kernels()});
    };
#if HWY_ARCH_X86
    const bool sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
    const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    offer(HWY_AVX3, HWY_CHOOSE_AVX3(kernels),
          avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
              __builtin_cpu_supports("avx512dq"));
    offer(HWY_AVX2, HWY_CHOOSE_AVX2(kernels), avx2);
    offer(HWY_SSE4, HWY_CHOOSE_SSE4(kernels), sse4);
    offer(HWY_SSSE3, HWY_CHOOSE_SSSE3(kernels), __builtin_cpu_supports("ssse3"));
#else
    if constexpr ((HWY_STATIC_TARGET & (HWY_SCALAR | HWY_EMU128)) == 0)
      offer(HWY_STATIC_TARGET, &HWY_STATIC_DISPATCH(kernels), true);
#endif
    offer(HWY_TARGETS & (HWY_SCALAR | HWY_EMU128), HWY_CHOOSE_FALLBACK(kernels), true);
    return targets;
  }();
  return available;
}

std::atomic<std::size_t> chosen_target = 0;

}  // namespace

const LookKernels& look_kernels() { return *available_targets()[chosen_target].kernels; }

std::vector<std::string> vector_targets() {
  std::vector<std::string> names;
  for (const VectorTarget& target : available_targets()) names.push_back(target.name);
  return names;
}

void use_vector_target(const std::string& name) {
  const std::vector<std::string> names = vector_targets();
  auto found = name == "best" ? names.begin() : std::ranges::find(names, name);
  if (name == "scalar") found = names.end() - 1;
  if (found == names.end())
    throw InputError("no vector target " + quote(name) + suggestion(name, names));
  chosen_target = static_cast<std::size_t>(found - names.begin());
}

}  // namespace skirmish
#endif
