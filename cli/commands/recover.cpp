#include <fmt/core.h>

#include "cli/command.hpp"
#include "core/replay/replay.hpp"

namespace skirmish::cli {

Command recover_command() {
  struct Options {
    std::optional<std::string> replay;
    std::optional<std::string> out;
  };
  const auto options = std::make_shared<Options>();
  return {Topic::files,
          "recover",
          "Save the whole chunks of a replay that is cut or damaged",
          {"skirmish recover cut.skr --out saved.skr"},
          {{"replay", "REPLAY", "The damaged replay", &options->replay},
           {"--out", "FILE", "A new file to write", &options->out}},
          [options](const Context& context) {
            if (options->out.value_or("").empty()) throw InputError("recover needs --out FILE");
            if (std::filesystem::exists(*options->out))
              throw InputError(*options->out + " exists already; choose another --out");
            const replay::Recovery recovery =
                replay::recover(options->replay.value(), *options->out);
            Value result = Value::table();
            result.set("file", Value::text(*options->out));
            result.set("ticks", Value::integer(recovery.ticks));
            result.set("damage", recovery.damage.empty() ? Value() : Value::text(recovery.damage));
            if (context.json) {
              context.print(result);
            } else {
              context.console.out << fmt::format(
                  "{}\nSaved {} ticks in {}.\n",
                  recovery.damage.empty() ? "The replay is whole." : recovery.damage,
                  recovery.ticks, *options->out);
            }
            return fine;
          }};
}

}  // namespace skirmish::cli
