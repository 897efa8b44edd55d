#include "core/commands/tournament.hpp"

#include "core/runs/folders/stored_batch.hpp"
#include "core/scenario/load/imports.hpp"
#include "core/scenario/load/matches.hpp"

namespace skirmish::commands {
namespace {

std::vector<tournament::Standings> stored_standings(const TournamentRequest& request,
                                                    const Context& context) {
  const RunRequest& run = request.run;
  const std::string folder = request.path.value_or("");
  refuse_options({{"--out", run.out.has_value()},
                  {"--seeds", run.seeds.has_value()},
                  {"--ticks", run.ticks.has_value()},
                  {"--set", !run.overrides.empty()},
                  {"--variants", !run.variants.empty()},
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
  std::vector<tournament::Standings> all = tournament::standings_of(log);
  if (all.empty()) throw InputError(folder + " has no seed with all the games of a tournament");
  return all;
}

}  // namespace

Value TournamentResult::to_value() const {
  Value table = standings.empty() ? Value::table() : standings[0].to_value();
  if (standings.size() > 1)
    table.set("tournaments", list_of(standings, [](const auto& one) { return one.to_value(); }));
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
  result.standings = result.batch->tournaments;
  return result;
}

}  // namespace skirmish::commands
