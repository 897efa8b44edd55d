#include "core/models/automata/rules.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace skirmish::automata {

std::optional<Finding> RuleRow::impossibility() const {
  const int number = row["TransitionType"];
  if (reason_for(type()).empty()) {
    return Finding{
        row.where("TransitionType"), "never-fires",
        fmt::format("a rule of type {} never fires; {}", number,
                    type() == Transition::die_enemy ? "type 0 holds once the target is dead"
                                                    : "the types are 0 to 2, 4 to 8 and 10 to 12")};
  }
  if (row["TransitionRate"] <= 0)
    return Finding{row.where("TransitionRate"), "never-fires",
                   R"(this rule never fires; raise its "TransitionRate" above 0)"};
  if (std::ranges::count(std::array{4, 5, 8, 12}, number) > 0 && row["TransitionValue"] < 0)
    return Finding{row.where("TransitionValue"), "never-fires",
                   R"(this rule never fires; its type needs a "TransitionValue")"};
  return std::nullopt;
}

std::optional<Finding> RuleRow::concealment() const {
  if (replaced_by != nullptr) {
    return Finding{row.where(), "repeated-id",
                   fmt::format("on a server this rule never fires, as line {} has its state and "
                               "Priority and replaces it; renumber one",
                               replaced_by->where().line)};
  }
  if (priority < slots) return std::nullopt;
  return Finding{
      row.where(), "priority-gap",
      fmt::format("on a server this rule never fires, as state {} has {} rule{} and so only "
                  "priorities below {} are tried; change its Priority from {} to {}",
                  state, slots, slots == 1 ? "" : "s", slots, priority, rank)};
}

std::optional<Finding> RuleRow::excess() const {
  constexpr int most_rules = 30;
  if (rank != most_rules) return std::nullopt;
  return Finding{
      row.where(), "too-many-rules",
      fmt::format(
          "state {} has more than {} rules, which makes a server read past its table; remove {}",
          state, most_rules, slots - most_rules),
      Severity::error};
}

std::vector<RuleRow> rule_rows(const Value& automaton) {
  std::vector<RuleRow> rules;
  for (const auto& [state, bucket] : numbered(automaton, "state")) {
    const std::size_t first = rules.size();
    for (const auto& [priority, entry] : numbered(*bucket, "priority")) {
      const std::vector<Input> ties = Input(*entry).one_or_more();
      for (std::size_t i = 0; i < ties.size(); ++i) {
        rules.push_back({Row(ties[i].value()), state, priority,
                         fmt::format("mu.automata.{}.state.{}.priority.{}{}", automaton.key(),
                                     state, priority, ties.size() > 1 ? fmt::format(".{}", i) : ""),
                         static_cast<int>(rules.size() - first), 0,
                         i + 1 < ties.size() ? &ties.back().value() : nullptr});
      }
    }
    for (std::size_t i = first; i < rules.size(); ++i)
      rules[i].slots = static_cast<int>(rules.size() - first);
  }
  return rules;
}

std::string_view reason_for(Transition type) {
  constexpr std::array<std::string_view, 13> reasons{
      "no_enemy",     "in_enemy",    "out_enemy",   "",          "dec_hp",
      "dec_hp_per",   "immediately", "agro_up",     "agro_down", "",
      "group_summon", "group_heal",  "support_heal"};
  const auto index = static_cast<std::size_t>(type);
  return index < reasons.size() ? reasons[index] : "";
}

bool is_known_element(int type) {
  return std::ranges::count(
             std::array{1, 11, 12, 13, 21, 22, 23, 31, 32, 41, 51, 62, 64, 65, 66, 67, 68}, type) >
         0;
}

bool is_known_skill_element(int type) {
  return (type >= 0 && type <= 9) || type == 14 || (type >= 16 && type <= 21);
}

}  // namespace skirmish::automata
