#include "core/world/grid_scan.hpp"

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

/// A bit for each of a cell's eight columns or rows that lies in low..high.
HWY_INLINE std::uint32_t span_bits(int cell, int low, int high) {
  const int start = cell << Grid::cell_bits;
  return (0xffU << std::max(low - start, 0)) & (0xffU >> std::max(start + 7 - high, 0));
}

std::size_t scan_cells(const GridScan& scan, UnitId* out) {
  static_assert(sizeof(UnitId) == sizeof(std::uint32_t));
  auto* found = reinterpret_cast<std::uint32_t*>(out);
  const hn::CappedTag<std::uint32_t, Grid::line_size> d;
  const auto one = hn::Set(d, 1);
  const auto three_bits = hn::Set(d, 7);
  const auto four_bits = hn::Set(d, 15);
  const auto codes = hn::Set(d, scan.codes);
  const Grid::Line* const lines = scan.lines;
  const Tile low = scan.low;
  const Tile high = scan.high;
  std::size_t count = 0;
  for (int y = low.y >> Grid::cell_bits; y <= high.y >> Grid::cell_bits; ++y) {
    const auto rows = hn::Set(d, span_bits(y, low.y, high.y));
    const int row_start = y * scan.cells_across;
    for (int x = low.x >> Grid::cell_bits; x <= high.x >> Grid::cell_bits; ++x) {
      const auto columns = hn::Set(d, span_bits(x, low.x, high.x));
      auto line = static_cast<std::uint32_t>(row_start + x);
      do {
        const auto& words = lines[line].words;
        for (std::size_t i = 0; i < Grid::line_size; i += hn::Lanes(d)) {
          const auto entries = hn::Load(d, &words[i]);
          const auto column = hn::And(entries, three_bits);
          const auto row = hn::And(hn::ShiftRight<Grid::cell_bits>(entries), three_bits);
          const auto code = hn::And(hn::ShiftRight<Grid::code_shift>(entries), four_bits);
          const auto match =
              hn::And(hn::And(hn::Shr(columns, column), hn::Shr(rows, row)), hn::Shr(codes, code));
          count += hn::CompressStore(hn::ShiftRight<Grid::unit_shift>(entries),
                                     hn::TestBit(match, one), d, found + count);
        }
        line = words.back() >> Grid::unit_shift;
      } while (line != 0);
    }
  }
  return count;
}

}  // namespace skirmish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skirmish {

HWY_EXPORT(scan_cells);

std::size_t scan_grid(const GridScan& scan, UnitId* out) {
  return HWY_DYNAMIC_DISPATCH(scan_cells)(scan, out);
}

namespace {

/// Asked once, before any target is forced.
const std::vector<std::int64_t>& available_targets() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

}  // namespace

std::vector<std::string> vector_targets() {
  std::vector<std::string> names;
  for (const std::int64_t target : available_targets()) {
    names.push_back(lowercase(hwy::TargetName(target)));
  }
  return names;
}

void use_vector_target(const std::string& name) {
  for (const std::int64_t target : available_targets()) {
    if (lowercase(hwy::TargetName(target)) == name) return hwy::SetSupportedTargetsForTest(target);
  }
  throw InputError("no vector target " + quote(name) + suggestion(name, vector_targets()));
}

}  // namespace skirmish
#endif
