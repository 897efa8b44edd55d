#include "core/scenario/load/tiled/grid.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"

namespace skirmish::tiled {
namespace {

int whole_below(double value) {
  constexpr double furthest = 1e8;
  return static_cast<int>(std::floor(std::clamp(value, -furthest, furthest)));
}

}  // namespace

Grid::Grid(const File& map) {
  constexpr int most_pixels = 1'000'000;
  const Node root = map.root();
  const std::vector<std::string> shapes = words("orthogonal isometric staggered hexagonal");
  const std::string name = root.attribute("orientation").as_string("orthogonal");
  const auto shape = std::ranges::find(shapes, name);
  if (shape == shapes.end())
    map.fail(root, "unknown orientation " + quote(name) + suggestion(name, shapes));
  shape_ = static_cast<Shape>(shape - shapes.begin());
  size_.x = map.whole(root, "tilewidth", 1, most_pixels);
  size_.y = map.whole(root, "tileheight", 1, most_pixels);
  shifts_rows_ = std::string_view(root.attribute("staggeraxis").value()) != "x";
  shifts_odd_ = std::string_view(root.attribute("staggerindex").value()) != "even";
  if (shape_ == Shape::hexagonal) side_ = map.whole(root, "hexsidelength", 0, most_pixels);
}

Pixel Grid::pitch() const {
  return shifts_rows_ ? Pixel{size_.x, (size_.y + side_) / 2}
                      : Pixel{(size_.x + side_) / 2, size_.y};
}

Pixel Grid::pixel_of(Pixel coordinates) const {
  const auto [x, y] = coordinates;
  return shape_ == Shape::isometric ? Pixel{(x - y) * size_.x / size_.y / 2, (x + y) / 2}
                                    : coordinates;
}

Pixel Grid::centre_of(Tile cell) const {
  if (shape_ == Shape::orthogonal) return {(cell.x + 0.5) * size_.x, (cell.y + 0.5) * size_.y};
  if (shape_ == Shape::isometric)
    return pixel_of({(cell.x + 0.5) * size_.y, (cell.y + 0.5) * size_.y});
  return {cell.x * pitch().x + size_.x / 2 * (shifts_rows_ ? 1 + shift_of(cell.y) : 1),
          cell.y * pitch().y + size_.y / 2 * (shifts_rows_ ? 1 : 1 + shift_of(cell.x))};
}

Tile Grid::cell_at(Pixel pixel) const {
  const double across = pixel.x / size_.x;
  const double down = pixel.y / size_.y;
  if (shape_ == Shape::orthogonal) return {whole_below(across), whole_below(down)};
  if (shape_ == Shape::isometric) return {whole_below(down + across), whole_below(down - across)};
  const auto gap = [&](Tile cell) {
    const double x = centre_of(cell).x - pixel.x;
    const double y = centre_of(cell).y - pixel.y;
    return shape_ == Shape::hexagonal ? x * x + y * y
                                      : std::abs(x) / size_.x + std::abs(y) / size_.y;
  };
  const Tile guess{whole_below(pixel.x / pitch().x), whole_below(pixel.y / pitch().y)};
  const std::array cells{guess, Tile{guess.x - 1, guess.y}, Tile{guess.x, guess.y - 1},
                         Tile{guess.x - 1, guess.y - 1}};
  return std::ranges::min(cells, {}, gap);
}

Tile Grid::square_for(Tile cell) const {
  if (shape_ != Shape::staggered) return cell;
  // In half cells.
  const int x = shifts_rows_ ? 2 * cell.x + shift_of(cell.y) : cell.x;
  const int y = shifts_rows_ ? cell.y : 2 * cell.y + shift_of(cell.x);
  return {whole_below((y + x) / 2.0), whole_below((y - x) / 2.0)};
}

}  // namespace skirmish::tiled
