#pragma once

#include "core/models/pet/tables/recipe.hpp"

namespace skirmish::pet {

/// The rows of monumod.txt that a scenario can give a champion or a unique.
enum class EliteMod : std::uint8_t {
  strong,
  fast,
  resist,
  stoneskin,
  fire,
  cold,
  lightning,
  ghostly,
  fanatic,
  possessed,
  berserk
};
constexpr std::array<std::string_view, 11> choices(EliteMod /*tag*/) {
  return {"strong",    "fast",    "resist",  "stoneskin", "fire",   "cold",
          "lightning", "ghostly", "fanatic", "possessed", "berserk"};
}

/// What a type's `ai` says of its rank.
struct Rank {
  Elite elite = Elite::normal;
  std::optional<std::vector<EliteMod>> mods;
  Location where;

  [[nodiscard]] bool has(EliteMod mod) const { return mods && std::ranges::count(*mods, mod) > 0; }
  /// A berserker keeps the level that other champions give back.
  [[nodiscard]] int levels() const {
    if (elite == Elite::champion) return has(EliteMod::berserk) ? 3 : 2;
    return elite == Elite::unique || elite == Elite::super_unique ? 3 : 0;
  }
};

/// What a row of monstats.txt is, unless its type says otherwise.
[[nodiscard]] inline Elite natural_rank(const Row& monster) {
  return monster["boss"] != 0 || monster["primeevil"] != 0 ? Elite::boss : Elite::normal;
}
[[nodiscard]] Rank read_rank(TableReader& ai, const Row& monster);

/// Gives a champion or a unique what monumod.txt and the game's code do. It does nothing to others.
void make_elite(Rows& rows, const Rank& rank, const DifficultyRules& rules, Recipe& recipe,
                UnitType& type);

}  // namespace skirmish::pet
