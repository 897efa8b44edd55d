#include <fmt/core.h>

#include <iostream>

#include "cli/command.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/runs/traces/replay_maker.hpp"

namespace skirmish::cli {
namespace {

ExitCode import_file(const Context& context, const std::string& trace, const std::string& out) {
  if (out.empty()) throw InputError("import needs --out FILE");
  require_replaceable(out, std::string(replay::magic) + "*", "replay", "--out");
  std::ifstream file;
  if (trace != "-") {
    file.open(trace, std::ios::binary);
    if (!file || std::filesystem::is_directory(trace))
      throw InputError(fmt::format("cannot read {}: {}", trace,
                                   std::generic_category().message(file ? EISDIR : errno)));
  }
  const InterruptGuard guard;
  const replay::Ending ending = trace == "-" ? traces::import_trace(std::cin, "standard input", out)
                                             : traces::import_trace(file, trace, out);
  Value result = Value::table();
  result.set("file", Value::text(out));
  result.set("ticks", Value::integer(ending.ticks));
  result.set("hash", Value::text(hash_text(ending.hash)));
  if (context.json) {
    context.print(result);
  } else {
    context.console.out << fmt::format("Wrote {}: {} ticks (hash {}).\n", out, ending.ticks,
                                       hash_text(ending.hash));
  }
  return fine;
}

}  // namespace

Command import_command() {
  struct Options {
    std::optional<std::string> trace;
    std::optional<std::string> out;
  };
  const auto options = std::make_shared<Options>();
  return {Topic::files,
          "import",
          "Turn the trace of your own game into a replay",
          {"skirmish import trace.jsonl --out before.skr",
           "./game | skirmish import - --out after.skr"},
          {{"trace", "TRACE", "A file of JSON Lines, or - for standard input", &options->trace},
           {"--out", "FILE", "The replay to write", &options->out}},
          [options](const Context& context) {
            return import_file(context, options->trace.value(), options->out.value_or(""));
          }};
}

}  // namespace skirmish::cli
