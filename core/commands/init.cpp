#include "core/commands/init.hpp"

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/games/game.hpp"

namespace skirmish::commands {
namespace {

std::string starter_of(const Registry& registry, const std::string& model) {
  std::vector<std::string> names;
  for (const ModelKind& kind : registry) {
    if (kind.starter.empty()) continue;
    if (kind.name == model) return kind.starter;
    names.push_back(kind.name);
  }
  throw InputError("there is no starter for the model " + quote(model) + suggestion(model, names));
}

init::Origin origin_of(const InitRequest& request, const Context& context) {
  const auto small = [](std::optional<std::int64_t> number) {
    return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
  };
  return {.folder = request.from.value_or(""),
          .home = std::filesystem::path(request.out.value_or("")).parent_path(),
          .bases = {request.bases.begin(), request.bases.end()},
          .encoding = request.encoding.name(),
          .level = small(request.level),
          .group = small(request.group),
          .monster = request.monster,
          .map = small(request.map),
          .pet = request.pet,
          .enemy = request.enemy,
          .difficulty = request.difficulty,
          .loop = context.loop(request.jobs)};
}

init::Draft draft_from(const init::Origin& origin, const Registry& registry) {
  const int mu_choices = (origin.group ? 1 : 0) + (origin.monster ? 1 : 0) + (origin.map ? 1 : 0);
  const bool for_d2 = origin.pet || origin.enemy || origin.difficulty;
  if (mu_choices > 1) throw InputError("give one of --group, --monster and --map");
  if (mu_choices > 0 && for_d2) {
    throw InputError(
        "--group, --monster and --map are for MU Online, and --pet, --enemy and --difficulty for "
        "Diablo II; give those of one game");
  }
  const bool is_d2 = for_d2 || (mu_choices == 0 && d2::game()->holds_tables(origin.folder));
  return (is_d2 ? d2::game() : mu::game())->draft(origin, registry);
}

}  // namespace

InitResult init(const InitRequest& request, const Context& context) {
  if (request.from && request.model) throw InputError("give a model or --from, not both");
  if (!request.from && (!request.bases.empty() || request.level || request.group ||
                        request.monster || request.map || request.pet || request.enemy ||
                        request.difficulty || request.encoding.given || request.jobs))
    throw InputError("all options but --model and --out need --from");
  if (request.out && std::filesystem::exists(*request.out))
    throw InputError(*request.out + " exists already; choose another --out");
  const init::Draft draft =
      request.from ? draft_from(origin_of(request, context), context.registry)
                   : init::Draft{starter_of(context.registry, request.model.value_or("hate")), {}};
  std::string toml;
  for (const std::string& note : draft.notes) toml += "# " + note + '\n';
  toml += draft.toml;
  if (request.out) write_whole_file(*request.out, toml);
  return {toml, request.out, draft.notes};
}

}  // namespace skirmish::commands
