#pragma once

#include "core/commands/search.hpp"

namespace skirmish::commands {

struct ShrinkRequest {
  std::optional<std::string> scenario;
  SearchOptions common;  ///< Without its `scenarios`.
  std::optional<std::string> out;
  std::vector<std::string> changes;
  std::optional<std::string> against;
  std::optional<std::string> seeds;
  bool failing = false;
  LeewayOption leeway;
};

struct Shrunk {
  struct Size {
    std::int64_t units = 0;
    std::int64_t orders = 0;
    std::int64_t ticks = 0;
    std::optional<std::int64_t> inputs;  ///< If it is a playthrough.

    [[nodiscard]] std::string words() const;
  };

  Value document;  ///< It needs no other file, and has its seed.
  std::uint64_t seed = 0;
  std::string symptom;  ///< As the small fight shows it.
  Value first;          ///< Where two runs of a game first differ. Otherwise none.
  Size before;
  Size after;

  /// The seed that the fight is played with, which is the `game_seed` if there is one.
  [[nodiscard]] Value seed_played() const;
};

struct ShrinkResult {
  std::string file;
  std::optional<Shrunk> shrunk = {};  ///< Nothing if no seed shows it.
  SearchBasis basis = {};
  std::string remarks = {};

  [[nodiscard]] Value to_value() const;
  [[nodiscard]] Verdict verdict() const { return basis.verdict(shrunk.has_value()); }
};

[[nodiscard]] ShrinkResult shrink(const ShrinkRequest& request, const Context& context);

}  // namespace skirmish::commands
