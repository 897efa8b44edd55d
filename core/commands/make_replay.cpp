#include "core/commands/make_replay.hpp"

#include <fmt/core.h>
#include <iostream>

#include "core/base/files.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/replay/replay.hpp"
#include "core/runs/traces/transcript.hpp"

namespace skirmish::commands {

Value import_trace(const ReplayRequest& request, const Context& context) {
  const std::string trace = request.from.value_or("");
  const std::string out = request.out.value_or("");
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
  const replay::Replay made = trace == "-" ? traces::import_trace(std::cin, "standard input", out)
                                           : traces::import_trace(file, trace, out);
  const replay::Ending& ending = made.ending();
  if (made.recovered()) {
    context.warn({{Location::in(trace == "-" ? "standard input" : trace), "cut-short",
                   fmt::format("the trace is cut off, so its replay has only the {} whole ticks, "
                               "and no diff with it can pass",
                               ending.ticks)}});
  }
  return record({{"file", Value::text(out)},
                 {"ticks", Value::integer(ending.ticks)},
                 {"hash", Value::text(hash_text(ending.hash))},
                 {"cut", Value::boolean(made.recovered())}});
}

Value recover(const ReplayRequest& request, const Context& /*context*/) {
  const std::string out = request.out.value_or("");
  if (out.empty()) throw InputError("recover needs --out FILE");
  if (std::filesystem::exists(out)) throw InputError(out + " exists already; choose another --out");
  const replay::Recovery recovery = replay::recover(request.from.value_or(""), out);
  return record({{"file", Value::text(out)},
                 {"ticks", Value::integer(recovery.ticks)},
                 {"damage", text_or_none(recovery.damage)}});
}

}  // namespace skirmish::commands
