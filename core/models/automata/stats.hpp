#pragma once

#include "core/models/automata/machine.hpp"
#include "core/models/automata/rows.hpp"

// What a row of the monster list gives a type.
namespace skirmish::automata {

/// The server's percentages for the stats of all monsters.
struct Rates {
  int life = 100;
  int damage = 100;
  int defence = 100;
  int attack_rate = 100;
  int defence_rate = 100;
};
[[nodiscard]] Rates read_rates(const Input& table);

void take_stats(const Row& row, const Rates& rates, bool has_ai_unit, UnitType& type,
                TypeConfig& type_config);
/// Scales them further, by a row of CustomMonster.txt.
void customise(const Row& row, UnitType& type);
[[nodiscard]] Nature nature_of(int monster_class, const Row& row);

}  // namespace skirmish::automata
