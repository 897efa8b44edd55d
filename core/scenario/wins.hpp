#pragma once

#include <string_view>

namespace skirmish {

/// "wins.FACTION" names the share of runs that a faction wins, alone or with others.
inline constexpr std::string_view wins_prefix = "wins.";

}  // namespace skirmish
