#include "cli/result_text.hpp"

namespace skirmish::cli {

Command verify_command() {
  const auto options = std::make_shared<commands::VerifyRequest>();
  return {Topic::looking,
          "verify",
          "Simulate a replay again with this build, and diff the two",
          {"skirmish verify out/before/replays/duel/1.skr"},
          {{"replay", "REPLAY", "The replay to check", &options->replay},
           threads_argument(options->threads),
           engine_argument(options->engine),
           timeout_argument(options->engine),
           strict_argument(options->strict)},
          performing(options, commands::verify, print_diff_result)};
}

}  // namespace skirmish::cli
