#pragma once

#include "core/models/pet/config.hpp"

namespace skirmish::pet {

/// Only closed Battle.net's games outside the ladder use the columns of monlvl.txt without "L-".
enum class GameType : std::uint8_t { single_player, ladder, non_ladder };
constexpr std::array<std::string_view, 3> choices(GameType /*tag*/) {
  return {"single_player", "ladder", "non_ladder"};
}

/// What chooses among a table's columns.
struct Game {
  Difficulty difficulty = Difficulty::normal;
  std::optional<GameType> type = {};  ///< Without one, the "L-" columns count if they are filled.

  /// The one of three values that is for its difficulty.
  template <class T>
  [[nodiscard]] T pick(T normal, T nightmare, T hell) const {
    if (difficulty == Difficulty::normal) return normal;
    return difficulty == Difficulty::nightmare ? nightmare : hell;
  }
};

/// From difficultylevels.txt. Where that lacks a cell, the stock game's value counts.
[[nodiscard]] DifficultyRules rules_of(Rows& rows, const Game& game);

}  // namespace skirmish::pet
