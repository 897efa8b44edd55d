#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <limits>
#include <optional>
#include "core/space/flood.hpp"

namespace skirmish::engine {

/// How many steps tiles are from a start, as a `Flood` would count them. It spreads a row of tiles
/// at a time, and no further than it is asked about.
class WayLengths {
 public:
  /// Goes round walls, and the tiles of `closed` if that is given. Both must last.
  void measure(const Map& map, Tile start, int most_steps, bool diagonals,
               const TileBits* closed = nullptr);
  /// After `measure`: the ways also keep `within` a range of a tile.
  void keep_within(Tile centre, Distance range);
  /// As `measure`, but round tiles that are not `open`, which is slower.
  void measure_where(const Map& map, Tile start, int most_steps, bool diagonals, auto&& open) {
    flood_.fill(map, start, most_steps, diagonals, open);
    is_flooded_ = true;
  }

  /// -1 for a tile that is not reached, or not in `most` steps.
  [[nodiscard]] int steps_to(Tile tile, int most = std::numeric_limits<int>::max());
  /// The first of the nearest, or null if none is reached.
  [[nodiscard]] const Flood::Visit* nearest(std::span<const Flood::Visit> among);

 private:
  /// Rows reach this far from the start. Longer ways are left to `flood_`.
  static constexpr int reach = 31;
  /// The start is in bit `reach` of row `middle`.
  static constexpr int middle = reach + 2;
  using Rows = std::array<std::uint64_t, 2 * middle + 1>;

  [[nodiscard]] int least_steps(Tile tile) const;
  /// Only for a tile whose `least_steps` are at most `count`, once it has spread so far.
  [[nodiscard]] bool is_within(Tile tile, int count) const;
  /// False if the rows end, or reach nothing new, before so many steps.
  [[nodiscard]] bool spread_to(int count);
  void spread();
  void load_row(int offset);
  /// Fills `flood_` if there are ways that the rows can't hold, and says whether it did.
  [[nodiscard]] bool flood_the_rest();

  const Map* map_ = nullptr;
  const TileBits* closed_ = nullptr;
  std::optional<std::pair<Tile, Distance>> bounds_;
  Tile start_;
  int most_steps_ = 0;
  int spread_ = 0;
  bool diagonals_ = false;
  bool is_complete_ = false;
  bool is_flooded_ = false;
  Rows floor_{};
  Rows open_{};
  /// By steps. Rows that are further from the middle than that stay empty.
  std::array<Rows, reach + 1> within_{};
  Flood flood_;
};

}  // namespace skirmish::engine
