#pragma once

#include <string>

namespace skirmish::automata {

/// The type `brawler`, with the tables that make it play the brawl workload.
[[nodiscard]] std::string brawler_toml();

}  // namespace skirmish::automata
