#include "core/commands/verify.hpp"

#include "cli/result_text.hpp"

namespace skirmish::cli {
namespace {

void print_verified(const Console& console, const commands::VerifyResult& result) {
  const std::optional<Explanation>& only = result.report.scenarios.front().explanation;
  if (result.is_of_one_file && only)
    return print_diff(console, only->before, only->after, only->diff);
  print_check_report(console, result.report);
}

}  // namespace

Command verify_command() {
  const auto options = std::make_shared<commands::VerifyRequest>();
  return {Topic::changes,
          "verify",
          "Run replays again with this build or your game, and diff each pair",
          {"skirmish verify out/before/replays/duel/1.skr",
           "skirmish verify playthroughs --engine ./game --junit out/junit.xml"},
          with_check_outputs("verify", options->outputs,
                             {{"replay", "REPLAY", "Replays or a game's traces, or folders of them",
                               &options->paths},
                              threads_argument(options->threads),
                              jobs_argument(options->jobs),
                              engine_argument(options->engine),
                              timeout_argument(options->engine),
                              keep_alive_argument(options->engine),
                              tolerance_argument(options->leeway),
                              ignore_argument(options->leeway),
                              strict_argument(options->strict)}),
          performing(options, commands::verify, print_verified),
          [options](const std::string& why) { options->outputs.report_stop(why); }};
}

}  // namespace skirmish::cli
