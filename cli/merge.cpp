#include "cli/batch_text.hpp"

namespace skirmish::cli {

Command merge_command() {
  struct Options {
    std::vector<std::string> shards;
    std::optional<std::string> out;
  };
  const auto options = std::make_shared<Options>();
  return {"merge",
          "Join the shards of a batch into the folder that one run would have written",
          {"skirmish merge out/shard-* --out out/all"},
          {{"shards", "DIR", "Each shard's result folder", &options->shards},
           {"--out", "DIR", "Where to write the results", &options->out}},
          [options](const Context& context) {
            if (options->out.value_or("").empty()) throw InputError("merge needs --out DIR");
            Warnings warnings;
            const BatchSummary summary = merge_shards(
                {options->shards.begin(), options->shards.end()}, *options->out, warnings);
            context.console.warn(warnings);
            if (context.json) {
              context.print(summary.to_value());
            } else {
              print_ranking(context.console, summary, std::nullopt);
              print_batch(context.console, summary, {});
              context.console.out << "Results are in " << *options->out << ".\n";
            }
            return exit_code_of(summary);
          }};
}

}  // namespace skirmish::cli
