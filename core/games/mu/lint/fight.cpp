#include "core/base/text.hpp"
#include "core/document/reader.hpp"
#include "core/games/mu/lint/linters.hpp"

namespace skirmish::lint {
namespace {

std::vector<MuMonster> monsters_of(const Value& document, const MuTables& tables) {
  std::vector<MuMonster> monsters;
  for (const Value& spawn : document.find("spawn")->children()) {
    const Value* group = spawn.find("group");
    if (group == nullptr) continue;
    for (const MuMonster& member : tables.members_of(static_cast<int>(group->as_integer())))
      monsters.push_back(member);
  }
  const Value* types = document.find("types");
  for (const Value& type :
       types != nullptr ? std::span(types->children()) : std::span<const Value>()) {
    if (type.find("model")->as_text() != "automata" || type.find("ai") == nullptr ||
        type.find("ai")->find("unit") == nullptr)
      continue;
    MuMonster& monster =
        monsters.emplace_back(MuMonster{"the type " + quote(type.key()), type.where()});
    std::size_t slot = 0;
    for (const Input& unit : Input(*type.find("ai")->find("unit")).one_or_more())
      monster.ai[slot++] = static_cast<int>(unit.value().as_integer());
  }
  return monsters;
}

}  // namespace

void lint_mu_fight(const Value& document, Report& report) {
  Warnings told_already;
  const MuTables tables(*document.find("mu"), told_already);
  const std::vector<MuMonster> monsters = monsters_of(document, tables);
  lint_mu_flow(tables, monsters, report);
  for (const MuMonster& monster : monsters) {
    for (const int id : monster.ai) {
      const Row* unit = tables.find("unit", id);
      if (unit == nullptr || !tables.automata.contains((*unit)["Automata"])) continue;
      lint_mu_rules(tables.automata.at((*unit)["Automata"]), report);
    }
  }
}

}  // namespace skirmish::lint
