#pragma once

#include <array>

#include "core/document/reader.hpp"

namespace skirmish::automata {

/// What a server's own files set for its code. The defaults are MuEmu's stock values.
struct ServerSettings {
  /// Whether it is a later build than the one whose source is published.
  bool later_season = false;
  bool lightning_pushes = true;
  int magic_immunity_seconds = 10;
  int physical_immunity_seconds = 10;
  int selupan_delay_ms = 1000;  ///< Between his skills.
  /// The percentages of life above which he is in his patterns 1 to 6.
  std::array<int, 6> selupan_patterns{80, 60, 50, 40, 20, 10};
  int ice_storm_rate = 60;  ///< Maya's. A roll below 10,000 must be at most this.
};

[[nodiscard]] ServerSettings read_server_settings(const Input& table);

}  // namespace skirmish::automata
