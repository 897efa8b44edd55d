#include "core/games/mu/headings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/models/automata/columns.hpp"

namespace skirmish::mu {
namespace {

/// For each table, its columns and their other names, as "Column=name,name".
const std::map<std::string, std::vector<std::string>>& synonyms() {
  static const auto all = [] {
    const std::string number = "Number=#,index,id Name=desc,description ";
    std::string unit = number + "DelayTime=delay";
    for (const std::string& state : words("Normal Move Attack Heal Avoid Help Special Event"))
      unit += fmt::format(" Element{0}={1},aiclass{1}", state, lowercase(state));
    return std::map<std::string, std::vector<std::string>>{
        {"automata", words(number + "DelayTime=delay")},
        {"element", words(number + "DelayTime=delay SuccessRate=rate")},
        {"unit", words(unit)},
        {"group", words("Number=group,groupnumber Monster=class,monsterclass,monsterindex AI1=ai01 "
                        "AI2=ai02 AI3=ai03 Map=mapnumber X=startx Y=starty Dir=direction")},
        {"rule", words(number + "Monster=class Unit=aiunit Condition=rulecondition "
                                "WeekDay=week,dayofweek Minute=min")},
        {"monster",
         words("Index=#,id,number,class,monster Rate=type Level=lvl HP=life,maxlife,maxhp "
               "MP=mana,maxmana,maxmp DamageMin=dmgmin,dammin,mindmg,mindamage "
               "DamageMax=dmgmax,dammax,maxdmg,maxdamage Defense=defence,def "
               "MagicDefense=magicdefence,magdef AttackRate=atkrate,attacksuccessrate "
               "DefenseRate=defencerate,defrate,blockrate,defensesuccessrate MoveRange=movrng "
               "AttackType=atktype AttackRange=atkrng ViewRange=viewrng MoveSpeed=movspd "
               "AttackSpeed=atkspd RegenTime=respawn,respawntime,regtime Attribute=attrib "
               "ItemRate=itemrt,itemdroprate MoneyRate=zenrate,moneydroprate MaxItemLevel=maxitlv "
               "Skill=monsterskill Resistance1=rs1,res1,iceres Resistance2=rs2,res2,poisonres "
               "Resistance3=rs3,res3,lightres Resistance4=rs4,res4,fireres")},
        {"skill", words("Monster=#,index,class,monsterclass")},
        {"skill_unit", words(number + "Delay=delaytime")},
        {"skill_element", words(number + "SuccessRate=rate NullifiedMagic=nullifiedskill")},
        {"custom_monster", words("Monster=#,ind,index,class,monsterclass Map=mapnumber")},
        {"custom_skill", words("Monster=#,index,class,monsterclass")},
        {"elite", words("Monster=#,index,class,monsterclass")},
        {"waypoint", words("Map=mapnumber X=posx Y=posy")},
        {"spawn", words("Monster=#,index,id,class,monsterclass Map=mapnumber Range=dis,distance "
                        "X=x1,posx,positionx,beginposx,startx Y=y1,posy,positiony,beginposy,starty "
                        "EndX=x2,endposx EndY=y2,endposy Count=qnt,quantity Stage=group")}};
  }();
  return all;
}

}  // namespace

std::vector<Heading> find_headings(std::string_view text) {
  constexpr std::string_view between = " \t\r,;|\"/[]";
  std::vector<Heading> headings;
  for (int number = 0; const std::string_view line : split(text, '\n')) {
    ++number;
    if (!line.substr(std::min(line.find_first_not_of(" \t\""), line.size())).starts_with("//"))
      continue;
    Heading heading{number, {}};
    for (std::size_t at = line.find_first_not_of(between); at < line.size();) {
      const std::size_t end = line.find_first_of(between, at);
      heading.names.emplace_back(line.substr(at, end - at));
      at = line.find_first_not_of(between, end);
    }
    if (!heading.names.empty() && lowercase(heading.names.back()) == "comment")
      heading.names.pop_back();
    if (heading.names.size() > 2) headings.push_back(std::move(heading));
  }
  return headings;
}

std::string column_named(const Layout& layout, std::string_view name) {
  std::string wanted = lowercase(name);
  std::erase_if(wanted, [](char c) { return c == '_' || c == '.' || c == '-'; });
  for (const std::string& column : layout.columns) {
    if (lowercase(column) == wanted) return column;
  }
  for (const std::string& entry : synonyms().at(layout.section)) {
    const std::vector<std::string_view> sides = split(entry, '=');
    if (std::ranges::count(split(sides[1], ','), wanted) > 0) return std::string(sides[0]);
  }
  return "";
}

std::vector<std::string> columns_named(const Layout& layout, const Heading& heading) {
  std::vector<std::string> columns;
  for (const std::string& name : heading.names) {
    const std::string column = column_named(layout, name);
    columns.push_back(std::ranges::count(columns, column) == 0 ? column : "");
  }
  return columns;
}

std::string other_name(const Layout& layout, const Heading& heading, std::size_t place) {
  const std::string name = place < heading.names.size() ? heading.names[place] : "";
  const bool is_fit = !name.empty() && is_ascii(name) && name.find('.') == std::string::npos &&
                      !layout.has(name) && std::ranges::count(heading.names, name) == 1;
  return is_fit ? name : fmt::format("Cell{}", place + 1);
}

void warn_of_unknown_columns(const Layout& layout, const std::vector<std::string>& columns,
                             const Location& where, Warnings& warnings) {
  std::vector<std::string> unknown;
  for (const std::string& column : columns) {
    if (!layout.has(column) && !automata::is_catalogued(layout.section, column))
      unknown.push_back(quote(column));
  }
  if (unknown.empty()) return;
  warnings.push_back({where, "not-read",
                      fmt::format("no rule reads the unknown column{} {}",
                                  unknown.size() > 1 ? "s" : "", join(unknown, ", "))});
}

}  // namespace skirmish::mu
