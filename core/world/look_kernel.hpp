#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "core/world/patch.hpp"
#include "core/world/tile_bits.hpp"

// The vector kernel of `Grid`. It is compiled for several instruction sets, and the best one that
// the processor has is chosen at run time.
namespace skirmish {

/// Puts in `seen` the tiles of `wanted` that are set in any of the `layers` of `units`, and that no
/// wall hides from `around`. Returns how many there are with the hidden ones. It has no branch
/// that depends on the tiles.
using LookKernel = std::int64_t (*)(const TileBits& walls, const TileBits& units, unsigned layers,
                                    Tile around, const Patch& wanted, Patch& seen);
extern std::atomic<LookKernel> look_kernel;

/// The kernels that this processor can run, best first. The last uses no vector instructions.
[[nodiscard]] std::vector<std::string> vector_targets();

/// Makes every later look use one of `vector_targets()`, or "best" or "scalar". Call it while no
/// simulation runs.
void use_vector_target(const std::string& name);

}  // namespace skirmish
