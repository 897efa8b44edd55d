#pragma once

#include <array>

#include "core/document/value.hpp"

namespace skirmish {

/// The keys by which an entrant, or one of its spawns, changes a type's AI.
inline constexpr std::array ai_keys{"model", "ai"};

/// An entrant's spawns on one side of a match.
struct Army {
  std::vector<Value> spawns;
  std::map<std::string, std::string> names;  ///< What each is called in the match, by its own name.

  [[nodiscard]] static Army of(const std::vector<Value>& units, const Value& side);
};

/// Adds their spawns to a scenario, and the types that their AIs need.
void add_armies(std::array<Army, 2> armies, Value& document);

}  // namespace skirmish
