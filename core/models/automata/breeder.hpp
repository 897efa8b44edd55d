#pragma once

#include <map>

#include "core/models/automata/linker.hpp"
#include "core/models/automata/spellbook.hpp"
#include "core/models/automata/stats.hpp"

namespace skirmish::automata {

/// Makes types of the server's classes, and adds them to the model's `Config`.
class Breeder {
 public:
  Breeder(Rows& rows, Accounts& accounts, Linker& linker, MuFormula& formula, Config& config,
          const Rates& rates)
      : rows_(rows),
        accounts_(accounts),
        linker_(linker),
        formula_(formula),
        config_(config),
        rates_(rates),
        spellbook_(rows, accounts, formula, config) {}

  /// Gives a type a class's stats, skills and spells. `map` is -1 if it is on none.
  void adopt_class(Setup& setup, int monster_class, int map, const Location& named_at,
                   bool has_ai_unit, UnitType& type, TypeConfig& type_config);
  /// For each of the model's types, with a class or without, in the order of their numbers.
  void add_breed(Setup& setup, TypeId id, TypeConfig type_config, UnitType& type);
  /// Adds the types that others summon, and does what must wait until types' own keys are read.
  void finish(Setup& setup);

  /// For when some monster may come to be without an AI unit.
  void allow_default_ai(Setup& setup);
  /// The class's rows of CustomMonster.txt by map, where -1 stands for any.
  std::map<int, const Value*> custom_rows(int monster_class);

 private:
  void take_custom_row(Setup& setup, int monster_class, int map, const Location& named_at,
                       UnitType& type);
  /// The two classes that Selupan or one of Kundun's illusions calls. They don't wander.
  void add_minions(Setup& setup, TypeId summoner);

  Rows& rows_;
  Accounts& accounts_;
  Linker& linker_;
  MuFormula& formula_;
  Config& config_;
  Rates rates_;
  Spellbook spellbook_;
};

}  // namespace skirmish::automata
