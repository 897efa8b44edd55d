#pragma once

#include "core/scenario/load/importer.hpp"

namespace skirmish {

/// All that Skirmish knows of one game's files.
class Game : public Importer {
 public:
  /// Its table in a scenario, which is also its first key in `[import]`.
  [[nodiscard]] virtual std::string section() const = 0;
};

namespace mu {
[[nodiscard]] std::shared_ptr<const Game> game();
}
namespace d2 {
[[nodiscard]] std::shared_ptr<const Game> game();
}

[[nodiscard]] inline std::vector<std::shared_ptr<const Game>> games() {
  return {mu::game(), d2::game()};
}

/// The game whose tables a scenario has in this section, or null.
[[nodiscard]] inline std::shared_ptr<const Game> game_of(const std::string& section) {
  for (const auto& game : games()) {
    if (game->section() == section) return game;
  }
  return nullptr;
}

}  // namespace skirmish
