#include <fmt/core.h>

#include "cli/command.hpp"
#include "core/commands/make_replay.hpp"

namespace skirmish::cli {

Command import_command() {
  const auto options = std::make_shared<commands::ReplayRequest>();
  const auto print = [](const Console& console, const Value& result) {
    console.out << fmt::format("Wrote {}: {} ticks (hash {}).\n", result.find("file")->as_text(),
                               result.find("ticks")->as_integer(), result.find("hash")->as_text());
  };
  return {Topic::files,
          "import",
          "Turn the trace of your own game into a replay",
          {"skirmish import trace.jsonl --out before.skr",
           "./game | skirmish import - --out after.skr"},
          {{"trace", "TRACE", "A file of JSON Lines, or - for standard input", &options->from},
           {"--out", "FILE", "The replay to write", &options->out}},
          performing(options, commands::import_trace, print)};
}

}  // namespace skirmish::cli
