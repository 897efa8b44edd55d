#pragma once

#include "core/models/pet/tables/recipe.hpp"

namespace skirmish::pet {

/// The `Id`s of hireling.txt, in the table's order.
[[nodiscard]] std::vector<int> hireling_ids(const Rows& rows);

/// A mercenary at one level.
class Hireling {
 public:
  /// Takes the last row of the `Id` that is not above the level, or else its first. The rows of the
  /// expansion count if there are any. Throws if the `Id` has no row, or its `Class` is no monster.
  Hireling(Rows& rows, int id, int level, const Location& named_at);

  [[nodiscard]] const Row& row() const { return row_; }
  [[nodiscard]] const Row& monster() const { return monster_; }
  /// Those that it has at its level.
  [[nodiscard]] std::vector<KnownSkill> skills() const;
  /// Replaces the life and rates of its monster's row, and adds its damage, stats and skills.
  void equip(const DifficultyRules& rules, Recipe& recipe, UnitType& type) const;

 private:
  /// A cell, plus another for each `parts` levels that it has gained.
  [[nodiscard]] std::int64_t grown(const std::string& base, const std::string& step, int parts,
                                   std::int64_t least) const;

  Rows& rows_;
  Row row_;
  Row monster_;
  int level_;
  int gained_ = 0;  // Levels above its row's. It is negative below the first row.
};

}  // namespace skirmish::pet
