#pragma once

#include "core/replay/lockstep.hpp"

// What a trace came to that the hashes of its ticks leave out: its metrics, and who survives.
namespace skirmish::replay {

[[nodiscard]] std::uint64_t outcome_hash(const Replay& trace);

/// For two whole traces whose ticks are alike: a unit that only one leaves alive, as the field
/// "survives", or else the first metric that differs by more than is allowed.
[[nodiscard]] std::optional<Difference> outcome_difference(const Replay& a, const Replay& b,
                                                           const Allowance& allowance);

/// A whole number where it can be.
[[nodiscard]] Value metric_value(std::int64_t value, std::int64_t scale);
/// "party.gold 100 -> 0". None stands for a metric that the run lacks.
[[nodiscard]] std::string metric_change_words(const std::string& name, const Value& a,
                                              const Value& b);

}  // namespace skirmish::replay
