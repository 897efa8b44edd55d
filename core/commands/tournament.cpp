#include "core/commands/tournament.hpp"

#include <fmt/core.h>

#include "core/runs/folders/stored_batch.hpp"
#include "core/scenario/load/imports.hpp"
#include "core/scenario/load/matches.hpp"

namespace skirmish::commands {
namespace {

tournament::Standings stored_standings(const TournamentRequest& request, const Context& context) {
  const RunRequest& run = request.run;
  const std::string folder = request.path.value_or("");
  refuse_options({{"--out", run.out.has_value()},
                  {"--seeds", run.seeds.has_value()},
                  {"--ticks", run.ticks.has_value()},
                  {"--set", !run.overrides.empty()},
                  {"--encoding", run.encoding.given.has_value()},
                  {"--jobs", run.jobs.has_value()},
                  {"--replays", run.replays.has_value()},
                  {"--shard", run.shard.has_value()},
                  {"--resume", run.resume},
                  {"--metrics", !run.metrics.empty()}},
                 "a result folder");
  StoredBatch batch = request.folder.open(folder, context);
  if (batch.head().shard.count > 1)
    throw InputError(folder + " is only a shard; join all of them with `skirmish merge`");
  tournament::GameLog log;
  batch.rewind();
  for (RunResult one; batch.next(one);) log.add(one);
  const std::vector<tournament::Games> all = log.tournaments();
  if (all.empty()) throw InputError(folder + " has no seed with all the games of a tournament");
  if (all.size() > 1)
    throw InputError(
        fmt::format("{} has {} tournaments; `skirmish report` shows them all", folder, all.size()));
  return tournament::Standings::of(all[0]);
}

}  // namespace

Value TournamentResult::to_value() const {
  Value table = standings ? standings->to_value() : Value::table();
  if (!batch) return table;
  table.set("runs", Value::integer(batch->summary.runs()));
  table.set("failed_runs", Value::integer(batch->summary.failed_runs()));
  return table;
}

TournamentResult play_tournament(const TournamentRequest& request, const Context& context) {
  const std::string path = request.path.value_or("");
  if (std::filesystem::is_directory(path)) return {stored_standings(request, context), {}};
  refuse_options({{"--ledger-only", request.folder.ledger_only}}, "a scenario");
  RunRequest batch = request.run;
  batch.paths = {path};
  const Value document =
      read_document(std::filesystem::path(path), batch.encoding.with(batch.overrides));
  (void)TournamentPlan::of(document);
  if (const Value* side = document.find("side"))
    throw InputError(side->where(), "a tournament plays every match; for one, use `skirmish run`");
  if (!batch.seeds && document.find("seeds") == nullptr) batch.seeds = "1..100";
  Context plain = context;
  plain.wants_json = false;  // The batch's own is not printed.
  TournamentResult result{{}, run(batch, plain)};
  if (!result.batch->tournaments.empty()) result.standings = result.batch->tournaments[0];
  return result;
}

}  // namespace skirmish::commands
