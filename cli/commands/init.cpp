#include "core/games/origin.hpp"

#include "cli/command.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"

namespace skirmish::cli {
namespace {

struct InitOptions {
  std::optional<std::string> model;
  std::optional<std::string> from;
  std::vector<std::string> bases;
  std::optional<std::int64_t> level;
  std::optional<std::int64_t> group;
  std::optional<std::string> monster;
  std::optional<std::int64_t> map;
  std::optional<std::string> pet;
  std::optional<std::string> enemy;
  std::optional<std::string> difficulty;
  std::optional<std::string> out;
  std::optional<std::int64_t> jobs;
  EncodingOption encoding;
};

std::string starter_of(const Registry& registry, const std::string& model) {
  std::vector<std::string> names;
  for (const ModelKind& kind : registry) {
    if (kind.starter.empty()) continue;
    if (kind.name == model) return kind.starter;
    names.push_back(kind.name);
  }
  throw InputError("there is no starter for the model " + quote(model) + suggestion(model, names));
}

init::Origin origin_of(const InitOptions& options, const Context& context) {
  const auto small = [](std::optional<std::int64_t> number) {
    return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
  };
  return {.folder = options.from.value_or(""),
          .home = std::filesystem::path(options.out.value_or("")).parent_path(),
          .bases = {options.bases.begin(), options.bases.end()},
          .encoding = options.encoding.name(),
          .level = small(options.level),
          .group = small(options.group),
          .monster = options.monster,
          .map = small(options.map),
          .pet = options.pet,
          .enemy = options.enemy,
          .difficulty = options.difficulty,
          .loop = context.for_command().loop(options.jobs)};
}

ExitCode start_scenario(const Context& context, const InitOptions& options) {
  if (options.from && options.model) throw InputError("give a model or --from, not both");
  if (!options.from && (!options.bases.empty() || options.level || options.group ||
                        options.monster || options.map || options.pet || options.enemy ||
                        options.difficulty || options.encoding.given || options.jobs))
    throw InputError("all options but --model and --out need --from");
  if (options.out && std::filesystem::exists(*options.out))
    throw InputError(*options.out + " exists already; choose another --out");
  std::string toml;
  if (options.from) {
    const init::Draft draft = init::from_folder(origin_of(options, context), context.registry);
    for (const std::string& note : draft.notes) {
      context.console.err << note << '\n';
      toml += "# " + note + '\n';
    }
    toml += draft.toml;
  } else {
    toml = starter_of(context.registry, options.model.value_or("hate"));
  }
  if (options.out) {
    write_whole_file(*options.out, toml);
    context.print_written(*options.out, "Run it with: skirmish run " + shell_quote(*options.out));
  } else {
    context.print_text("scenario", toml);
  }
  return fine;
}

}  // namespace

Command init_command() {
  const auto options = std::make_shared<InitOptions>();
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
        Number{&options->level, 1, 1000}},
       {"--monster", "N|NAME", "The MU monster to fight", &options->monster},
       {"--map", "N", "The MU map to hunt on, with its spawns", Number{&options->map, 0, 255}},
       {"--group", "N", "The MU monster group to fight", Number{&options->group, 0, 49}},
       {"--pet", "NAME", "The Diablo II pet, by its summoning skill or its Id", &options->pet},
       {"--enemy", "ID", "The Diablo II monster that it fights", &options->enemy},
       {"--difficulty", "NAME", "normal (the default), nightmare or hell", &options->difficulty},
       encoding_argument(options->encoding),
       jobs_argument(options->jobs),
       {"--out", "FILE", "A new file to write (default: print it)", &options->out}},
      [options](const Context& context) { return start_scenario(context, *options); }};
}

}  // namespace skirmish::cli
