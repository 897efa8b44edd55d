#pragma once

#include "core/models/automata/accounts.hpp"
#include "core/models/automata/config.hpp"
#include "core/models/automata/formula.hpp"

namespace skirmish::automata {

/// Gives a class what it attacks with, besides its skill list: the spell of its AttackType, those
/// of the server's code and of CustomMonsterSkill.txt, and the hits of Selupan's skills.
class Spellbook {
 public:
  Spellbook(Rows& rows, Accounts& accounts, MuFormula& formula, Config& config)
      : rows_(rows), accounts_(accounts), formula_(formula), config_(config) {}

  /// `row` is the class's. The type must have its class and its skills.
  void teach(Setup& setup, const Row& row, UnitType& type, TypeConfig& type_config);
  void teach_selupan(Setup& setup, const Row& row, UnitType& type, TypeConfig& type_config);

  /// Whether the type needs `summons`.
  [[nodiscard]] static bool summons(const TypeConfig& type_config);

 private:
  /// A spell's number, and the cell that gives it. The server's code gives those without a cell.
  struct Lesson {
    int number;
    const Value* cell = nullptr;
  };

  std::vector<Lesson> lessons_for(const Row& row, int attack_type, TypeConfig& type_config);
  Spell spell_for(Setup& setup, const Row& row, const Lesson& lesson, UnitType& type,
                  const TypeConfig& type_config);
  /// A hit that poisons or slows for so long.
  Symbol add_affliction(Setup& setup, const char* name, Stat resistance, int seconds,
                        UnitType& type);

  Rows& rows_;
  Accounts& accounts_;
  MuFormula& formula_;
  Config& config_;
};

/// A state that takes 3% of its bearer's life every 2 seconds.
void make_poison(Scenario& scenario, StateDef& state);

}  // namespace skirmish::automata
