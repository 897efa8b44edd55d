#include "core/world/grid_scan.hpp"

#include <bit>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/world/grid_scan.cpp"
#define HWY_COMPILE_ALL_ATTAINABLE
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace skirmish::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using namespace grid_layout;

/// For each byte of a row, the x of its cell's corner.
alignas(64) constexpr auto cell_starts = [] {
  std::array<std::int8_t, scan_bytes> starts{};
  for (std::size_t i = 0; i < starts.size(); ++i)
    starts[i] = static_cast<std::int8_t>(i / cell_slots * cell_side);
  return starts;
}();

BlockMatches scan_rows(const std::uint8_t* places, std::size_t stride, Tile low, Tile high) {
  const hn::CappedTag<std::int8_t, 32> d;
  const hn::RebindToUnsigned<decltype(d)> bytes;
  const auto set = [&](int value) HWY_ATTR { return hn::Set(d, static_cast<std::int8_t>(value)); };
  // An offset from `low` is in range if it is below the box's size as an unsigned byte. Adding 128
  // makes that a signed comparison, which all instruction sets have.
  low = {std::max(low.x, 0), std::max(low.y, 0)};
  const auto width = set(std::min(high.x + 1, block_side) - low.x + 128);
  const auto height = set(std::min(high.y + 1, block_side) - low.y + 128);
  const auto left = set(128 - low.x);
  const auto x_bits = set(empty_slot);
  auto top = set(128 - low.y);

  BlockMatches matches;
  for (std::size_t row = 0; row < block_cells; ++row, top = hn::Add(top, set(cell_side))) {
    for (std::size_t i = 0; i < std::size_t{block_cells} * cell_slots; i += hn::Lanes(d)) {
      const auto slots = hn::LoadU(bytes, places + row * stride + i);
      const auto x = hn::Add(hn::And(hn::BitCast(d, slots), x_bits),
                             hn::Add(left, hn::LoadU(d, &cell_starts[i])));
      const auto y = hn::Add(hn::BitCast(d, hn::ShiftRight<row_shift>(slots)), top);
      const auto inside = hn::And(hn::Lt(x, width), hn::Lt(y, height));
      std::uint64_t bits = 0;
      hn::StoreMaskBits(d, inside, reinterpret_cast<std::uint8_t*>(&bits));
      if constexpr (std::endian::native == std::endian::big) bits = __builtin_bswap64(bits);
      matches.rows[row] |= bits << i;
    }
    matches.count += static_cast<std::int64_t>(hwy::PopCount(matches.rows[row]));
  }
  return matches;
}

}  // namespace skirmish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skirmish {

HWY_EXPORT(scan_rows);

namespace {

/// Lets Highway choose a kernel, and has later calls go straight to it.
BlockMatches choose_and_scan(const std::uint8_t* places, std::size_t stride, Tile low, Tile high) {
  const BlockMatches matches = HWY_DYNAMIC_DISPATCH(scan_rows)(places, stride, low, high);
  scan_kernel = HWY_DYNAMIC_DISPATCH(scan_rows);
  return matches;
}

/// Asked once, before any target is forced.
const std::vector<std::int64_t>& available_targets() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

}  // namespace

std::atomic<ScanKernel> scan_kernel{choose_and_scan};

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
    scan_kernel = choose_and_scan;
    return;
  }
  throw InputError("no vector target " + quote(name) + suggestion(name, vector_targets()));
}

}  // namespace skirmish
#endif
