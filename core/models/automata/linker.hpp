#pragma once

#include <map>
#include <set>

#include "core/models/automata/machine.hpp"
#include "core/models/automata/rows.hpp"
#include "core/sim/setup/setup.hpp"

namespace skirmish::automata {

/// Turns rows into linked structures as the scenario reaches them, and keeps them for its runs.
/// A reference to a missing row is an error; -1 refers to none.
class Linker {
 public:
  /// `clock` is the time at tick 0. `skill_numbers` gives players' skills their numbers in the
  /// game.
  Linker(Rows& rows, std::int64_t clock, std::map<Symbol, int> skill_numbers)
      : rows_(rows), clock_(clock), skill_numbers_(std::move(skill_numbers)) {}

  /// Unit 0 is no AI too.
  const AiUnit* unit(Setup& setup, int id, const Location& named_at);
  std::vector<SkillSlot> skills(Setup& setup, int monster_class);
  const Schedule* schedule(Setup& setup, int monster_class);

  /// A unit that has been linked, or null.
  [[nodiscard]] const AiUnit* linked_unit(int id) const {
    return by_number_[static_cast<std::size_t>(id)];
  }

 private:
  const Automaton* automaton(Setup& setup, int id, const Location& named_at);
  const AiElement* element(Setup& setup, int id, const Location& named_at);
  const SkillUnit* skill_unit(Setup& setup, int id, const Location& named_at);
  const SkillElement* skill_element(Setup& setup, int id, const Location& named_at);
  void add_state(Setup& setup, int id, SkillElement& element, const Location& where);

  Rows& rows_;
  std::int64_t clock_;
  std::map<Symbol, int> skill_numbers_;

  std::map<int, Automaton> automata_;
  std::map<int, AiElement> elements_;
  std::map<int, AiUnit> units_;
  std::array<const AiUnit*, 100> by_number_{};
  std::map<int, SkillUnit> skill_units_;
  std::map<int, SkillElement> skill_elements_;
  std::map<int, Schedule> schedules_;
  std::set<int> unknown_effects_;
};

/// The reason that a rule of this type gives when it fires, or "" if the type never fires.
[[nodiscard]] std::string_view reason_for(Transition type);

}  // namespace skirmish::automata
