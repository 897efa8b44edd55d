#include "cli/result_text.hpp"

namespace skirmish::cli {

Command merge_command() {
  const auto request = std::make_shared<commands::MergeRequest>();
  return {Topic::running,
          "merge",
          "Join the shards of a batch into the folder that one run would have written",
          {"skirmish merge out/shard-* --out out/all"},
          {{"shards", "DIR", "Each shard's result folder", &request->shards},
           {"--out", "DIR", "Where to write the results", &request->out},
           {"--recheck", "N",
            "If several builds or a game made them, run about N of each scenario and build again "
            "(default 300)",
            Number{&request->recheck, 0, limits::runs}},
           engine_argument(request->engine),
           timeout_argument(request->engine),
           keep_alive_argument(request->engine),
           jobs_argument(request->jobs)},
          performing(request, commands::merge, print_batch)};
}

}  // namespace skirmish::cli
