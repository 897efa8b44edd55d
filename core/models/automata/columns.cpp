#include "core/models/automata/columns.hpp"

#include <unordered_map>
#include <vector>

#include "core/base/text.hpp"

namespace skirmish::automata {
namespace {

/// When a cell has its effect. A cell is set if it is above 0, or is a text other than "None".
enum class Counts : std::uint8_t { never, if_set, unless_zero, against_afflictions, unless_trap };

struct Columns {
  const char* table;
  const char* names;
  Counts counts = Counts::never;
  const char* effect = "";
};

std::vector<Columns> make_catalogue() {
  using enum Counts;
  return {
      // Servers load these, and never look at them.
      {"automata", "TransitionValueType"},
      {"element", "Class DelayTime"},
      {"rule", "Number"},
      {"monster", "Rate Skill MagicDefense"},
      {"skill_unit", "Delay"},
      {"skill_element", "CharacterClass CharacterLevel"},
      {"waypoint", "Type"},

      // Another cell of the row, which is read, keeps the server from using these too. Where that
      // cell is a type that is not simulated, it is the one that is reported.
      {"automata", "NextState TransitionRate TransitionValue DelayTime"},
      {"rule", "WaitTime ContinuanceTime Month Day WeekDay Hour Minute"},
      {"skill_element", "SuccessRate ContinuanceTime IncAndDecType IncAndDecValue NullifiedMagic"},
      {"spawn", "Event"},

      // The scenario says whether a monster comes back. Only a trap goes by the way it faces.
      {"monster", "RegenTime RespawnTimeMax"},
      {"group", "Dir"},

      // Loot, experience and messages.
      {"monster",
       "ItemRate MoneyRate MaxItemLevel ExpType ExpLevel ExperienceLevel MonsterExpLevel "
       "minSeason"},
      {"custom_monster",
       "ExperienceRate ExpRate KillMessage KillMessegeType InfoMessage RewardValue1 RewardValue2 "
       "RewardValue3 RewardValue4 WCoinC WCoinP Goblin Ruud BattlePassStar Points Bonus AL_Coin "
       "Resets AL_rst Rank Color"},

      // They meet only a player's elemental blow, and no player of a scenario deals one.
      {"monster",
       "ElementalDefense ElementalDefenseRate PentagramDefense PentagramDefenseRate ElemDef "
       "ElemDefRate"},

      {"monster", "ElementalAttribute PentagramMainAttrib MainAttribute ElemAttrib", if_set,
       "makes an elemental blow follow each of the monster's attacks"},
      {"monster", "ElementalPattern PentagramAttribPattern AttributePattern ElemPat", if_set,
       "goes into the choice of the monster's element"},
      {"monster",
       "ElementalDamageMin ElementalDamageMax PentagramDamageMin PentagramDamageMax ElemMinDmg "
       "ElemMaxDmg",
       if_set, "gives the damage of the monster's elemental blows"},
      {"monster", "ElementalAttackRate PentagramAttackRate ElemAtkRate", if_set,
       "gives the attack rate of the monster's elemental blows"},
      {"spawn", "Element", unless_zero,
       "gives these monsters an element, so that an elemental blow follows each of their attacks"},
      {"monster",
       "Resistance1 Resistance2 Resistance3 Resistance4 Resistance5 Resistance6 Resistance7",
       against_afflictions,
       "lets the slow, poison or push of a skill of its element work only once in that many times "
       "plus one"},
      {"monster", "CriticalDamageRes ExcellentDamageRes", if_set,
       "makes players' critical or excellent hits rarer"},
      {"elite", "CriDmgRes ExcDmgRes", if_set, "makes players' critical or excellent hits rarer"},
      {"monster", "DebuffApplyRes", if_set, "gives the monster a chance to resist a debuff"},
      {"elite", "DebuffRes", if_set, "gives the monster a chance to resist a debuff"},
      {"monster", "DamageAbsorption DamageCorrection ExtraDefense", if_set,
       "changes the damage that the monster takes"},
      {"elite", "DmgAbsorb", if_set, "changes the damage that the monster takes"},
      {"monster", "ExtraDamageMin ExtraDamageMax", if_set, "adds to the monster's damage"},
      {"monster", "EliteMonster", if_set, "puts the monster under the server's rules for elites"},
      {"elite", "EliteFlag", if_set, "puts the monster under the server's rules for elites"},
      {"monster", "PunishImmune", if_set, "makes the monster immune to the option Punish"},
      {"monster", "IsTrap", unless_trap, "makes the monster a trap, which can't be hurt"},
      {"monster", "Spell", if_set, "names the monster's spell, as a number in AttackType does"},
      {"skill_unit", "ScopeAngle", if_set, "gives the angle of the skill's area"},
      {"group", "AITime1 AITime2 AITime3 AITime4", if_set,
       "times the member's change to its next AI unit"},
      {"custom_monster", "SummonMonster", if_set,
       "brings in monsters of that class when this one dies"},
      {"custom_monster", "SummonMonsterCount SummonMonterCount SummonMonsterRate", if_set,
       "says how many monsters come when this one dies, or how often"},
      {"custom_monster", "HP Ele DmgMin> DmgMi%> DmgMa%> DmgMin< DmgMax< DmgTime Players Timer",
       if_set, "is, by its name, part of that server's own rules for a boss's life and damage"},
  };
}

/// Null if the catalogue lacks it.
const Columns* find_column(std::string_view table, std::string_view column) {
  static const std::vector<Columns> catalogue = make_catalogue();
  static const auto by_name = [] {
    std::unordered_map<std::string, const Columns*> index;
    for (const Columns& columns : catalogue) {
      for (const std::string& name : words(columns.names))
        index[std::string(columns.table) + '.' + lowercase(name)] = &columns;
    }
    return index;
  }();
  const auto found = by_name.find(std::string(table) + '.' + lowercase(column));
  return found != by_name.end() ? found->second : nullptr;
}

bool has_effect(Counts counts, const Value& cell, const Circumstances& circumstances) {
  const bool is_set =
      cell.is(Value::Kind::text) ? lowercase(cell.as_text()) != "none" : cell.as_integer() > 0;
  switch (counts) {
    case Counts::never:
      return false;
    case Counts::if_set:
      return is_set;
    case Counts::unless_zero:
      return is_set || cell.as_integer() != 0;
    case Counts::against_afflictions:
      return is_set && circumstances.players_afflict;
    case Counts::unless_trap:
      return is_set && !circumstances.is_trap;
  }
  return true;
}

}  // namespace

bool is_catalogued(std::string_view table, std::string_view column) {
  return find_column(table, column) != nullptr;
}

std::optional<std::string> effect_of_cell(std::string_view table, const Value& cell,
                                          const Circumstances& circumstances) {
  if (cell.key() == "Name") return std::nullopt;
  const Columns* columns = find_column(table, cell.key());
  if (columns == nullptr) return "";
  if (!has_effect(columns->counts, cell, circumstances)) return std::nullopt;
  return columns->effect;
}

}  // namespace skirmish::automata
