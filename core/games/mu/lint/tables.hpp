#pragma once

#include <memory>
#include <span>

#include "core/models/automata/rules.hpp"

namespace skirmish::lint {

using automata::Row;
using automata::RuleRow;

struct MuRule : RuleRow {
  std::optional<Finding> death;  ///< Why it never fires on a server, if it never does.

  [[nodiscard]] int next() const { return row["NextState"]; }
};

/// Something that runs AI units: a group's member, a scenario's type, or a unit that neither uses.
struct MuMonster {
  std::string name;
  std::array<int, 4> ai{-1, -1, -1, -1};
  int monster_class = -1;
  int group = -1;
  int guid = -1;
};

/// An AI unit, and a state of its automaton.
using MuNode = std::pair<int, int>;

/// The `[mu]` tables by id, for looking into without running them. References may dangle.
class MuTables {
 public:
  /// Leaves out the rows that servers would, and says why in `faults`.
  MuTables(Value tables, Warnings& faults);

  [[nodiscard]] bool has(const std::string& table) const { return tables_->find(table) != nullptr; }
  /// For any table with one id.
  [[nodiscard]] const std::map<int, Row>& rows(const std::string& table) const {
    return rows_.at(table);
  }
  [[nodiscard]] const Row* find(const std::string& table, int id) const;

  [[nodiscard]] std::vector<MuMonster> members_of(int group) const;
  /// All members, and then the units that none of them runs.
  [[nodiscard]] std::vector<MuMonster> all_monsters() const;

  /// Those of a unit's automaton. Empty if either is missing.
  [[nodiscard]] std::span<const MuRule> rules_of(int unit) const;
  /// Those that a unit has, in the order of their states.
  [[nodiscard]] std::vector<Row> elements_of(int unit) const;
  /// Those of a unit's automaton that can fire from a state, in order.
  [[nodiscard]] std::vector<const MuRule*> live_rules(MuNode node) const;
  /// Null if there is none.
  [[nodiscard]] const Row* element(MuNode node) const;
  [[nodiscard]] int element_type(MuNode node) const;
  /// Where a monster stands once it has performed a node's element, which may change its AI.
  [[nodiscard]] MuNode after(const MuMonster& monster, MuNode node) const;
  /// The nodes whose elements it can come to perform by itself, from these.
  [[nodiscard]] std::set<MuNode> reach(const MuMonster& monster, std::vector<MuNode> starts) const;
  [[nodiscard]] bool attacks(const std::set<MuNode>& nodes) const;

  std::map<int, std::vector<MuRule>> automata;
  std::map<int, std::map<int, Row>> groups;
  std::vector<Row> schedule;
  std::vector<Row> spawns;
  /// Whether a table that is missing is truly missing, and was not just unreadable or not asked
  /// for.
  bool whole = true;

 private:
  std::shared_ptr<Value> tables_;
  std::map<std::string, std::map<int, Row>> rows_;
};

[[nodiscard]] bool is_attack_element(int type);
/// Such as "state 2 (attack)".
[[nodiscard]] std::string state_text(int state);

}  // namespace skirmish::lint
