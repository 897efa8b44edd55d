#pragma once

#include <set>
#include <span>

#include "core/document/value.hpp"
#include "core/replay/replay.hpp"

// Tells a draw from a timeout where nothing states which it was: in the files of earlier releases,
// and in a game's trace. What can't be known stays undecided.
namespace skirmish::replay {

/// What a resolved scenario tells of how its runs can end.
class EndingClues {
 public:
  EndingClues(const Value& scenario, bool is_of_a_game);

  /// Whether `end_of` has any use for a metric, such as "survivors".
  [[nodiscard]] static bool reads(std::string_view metric);

  /// For a run without a winner, any of whose metrics may be missing. `is_whole` if it is sure to
  /// have gone on until its ticks or its `stop` rule ended it.
  [[nodiscard]] FightEnd end_of(Tick ticks, std::span<const Metric> metrics, bool is_whole) const;

 private:
  [[nodiscard]] FightEnd end_of_game(Tick ticks, std::span<const Metric> metrics) const;

  bool is_of_a_game_;
  Tick most_ticks_ = never;
  std::set<std::string> sides_;  // The factions that are in a conflict.
  bool has_bystanders_ = false;
  bool has_latecomers_ = false;  // Whether a side with no living unit may still be in the fight.
};

[[nodiscard]] FightEnd fight_end_of(const Replay& replay);

/// For people: the winner, or else "draw", "timeout" or "undecided".
[[nodiscard]] std::string ending_words(const std::string& winner, FightEnd end);

}  // namespace skirmish::replay
