#pragma once

#include <map>
#include <string>

#include "core/models/pet/config.hpp"
#include "core/models/pet/tables/caster.hpp"

namespace skirmish::pet {

/// Stats by the game's names, and what they come to in the simulation.
struct Bonuses {
  std::map<std::string, int> stats;

  void add(const std::string& name, std::int64_t value);
  void add_to(Caster& caster) const;
  void take_aura_stats(const LearnedSkill& skill);
  void take_passive_stats(const LearnedSkill& skill);
  [[nodiscard]] int operator[](const std::string& name) const;

  [[nodiscard]] Stats engine_stats() const;
  [[nodiscard]] Traits traits() const;
  /// The names of those that are not 0 and that the simulation lacks. Some, such as strength, can
  /// be given only `for_life`, and not by a state.
  [[nodiscard]] std::vector<std::string> lacking(bool for_life) const;
};

/// All that can be given for life.
[[nodiscard]] std::vector<std::string> simulated_stats();

}  // namespace skirmish::pet
