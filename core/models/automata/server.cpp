#include "core/models/automata/server.hpp"

namespace skirmish::automata {

ServerSettings read_server_settings(const Input& table) {
  constexpr Range any_seconds{0, 1'000'000};
  TableReader keys(table, "in mu.server");
  ServerSettings server;
  server.later_season = keys["later_season"].flag(server.later_season);
  server.lightning_pushes = keys["lightning_pushes"].flag(server.lightning_pushes);
  server.magic_immunity_seconds =
      keys["magic_immunity_seconds"].small(any_seconds, server.magic_immunity_seconds);
  server.physical_immunity_seconds =
      keys["physical_immunity_seconds"].small(any_seconds, server.physical_immunity_seconds);
  server.selupan_delay_ms = keys["selupan_delay_ms"].small({0, 50'000}, server.selupan_delay_ms);
  server.ice_storm_rate = keys["ice_storm_rate"].small({-1, 1'000'000}, server.ice_storm_rate);
  if (const Input patterns = keys["selupan_patterns"]) {
    if (patterns.items().size() != server.selupan_patterns.size())
      patterns.mismatch("a list of six percentages");
    for (std::size_t i = 0; const Input& percent : patterns.items())
      server.selupan_patterns[i++] = percent.small({0, 100});
  }
  (void)keys["unread"];  // For `report_unread_settings`.
  keys.finish();
  return server;
}

}  // namespace skirmish::automata
