#pragma once

#include "core/scenario/scenario.hpp"

namespace skirmish {

/// Runs a scenario beside copies of itself that must stay equal to it: a plain one, one on several
/// threads, one that thinks in reverse order, and two that are restored from snapshots now and
/// then. Returns what went wrong first, or nothing.
[[nodiscard]] std::optional<std::string> self_check(const std::shared_ptr<const Scenario>& scenario,
                                                    std::uint64_t seed);

}  // namespace skirmish
