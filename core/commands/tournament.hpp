#pragma once

#include "core/commands/batch.hpp"

namespace skirmish::commands {

struct TournamentRequest {
  std::optional<std::string> path;  ///< A scenario, or the result folder of one.
  RunRequest run;                   ///< Without its `paths`.
  FolderOption folder;
};

struct TournamentResult {
  std::vector<tournament::Standings> standings;  ///< For each variant. A shard has none.
  std::optional<BatchResult> batch;              ///< Unless a folder was only read.

  [[nodiscard]] Value to_value() const;
  [[nodiscard]] Verdict verdict() const { return batch ? batch->verdict() : Verdict::fine; }
};

[[nodiscard]] TournamentResult play_tournament(const TournamentRequest& request,
                                               const Context& context);

}  // namespace skirmish::commands
