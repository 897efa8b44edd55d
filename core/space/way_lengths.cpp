#include "core/space/way_lengths.hpp"

#include <algorithm>

namespace skirmish::engine {
namespace {

/// The tiles of a row from `low` to `high`, which are on the map, and maybe some beside them. The
/// lowest bit is for column `origin`.
std::uint64_t row_of(const TileBits& bits, Tile low, int high, int origin) {
  const TileBits::Place place = bits.place(low);
  const std::uint8_t* byte = bits.bytes() + place.byte;
  std::uint64_t row = std::uint64_t{*byte} >> place.column << (low.x - origin);
  for (int x = low.x - static_cast<int>(place.column) + 8; x <= high; x += 8) {
    byte += bits.stride();
    row |= std::uint64_t{*byte} << (x - origin);
  }
  return row;
}

std::uint64_t bits_below(int bit) { return (std::uint64_t{1} << std::clamp(bit, 0, 63)) - 1; }

std::uint64_t beside(std::uint64_t row) { return row << 1U | row >> 1U; }

}  // namespace

void WayLengths::measure(const Map& map, Tile start, int most_steps, bool diagonals,
                         const TileBits* closed) {
  map_ = &map;
  closed_ = closed;
  bounds_.reset();
  start_ = start;
  most_steps_ = most_steps;
  diagonals_ = diagonals;
  spread_ = 0;
  is_complete_ = most_steps == 0;
  is_flooded_ = false;
  within_[0][middle] = std::uint64_t{1} << reach;
  load_row(0);
}

void WayLengths::keep_within(Tile centre, Distance range) {
  bounds_ = {centre, range};
  load_row(0);
}

void WayLengths::load_row(int offset) {
  const int index = middle + offset;
  std::uint64_t& floor = floor_[static_cast<std::size_t>(index)];
  std::uint64_t& open = open_[static_cast<std::size_t>(index)];
  const int radius = std::min(most_steps_, reach);
  const Tile low{std::max(start_.x - radius, 0), start_.y + offset};
  floor = open = 0;
  if (low.y < 0 || low.y >= map_->height()) return;
  const int high = std::min(start_.x + radius, map_->width() - 1);
  const int origin = start_.x - reach;
  const std::uint64_t columns =
      (std::uint64_t{2} << (high - origin)) - (std::uint64_t{1} << (low.x - origin));
  floor = open = columns & ~row_of(map_->walls(), low, high, origin);
  if (closed_ != nullptr) open &= ~row_of(*closed_, low, high, origin);
  if (!bounds_) return;
  const auto [centre, range] = *bounds_;
  const std::int64_t spare = squared_tiles(range) - squared_distance({0, low.y}, {0, centre.y});
  const auto half = static_cast<int>(whole_root(spare));
  open &= spare < 0
              ? 0
              : bits_below(centre.x + half + 1 - origin) & ~bits_below(centre.x - half - origin);
}

void WayLengths::spread() {
  const auto count = static_cast<std::size_t>(++spread_);
  load_row(spread_);
  load_row(-spread_);
  const Rows& was = within_[count - 1];
  Rows& now = within_[count];
  std::uint64_t fresh = 0;
  for (std::size_t y = middle - count; y <= middle + count; ++y) {
    std::uint64_t next = beside(was[y]) | was[y - 1] | was[y + 1];
    // A diagonal step cuts no corner.
    if (diagonals_) {
      next |= (beside(was[y - 1] & floor_[y]) & floor_[y - 1]) |
              (beside(was[y + 1] & floor_[y]) & floor_[y + 1]);
    }
    now[y] = was[y] | (next & open_[y]);
    fresh |= now[y] ^ was[y];
  }
  is_complete_ = fresh == 0 || spread_ == most_steps_;
}

bool WayLengths::spread_to(int count) {
  while (spread_ < std::min(count, reach) && !is_complete_) spread();
  return spread_ >= count;
}

bool WayLengths::flood_the_rest() {
  if (is_complete_) return false;
  measure_where(*map_, start_, most_steps_, diagonals_, [&](Tile tile) {
    return (closed_ == nullptr || !closed_->test(tile)) &&
           (!bounds_ || within(bounds_->first, tile, bounds_->second));
  });
  return true;
}

int WayLengths::least_steps(Tile tile) const {
  return diagonals_ ? axis_distance(tile, start_)
                    : magnitude(tile.x - start_.x) + magnitude(tile.y - start_.y);
}

bool WayLengths::is_within(Tile tile, int count) const {
  const Tile at = tile - start_ + Tile{reach, middle};
  return (within_[static_cast<std::size_t>(count)][static_cast<std::size_t>(at.y)] >> at.x & 1U) !=
         0;
}

int WayLengths::steps_to(Tile tile, int most) {
  if (!is_flooded_) {
    int count = least_steps(tile);
    for (; count <= std::min(most, most_steps_) && spread_to(count); ++count) {
      if (is_within(tile, count)) return count;
    }
    if (count > std::min(most, most_steps_) || !flood_the_rest()) return -1;
  }
  return flood_.steps_to(tile) <= most ? flood_.steps_to(tile) : -1;
}

const Flood::Visit* WayLengths::nearest(std::span<const Flood::Visit> among) {
  if (!is_flooded_) {
    int count = most_steps_;
    for (const Flood::Visit& visit : among) count = std::min(count, least_steps(visit.tile));
    for (; spread_to(count); ++count) {
      for (const Flood::Visit& visit : among) {
        if (least_steps(visit.tile) <= count && is_within(visit.tile, count)) return &visit;
      }
    }
    if (!flood_the_rest()) return nullptr;
  }
  const auto best = std::ranges::min_element(among, {}, [&](const Flood::Visit& visit) {
    return static_cast<unsigned>(flood_.steps_to(visit.tile));
  });
  return best == among.end() || flood_.steps_to(best->tile) < 0 ? nullptr : &*best;
}

}  // namespace skirmish::engine
