#pragma once

#include "core/runs/evaluator.hpp"

namespace skirmish::design {

/// What must stay true of a fight while it shrinks. Without either of these, it is that an
/// expectation fails, or that the run stops with an error.
struct ShrinkOptions {
  std::vector<std::string> changes = {};  ///< They make a difference.
  /// Another build behaves differently. For a game's own engine, it is another engine.
  std::string against = {};
  std::optional<Seeds> seeds = {};  ///< To find the first that shows it.
};

struct Shrunk {
  struct Size {
    std::int64_t units = 0;
    std::int64_t orders = 0;
    std::int64_t ticks = 0;
  };

  Value document;  ///< It needs no other file, and has its seed.
  std::uint64_t seed = 0;
  std::string symptom;  ///< As the small fight shows it.
  Size before;
  Size after;
};

/// Nothing if no seed shows it.
[[nodiscard]] std::optional<Shrunk> shrink(const Value& document, const ShrinkOptions& options,
                                           Evaluator& evaluator);

}  // namespace skirmish::design
