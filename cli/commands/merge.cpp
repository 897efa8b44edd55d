#include "core/runs/folders/merge.hpp"

#include "cli/batch_text.hpp"
#include "core/base/version.hpp"

namespace skirmish::cli {
namespace {

struct MergeArguments {
  std::vector<std::string> shards;
  std::optional<std::string> out;
  std::optional<std::int64_t> recheck;
  std::optional<std::int64_t> jobs;
  EngineOption engine;
};

ExitCode merge(const Context& context, const MergeArguments& arguments) {
  if (arguments.out.value_or("").empty()) throw InputError("merge needs --out DIR");
  (void)program_fingerprint();  // Before any library loads more of itself.
  SummaryJson json;
  Warnings warnings;
  const BatchSummary summary = merge_shards({{arguments.shards.begin(), arguments.shards.end()},
                                             *arguments.out,
                                             arguments.recheck.value_or(usual_recheck),
                                             context.for_command().loop(arguments.jobs),
                                             summary_options(context.json ? &json : nullptr, {}),
                                             arguments.engine.engine()},
                                            context.registry, warnings);
  context.console.warn(warnings);
  if (context.json) {
    json.write(context.console.out, summary);
  } else {
    print_ranking(context.console, summary, std::nullopt);
    print_batch(context.console, summary, {});
    context.console.out << "Results are in " << *arguments.out << ".\n";
  }
  return exit_code_of(summary);
}

}  // namespace

Command merge_command() {
  const auto arguments = std::make_shared<MergeArguments>();
  return {Topic::files,
          "merge",
          "Join the shards of a batch into the folder that one run would have written",
          {"skirmish merge out/shard-* --out out/all"},
          {{"shards", "DIR", "Each shard's result folder", &arguments->shards},
           {"--out", "DIR", "Where to write the results", &arguments->out},
           {"--recheck", "N",
            "If several builds or a game made them, run about N of each scenario and build again "
            "(default 300)",
            Number{&arguments->recheck, 0, limits::runs}},
           engine_argument(arguments->engine),
           timeout_argument(arguments->engine),
           jobs_argument(arguments->jobs)},
          [arguments](const Context& context) { return merge(context, *arguments); }};
}

}  // namespace skirmish::cli
