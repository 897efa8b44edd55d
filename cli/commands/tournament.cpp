#include "core/commands/tournament.hpp"
#include "cli/result_text.hpp"

namespace skirmish::cli {
namespace {

void print_tournament(const Console& console, const commands::TournamentResult& result) {
  if (result.batch) return print_batch(console, *result.batch);
  for (const tournament::Standings& one : result.standings) print_standings(console, one);
}

}  // namespace

Command tournament_command() {
  const auto request = std::make_shared<commands::TournamentRequest>();
  commands::RunRequest& run = request->run;
  return {Topic::balancing,
          "tournament",
          "Play every pair of entrants, and rate them",
          {"skirmish tournament league.toml --seeds 1..200 --out out/league",
           "skirmish tournament out/league --json"},
          {{"scenario", "SCENARIO", "A scenario with a [tournament], or the result folder of one",
            &request->path},
           {"--seeds", "A..B", "For every match (default: the scenario's seeds, or 1..100)",
            &run.seeds},
           out_folder_argument(run),
           ticks_argument(run),
           set_argument(run.overrides),
           variants_argument(run),
           encoding_argument(run.encoding),
           jobs_argument(run.jobs),
           replays_argument(run),
           shard_argument(run),
           resume_argument(run),
           metrics_argument(run.metrics),
           folder_argument(request->folder)},
          performing(request, commands::play_tournament, print_tournament)};
}

}  // namespace skirmish::cli
