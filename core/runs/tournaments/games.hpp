#pragma once

#include <map>
#include <unordered_map>

#include "core/runs/run.hpp"

namespace skirmish::tournament {

/// For the entrant that is named first.
enum class Outcome : std::uint8_t { loss, draw, timeout, win };

/// The games of a tournament, on the seeds that have all of them.
struct Games {
  std::string scenario;
  std::string variant;  ///< What its matches share, such as a swept value.
  std::array<std::string, 2> factions;
  std::vector<std::string> entrants;
  std::size_t seeds = 0;
  std::size_t seeds_left_out = 0;  ///< They lack a game, as after an error.
  /// For `a` on the first side and `b` on the second, at `a * entrants.size() + b`: each seed's.
  std::vector<std::vector<Outcome>> outcomes;

  [[nodiscard]] const std::vector<Outcome>& of(std::size_t a, std::size_t b) const {
    return outcomes[a * entrants.size() + b];
  }
  /// What `a` took from its two games with `b`, where a win is 2 and a draw or timeout 1. Against
  /// itself it has half of `most_points`.
  [[nodiscard]] int points(std::size_t a, std::size_t b, std::size_t seed) const;
  static constexpr int most_points = 4;
};

/// Picks the games of tournaments out of a batch's results, at a byte for each.
class GameLog {
 public:
  /// A run that is of no match is passed over.
  void add(const RunResult& run);
  /// Those that have both games of every pair on some seed.
  [[nodiscard]] std::vector<Games> tournaments() const;
  [[nodiscard]] bool empty() const { return logs_.empty(); }

 private:
  using Played = std::vector<std::optional<Outcome>>;  // By the place of the seed.
  struct Log {
    Games head;
    std::unordered_map<std::uint64_t, std::size_t> seed_places = {};
    std::map<std::pair<std::size_t, std::size_t>, Played> matches = {};
  };

  void begin(const EntryInfo& info);

  std::vector<Log> logs_;
  std::optional<std::uint64_t> entry_;
  std::optional<std::size_t> log_;  // These two are of that entry, if it is a match.
  std::pair<std::size_t, std::size_t> match_;
};

/// Whether it is one match of a tournament.
[[nodiscard]] bool is_match(const EntryInfo& info);

}  // namespace skirmish::tournament
