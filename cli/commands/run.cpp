#include "cli/result_text.hpp"

namespace skirmish::cli {

Command run_command() {
  const auto request = std::make_shared<commands::RunRequest>();
  return {
      Topic::running,
      "run",
      "Run scenarios, and write replays and metrics",
      {"skirmish run scenarios --seeds 1..100 --out out/all",
       "skirmish run duel.toml --seed 7 --set types.wolf.hp=300 --out out/tough",
       "skirmish run duel.toml --sweep types.wolf.hp=100..300:50 --until-error wins.wolves:0.02"},
      {{"paths", "PATH", "Scenario files, or folders of them", &request->paths},
       out_folder_argument(*request),
       {"--seed", "N", "One seed (default: the scenario's seeds, or 1)", any_seed(request->seed)},
       {"--seeds", "A..B", "A range with both its ends, or a list such as 1,5,10..20",
        &request->seeds},
       ticks_argument(*request),
       set_argument(request->overrides),
       {"--sweep", "KEY=A,B",
        "Run each of these values, or of a range such as 1..9:2; may be repeated",
        &request->sweeps},
       variants_argument(*request),
       {"--rank", "METRIC", "Rank a sweep by this, highest first; --rank=-METRIC for lowest",
        &request->rank},
       {"--until-error", "METRIC:1%", "Add seeds, 100 at a time, until the mean is this sure",
        &request->until},
       engine_argument(request->engine),
       timeout_argument(request->engine),
       keep_alive_argument(request->engine),
       encoding_argument(request->encoding),
       jobs_argument(request->jobs),
       threads_argument(request->threads),
       replays_argument(*request),
       detail_argument(request->detail),
       {"--keyframes", "N", "Ticks between keyframes (default 1000)",
        Number{&request->keyframes, 1, limits::ticks}},
       shard_argument(*request),
       resume_argument(*request),
       metrics_argument(request->metrics),
       {"--table", "FILE",
        "Write CSV with a row for each run, and a column for each key and metric", &request->table},
       {"--anomalies", "",
        "List units that are stuck, flip, stand idle or never hit, and fights that stall",
        &request->anomalies},
       {"--coverage", "",
        "List the rules, skills, reasons and tree nodes never used, and why pets pass skills over",
        &request->coverage},
       {"--self-check", "",
        "First prove each run alike when repeated, restored, reordered and on threads",
        &request->self_check}},
      performing(request, commands::run, print_batch)};
}

}  // namespace skirmish::cli
