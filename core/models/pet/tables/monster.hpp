#pragma once

#include "core/models/pet/tables/animations.hpp"
#include "core/models/pet/tables/bonuses.hpp"
#include "core/models/pet/tables/difficulty.hpp"

namespace skirmish::pet {

/// The element of an `EType` cell: physical if it is empty, and none for such as "stun".
[[nodiscard]] std::optional<Element> element_named(const std::string& name);

/// The blast that an `EType` cell makes of a fine amount and a length. Nothing for a type that is
/// not simulated.
[[nodiscard]] std::optional<Blast> blast_of(const std::string& type, Range amount, int frames);

/// A row of monstats.txt at one level and difficulty.
class Monster {
 public:
  /// Without a level, it has its row's.
  Monster(Rows& rows, Row row, const Game& game, std::optional<int> level);
  /// An elite gains levels after it has been given its life and defence, so only its blows grow.
  void gain_levels(int levels);

  [[nodiscard]] const Row& row() const { return row_; }
  /// Its row of monstats2.txt, which may be blank.
  [[nodiscard]] const Row& body() const { return body_; }
  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] int level() const { return level_; }
  /// The cell for its difficulty.
  [[nodiscard]] int cell(const std::string& column) const { return row_[column + suffix_]; }
  [[nodiscard]] bool is_attackable() const;
  [[nodiscard]] Looks looks() const;

  void describe(const Scenario& scenario, UnitType& type, TypeConfig& type_config,
                Profile& profile) const;
  /// What monprop.txt gives it.
  [[nodiscard]] Bonuses properties() const;
  /// Its chance to block. `shield` is the chance that it has one, if that is not by monstats2.txt.
  [[nodiscard]] Chance block(std::optional<Chance> shield = {}) const;
  /// Adds the attack rate and defence that a summon has for its level.
  void add_level_bonus(UnitType& type) const;
  /// The damage that monlvl.txt has for its level.
  [[nodiscard]] int level_damage() const;
  /// Throws if the tables give it no life.
  void require_life() const;
  /// The distance in squares from which it strikes in melee.
  [[nodiscard]] int reach() const;
  /// By the columns that begin with a prefix such as "A1".
  [[nodiscard]] Range damage_of(const std::string& prefix) const;
  [[nodiscard]] std::int64_t attack_rate(const std::string& columns) const;
  /// What `El1` to `El3` add to its blows in a mode.
  [[nodiscard]] std::vector<Blast> blasts(const std::string& mode) const;

 private:
  /// The name of a column such as "HP" in a row of monlvl.txt, for its game.
  [[nodiscard]] std::string level_column(const Row& level, const std::string& name) const;
  [[nodiscard]] std::string life_column(bool most) const;
  /// A cell that is a percentage of a column of a row of monlvl.txt, if there is such a row.
  [[nodiscard]] std::int64_t scaled(int cell, const Row& ratios, const std::string& by) const;

  Rows* rows_;
  Row row_;
  Row body_;
  Row ratios_;  // Blank if it has `noRatio`.
  Row blow_ratios_;
  Game game_;
  std::string suffix_;
  int level_;
};

}  // namespace skirmish::pet
