#pragma once

#include <array>

#include "core/document/value.hpp"

// `[tournament]` has two sides and some entrants. A match puts an entrant on each side.
namespace skirmish {

/// `--set side.FACTION=ENTRANT` for both sides chooses a match.
inline constexpr std::string_view side_prefix = "side.";

struct TournamentPlan {
  std::array<std::string, 2> factions;
  std::vector<std::string> entrants;

  /// Throws unless the document has a sound `[tournament]`.
  [[nodiscard]] static TournamentPlan of(const Value& document);
};

/// Whether it has a `[tournament]`, and no match is chosen.
[[nodiscard]] bool awaits_a_match(const Value& document);

/// If a match is chosen, makes the document a scenario of that fight. The entrants' spawns follow
/// its own.
void seat_entrants(Value& document);

}  // namespace skirmish
