#pragma once

#include "core/runs/searches/tune.hpp"

// What must be true of `tune`'s answer before it is written into the user's files.
namespace skirmish::design {

/// The answer's assignments, less each without which the aims come out the same in every seed that
/// confirmed it. Those get a warning.
[[nodiscard]] std::vector<std::string> useful_changes(const Value& document,
                                                      const std::vector<Knob>& knobs,
                                                      const std::vector<Aim>& aims,
                                                      const Tuning& tuning, Evaluator& evaluator);

/// In words, each expectation that holds without the changes and fails with them, on the scenario's
/// own seeds or on those that confirmed the answer.
[[nodiscard]] std::vector<std::string> broken_expectations(const Value& document,
                                                           const std::vector<std::string>& changes,
                                                           const Tuning& tuning,
                                                           Evaluator& evaluator);

}  // namespace skirmish::design
