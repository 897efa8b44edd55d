#include <fmt/core.h>

#include "cli/command.hpp"
#include "core/commands/make_replay.hpp"

namespace skirmish::cli {

Command recover_command() {
  const auto options = std::make_shared<commands::ReplayRequest>();
  const auto print = [](const Console& console, const Value& result) {
    const std::string& damage = result.find("damage")->as_text();
    console.out << fmt::format("{}\nSaved {} ticks in {}.\n",
                               damage.empty() ? "The replay is whole." : damage,
                               result.find("ticks")->as_integer(), result.find("file")->as_text());
  };
  return {Topic::files,
          "recover",
          "Save the whole chunks of a replay that is cut or damaged",
          {"skirmish recover cut.skr --out saved.skr"},
          {{"replay", "REPLAY", "The damaged replay", &options->from},
           {"--out", "FILE", "A new file to write", &options->out}},
          performing(options, commands::recover, print)};
}

}  // namespace skirmish::cli
