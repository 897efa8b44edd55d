#pragma once

#include "core/space/path.hpp"

namespace skirmish {

/// What a search of the 16x16 tiles round a walker and its goal finds.
struct LocalWay {
  enum class Outcome : std::uint8_t {
    found,
    none,     ///< The walker or the goal is shut in, so no wider search would help.
    unknown,  ///< Any way leaves those tiles, or takes more steps than `NextSteps` holds.
  };

  Outcome outcome = Outcome::unknown;
  NextSteps route = {};  ///< It has the fewest steps, with diagonal ones counting as one.
};

/// Whether the goal is near enough, and its reach short enough.
[[nodiscard]] inline bool is_local(const PathRequest& request) {
  return axis_distance(request.from, request.to) <= 8 && request.reach < 3 * one_tile;
}

/// For a request that `is_local` and has `held` tiles. It floods all the tiles at once, a step at
/// a time, so a failure costs no more than a success.
[[nodiscard]] LocalWay find_local_way(const Map& map, const PathRequest& request);

}  // namespace skirmish
