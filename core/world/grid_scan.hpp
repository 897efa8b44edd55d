#pragma once

#include <string>
#include <vector>

#include "core/world/grid.hpp"

// The vector kernel of `Grid::query`. It is compiled for several instruction sets, and the best
// one that the processor has is chosen at run time.
namespace skirmish {

struct GridScan {
  const Grid::Line* lines;
  int cells_across;
  Tile low;  ///< The corners of the box, both included and on the map.
  Tile high;
  std::uint32_t codes;  ///< A bit for each wanted faction code.
};

/// Writes the matching units to `out`, and returns how many there are.
std::size_t scan_grid(const GridScan& scan, UnitId* out);

/// The kernels that this processor can run, best first. The last uses no vector instructions.
[[nodiscard]] std::vector<std::string> vector_targets();

/// Makes every later query use one of `vector_targets()`. Call it while no simulation runs.
void use_vector_target(const std::string& name);

}  // namespace skirmish
