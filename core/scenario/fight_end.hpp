#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/scenario/metric_plan.hpp"

namespace skirmish {

/// How a run ended. Replays store these numbers.
enum class FightEnd : std::uint8_t {
  undecided,  ///< It has no winner, and is not known to be a draw or a timeout.
  win,
  draw,    ///< No side that fought is left.
  timeout  ///< Its ticks ran out before the fight was over.
};
constexpr std::array<std::string_view, 4> choices(FightEnd /*tag*/) {
  return {"undecided", "win", "draw", "timeout"};
}

/// The name for the share of runs that end in one way.
struct EndShare {
  const char* name;
  FightEnd end;
};
inline constexpr std::array<EndShare, 2> end_shares{
    {{"draws", FightEnd::draw}, {"timeouts", FightEnd::timeout}}};

/// The ending that "draws" or "timeouts" counts.
[[nodiscard]] constexpr std::optional<FightEnd> end_counted_by(std::string_view name) {
  for (const EndShare& share : end_shares) {
    if (name == share.name) return share.end;
  }
  return std::nullopt;
}

/// Whether it is "wins.FACTION", "draws" or "timeouts".
[[nodiscard]] constexpr bool names_a_share(std::string_view name) {
  return name.starts_with(wins_prefix) || end_counted_by(name);
}

}  // namespace skirmish
