#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/replay/replay.hpp"

// Who fights for whom. No hash covers that, yet it decides who wins.
namespace skirmish::replay {

/// Each spawn's faction, by name.
using Sides = std::map<std::string, std::string>;

[[nodiscard]] Sides sides_of(const Scenario& scenario);
[[nodiscard]] Sides sides_of(const Replay& replay);

/// The first spawn that is in another faction in `b`. A faction that only has a new name is the
/// same.
[[nodiscard]] std::optional<std::string> changed_side(const Sides& a, const Sides& b);

/// The factions of `a` that only have a new name in `b`, with those names.
[[nodiscard]] std::map<std::string, std::string> renamed_factions(const Sides& a, const Sides& b);

/// A winner of `a`, such as "heroes+pets", in the names of `b`.
[[nodiscard]] std::string renamed_winner(const std::string& winner, const Sides& a, const Sides& b);

}  // namespace skirmish::replay
