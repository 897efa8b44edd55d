#pragma once

#include <algorithm>
#include <map>

#include "core/models/automata/accounts.hpp"
#include "core/models/automata/rules.hpp"
#include "core/scenario/load/setup.hpp"

namespace skirmish::automata {

/// Turns rows into linked structures as the scenario reaches them, and keeps them for its runs.
/// -1 refers to none.
class Linker {
 public:
  /// `clock` is the time at tick 0. `skill_numbers` gives players' skills their numbers in the
  /// game. The server of a `later_season` has room for all skills' ids.
  Linker(Rows& rows, Accounts& accounts, std::int64_t clock, std::map<Symbol, int> skill_numbers,
         bool later_season)
      : rows_(rows),
        accounts_(accounts),
        clock_(clock),
        skill_numbers_(std::move(skill_numbers)),
        later_season_(later_season) {}

  /// Unit 0 is no AI too.
  const AiUnit* unit(Setup& setup, int id, const Location& named_at);
  std::vector<SkillSlot> skills(Setup& setup, int monster_class, Evaluator evaluator);
  std::vector<Schedule> schedules(Setup& setup, int monster_class, Evaluator evaluator);
  /// Warns of the rules that a server would not try for this unit.
  void warn_of_hidden_rules(Setup& setup, const AiUnit* unit);

  /// Changes the two states of element 64 to what they are in MuEmu.
  void make_muemu_immunities(const Scenario& scenario, StateDef& physical, StateDef& magic) const;

  /// Whether the scenario reaches an element, or a skill element, of this type.
  [[nodiscard]] bool links(ElementType type) const {
    return std::ranges::any_of(elements_, [&](const auto& one) { return one.second.type == type; });
  }
  [[nodiscard]] bool links(SkillEffect type) const {
    return std::ranges::any_of(skill_elements_,
                               [&](const auto& one) { return one.second.type == type; });
  }
  [[nodiscard]] const std::map<Symbol, int>& skill_numbers() const { return skill_numbers_; }
  /// By number. Those that have not been linked are null.
  [[nodiscard]] const std::array<const AiUnit*, 100>& linked_units() const { return by_number_; }

 private:
  [[nodiscard]] bool is_plain(const SkillDef& skill) const;
  bool is_dropped(Setup& setup, const std::string& table, int id, const Location& named_at,
                  Evaluator evaluator) const;
  const Automaton* automaton(Setup& setup, int id, const Location& named_at);
  const AiElement* element(Setup& setup, int id, const Location& named_at);
  const SkillUnit* skill_unit(Setup& setup, int id, const Location& named_at, Evaluator evaluator);
  const SkillElement* skill_element(Setup& setup, int id, const Location& named_at);
  void add_state(Setup& setup, int id, SkillElement& element, const Location& where);
  Schedule schedule(Setup& setup, const Row& row);

  Rows& rows_;
  Accounts& accounts_;
  std::int64_t clock_;
  std::map<Symbol, int> skill_numbers_;
  bool later_season_;

  std::map<int, Automaton> automata_;
  std::map<int, AiElement> elements_;
  std::map<int, AiUnit> units_;
  std::array<const AiUnit*, 100> by_number_{};
  std::map<std::pair<int, Evaluator>, SkillUnit> skill_units_;
  std::map<int, SkillElement> skill_elements_;
  std::map<const Automaton*, Warnings> hidden_rules_;
};

}  // namespace skirmish::automata
