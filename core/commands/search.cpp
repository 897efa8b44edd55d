#include "core/commands/search.hpp"

#include <fmt/core.h>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/edit.hpp"
#include "core/runs/scenario_files.hpp"
#include "core/runs/traces/engine.hpp"
#include "core/scenario/load/imports.hpp"
#include "core/scenario/load/row_account.hpp"

namespace skirmish::commands {
namespace {

constexpr const char* how_to_resume = "The same command with --resume goes on from here.";

/// Beside the scenario, and named for the question, so that searches don't disturb each other.
Journal::Options journal_for(const SearchOptions& search, const std::vector<Fight>& fights,
                             const SearchOptions::Question& question,
                             const traces::Engine& engine) {
  constexpr std::size_t digits = 8;
  std::string all = fmt::format("{}\n{}\n{}\n{}", engine.options().command, question.other_game,
                                join(search.overrides, "\n"), join(question.arguments, "\n"));
  for (const Fight& fight : std::span(fights).subspan(1)) all += '\n' + fight.name;
  std::filesystem::path file = fights[0].file;
  file.replace_extension(
      fmt::format(".{}-{}.resume", question.command, hash_text(name_key(all)).substr(0, digits)));
  return {file, chain(engine.fingerprint(), traces::Engine({question.other_game}).fingerprint()),
          search.resume};
}

std::vector<Fight> load_fights(const SearchOptions& search, const SearchOptions::Question& question,
                               const Registry& registry, Warnings& warnings) {
  std::vector<Fight> fights;
  if (question.document) {
    Value& document =
        fights.emplace_back(Fight{search.scenarios.at(0), "", *question.document}).document;
    for (const std::string& change : search.overrides) apply_override(document, change);
    document.freeze();
    return fights;
  }
  for (const std::string& path : search.scenarios) {
    for (const std::filesystem::path& file : scenario_files(path, warnings).files) {
      Value document =
          load_document(file, search.encoding.with(search.overrides), registry, warnings);
      document.freeze();
      std::string name = Input(*std::as_const(document).find("name")).text();
      if (const auto twin = std::ranges::find(fights, name, &Fight::name); twin != fights.end())
        throw InputError(fmt::format("{} and {} are both named {}", path_text(twin->file),
                                     path_text(file), quote(name)));
      fights.push_back({file, std::move(name), std::move(document)});
    }
  }
  return fights;
}

}  // namespace

std::string SearchBasis::stop_words() const {
  if (!stop) return "";
  return fmt::format("{} {}\n",
                     stop == Stop::budget ? "The search stopped, as its budget of runs is spent."
                                          : "The search was interrupted.",
                     can_resume ? how_to_resume : "It kept no runs to resume with.");
}

SearchBasis SearchOptions::evaluate(
    const Context& context, const Question& question,
    const std::function<void(const std::vector<Fight>&, Evaluator&)>& ask) const {
  Warnings warnings;
  const std::vector<Fight> fights = load_fights(*this, question, context.registry, warnings);
  std::shared_ptr<const traces::Engine> game = engine.engine(question.leeway);
  if (resume && !game)
    throw InputError("--resume needs --engine, as only a game's runs are slow enough to keep");
  SearchLimits limits{budget, {}, {}};
  if (game) limits = {budget, journal_for(*this, fights, question, *game), context.advise};
  auto evaluator =
      std::make_unique<Evaluator>(context.registry, std::move(game), context.loop(jobs), limits);
  evaluator->has_several_fights = fights.size() > 1;
  Journal* journal = evaluator->journal();
  try {
    evaluator->until_stopped([&] { ask(fights, *evaluator); });
  } catch (const RunError&) {
    if (journal != nullptr && journal->has_work()) context.advise(how_to_resume);
    throw;
  }
  warnings.insert(warnings.end(), evaluator->warnings().begin(), evaluator->warnings().end());
  SearchBasis basis{evaluator->loop().runs(), approximations_in(warnings), evaluator->stop(),
                    journal != nullptr && journal->has_work()};
  for (const Finding& finding : warnings) {
    if (finding.code != approximated &&
        std::ranges::count(basis.warnings, std::string(finding)) == 0)
      basis.warnings.push_back(finding);
  }
  if (journal != nullptr && !basis.stop) journal->discard();
  evaluator.reset();  // Its progress goes before the warnings come.
  context.warn(warnings);
  return basis;
}

}  // namespace skirmish::commands
