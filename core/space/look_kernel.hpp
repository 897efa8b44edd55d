#pragma once

#include <string>
#include <vector>

#include "core/space/patch.hpp"
#include "core/space/tile_bits.hpp"

// The kernels of `Grid`. They are compiled for several instruction sets, and the best one that
// the processor has is chosen at run time.
namespace skirmish {

/// Neither has a branch that depends on the tiles.
struct LookKernels {
  /// Puts in `open` the tiles that no wall hides from `around`.
  void (*find_open)(const TileBits& walls, Tile around, Patch& open);
  /// Puts in `seen` the `open` tiles of `area` that are set in any of the `layers` of `units`.
  /// Returns how many there are with the hidden ones.
  std::int64_t (*find_units)(const TileBits& units, unsigned layers, Tile around, const Patch& area,
                             const Patch& open, Patch& seen);
};
[[nodiscard]] const LookKernels& look_kernels();

/// The kernels that this processor can run, best first. The last uses no vector instructions.
[[nodiscard]] std::vector<std::string> vector_targets();

/// Makes every later `Grid` use one of `vector_targets()`, or "best" or "scalar". Call it while no
/// simulation runs.
void use_vector_target(const std::string& name);

}  // namespace skirmish
