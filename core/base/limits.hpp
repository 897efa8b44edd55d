#pragma once

#include <cstdint>

/// Input past these is refused. Within them, no arithmetic of the simulation overflows.
namespace skirmish::limits {

inline constexpr int map_side = 4096;
inline constexpr std::int64_t units = 4'000'000;
/// Distinct units that one run summons, and how many summoners may stand above one.
inline constexpr std::int64_t summons = 250'000;
inline constexpr std::int64_t summon_depth = 100;
/// Of tables and arrays in a scenario.
inline constexpr int nesting = 64;
inline constexpr std::int64_t factions = 1024;
inline constexpr std::int64_t types = 65'535;
inline constexpr std::int64_t ticks = 1'000'000'000;
inline constexpr std::int64_t tick_ms = 10'000;
inline constexpr std::int64_t duration_ms = 1'000'000'000;
/// Life, mana, damage and every other amount.
inline constexpr std::int64_t amount = 2'147'483'647;
inline constexpr std::int64_t tiles_per_second = 1000;
inline constexpr std::int64_t variants = 10'000;
inline constexpr std::int64_t runs = 1'000'000'000'000;
/// Characters in a Diablo II formula, which also bounds its nesting.
inline constexpr std::uint32_t formula_length = 1000;
inline constexpr std::uintmax_t input_bytes = std::uintmax_t{256} << 20U;

}  // namespace skirmish::limits
