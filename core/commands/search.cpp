#include "core/commands/search.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/document/edit.hpp"
#include "core/runs/traces/engine.hpp"
#include "core/scenario/load/imports.hpp"

namespace skirmish::commands {
namespace {

constexpr const char* how_to_resume = "The same command with --resume goes on from here.";

/// Beside the scenario, and named for the question, so that searches don't disturb each other.
Journal::Options journal_for(const SearchOptions& search, const SearchOptions::Question& question,
                             const traces::Engine& engine) {
  constexpr std::size_t digits = 8;
  const std::string all =
      fmt::format("{}\n{}\n{}\n{}", engine.options().command, question.other_game,
                  join(search.overrides, "\n"), join(question.arguments, "\n"));
  std::filesystem::path file = search.scenario.value_or("");
  file.replace_extension(
      fmt::format(".{}-{}.resume", question.command, hash_text(name_key(all)).substr(0, digits)));
  return {file, chain(engine.fingerprint(), traces::Engine({question.other_game}).fingerprint()),
          search.resume};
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
    const std::function<void(const Value&, Evaluator&)>& ask) const {
  Warnings warnings;
  Value document = question.document
                       ? *question.document
                       : load_document(scenario.value_or(""), encoding.with(overrides),
                                       context.registry, warnings);
  for (const std::string& change : question.document ? overrides : std::vector<std::string>())
    apply_override(document, change);
  document.freeze();
  std::shared_ptr<const traces::Engine> game = engine.engine(question.leeway);
  if (resume && !game)
    throw InputError("--resume needs --engine, as only a game's runs are slow enough to keep");
  SearchLimits limits{budget, {}, {}};
  if (game) limits = {budget, journal_for(*this, question, *game), context.advise};
  auto evaluator =
      std::make_unique<Evaluator>(context.registry, std::move(game), context.loop(jobs), limits);
  Journal* journal = evaluator->journal();
  try {
    evaluator->until_stopped([&] { ask(document, *evaluator); });
  } catch (const RunError&) {
    if (journal != nullptr && journal->has_work()) context.advise(how_to_resume);
    throw;
  }
  warnings.insert(warnings.end(), evaluator->warnings().begin(), evaluator->warnings().end());
  SearchBasis basis{evaluator->loop().runs(), approximations_in(warnings), evaluator->stop(),
                    journal != nullptr && journal->has_work()};
  if (journal != nullptr && !basis.stop) journal->discard();
  evaluator.reset();  // Its progress goes before the warnings come.
  context.warn(warnings);
  return basis;
}

}  // namespace skirmish::commands
