#include "core/replay/verify.hpp"

#include "core/base/files.hpp"
#include "core/commands/diff.hpp"
#include "core/runs/traces/game.hpp"

namespace skirmish::cli {

Command verify_command() {
  struct Options {
    std::optional<std::string> replay;
    std::optional<std::int64_t> threads;
    EngineOption engine;
    bool strict = false;
  };
  const auto options = std::make_shared<Options>();
  return {Topic::looking,
          "verify",
          "Simulate a replay again with this build, and diff the two",
          {"skirmish verify out/before/replays/duel/1.skr"},
          {{"replay", "REPLAY", "The replay to check", &options->replay},
           threads_argument(options->threads),
           engine_argument(options->engine),
           timeout_argument(options->engine),
           strict_argument(options->strict)},
          [options](const Context& context) {
            const replay::Replay recorded(options->replay.value());
            const TemporaryFolder folder;
            if (const auto engine = options->engine.engine()) {
              refuse_options({{"--threads", options->threads.has_value()}},
                             "a game that --engine starts");
              const std::filesystem::path file = folder.path() / "again.skr";
              traces::Game(recorded, engine).record(recorded.header().seed, file, never);
              return report_diff(context, recorded, replay::Replay(file), options->strict);
            }
            const replay::Replay fresh =
                replay::simulate_again(recorded, context.registry, folder.path() / "again.skr",
                                       static_cast<int>(options->threads.value_or(1)));
            return report_diff(context, recorded, fresh, options->strict);
          }};
}

}  // namespace skirmish::cli
