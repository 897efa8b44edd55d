#include "core/models/automata/classes.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace skirmish::automata {

// A box stops short of its EndX and EndY.
std::array<Tile, 2> box_of(const Row& spawn) {
  const int scatter = std::max(spawn["Scatter"], 0);
  const Tile start{spawn["X"], spawn["Y"]};
  const Tile end{std::max(start.x, spawn["EndX"] - 1), std::max(start.y, spawn["EndY"] - 1)};
  return {start - Tile{scatter, scatter}, end + Tile{scatter, scatter}};
}

int count_of(const Row& spawn) { return spawn.has("Count") ? spawn["Count"] : 1; }

std::optional<Tile> place_of(const Row& spawn, const Map& map) {
  // Kanturu's event looks for room nearby.
  const Tile slack = spawn["Stage"] >= 0 ? Tile{3, 3} : Tile{};
  const Tile first = box_of(spawn)[0] - slack;
  const Tile last = box_of(spawn)[1] + slack;
  if (!map.contains({spawn["X"], spawn["Y"]})) return std::nullopt;
  const Tile end{std::min(last.x, map.width() - 1), std::min(last.y, map.height() - 1)};
  const Tile middle{(first.x + end.x) / 2, (first.y + end.y) / 2};
  std::optional<Tile> best;
  for (Tile tile{0, std::max(first.y, 0)}; tile.y <= end.y; ++tile.y) {
    for (tile.x = std::max(first.x, 0); tile.x <= end.x; ++tile.x) {
      if (map.walkable(tile) && (first == last || !map.safe(tile)) &&
          (!best || squared_distance(tile, middle) < squared_distance(*best, middle)))
        best = tile;
    }
  }
  return best;
}

Finding placing_fault(const Row& spawn, const Map& map) {
  const auto [first, last] = box_of(spawn);
  const std::string place = fmt::format("[{}, {}]", spawn["X"], spawn["Y"]);
  if (!map.contains({spawn["X"], spawn["Y"]})) {
    return {spawn.where(), "off-map",
            fmt::format("{} is off map {}, which is {}x{}; move the spawn", place, spawn["Map"],
                        map.width(), map.height())};
  }
  return {spawn.where(), "blocked-place",
          first == last
              ? fmt::format("{} is in a wall on map {}; move the spawn", place, spawn["Map"])
              : fmt::format(
                    "all from [{}, {}] to [{}, {}] is wall or safe zone on map {}; move the spawn",
                    first.x, first.y, last.x, last.y, spawn["Map"])};
}

}  // namespace skirmish::automata
