#pragma once

#include "core/replay/replay.hpp"

namespace skirmish::report {

/// Both ends are included.
struct TickRange {
  Tick first = 0;
  Tick last = never;
};

struct Viewer {
  TickRange shown;
  bool cut_short = false;  ///< The page would have grown too large to go on to the end.
};

/// A page that plays one replay, or two together. Without `ticks` it holds as many as fit, and
/// the first difference among them.
Viewer view(const std::vector<replay::Replay>& replays, std::optional<TickRange> ticks,
            const Registry& registry, const std::filesystem::path& file);

}  // namespace skirmish::report
