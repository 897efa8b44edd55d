#pragma once

#include <variant>

#include "core/commands/command.hpp"
#include "core/games/game_diff.hpp"
#include "core/runs/folders/folder_diff.hpp"

namespace skirmish::commands {

struct DiffRequest {
  std::optional<std::string> a;
  std::optional<std::string> b;
  LeewayOption leeway;
  std::optional<std::int64_t> jobs;
  bool strict = false;
  FolderOption folders;
  EncodingOption encoding;
};

struct ReplayPair {
  replay::Replay a;
  replay::Replay b;
  replay::ReplayDiff diff;
};

struct DiffResult {
  std::variant<ReplayPair, FolderDiff, GameDiff> found;
  bool identical = false;

  [[nodiscard]] Value to_value() const;
  [[nodiscard]] Verdict verdict() const { return verdict_of(identical); }
};

/// Compares two replays, result folders or folders of a game.
[[nodiscard]] DiffResult diff(const DiffRequest& request, const Context& context);

[[nodiscard]] Value diff_value(const replay::ReplayDiff& diff);

}  // namespace skirmish::commands
