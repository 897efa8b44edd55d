#include "core/games/mu/dialects.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"

namespace skirmish::mu {
namespace {

struct Signature {
  Dialect dialect;
  const char* section;
  const char* root;  // Patterns.
  const char* tag;
  const char* marker;  // An attribute that tells it from the signatures below it.
  std::string renames = {};
};

std::vector<Signature> make_signatures() {
  using enum Dialect;
  std::string classes;
  std::string states;
  for (const std::string& state : words("Normal Move Attack Heal Avoid Help Special Event")) {
    classes += fmt::format(" AIClass{0}=Element{0}", state);
    states += fmt::format(" {0}=Element{0}", state);
  }
  std::string skills = "MonsterIndex=Monster";
  for (int i = 0; i < 10; ++i) skills += fmt::format(" Type{0}=Type{1} Unit{0}=Unit{1}", i, i + 1);
  std::string unit_pairs = "Index=Monster";
  for (int i = 0; i < 10; ++i)
    unit_pairs += fmt::format(" UnitType{0}=Type{1} UnitIndex{0}=Unit{1}", i, i + 1);
  std::string slots;
  for (int i = 0; i < 5; ++i) slots += fmt::format(" ElementSlot{}=Slot{}", i, i + 1);
  const std::string loot =
      " ItemDropRate=ItemRate MoneyDropRate=MoneyRate MonsterSkill=Skill IceRes=Resistance1 "
      "PoisonRes=Resistance2 LightRes=Resistance3 FireRes=Resistance4";
  return {
      {s18, "automata", "monsterai*", "data", "currentstate", "ID=Number Delay=DelayTime"},
      {s18, "unit", "monsterai*", "data", "normal",
       "ID=Number Delay=DelayTime Atutomata=Automata" + states},
      {s18, "group", "monsterai*", "data", "aiorder1",
       "Group=Number ID=Guid AIOrder1=StartAI AIOrder2=AI1 AIOrder3=AI2 AIOrder4=AI3 AIOder2=AI1 "
       "AIOder3=AI2 AIOder4=AI3"},
      {s18, "element", "monsterai*", "data", "rate",
       "ID=Number State=Class Class=Type Rate=SuccessRate Delay=DelayTime Target=TargetType"},
      {s18, "monster", "monsterlist", "monster", "id",
       "ID=Index Life=HP Mana=MP AttackSuccesRate=AttackRate DefenseSuccesRate=DefenseRate "
       "RespawnTimeMin=RegenTime" +
           loot},
      {muemu, "monster", "monsterlist", "monster", "maxlife"},
      {igcn, "automata", "monsterai", "automata", ""},
      {igcn, "element", "monsterai", "element", ""},
      {igcn, "unit", "monsterai", "unit", "", classes.substr(1)},
      {igcn, "group", "monsterai", "group", "",
       "MonsterIndex=Monster AI01=AI1 AI02=AI2 AI03=AI3 MapNumber=Map StartX=X StartY=Y"},
      {igcn, "rule", "monsterai", "rule", "",
       "MonsterIndex=Monster MonsterAIUnit=Unit DayOfWeek=WeekDay"},
      {igcn, "monster", "monsterlist", "monster", "", "BlockRate=DefenseRate" + loot},
      {igcn, "waypoint", "aimovepath", "*", "", "MapNumber=Map PosX=X PosY=Y"},
      {igcn, "skill", "monsterskill", "skill", "type0", skills},
      {igcn, "skill_element", "monsterskill", "element", ""},
      {igcn, "skill_unit", "monsterskill", "unit", "", slots.substr(1)},
      {avemulator, "automata", "monsterai*", "state", ""},
      {avemulator, "element", "monsterai*", "element", "index", "Index=Number"},
      {avemulator, "unit", "monsterai*", "unit", "index", "Index=Number" + classes},
      {avemulator, "group", "monsterai*", "member", ""},
      {avemulator, "rule", "monsterai*", "rule", "rulecondition",
       "Index=Number AIUnit=Unit RuleCondition=Condition Week=WeekDay"},
      {avemulator, "skill", "monsterskillmanager", "monster", "", "Class=Monster"},
      {avemulator, "skill_element", "monsterskillelement", "element", "index", "Index=Number"},
      {avemulator, "skill_unit", "monsterskillunit", "unit", "index", "Index=Number"},
      {spec, "skill", "*", "*", "unitindex0", unit_pairs},
      {avemulator, "monster", "monstermanager", "monster", "", "Life=HP Mana=MP"},
      {spec, "monster", "monster", "info", "monster",
       "Monster=Index DmgMin=DamageMin DmgMax=DamageMax Attack=AttackRate Success=DefenseRate "
       "M_Rate=MoneyRate MaxItem=MaxItemLevel Ice_Resistance=Resistance1 "
       "Possion_Resistance=Resistance2 Lightning_Resistance=Resistance3 "
       "Fire_Resistance=Resistance4" +
           loot},
      {spec, "automata", "*", "automata", "currentstate"},
      {spec, "unit", "*", "unit", "automata"},
      {spec, "group", "*", "group", "startai"},
      {spec, "monster", "*", "info", "damagemin"},
  };
}

}  // namespace

std::optional<Form> recognise(const std::string& root, const std::string& tag,
                              const std::set<std::string>& attributes) {
  static const std::vector<Signature> signatures = make_signatures();
  for (const Signature& signature : signatures) {
    if (!fits_pattern(root, signature.root) || !fits_pattern(tag, signature.tag) ||
        (*signature.marker != 0 && !attributes.contains(signature.marker))) {
      continue;
    }
    Form form{signature.dialect, &layout_of(signature.section)};
    for (const std::string& rename : words(signature.renames)) {
      const std::size_t equals = rename.find('=');
      form.renames[lowercase(rename.substr(0, equals))] = rename.substr(equals + 1);
    }
    return form;
  }
  // The description's roots are the files' names.
  const Layout* layout = layout_named(root);
  return layout != nullptr ? std::optional(Form{Dialect::spec, layout}) : std::nullopt;
}

}  // namespace skirmish::mu
