#include "core/games/mu/lint/tables.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/models/automata/layout.hpp"

namespace skirmish::lint {
namespace {

using automata::Transition;

// Where a monster's target may be.
enum Situation : unsigned {
  no_target = 1,
  inside_range = 2,
  at_range = 4,
  beyond_range = 8,
  any_target = 14,
  any_situation = 15
};

/// Those in which the rule can hold; with `surely`, those in which it must.
unsigned situations_of(const RuleRow& rule, bool surely) {
  const int value = rule.row["TransitionValue"];
  switch (rule.type()) {
    case Transition::no_enemy:
      return no_target;
    case Transition::in_enemy:
      return inside_range | at_range;
    case Transition::out_enemy:
      return at_range | beyond_range;
    case Transition::immediately:
      return any_situation;
    case Transition::agro_up:
      return !surely || value <= 1000 ? any_target : 0U;  // Aggro starts there, and never falls.
    case Transition::agro_down:
      return surely ? 0U : any_target;
    default:
      return !surely || (rule.type() == Transition::dec_hp_per && value >= 100) ? any_situation
                                                                                : 0U;
  }
}

bool implies(const RuleRow& rule, const RuleRow& earlier) {
  const int wider = earlier.row["TransitionValue"] - rule.row["TransitionValue"];
  if (rule.type() != earlier.type()) return false;
  return rule.type() == Transition::group_summon ||
         (rule.type() == Transition::agro_up ? wider <= 0 : wider >= 0);
}

std::optional<Finding> shadow_over(const RuleRow& rule, const std::vector<MuRule>& before) {
  unsigned open = situations_of(rule, false);
  std::vector<std::string> lines;
  for (const MuRule& earlier : before) {
    if (earlier.state != rule.state || earlier.death || earlier.row["TransitionRate"] < 100)
      continue;
    const unsigned taken = implies(rule, earlier) ? open : open & situations_of(earlier, true);
    if (taken != 0) lines.push_back(std::to_string(earlier.row.where().line));
    open &= ~taken;
  }
  if (open != 0) return std::nullopt;
  return Finding{rule.row.where(), "shadowed",
                 fmt::format("this rule never fires, as whenever it holds, line {} has fired "
                             "first; put it earlier, or lower that TransitionRate",
                             join(lines, " or "))};
}

}  // namespace

MuTables::MuTables(Value tables, Warnings& faults)
    : tables_(std::make_shared<Value>(std::move(tables))) {
  for (const mu::Layout& layout : mu::layouts()) {
    Value* table = tables_->find(layout.section);
    if (table == nullptr) continue;
    if (auto mended = mu::check_table(layout, Input(*table), faults))
      tables_->set(layout.section, std::move(*mended));
  }
  for (const std::string& table :
       words("element unit monster custom_monster skill skill_unit skill_element")) {
    std::map<int, Row>& by_id = rows_[table];
    for (const auto& [id, cells] : automata::numbered(*tables_, table)) by_id.emplace(id, *cells);
  }
  for (const auto& [id, group] : automata::numbered(*tables_, "group")) {
    for (const auto& [guid, cells] : automata::numbered(*group, "member"))
      groups[id].emplace(guid, *cells);
  }
  for (const auto& [id, automaton] : automata::numbered(*tables_, "automata")) {
    std::vector<MuRule>& rules = automata[id];
    for (const RuleRow& rule : automata::rule_rows(*automaton)) {
      std::optional<Finding> death = rule.concealment();
      if (!death) death = rule.impossibility();
      if (!death) death = shadow_over(rule, rules);
      rules.push_back({rule, death});
    }
  }
  if (const Value* rules = tables_->find("rule")) {
    for (const Value& cells : rules->children()) schedule.emplace_back(cells);
  }
  if (const Value* rows = tables_->find("spawn")) {
    for (const Value& cells : rows->children()) spawns.emplace_back(cells);
  }
}

const Row* MuTables::find(const std::string& table, int id) const {
  const auto found = rows(table).find(id);
  return found != rows(table).end() ? &found->second : nullptr;
}

std::vector<MuMonster> MuTables::members_of(int group) const {
  std::vector<MuMonster> members;
  if (!groups.contains(group)) return members;
  for (const auto& [guid, row] : groups.at(group)) {
    members.push_back({fmt::format("member {} of group {}", guid, group),
                       {row["StartAI"], row["AI1"], row["AI2"], row["AI3"]},
                       row["Monster"],
                       group,
                       guid});
  }
  return members;
}

std::vector<MuMonster> MuTables::all_monsters() const {
  std::vector<MuMonster> monsters;
  std::set<int> used;
  for (const auto& [group, members] : groups) {
    for (const MuMonster& member : members_of(group)) {
      monsters.push_back(member);
      used.insert(member.ai.begin(), member.ai.end());
    }
  }
  for (const auto& [id, row] : rows("unit")) {
    if (!used.contains(id))
      monsters.push_back({fmt::format("a monster with unit {}", id), {id, -1, -1, -1}});
  }
  return monsters;
}

std::span<const MuRule> MuTables::rules_of(int unit) const {
  const Row* row = find("unit", unit);
  if (row == nullptr || !automata.contains((*row)["Automata"])) return {};
  return automata.at((*row)["Automata"]);
}

std::vector<Row> MuTables::elements_of(int unit) const {
  std::vector<Row> elements;
  for (int state = 0; state < static_cast<int>(automata::state_count); ++state) {
    if (const Row* row = element({unit, state})) elements.push_back(*row);
  }
  return elements;
}

std::vector<const MuRule*> MuTables::live_rules(MuNode node) const {
  std::vector<const MuRule*> live;
  for (const MuRule& rule : rules_of(node.first)) {
    if (rule.state == node.second && !rule.death) live.push_back(&rule);
  }
  return live;
}

const Row* MuTables::element(MuNode node) const {
  const Row* unit = find("unit", node.first);
  const char* column = automata::element_columns[static_cast<std::size_t>(node.second)];
  return unit != nullptr ? find("element", (*unit)[column]) : nullptr;
}

int MuTables::element_type(MuNode node) const {
  const Row* row = element(node);
  return row != nullptr ? (*row)["Type"] : -1;
}

MuNode MuTables::after(const MuMonster& monster, MuNode node) const {
  if (element_type(node) != static_cast<int>(automata::ElementType::change_ai)) return node;
  const Row& change = *element(node);
  if (change["TargetType"] != monster.group || change["X"] < 0 || change["X"] > 3) return node;
  return {monster.ai[static_cast<std::size_t>(change["X"])], node.second};
}

std::set<MuNode> MuTables::reach(const MuMonster& monster, std::vector<MuNode> starts) const {
  std::set<MuNode> performed;
  while (!starts.empty()) {
    const MuNode at = starts.back();
    starts.pop_back();
    for (const MuRule* rule : live_rules(at)) {
      const MuNode next{at.first, rule->next()};
      if (performed.insert(next).second) starts.push_back(after(monster, next));
    }
  }
  return performed;
}

bool MuTables::attacks(const std::set<MuNode>& nodes) const {
  return std::ranges::any_of(nodes,
                             [&](MuNode node) { return is_attack_element(element_type(node)); });
}

bool is_attack_element(int type) { return (type >= 21 && type <= 23) || type == 67; }

std::string state_text(int state) {
  return fmt::format("state {} ({})", state,
                     choices(automata::State{})[static_cast<std::size_t>(state)]);
}

}  // namespace skirmish::lint
