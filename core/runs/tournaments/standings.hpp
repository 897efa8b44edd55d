#pragma once

#include "core/runs/statistics/statistics.hpp"
#include "core/runs/tournaments/games.hpp"

// What a tournament shows. A seed's games share their dice, so the seed is the unit of every
// interval and test. docs/tournaments.md gives the methods.
namespace skirmish::tournament {

inline constexpr double alpha = 0.05;
/// Scores this near each other count as even.
inline constexpr double even_within = 0.05;

using Matrix = std::vector<std::vector<double>>;

struct Rating {
  double value = 0;
  std::optional<Interval> interval;  ///< One seed gives none.
};

/// On Elo's scale, round a mean of 0, in the order of the entrants.
[[nodiscard]] std::vector<Rating> ratings_of(const Games& games);

/// The mix that no entrant beats, and of several such the most even. `edge[a][b]` is the score of
/// `a` against `b` less a half.
[[nodiscard]] std::vector<double> equilibrium_of(const Matrix& edge);

struct Share {
  double value = 0;
  Interval interval;
};

/// The equilibrium, with intervals from drawing the seeds again.
[[nodiscard]] std::vector<Share> mix_of(const Games& games);

struct Record {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t timeouts = 0;
  std::int64_t losses = 0;
};

/// What the seeds show of a pair.
enum class Edge : std::uint8_t { a, b, even, unknown };
constexpr std::array<std::string_view, 4> choices(Edge /*tag*/) {
  return {"a", "b", "even", "unknown"};
}

/// Entrants are known by their places in `entrants`.
struct Standings {
  struct Entrant {
    std::string name;
    Rating rating;
    Share share;
    Record record = {};
  };
  struct Pair {
    std::size_t a = 0;  ///< The better rated, whose record and score these are.
    std::size_t b = 0;
    Record record = {};
    Share score = {};  ///< A draw or a timeout is half a win.
    Edge edge = Edge::unknown;
  };
  /// One that beats the other, and does as well against everyone else.
  struct Dominance {
    std::size_t weaker = 0;
    std::size_t stronger = 0;
    bool is_sure = false;
  };

  std::string scenario;
  std::string variant;
  std::string first_side;
  Share first_side_score;
  std::size_t seeds = 0;
  std::size_t seeds_left_out = 0;
  std::vector<Entrant> entrants;  ///< The best first.
  std::vector<Pair> pairs;
  std::vector<Dominance> dominances;
  /// Each beats the next for sure, and the last beats the first.
  std::vector<std::vector<std::size_t>> cycles;
  /// About how many would settle the pairs that are unknown. 0 if there are none.
  std::int64_t seeds_needed = 0;

  [[nodiscard]] static Standings of(const Games& games);
  [[nodiscard]] Value to_value() const;
  /// The answers to a designer's questions, each a sentence or two.
  [[nodiscard]] std::vector<std::string> answers() const;
};

[[nodiscard]] std::vector<Standings> standings_of(const GameLog& log);

}  // namespace skirmish::tournament
