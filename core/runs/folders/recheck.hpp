#pragma once

#include <cstdint>

#include "core/base/hash.hpp"

namespace skirmish {

/// A change that shows in one run of a hundred is then found nineteen times in twenty.
inline constexpr std::int64_t usual_recheck = 300;

/// Whether the run with this index is in a sample of about `wanted` out of so many `runs`.
[[nodiscard]] inline bool is_rechecked(std::uint64_t index, std::int64_t runs,
                                       std::int64_t wanted) {
  return scramble(index) % static_cast<std::uint64_t>(runs) < static_cast<std::uint64_t>(wanted);
}

}  // namespace skirmish
