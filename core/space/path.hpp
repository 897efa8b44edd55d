#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "core/space/map.hpp"
#include "core/space/sight.hpp"

namespace skirmish {

/// Steps to take, the next one last.
using Route = std::vector<Direction>;

struct PathRequest {
  Tile from;
  Tile to;
  /// If above 0, any tile this near to `to`, and in sight of it, will do.
  Distance reach = 0;
  /// If given, these tiles are obstacles.
  const TileBits* held = nullptr;
  /// How many tiles the search may visit before it gives up.
  int budget = std::numeric_limits<int>::max();
  /// Whether a route that is up to half as long again will do, which is quicker to find.
  bool hasty = false;
  /// More obstacles, which only `PathFinder::find` heeds.
  const TileBits* shunned = nullptr;
  /// Chooses among equally good routes.
  engine::Symmetry symmetry = {};
};

/// Whether a unit on `tile` has got where the request leads.
[[nodiscard]] inline bool arrived(const Map& map, Tile tile, const PathRequest& request) {
  return tile == request.to ||
         (within(tile, request.to, request.reach) && sees(map, tile, request.to));
}

namespace engine {
class LongWays;
}

/// Shortest paths by eight-way steps that cut no corner. It keeps its memory between searches.
class PathFinder {
 public:
  explicit PathFinder(const Map& map) : map_(map) {}

  /// Appends a route to `route`. If the goal can't be reached, returns false and appends the route
  /// to the nearest tile that was visited.
  bool find(const PathRequest& request, Route& route);

  /// As `find`, for a near goal, by always taking the open step that is nearest to its bearing.
  /// The route may not be the shortest. Where that leads nowhere, returns false and appends
  /// nothing.
  bool feel_way(const PathRequest& request, Route& route) const;
  /// Likewise, but quicker, for a goal that is at most `close` tiles away on each axis.
  [[nodiscard]] std::optional<NextSteps> feel_close_way(const PathRequest& request) const;
  static constexpr int close = 11;
  /// Likewise for a goal at any distance. The route may take a quarter more steps than the straight
  /// way.
  bool feel_far_way(const PathRequest& request, Route& route) const;

 private:
  enum class Outcome { found, failed, left_window };

  struct Node {
    std::uint32_t cost = 0;
    std::uint32_t mark = 0;  // The search's number, then a closed bit, then the step that led here.
  };

  /// Nodes for a window of the map that wraps round at powers of two.
  struct Window {
    int width_bits = 0;
    int height_bits = 0;
    std::vector<Node> nodes;
    std::uint32_t searches = 0;
  };

  bool follow_bearing(const PathRequest& request, bool shortest, int most_steps,
                      Route& route) const;
  bool search_tiles(const PathRequest& request, Route& route);
  Outcome search(const PathRequest& request, Window& window, int radius, Route& route);

  const Map& map_;

  // Each is four times as wide as the last, and allocated when a search first outgrows that.
  std::array<Window, 5> windows_;
  std::vector<std::uint64_t> open_;
  std::shared_ptr<engine::LongWays> long_ways_;  // Made when it is first needed.
};

}  // namespace skirmish
