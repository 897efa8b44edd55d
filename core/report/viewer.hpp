#pragma once

#include "core/replay/leeway.hpp"
#include "core/replay/replay.hpp"

namespace skirmish::report {

struct Footage {
  replay::Replay replay;
  std::string path;          ///< As the user gave it: of the replay, or of its scenario.
  std::string options = {};  ///< What a command needs after that path to get the same run.
};

struct Viewer {
  replay::TickRange shown;
  bool cut_short = false;  ///< The page would have grown too large to go on to the end.
};

/// A page that plays one replay, or two together. Without `ticks` it holds as many as fit, and
/// the first difference among them.
Viewer view(const std::vector<Footage>& footage, std::optional<replay::TickRange> ticks,
            const Registry& registry, const std::filesystem::path& file,
            const replay::Leeway& leeway = {});

}  // namespace skirmish::report
