#pragma once

#include <array>
#include <atomic>
#include <string>
#include <vector>

#include "core/world/sight.hpp"

// The vector kernel of `Grid`. It is compiled for several instruction sets, and the best one that
// the processor has is chosen at run time.
namespace skirmish {

namespace grid_layout {

inline constexpr int cell_side = 8;
inline constexpr std::uint32_t cell_slots = 16;
/// A slot holds x + (y << `row_shift`), so that adding it to a line's number moves the line's end.
inline constexpr int row_shift = Sight::row_shift;
/// Its x is beyond any block.
inline constexpr std::uint8_t empty_slot = (1 << row_shift) - 1;
/// A block is 3x3 cells: enough for any query with a radius of 8.
inline constexpr int block_cells = 3;
inline constexpr int block_side = block_cells * cell_side;
/// How much the kernel reads from the start of each row of a block.
inline constexpr std::size_t scan_bytes = 64;

}  // namespace grid_layout

struct BlockMatches {
  /// For each row of a block's cells, a bit for each slot.
  std::array<std::uint64_t, grid_layout::block_cells> rows{};
  std::int64_t count = 0;
};

using ScanKernel = BlockMatches (*)(const std::uint8_t*, std::size_t, Tile, Tile);
extern std::atomic<ScanKernel> scan_kernel;

/// Finds the slots of a block whose places lie from `low` to `high`, both measured from the
/// block's corner. `stride` is the bytes from one row to the next; all three rows are read.
[[nodiscard]] inline BlockMatches scan_block(const std::uint8_t* places, std::size_t stride,
                                             Tile low, Tile high) {
  return scan_kernel.load(std::memory_order_relaxed)(places, stride, low, high);
}

/// The kernels that this processor can run, best first. The last uses no vector instructions.
[[nodiscard]] std::vector<std::string> vector_targets();

/// Makes every later query use one of `vector_targets()`, or "best" or "scalar". Call it while no
/// simulation runs.
void use_vector_target(const std::string& name);

}  // namespace skirmish
