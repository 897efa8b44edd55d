#include "core/models/pet/tables/elites.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/document/record.hpp"

namespace skirmish::pet {
namespace {

class EliteMaker {
 public:
  EliteMaker(Rows& rows, const Rank& rank, const DifficultyRules& rules, const Monster& monster,
             UnitType& type)
      : rows_(rows), rank_(rank), rules_(rules), monster_(monster), type_(type) {}

  Bonuses make() {
    const Game& game = monster_.game();
    const bool is_champion = rank_.elite == Elite::champion;
    raise_life(is_champion ? by_difficulty(4, game.pick(200, 150, 100))
                           : by_difficulty(7, game.pick(300, 200, 100)));
    if (is_champion && !rank_.has(EliteMod::berserk)) {
      strengthen(constant(11, 100), constant(10, 75));
      if (!rank_.has(EliteMod::ghostly) && !rank_.has(EliteMod::fanatic)) hasten(20);
    }
    for (const EliteMod mod : rank_.mods.value_or(std::vector<EliteMod>())) apply(mod);
    if (!is_champion && !rank_.mods)
      report(R"(has none of the modifiers that the game would draw for it; list them in "mods")");
    return bonuses_;
  }

 private:
  void apply(EliteMod mod) {
    switch (mod) {
      case EliteMod::strong:
        return strengthen(constant(15, 150), constant(13, 100));
      case EliteMod::fanatic:
        bonuses_.add("item_armor_percent", -70);
        [[fallthrough]];
      case EliteMod::fast:
        return hasten(std::clamp(2048 / std::max(monster_.row()["Velocity"], 1) - 128, 10, 100));
      case EliteMod::resist:
        for (const Element element : {Element::cold, Element::fire, Element::lightning}) {
          if (type_.stats[resistance_to(element)] < certain) harden(element, 40);
        }
        return;
      case EliteMod::stoneskin:
        type_.stats[Stat::defence_rate] = percent_of(type_.stats[Stat::defence_rate], 200);
        return harden(Element::physical, 50);
      case EliteMod::fire:
        return enchant(Element::fire, "fire", "explode when it dies");
      case EliteMod::cold:
        bonuses_.add("coldlength", 5 * std::int64_t{monster_.level()} + 100);
        return enchant(Element::cold, "cold", "release a nova when it dies");
      case EliteMod::lightning:
        return enchant(Element::lightning, "light", "release bolts when it is hit");
      case EliteMod::ghostly:
        type_.stats[Stat::resist_physical] = 8000;
        bonuses_.add("coldlength", 150);
        return add_damage("cold", by_difficulty(22, 33), by_difficulty(25, 50));
      case EliteMod::possessed:
        return raise_life(100);
      case EliteMod::berserk:
        raise_life(-75);
        return strengthen(300, 300);
    }
  }

  /// The game keeps these in the column `constants`, in rows that are otherwise about other things.
  int constant(int row, int stock) {
    return rows_.involve(rows_.at("monumod", row)).number("constants", stock);
  }
  int by_difficulty(int first_row, int stock) {
    return constant(first_row + static_cast<int>(monster_.game().difficulty), stock);
  }

  void raise_life(std::int64_t percent) {
    type_.hp = std::max<std::int64_t>(percent_of(type_.hp, 100 + percent), 1);
  }
  void strengthen(std::int64_t damage, std::int64_t attack) {
    bonuses_.add("damagepercent", damage * rules_.champion_bonus / 100);
    bonuses_.add("item_tohit_percent", attack * rules_.champion_bonus / 100);
  }
  void hasten(int percent) { bonuses_.add("velocitypercent", percent); }

  /// A monster that has two immunities gains no more resistance.
  void harden(Element element, int percent) {
    const auto is_immune = [&](Element one) { return type_.stats[resistance_to(one)] >= certain; };
    if (std::ranges::count_if(all_elements, is_immune) < 2)
      type_.stats[resistance_to(element)] += std::int64_t{percent} * 100;
  }
  void add_damage(const std::string& element, int least, int most) {
    bonuses_.add(element + "mindam", percent_of(monster_.level_damage(), least));
    bonuses_.add(element + "maxdam", percent_of(monster_.level_damage(), most));
  }
  void enchant(Element element, const std::string& word, const char* left_out) {
    add_damage(word, by_difficulty(28, 66), by_difficulty(31, 100));
    harden(element, 75);
    report(fmt::format("does not {}, as one enchanted with {} does in the game", left_out,
                       word_for(element)));
  }
  void report(const std::string& fault) {
    rows_.warn(rank_.where, approximated, quote(type_.name) + " " + fault);
  }

  Rows& rows_;
  const Rank& rank_;
  const DifficultyRules& rules_;
  const Monster& monster_;
  UnitType& type_;
  Bonuses bonuses_;
};

}  // namespace

Rank read_rank(TableReader& ai, const Row& monster) {
  Rank rank{ai["elite"].choice<Elite>(natural_rank(monster)), {}, ai["elite"].where()};
  const Input mods = ai["mods"];
  if (!mods) return rank;
  if (!monster || rank.levels() == 0)
    mods.fail(
        R"("mods" needs a "monster" whose "elite" is "champion", "unique" or "super_unique")");
  std::vector<EliteMod>& listed = rank.mods.emplace();
  for (const Input& name : mods.items()) {
    const auto mod = name.choice<EliteMod>();
    const bool is_champions = mod >= EliteMod::ghostly;
    if (is_champions != (rank.elite == Elite::champion))
      name.fail(fmt::format("only a {} can have this", is_champions ? "champion" : "unique"));
    if (rank.has(mod)) name.fail("this modifier is given twice");
    if (is_champions && !listed.empty()) name.fail("a champion can have only one modifier");
    listed.push_back(mod);
  }
  return rank;
}

void make_elite(Rows& rows, const Rank& rank, const DifficultyRules& rules, Recipe& recipe,
                UnitType& type) {
  if (rank.levels() == 0 || !recipe.body.monster) return;
  EliteMaker(rows, rank, rules, *recipe.body.monster, type).make().add_to(recipe.caster);
  recipe.regenerates = false;
}

}  // namespace skirmish::pet
