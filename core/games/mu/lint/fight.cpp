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
  if (types == nullptr) return monsters;
  for (const Value& type : types->children()) {
    const Value* units = type.find("ai") != nullptr ? type.find("ai")->find("unit") : nullptr;
    if (type.find("model")->as_text() != "automata" || units == nullptr) continue;
    MuMonster& monster = monsters.emplace_back(MuMonster{"the type " + quote(type.key())});
    for (std::size_t slot = 0; const Input& unit : Input(*units).one_or_more())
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
    for (const int unit : monster.ai) lint_mu_rules(tables.rules_of(unit), report);
  }
}

}  // namespace skirmish::lint
