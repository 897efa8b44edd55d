#include "core/world/path.hpp"

#include <algorithm>
#include <bit>
#include <functional>

#include "core/base/limits.hpp"

namespace skirmish {
namespace {

// 99/70 is within 0.006% of the square root of 2.
constexpr std::uint32_t straight_cost = 70;
constexpr std::uint32_t diagonal_cost = 99;
constexpr int near_bits = 5;
constexpr int near_radius = (1 << (near_bits - 1)) - 1;
constexpr std::uint32_t closed = 8;
constexpr int search_shift = 4;

std::uint32_t open_ground_cost(Tile a, Tile b) {
  const auto dx = static_cast<std::uint32_t>(magnitude(a.x - b.x));
  const auto dy = static_cast<std::uint32_t>(magnitude(a.y - b.y));
  return straight_cost * std::max(dx, dy) + (diagonal_cost - straight_cost) * std::min(dx, dy);
}

/// Orders open tiles by estimated total, then by nearness to the goal, then by place.
std::uint64_t open_entry(Tile t, std::uint32_t cost, std::uint32_t remaining) {
  return std::uint64_t{cost + remaining} << 33U |
         std::uint64_t{std::min(remaining / 64, 511U)} << 24U |
         static_cast<std::uint64_t>(t.y << 12 | t.x);
}

Tile tile_of_entry(std::uint64_t entry) {
  return {static_cast<int>(entry & 0xfffU), static_cast<int>((entry >> 12U) & 0xfffU)};
}

int bits_for(int size) { return static_cast<int>(std::bit_width(static_cast<unsigned>(size - 1))); }

}  // namespace

bool PathFinder::find(const PathRequest& request, Route& route) {
  if (follow_straight_line(request, route)) return true;
  if (axis_distance(request.from, request.to) <= near_radius) {
    near_.width_bits = near_.height_bits = near_bits;
    const Outcome outcome = search(request, near_, near_radius, route);
    if (outcome != Outcome::left_window) return outcome == Outcome::found;
  }
  whole_.width_bits = bits_for(map_.width());
  whole_.height_bits = bits_for(map_.height());
  return search(request, whole_, limits::map_side, route) == Outcome::found;
}

// A walk that uses only the two steps nearest to the goal's bearing is as short as any can be.
bool PathFinder::follow_straight_line(const PathRequest& request, Route& route) const {
  const std::size_t start = route.size();
  Tile at = request.from;
  const auto open = [&](Direction d) {
    return map_.can_step(at, d) &&
           (request.held.empty() || request.held[map_.index(at + steps[d])] == 0);
  };
  while (!arrived(sight_, at, request)) {
    const Tile rest = request.to - at;
    const int dx = magnitude(rest.x);
    const int dy = magnitude(rest.y);
    Direction best = direction_of(rest);
    Direction other = direction_of({dx >= dy ? rest.x : 0, dy >= dx ? rest.y : 0});
    if (2 * std::min(dx, dy) < std::max(dx, dy)) std::swap(best, other);
    if (!open(best)) best = other;
    if (!open(best)) {
      route.resize(start);
      return false;
    }
    route.push_back(best);
    at = at + steps[best];
  }
  std::reverse(route.begin() + static_cast<std::ptrdiff_t>(start), route.end());
  return true;
}

// A*.
PathFinder::Outcome PathFinder::search(const PathRequest& request, Window& window, int radius,
                                       Route& route) {
  if (window.nodes.empty() || ++window.searches >> (32 - search_shift) != 0) {
    window.nodes.assign(std::size_t{1} << (window.width_bits + window.height_bits), {});
    window.searches = 1;
  }
  const std::uint32_t seen = window.searches << search_shift;
  const auto node = [nodes = window.nodes.data(), bits = window.width_bits,
                     x_mask = (1 << window.width_bits) - 1, y_mask = (1 << window.height_bits) - 1](
                        Tile t) -> Node& { return nodes[(t.y & y_mask) << bits | (t.x & x_mask)]; };

  node(request.from) = {0, seen};
  open_.assign(1, open_entry(request.from, 0, 0));
  Tile end = request.from;
  Outcome outcome = Outcome::failed;
  for (int visited = 0; !open_.empty() && visited < request.budget;) {
    std::pop_heap(open_.begin(), open_.end(), std::greater());
    const Tile at = tile_of_entry(open_.back());
    open_.pop_back();
    Node& here = node(at);
    if ((here.mark & closed) != 0) continue;
    here.mark |= closed;
    ++visited;
    if (arrived(sight_, at, request)) {
      end = at;
      outcome = Outcome::found;
      break;
    }
    if (axis_distance(at, request.from) >= radius) return Outcome::left_window;
    if (squared_distance(at, request.to) < squared_distance(end, request.to)) end = at;
    for (unsigned exits = map_.exits(at); exits != 0; exits &= exits - 1) {
      const auto d = static_cast<std::uint32_t>(std::countr_zero(exits));
      const Tile next = at + steps[d];
      const std::uint32_t cost = here.cost + (d % 2 == 0 ? straight_cost : diagonal_cost);
      Node& there = node(next);
      if (there.mark >= seen && there.cost <= cost) continue;
      if (!request.held.empty() && request.held[map_.index(next)] != 0) continue;
      there = {cost, seen | d};
      open_.push_back(open_entry(next, cost, open_ground_cost(next, request.to)));
      std::push_heap(open_.begin(), open_.end(), std::greater());
    }
  }
  while (end != request.from) {
    route.push_back(static_cast<Direction>(node(end).mark % 8));
    end = end - steps[route.back()];
  }
  return outcome;
}

}  // namespace skirmish
