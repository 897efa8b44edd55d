#pragma once

#include "core/models/pet/config.hpp"

namespace skirmish::pet {

enum class Difficulty : std::uint8_t { normal, nightmare, hell };
constexpr std::array<std::string_view, 3> choices(Difficulty /*tag*/) {
  return {"normal", "nightmare", "hell"};
}

/// Only closed Battle.net's games outside the ladder use the columns of monlvl.txt without "L-".
enum class GameType : std::uint8_t { single_player, ladder, non_ladder };
constexpr std::array<std::string_view, 3> choices(GameType /*tag*/) {
  return {"single_player", "ladder", "non_ladder"};
}

/// What chooses among a table's columns.
struct Game {
  Difficulty difficulty = Difficulty::normal;
  std::optional<GameType> type = {};  ///< Without one, the "L-" columns count if they are filled.
};

/// The element of an `EType` cell: physical if it is empty, and none for such as "stun".
[[nodiscard]] std::optional<Element> element_named(const std::string& name);

/// A row of monstats.txt at one level and difficulty.
class Monster {
 public:
  /// Without a level, it has its row's.
  Monster(Rows& rows, Row row, const Game& game, std::optional<int> level);

  [[nodiscard]] const Row& row() const { return row_; }
  [[nodiscard]] int level() const { return level_; }
  [[nodiscard]] bool is_attackable() const { return !body_ || body_["isAtt"] != 0; }

  void describe(const Scenario& scenario, UnitType& type, TypeConfig& type_config,
                Profile& profile) const;
  /// Its chance to block. `shield` is the chance that it has one, if that is not by monstats2.txt.
  [[nodiscard]] Chance block(std::optional<Chance> shield = {}) const;
  /// Adds the attack rate and defence that a summon has for its level.
  void add_level_bonus(Rows& rows, UnitType& type) const;
  /// Throws if the tables give it no life.
  void require_life() const;
  /// The distance in squares from which it strikes in melee.
  [[nodiscard]] int reach() const;
  /// Its own blow in a mode such as "A1". Only A1, A2 and S1 have damage.
  [[nodiscard]] Damage blow(const std::string& mode) const;

 private:
  /// The cell for its difficulty.
  [[nodiscard]] int cell(const std::string& column) const;
  /// The name of a column such as "HP" in a row of monlvl.txt, for its game.
  [[nodiscard]] std::string level_column(const Row& level, const std::string& name) const;
  [[nodiscard]] std::string life_column(bool most) const;
  /// A cell that is a percentage of a column of monlvl.txt, unless the row has `noRatio`.
  [[nodiscard]] std::int64_t scaled(int cell, const std::string& by) const;

  Row row_;
  Row body_;
  Row ratios_;
  std::optional<GameType> game_type_;
  std::string suffix_;
  int level_;
};

}  // namespace skirmish::pet
