#pragma once

#include <bit>

#include "core/document/value.hpp"
#include "core/replay/records.hpp"

// What is particular to the replay of a trace. Its fields are all datums.
namespace skirmish::replay {

inline constexpr std::string_view mind_prefix = "mind.";

/// An event's value is a whole number if it is smaller than this, and else the bits of a double.
inline constexpr std::int64_t event_decimals = std::int64_t{1} << 52U;

[[nodiscard]] inline Value traced_event_value(std::int64_t word) {
  return word > -event_decimals && word < event_decimals
             ? Value::integer(word)
             : Value::decimal(std::bit_cast<double>(word));
}

/// What its scenario or its trace states, or 0.
[[nodiscard]] double stated_tolerance(const Header& header);

}  // namespace skirmish::replay
