#include <fmt/core.h>

#include <algorithm>

#include "core/games/mu/lint/linters.hpp"

namespace skirmish::lint {
namespace {

using automata::ElementType;
using automata::Transition;

constexpr int normal_state = 0;
constexpr int attack_state = 2;
constexpr int heal_state = 3;

bool is_about_life(const MuRule* rule) {
  return rule->type() == Transition::dec_hp || rule->type() == Transition::dec_hp_per;
}

class FlowLinter {
 public:
  FlowLinter(const MuTables& tables, Report& report) : tables_(tables), report_(report) {}

  void check(const MuMonster& monster) {
    // Event code may order any of its units at any time. Each is taken to start in state 0.
    std::vector<MuNode> starts;
    for (const int unit : monster.ai) {
      if (!tables_.rules_of(unit).empty()) starts.emplace_back(unit, normal_state);
    }
    const std::set<MuNode> performed = tables_.reach(monster, starts);
    std::set<MuNode> standing(starts.begin(), starts.end());
    for (const MuNode& node : performed) standing.insert(tables_.after(monster, node));

    for (const MuNode& start : starts) {
      check_elements(start.first);
      check_attack(monster, start, performed);
      check_phases(monster, start.first, performed);
    }
    for (const MuNode& node : standing) {
      if (tables_.rules_of(node.first).empty()) continue;
      check_exit(node);
      if (node.second == attack_state) check_temper(node);
      for (const MuRule* rule : tables_.live_rules(node)) {
        if (rule->type() == Transition::group_summon)
          check_summon(monster, node.first, *rule, performed);
      }
    }
    for (const std::set<MuNode>& nodes : {performed, standing}) {
      for (const MuNode& node : nodes) {
        if (!tables_.rules_of(node.first).empty())
          entered_[automaton_of(node.first)].insert(node.second);
      }
    }
  }

  void check_reach() {
    for (const auto& [id, entered] : entered_) {
      for (const MuRule& rule : tables_.automata.at(id)) {
        if (rule.rank > 0 || entered.contains(rule.state)) continue;
        warn(rule.row.where(), "unreachable-state",
             fmt::format("nothing leads automaton {} to {}, so its rules there never run; add a "
                         "rule with NextState {}, or remove them",
                         id, state_text(rule.state), rule.state));
      }
    }
  }

 private:
  /// Many monsters share a row, and the first stands for them all.
  void warn(const Location& where, const char* code, std::string message, int detail = 0) {
    if (told_.emplace(where.text(), code, detail).second)
      report_.add(Severity::warning, where, code, std::move(message));
  }

  [[nodiscard]] int automaton_of(int unit) const {
    return (*tables_.find("unit", unit))["Automata"];
  }
  [[nodiscard]] const Location& place_of(int unit) const {
    return tables_.find("unit", unit)->where();
  }

  [[nodiscard]] bool has_attack(int unit) const {
    return std::ranges::any_of(tables_.elements_of(unit), [](const Row& element) {
      return is_attack_element(element["Type"]);
    });
  }

  /// It is meant to stand about, as monsters do until their event begins.
  [[nodiscard]] bool is_idle(int unit) const {
    const auto touches = [&](auto&& wanted) {
      return std::ranges::any_of(tables_.rules_of(unit), [&](const MuRule& rule) {
        return wanted(rule.state) || wanted(rule.next());
      });
    };
    if (!touches([](int state) { return state != normal_state; })) return true;
    return !has_attack(unit) && !touches([](int state) { return state == attack_state; });
  }

  void check_attack(const MuMonster& monster, MuNode start, const std::set<MuNode>& performed) {
    const int unit = start.first;
    if (is_idle(unit) || tables_.attacks(tables_.reach(monster, {start}))) return;
    const bool has_attack_rules =
        std::ranges::count(tables_.rules_of(unit), attack_state, &MuRule::state) > 0;
    if (!has_attack_rules && tables_.attacks(performed)) return;  // A march before the fight.
    if (has_attack(unit)) {
      warn(tables_.rules_of(unit).front().row.where(), "never-attacks",
           fmt::format("{} never attacks, as no rule of automaton {} that can fire leads to its "
                       "attack; add one of type 1 from state 0 to state 2",
                       monster.name, automaton_of(unit)));
    } else {
      warn(place_of(unit), "never-attacks",
           fmt::format(
               "{} never attacks, as unit {} has no attack; give it an ElementAttack of type 21",
               monster.name, unit));
    }
  }

  /// The percent of AI ticks with a target in range on which it goes to `next`, and the first rule
  /// for that.
  [[nodiscard]] std::pair<int, const MuRule*> chance_in_range(MuNode node, int next) const {
    int left = 100;
    int chance = 0;
    const MuRule* first = nullptr;
    for (const MuRule* rule : tables_.live_rules(node)) {
      if (rule->type() != Transition::in_enemy && rule->type() != Transition::immediately) continue;
      const int share = left * std::min(rule->row["TransitionRate"], 100) / 100;
      left -= share;
      chance += rule->next() == next ? share : 0;
      if (first == nullptr && rule->next() == next) first = rule;
    }
    return {chance, first};
  }

  void check_temper(MuNode node) {
    const auto [chance, rule] = chance_in_range(node, normal_state);
    // A catapult goes to and fro between the two states, with a target or without.
    const bool alternates =
        std::ranges::all_of(tables_.live_rules({node.first, normal_state}),
                            [](const MuRule* back) { return back->next() == attack_state; });
    if (chance <= 50 || alternates) return;
    warn(rule->row.where(), "goes-passive",
         fmt::format(
             "after a hit, automaton {} drops to state 0 {}% of the time with its target still in "
             "range; put a rule from state 2 to state 2 first, or lower this TransitionRate",
             automaton_of(node.first), chance));
  }

  void check_phases(const MuMonster& monster, int unit, const std::set<MuNode>& performed) {
    const std::set<MuNode> own = tables_.reach(monster, {{unit, normal_state}});
    bool changes = false;
    for (int state = 0; state < static_cast<int>(automata::state_count); ++state) {
      if (tables_.element_type({unit, state}) != static_cast<int>(ElementType::change_ai)) continue;
      changes = true;
      const MuNode next = tables_.after(monster, {unit, state});
      const Row& change = *tables_.element({unit, state});
      if (!performed.contains({unit, state})) {
        warn(place_of(unit), "phases-stuck",
             fmt::format("the phases of {} never advance, as automaton {} can't reach {}, where "
                         "unit {} changes AI; add a rule of type 5 that leads there",
                         monster.name, automaton_of(unit), state_text(state), unit));
      } else if (change["TargetType"] == monster.group && (next.first == unit || next.first <= 0)) {
        warn(change.where(), "phases-stuck",
             fmt::format("the phases of {} never advance, as this AI change gives it {}; set X to "
                         "the next of AI1 to AI3",
                         monster.name, next.first == unit ? "the unit that it has" : "no unit"));
      }
    }
    const auto slot = std::ranges::find(monster.ai, unit) + 1;
    if (changes || slot == monster.ai.end() || *slot == unit || *slot <= 0) return;
    for (const MuRule& rule : tables_.rules_of(unit)) {
      if (rule.death || rule.type() != Transition::dec_hp_per || rule.next() < 6 ||
          !own.contains({unit, rule.next()}))
        continue;
      return warn(place_of(unit), "phases-stuck",
                  fmt::format("the phases of {} never advance, as line {} of the automata leads to "
                              "{} but unit {} has no AI change; give it an element of type 68",
                              monster.name, rule.row.where().line, state_text(rule.next()), unit));
    }
  }

  void check_exit(MuNode node) {
    const auto [unit, state] = node;
    const std::vector<const MuRule*> rules = tables_.live_rules(node);
    const bool leaves = std::ranges::any_of(rules, [&](const MuRule* rule) {
      return rule->next() != node.second && !(node.second == heal_state && is_about_life(rule));
    });
    if (leaves ||
        (!rules.empty() && state != heal_state && (state == normal_state || is_idle(unit))))
      return;
    const std::span<const MuRule> all = tables_.rules_of(unit);
    auto shown = std::ranges::find(all, state, &MuRule::state);
    if (shown == all.end()) shown = std::ranges::find(all, state, &MuRule::next);
    if (shown == all.end()) shown = all.begin();
    const bool heals = state == heal_state;
    warn(shown->row.where(), heals ? "heals-forever" : "no-exit",
         fmt::format("automaton {} {} {}; add a rule of type 6 from there to state {}",
                     automaton_of(unit),
                     heals ? "heals for ever, as nothing leads out of" : "has no way out of",
                     state_text(state), state == normal_state ? 1 : 0),
         state);
  }

  void check_elements(int unit) {
    for (const MuRule& rule : tables_.rules_of(unit)) {
      const char* column = automata::element_columns[static_cast<std::size_t>(rule.next())];
      if ((*tables_.find("unit", unit))[column] >= 0) continue;
      warn(place_of(unit), "no-element",
           fmt::format("unit {} has no element for {}, where line {} of the automata leads, so a "
                       "server would spend that turn on nothing; set its {}",
                       unit, state_text(rule.next()), rule.row.where().line, column),
           rule.next());
    }
  }

  [[nodiscard]] bool lacks_summoning_skill(int monster_class) const {
    if (monster_class < 0 || !tables_.has("skill")) return false;
    const Row* skills = tables_.find("skill", monster_class);
    for (int i = 1; skills != nullptr && i <= 10; ++i) {
      if ((*skills)[fmt::format("Type{}", i)] == automata::summoning) return false;
    }
    return true;
  }

  void check_summon(const MuMonster& monster, int unit, const MuRule& rule,
                    const std::set<MuNode>& performed) {
    const auto may_return = [&](const auto& member) {
      return member.first != monster.guid && member.second["RegenType"] != -1;
    };
    const auto summons = [&](MuNode node) {
      return tables_.element_type(node) == static_cast<int>(ElementType::summon_member);
    };
    std::string cause;
    if (monster.group < 0) {
      cause = "it is in no group; make it a member of one";
    } else if (std::ranges::none_of(tables_.groups.at(monster.group), may_return)) {
      cause = "its group has no other member that may return; give one a RegenType of 1";
    } else if (std::ranges::none_of(performed, summons)) {
      cause = fmt::format("unit {} has no summon; give it an element of type 62 for {}", unit,
                          state_text(rule.next()));
    } else if (lacks_summoning_skill(monster.monster_class)) {
      cause = fmt::format("monster {} has no skill of type 30; add one to its skill list",
                          monster.monster_class);
    } else {
      return;
    }
    warn(rule.row.where(), "summon-never-fires",
         fmt::format("{} never summons by this rule, as {}", monster.name, cause));
  }

  const MuTables& tables_;
  Report& report_;
  std::map<int, std::set<int>> entered_;  // The states of each automaton.
  std::set<std::tuple<std::string, std::string, int>> told_;
};

}  // namespace

void lint_mu_flow(const MuTables& tables, const std::vector<MuMonster>& monsters, Report& report) {
  FlowLinter linter(tables, report);
  for (const MuMonster& monster : monsters) linter.check(monster);
  linter.check_reach();
}

}  // namespace skirmish::lint
