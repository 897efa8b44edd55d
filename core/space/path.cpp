#include "core/space/path.hpp"

#include <algorithm>
#include <bit>
#include <functional>

#include "core/base/limits.hpp"
#include "core/space/long_ways.hpp"

namespace skirmish {
namespace {

using engine::diagonal_cost;
using engine::open_ground_cost;
using engine::straight_cost;

constexpr int near_bits = 5;
constexpr int near_radius = (1 << (near_bits - 1)) - 1;
constexpr std::uint32_t closed = 8;
constexpr int search_shift = 4;

/// A tile in 24 bits, which sort as a symmetry shows the map.
class TileCode {
 public:
  explicit TileCode(engine::Symmetry symmetry)
      : x_shift_((symmetry.bits & 4U) != 0 ? 12 : 0),
        flips_(((symmetry.bits & 1) * 0xfff) << x_shift_ | ((symmetry.bits >> 1 & 1) * 0xfff)
                                                               << (12 - x_shift_)) {}

  [[nodiscard]] std::uint64_t of(Tile t) const {
    return static_cast<std::uint64_t>((t.x << x_shift_ | t.y << (12 - x_shift_)) ^ flips_);
  }
  [[nodiscard]] Tile tile(std::uint64_t code) const {
    const int plain = static_cast<int>(code & 0xff'ffffU) ^ flips_;
    return {plain >> x_shift_ & 0xfff, plain >> (12 - x_shift_) & 0xfff};
  }

 private:
  int x_shift_;
  int flips_;
};

/// Orders open tiles by estimated total, then by nearness to the goal, then by place.
std::uint64_t open_entry(std::uint64_t code, std::uint32_t cost, std::uint32_t remaining) {
  return std::uint64_t{cost + remaining} << 33U |
         std::uint64_t{std::min(remaining / 64, 511U)} << 24U | code;
}

/// The step that is nearest to a goal's bearing, and on which side of it the goal lies.
struct Bearing {
  Direction best = 0;
  bool anticlockwise = false;
  std::uint8_t shortest = 0;  ///< A bit for each of the steps that never lengthen a route.
};

/// By the signs of the offset, and then by its slope: see `bearing_number`. `mirrored` is the side
/// for a goal that lies straight ahead.
constexpr auto bearings_for(bool mirrored) {
  std::array<Bearing, std::size_t{9} * 5> table{};
  constexpr std::array<Tile, 5> slopes{{{3, 1}, {3, 2}, {1, 1}, {2, 3}, {1, 3}}};
  for (std::size_t i = 0; i < table.size(); ++i) {
    const Tile goal{(static_cast<int>(i / 5 % 3) - 1) * slopes[i % 5].x,
                    (static_cast<int>(i / 15) - 1) * slopes[i % 5].y};
    const int dx = magnitude(goal.x);
    const int dy = magnitude(goal.y);
    Direction best = direction_of(goal);
    Direction next = direction_of({dx >= dy ? goal.x : 0, dy >= dx ? goal.y : 0});
    if (2 * std::min(dx, dy) < std::max(dx, dy)) std::swap(best, next);
    table[i] = {best, next == best ? mirrored : (next + 1) % 8 == best,
                static_cast<std::uint8_t>(1U << best | 1U << next)};
  }
  return table;
}
constexpr std::array bearings_by_hand{bearings_for(false), bearings_for(true)};

constexpr std::size_t bearing_number(Tile offset) {
  const int dx = magnitude(offset.x);
  const int dy = magnitude(offset.y);
  const int slope = (2 * dy >= dx ? 1 : 0) + sign(dy - dx) + 1 + (dy > 2 * dx ? 1 : 0);
  const int index = (3 * sign(offset.y) + sign(offset.x) + 4) * 5 + slope;
  return static_cast<std::size_t>(index);
}

/// `bearing_number` by the low six bits of each part of an offset.
constexpr auto close_bearings = [] {
  std::array<std::array<std::uint8_t, 64>, 64> table{};
  for (int y = -32; y < 32; ++y) {
    for (int x = -32; x < 32; ++x)
      table[y & 63][x & 63] = static_cast<std::uint8_t>(bearing_number({x, y}));
  }
  return table;
}();

constexpr Direction no_step = 8;

/// The least turn from the best step, of up to a right angle, that is open. By the goal's side and
/// the open steps, which are turned so that the best is the lowest bit.
constexpr auto least_turns = [] {
  std::array<std::array<Direction, 256>, 2> table{};
  for (std::size_t side = 0; side < 2; ++side) {
    for (std::size_t open = 0; open < 256; ++open) {
      table[side][open] = no_step;
      for (const int eighths : {-2, 2, -1, 1, 0}) {
        const auto turn = static_cast<Direction>((8 + (side == 0 ? eighths : -eighths)) % 8);
        if ((open >> turn & 1U) != 0) table[side][open] = turn;
      }
    }
  }
  return table;
}();

/// Gives `take` each step and its number, and returns whether they arrive.
[[gnu::always_inline]] inline bool walk_by_bearing(const Map& map, const PathRequest& request,
                                                   bool shortest, int most_steps, auto&& bearing_to,
                                                   auto&& take) {
  const TileBits& held = request.held != nullptr ? *request.held : map.walls();
  const std::int64_t reach = squared_tiles(request.reach);
  const auto& bearings = bearings_by_hand[request.symmetry.mirrors()];
  Tile at = request.from;
  if (request.held == nullptr && !map.has_walls() &&
      map.contains(request.to)) {  // Then the best step is always open.
    for (int count = 0; squared_distance(at, request.to) > reach; ++count) {
      if (count == most_steps) return false;
      const Direction step = bearings[bearing_to(request.to - at)].best;
      take(count, step);
      at = at + steps[step];
    }
    return true;
  }
  unsigned backward = 0;
  for (int count = 0;
       squared_distance(at, request.to) > reach || (reach > 0 && !sees(map, at, request.to));
       ++count) {
    const Bearing bearing = bearings[bearing_to(request.to - at)];
    const unsigned open = map.exits(at, held) & ~backward & (shortest ? bearing.shortest : 0xffU);
    const Direction turn = least_turns[bearing.anticlockwise ? 1 : 0]
                                      [std::rotr(static_cast<std::uint8_t>(open), bearing.best)];
    if (turn == no_step || count == most_steps) return false;
    const auto step = static_cast<Direction>((bearing.best + turn) & 7);
    take(count, step);
    backward = 1U << (step ^ 4U);
    at = at + steps[step];
  }
  return true;
}

int bits_for(int size) { return static_cast<int>(std::bit_width(static_cast<unsigned>(size - 1))); }

}  // namespace

bool PathFinder::find(const PathRequest& request, Route& route) {
  // A walk that uses only the two steps nearest to the goal's bearing is as short as any can be.
  if (request.shunned == nullptr && follow_bearing(request, true, limits::map_side, route))
    return true;
  if (request.held != nullptr || request.shunned != nullptr ||
      request.budget != PathRequest().budget || !map_.contains(request.to) ||
      !map_.connected(request.from, request.to))
    return search_tiles(request, route);

  // A search of tiles is the quicker while it need not stray far.
  constexpr int far = 255;
  const std::size_t start = route.size();
  if (const int gap = axis_distance(request.from, request.to); gap <= far) {
    PathRequest brief = request;
    brief.budget = 1024 + 8 * gap;
    if (search_tiles(brief, route)) return true;
    route.resize(start);
  }
  if (!long_ways_) long_ways_ = std::make_shared<engine::LongWays>(map_);
  long_ways_->find(request, route);
  return true;
}

bool PathFinder::search_tiles(const PathRequest& request, Route& route) {
  for (std::size_t i = 0;; ++i) {
    const int bits = near_bits + 2 * static_cast<int>(i);
    Window& window = windows_[i];
    window.width_bits = std::min(bits, bits_for(map_.width()));
    window.height_bits = std::min(bits, bits_for(map_.height()));
    const bool whole = 1 << bits >= std::max(map_.width(), map_.height());
    const int radius = whole ? limits::map_side : (1 << (bits - 1)) - 1;
    if (axis_distance(request.from, request.to) > radius) continue;
    const Outcome outcome = search(request, window, radius, route);
    if (outcome != Outcome::left_window) return outcome == Outcome::found;
  }
}

bool PathFinder::feel_way(const PathRequest& request, Route& route) const {
  const int gap = axis_distance(request.from, request.to);
  return gap <= near_radius && follow_bearing(request, false, gap + 4, route);
}

bool PathFinder::feel_far_way(const PathRequest& request, Route& route) const {
  const int gap = axis_distance(request.from, request.to);
  return follow_bearing(request, false, gap + gap / 4 + 4, route);
}

std::optional<NextSteps> PathFinder::feel_close_way(const PathRequest& request) const {
  NextSteps route;
  const bool arrives = walk_by_bearing(
      map_, request, false, axis_distance(request.from, request.to) + 4,
      [](Tile offset) { return close_bearings[offset.y & 63][offset.x & 63]; },
      [&](int count, Direction step) { route.append(count, step); });
  return arrives ? std::optional(route) : std::nullopt;
}

bool PathFinder::follow_bearing(const PathRequest& request, bool shortest, int most_steps,
                                Route& route) const {
  const std::size_t start = route.size();
  if (route.capacity() == 0) route.reserve(64);
  const bool arrives = walk_by_bearing(
      map_, request, shortest, most_steps,
      [](Tile offset) -> std::size_t {
        const bool is_close = ((offset.x + 32) | (offset.y + 32)) >> 6 == 0;
        return is_close ? close_bearings[offset.y & 63][offset.x & 63] : bearing_number(offset);
      },
      [&](int /*count*/, Direction step) { route.push_back(step); });
  if (!arrives) route.resize(start);
  std::reverse(route.begin() + static_cast<std::ptrdiff_t>(start), route.end());
  return arrives;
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

  const TileBits& held = request.held != nullptr ? *request.held : map_.walls();
  node(request.from) = {0, seen};
  const TileCode code(request.symmetry);
  open_.assign(1, open_entry(code.of(request.from), 0, 0));
  Tile end = request.from;
  Outcome outcome = Outcome::failed;
  for (int visited = 0; !open_.empty() && visited < request.budget;) {
    std::pop_heap(open_.begin(), open_.end(), std::greater());
    const Tile at = code.tile(open_.back());
    open_.pop_back();
    Node& here = node(at);
    if ((here.mark & closed) != 0) continue;
    here.mark |= closed;
    ++visited;
    if (arrived(map_, at, request)) {
      end = at;
      outcome = Outcome::found;
      break;
    }
    if (axis_distance(at, request.from) >= radius) return Outcome::left_window;
    if (squared_distance(at, request.to) < squared_distance(end, request.to)) end = at;
    unsigned exits = map_.exits(at, held);
    if (request.shunned != nullptr) exits &= map_.exits(at, *request.shunned);
    for (; exits != 0; exits &= exits - 1) {
      const auto d = static_cast<std::uint32_t>(std::countr_zero(exits));
      const Tile next = at + steps[d];
      const std::uint32_t cost = here.cost + (d % 2 == 0 ? straight_cost : diagonal_cost);
      Node& there = node(next);
      if (there.mark >= seen && there.cost <= cost) continue;
      there = {cost, seen | d};
      const std::uint32_t remaining = open_ground_cost(next, request.to);
      open_.push_back(
          open_entry(code.of(next), cost, request.hasty ? remaining + remaining / 2 : remaining));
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
