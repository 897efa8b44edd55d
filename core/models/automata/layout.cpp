#include "core/models/automata/layout.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"

namespace skirmish::mu {
namespace {

std::string skill_slots(int count) {
  std::string slots;
  for (int i = 1; i <= count; ++i) slots += fmt::format(" Type{0} Unit{0}", i);
  return slots;
}

std::vector<Layout> make_layouts() {
  const std::string resistances = " Resistance1 Resistance2 Resistance3 Resistance4";
  const std::string fighting =
      " DamageMin DamageMax Defense MagicDefense AttackRate DefenseRate MoveRange AttackType "
      "AttackRange ViewRange MoveSpeed AttackSpeed RegenTime Attribute ItemRate MoneyRate "
      "MaxItemLevel Skill" +
      resistances;
  const std::string monster = "Index Rate Name Level HP MP" + fighting;
  const std::string elemental =
      " ElementalAttribute ElementalPattern ElementalDefense ElementalDamageMin "
      "ElementalDamageMax ElementalAttackRate ElementalDefenseRate";
  const std::string late_monster = monster + " Resistance5 Resistance6 Resistance7" + elemental;
  return {
      {"automata", words("monsteraiautomata monsterautomata"),
       words("Number Name Priority CurrentState NextState TransitionType TransitionRate "
             "TransitionValueType TransitionValue DelayTime"),
       words("Number state CurrentState priority Priority"),
       words("Name TransitionRate TransitionValueType TransitionValue DelayTime")},
      {"element", words("monsteraielement"),
       words("Number Name Class Type SuccessRate DelayTime TargetType X Y"), words("Number"),
       words("Name Class SuccessRate DelayTime TargetType X Y")},
      {"unit", words("monsteraiunit"),
       words("Number Name DelayTime Automata ElementNormal ElementMove ElementAttack ElementHeal "
             "ElementAvoid ElementHelp ElementSpecial ElementEvent"),
       words("Number"),
       words("Name DelayTime ElementNormal ElementMove ElementAttack ElementHeal ElementAvoid "
             "ElementHelp ElementSpecial ElementEvent")},
      {"group",
       words("monsteraigroup monsteraidata"),
       words("Number Guid Monster Rank StartAI AI1 AI2 AI3 CreateType Map X Y Dir RegenType"),
       words("Number member Guid"),
       words("Rank AI1 AI2 AI3 CreateType Map Dir RegenType"),
       {},
       {{"GroupNumber", "Number"}}},
      {"rule",
       words("monsterairule"),
       words("Number Monster Name Unit Condition WaitTime ContinuanceTime Month Day WeekDay Hour "
             "Minute"),
       {},
       words("Number Name Month Day WeekDay Hour Minute"),
       {},
       {{"Class", "Monster"}}},
      {"monster",
       words("monster monsterlist"),
       words(monster),
       words("Index"),
       words("Rate Name MP MagicDefense AttackType ViewRange AttackSpeed RegenTime Attribute "
             "ItemRate MoneyRate MaxItemLevel Skill" +
             resistances),
       {words("Index Name Level HP" + fighting + elemental), words(monster + elemental),
        words(late_monster + " ExperienceLevel"),
        words(
            late_monster +
            " CriticalDamageRes ExcellentDamageRes DebuffApplyRes EliteMonster ExperienceLevel")}},
      {"skill",
       words("monsterskill"),
       words("Monster Name" + skill_slots(10)),
       words("Monster"),
       words("Name" + skill_slots(10)),
       {words("Monster Name" + skill_slots(5))}},
      {"skill_unit",
       words("monsterskillunit"),
       words("Number Name TargetType ScopeType ScopeValue Delay Slot1 Slot2 Slot3 Slot4 Slot5"),
       words("Number"),
       words("Name ScopeType ScopeValue Delay Slot1 Slot2 Slot3 Slot4 Slot5"),
       {words("Number Name TargetType ScopeType ScopeAngle ScopeValue Delay Slot1 Slot2 Slot3 "
              "Slot4 Slot5")}},
      {"skill_element", words("monsterskillelement"),
       words("Number Name Type SuccessRate ContinuanceTime IncAndDecType IncAndDecValue "
             "NullifiedMagic CharacterClass CharacterLevel"),
       words("Number"),
       words("Name SuccessRate ContinuanceTime IncAndDecType IncAndDecValue NullifiedMagic "
             "CharacterClass CharacterLevel")},
      // Builds of the server add cells after these.
      {"custom_monster", words("custommonster"),
       words("Monster Map MaxLife DamageMin DamageMax Defense AttackRate DefenseRate"),
       words("Monster map Map"),
       words("MaxLife DamageMin DamageMax Defense AttackRate DefenseRate")},
      {"custom_skill", words("custommonsterskill"), words("Monster Skill1 Skill2"),
       words("Monster"), words("Skill2")},
      {"elite", words("monsterelite"),
       words("Monster EliteFlag CriDmgRes ExcDmgRes DebuffRes DmgAbsorb"), words("Monster"),
       words("EliteFlag CriDmgRes ExcDmgRes DebuffRes DmgAbsorb")},
      {"waypoint", words("movepath monsteraimovepath"), words("Type Map X Y"), {}, words("Type")},
      // Its files have a reader of their own.
      {"spawn",
       {},
       words("Monster Map Range X Y EndX EndY Scatter Count Event Stage"),
       {},
       words("Range EndX EndY Scatter Count Event Stage")},
  };
}

std::optional<std::int64_t> number_in(std::string_view text) {
  text = trim(text);
  if (text == "*") return -1;
  const std::size_t point = std::min(text.find('.'), text.size());
  if (text.find_first_not_of("0123456789", point + 1) != std::string_view::npos)
    return std::nullopt;
  return parse_integer(text.substr(0, point));
}

}  // namespace

bool Layout::has(std::string_view column) const { return std::ranges::count(columns, column) > 0; }

bool Layout::needs(std::string_view column) const {
  return has(column) && std::ranges::count(optional, column) == 0;
}

const std::vector<Layout>& layouts() {
  static const std::vector<Layout> all = make_layouts();
  return all;
}

const Layout& layout_of(std::string_view section) {
  return *std::ranges::find(layouts(), section, &Layout::section);
}

const Layout* layout_named(const std::string& stem) {
  std::string name = lowercase(stem);
  if (name.starts_with("movepath_")) name = "movepath";  // A map's number follows.
  if (name.starts_with("igc_")) name.erase(0, 4);
  std::erase(name, '_');
  for (const Layout& layout : layouts()) {
    if (std::ranges::count(layout.stems, name) > 0) return &layout;
  }
  return nullptr;
}

Value read_cell(std::string_view text, const std::string& column, const Location& where) {
  if (column == "Name") return Value::text(std::string(text), where);
  require_decoded(text, where);
  const std::optional<std::int64_t> number = number_in(text);
  if (!number) {
    throw InputError(
        where, fmt::format("{} must be a number or *, not {}", quote(column), quote(trim(text))));
  }
  return Value::integer(*number, where);
}

void add_other_cell(Value& row, const std::string& column, std::string_view text,
                    const Location& where) {
  const std::optional<std::int64_t> number = number_in(text);
  const Location of_row = row.where();
  row.table_at(other_cells, of_row)
      .set(column, number ? Value::integer(*number, where) : Value::text(std::string(text), where));
}

void store_row(const Layout& layout, Value row, Value& section, Warnings& warnings) {
  if (layout.path.empty()) {
    section.append(std::move(row));
    return;
  }
  std::vector<std::string> keys;
  for (const std::string& part : layout.path) {
    const Value* cell = row.find(part);
    keys.push_back(cell != nullptr ? std::to_string(cell->as_integer()) : part);
    row.erase(part);
  }
  Value* parent = &section;
  for (std::size_t i = 0; i + 1 < keys.size(); ++i)
    parent = &parent->table_at(keys[i], row.where());

  Value* earlier = parent->find(keys.back());
  if (earlier != nullptr && layout.section == "automata") {
    // Rules of equal priority all count, in file order.
    if (!earlier->is(Value::Kind::array)) {
      Value ties = Value::array(earlier->where());
      ties.append(std::move(*earlier));
      earlier = &parent->set(keys.back(), std::move(ties));
    }
    earlier->append(std::move(row));
    return;
  }
  if (earlier != nullptr && layout.section == "custom_skill") {
    return warnings.push_back({row.where(), "repeated-id",
                               fmt::format("a server never gets to this row, as line {} fits first",
                                           earlier->where().line)});
  }
  if (earlier != nullptr) {
    warnings.push_back(
        {row.where(), "repeated-id",
         fmt::format("mu.{}.{} is given again, and replaces line {}; renumber or remove one",
                     layout.section, join(keys, "."), earlier->where().line)});
  }
  parent->set(keys.back(), std::move(row));
}

}  // namespace skirmish::mu
