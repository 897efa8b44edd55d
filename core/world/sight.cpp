#include "core/world/sight.hpp"

namespace skirmish {
namespace {

/// Whether `is_clear` holds for each tile that the line from (0,0) to `end` touches, ends aside.
bool all_touched(Tile end, auto&& is_clear) {
  const Tile step = signs(end);
  const int width = magnitude(end.x);
  const int height = magnitude(end.y);
  // Positive when the line leaves the tile sideways first, and zero at a corner.
  int lead = width - height;
  for (Tile at; at != end;) {
    if (lead == 0 &&
        !(is_clear(Tile{at.x + step.x, at.y}) && is_clear(Tile{at.x, at.y + step.y}))) {
      return false;
    }
    const int was = lead;
    if (was >= 0) {
      at.x += step.x;
      lead -= 2 * height;
    }
    if (was <= 0) {
      at.y += step.y;
      lead += 2 * width;
    }
    if (at != end && !is_clear(at)) return false;
  }
  return true;
}

}  // namespace

Sight::Sight(const Map& map) : stride_(map.height() + 2 * reach) {
  strips_.resize(strip({map.width(), 0}));
  for (int y = 0; y < map.height(); ++y) {
    unsigned walls = 0;
    for (int x = map.width() - 1; x >= -reach; --x) {
      walls = (walls << 1U) | (map.walkable({x, y}) ? 0U : 1U);
      strips_[strip({x, y})] = static_cast<std::uint8_t>(walls);
    }
  }
  lines_.resize(line_number({reach, reach}) + 1);
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) lines_[line_number({x, y})] = trace({x, y});
  }
}

Sight::Line Sight::trace(Tile offset) const {
  const Tile corner{offset.x < 0 ? -7 : 0, offset.y < 0 ? -7 : 0};
  std::array<std::uint8_t, 8> rows{};
  Line line;
  line.window = corner.x * stride_ + corner.y;
  line.x = static_cast<std::int8_t>(offset.x);
  line.y = static_cast<std::int8_t>(offset.y);
  line.overflows = !all_touched(offset, [&](Tile t) {
    const Tile cell = t - corner;
    if (std::min(cell.x, cell.y) < 0 || std::max(cell.x, cell.y) > 7) return false;
    rows[static_cast<std::size_t>(cell.y)] |= static_cast<std::uint8_t>(1 << cell.x);
    return true;
  });
  std::memcpy(&line.touched, rows.data(), rows.size());
  return line;
}

[[gnu::noinline]] bool Sight::clear_in_halves(Tile from, Tile offset) const {
  const Tile half{offset.x / 2, offset.y / 2};
  return (strips_[strip(from + half)] & 1U) == 0 && View(*this, from).clear(line_number(half)) &&
         View(*this, from + half).clear(line_number(half));
}

bool Sight::walk(Tile from, Tile to) const {
  return all_touched(to - from, [&](Tile t) { return (strips_[strip(from + t)] & 1U) == 0; });
}

}  // namespace skirmish
