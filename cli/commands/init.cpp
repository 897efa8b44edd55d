#include "core/commands/init.hpp"

#include "cli/arguments.hpp"
#include "core/base/text.hpp"

namespace skirmish::cli {
namespace {

void print_start(const Console& console, const commands::InitResult& result) {
  for (const std::string& note : result.notes) console.err << note << '\n';
  console.out << (result.file ? "Wrote " + *result.file + ". Run it with: skirmish run " +
                                    shell_quote(*result.file) + "\n"
                              : result.toml);
}

}  // namespace

Command init_command() {
  const auto options = std::make_shared<commands::InitRequest>();
  return {
      Topic::preparing,
      "init",
      "Write a starter scenario, or a fight from a game's files",
      {"skirmish init --model hate --out camp.toml",
       "skirmish init --from Data/Monster --monster 'Bull Fighter' --out bull.toml",
       "skirmish init --from Data/Monster --group 23 --out nightmare.toml",
       "skirmish init --from data/global/excel --pet 'Summon Goatman' --out goat.toml"},
      {{"model,--model", "MODEL", "The model to start with (default hate)", &options->model},
       {"--from", "DIR", "A folder of MU Online monster files or Diablo II tables", &options->from},
       {"--base", "DIR", "Stock files that a partial mod lies over; may be repeated",
        &options->bases},
       {"--level", "N", "The players' level (default: one that suits the fight)",
        Number{&options->level, 1, 10'000}},
       {"--monster", "N|NAME", "The MU monster to fight", &options->monster},
       {"--map", "N", "The MU map to hunt on, with its spawns", Number{&options->map, 0, 255}},
       {"--group", "N", "The MU monster group to fight", Number{&options->group, 0, 49}},
       {"--pet", "NAME", "The Diablo II pet, by its summoning skill, its Id or a mercenary's Id",
        &options->pet},
       {"--enemy", "ID", "The Diablo II monster that it fights", &options->enemy},
       {"--difficulty", "NAME", "normal (the default), nightmare or hell", &options->difficulty},
       encoding_argument(options->encoding),
       jobs_argument(options->jobs),
       {"--out", "FILE", "A new file to write (default: print it)", &options->out}},
      performing(options, commands::init, print_start)};
}

}  // namespace skirmish::cli
