#include "cli/diff_report.hpp"

namespace skirmish::cli {

Command diff_command() {
  struct Options {
    std::optional<std::string> a;
    std::optional<std::string> b;
    bool strict = false;
  };
  const auto options = std::make_shared<Options>();
  return {"diff",
          "Name the first tick, unit and field at which two replays differ",
          {"skirmish diff out/before/replays/duel/1.skr out/after/replays/duel/1.skr"},
          {{"a", "REPLAY", "The replay from before", &options->a},
           {"b", "REPLAY", "The replay from after", &options->b},
           strict_argument(options->strict)},
          [options](const Context& context) {
            const replay::Replay a(options->a.value());
            const replay::Replay b(options->b.value());
            return report_diff(context, a, b, options->strict);
          }};
}

}  // namespace skirmish::cli
