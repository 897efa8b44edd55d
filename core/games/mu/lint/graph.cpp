#include <fmt/core.h>

#include "core/games/mu/lint/linters.hpp"

namespace skirmish::lint {

std::string dot_of(const MuTables& tables, int automaton) {
  std::set<int> shown{0};
  std::string edges;
  for (const MuRule& rule : tables.automata.at(automaton)) {
    shown.insert({rule.state, rule.next()});
    std::string label(automata::reason_for(rule.type()));
    if (label.empty()) label = fmt::format("type {}", rule.row["TransitionType"]);
    if (rule.row["TransitionValue"] >= 0) label += fmt::format(" {}", rule.row["TransitionValue"]);
    if (rule.row["TransitionRate"] != 100)
      label += fmt::format(", {}%", rule.row["TransitionRate"]);
    if (rule.death) label += fmt::format("\\n({})", rule.death->code);
    edges += fmt::format("  s{} -> s{} [label=\"{}: {}\", tooltip=\"line {}\"{}];\n", rule.state,
                         rule.next(), rule.priority, label, rule.row.where().line,
                         rule.death ? ", style=dashed, color=gray50, fontcolor=gray50" : "");
  }
  std::string text = fmt::format(
      "digraph automaton_{} {{\n  rankdir=LR;\n  node [shape=box, style=rounded];\n", automaton);
  for (const int state : shown) {
    text += fmt::format("  s{0} [label=\"{0} {1}\"{2}];\n", state,
                        choices(automata::State{})[static_cast<std::size_t>(state)],
                        state == 0 ? ", penwidth=2" : "");
  }
  return text + edges + "}\n";
}

}  // namespace skirmish::lint
