#pragma once

#include <cstdint>
#include <string>

namespace skirmish::test {

/// A valid scenario that mixes all models on a random map. The same seed gives the same text.
[[nodiscard]] std::string generate_scenario(std::uint64_t seed);
/// Likewise for a few `script` units, with all kinds of role and priority.
[[nodiscard]] std::string generate_scripted_fight(std::uint64_t seed);

}  // namespace skirmish::test
