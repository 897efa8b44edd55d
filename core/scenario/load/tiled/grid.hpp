#pragma once

#include "core/base/geometry.hpp"
#include "core/scenario/load/tiled/file.hpp"

namespace skirmish::tiled {

/// A point as the editor draws it.
struct Pixel {
  double x = 0;
  double y = 0;

  Pixel operator+(Pixel other) const { return {x + other.x, y + other.y}; }
};

/// How a map's cells lie. A cell is counted as in the editor.
class Grid {
 public:
  enum class Shape : std::uint8_t { orthogonal, isometric, staggered, hexagonal };

  explicit Grid(const File& map);

  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] Pixel cell_size() const { return size_; }
  /// For the coordinates that objects have, which follow the axes of an isometric map.
  [[nodiscard]] Pixel pixel_of(Pixel coordinates) const;
  [[nodiscard]] Pixel centre_of(Tile cell) const;
  [[nodiscard]] Tile cell_at(Pixel pixel) const;
  /// Its place among square tiles. The diamonds of a staggered map are those of a square grid that
  /// is turned by 45 degrees, so they are turned back.
  [[nodiscard]] Tile square_for(Tile cell) const;

 private:
  /// Whether this row or column is shifted by half a cell.
  [[nodiscard]] int shift_of(int line) const { return (line % 2 != 0) == shifts_odd_ ? 1 : 0; }
  [[nodiscard]] Pixel pitch() const;

  Shape shape_ = Shape::orthogonal;
  Pixel size_;
  bool shifts_rows_ = true;
  bool shifts_odd_ = true;
  double side_ = 0;  // Of a hexagon.
};

}  // namespace skirmish::tiled
