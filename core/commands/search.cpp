#include "core/commands/search.hpp"

#include "core/scenario/load/imports.hpp"

namespace skirmish::commands {

SearchBasis SearchOptions::evaluate(
    const Context& context, const std::function<void(const Value&, Evaluator&)>& ask) const {
  Warnings warnings;
  Value document =
      load_document(scenario.value_or(""), encoding.with(overrides), context.registry, warnings);
  document.freeze();
  auto evaluator =
      std::make_unique<Evaluator>(context.registry, engine.engine(), context.loop(jobs));
  ask(document, *evaluator);
  warnings.insert(warnings.end(), evaluator->warnings().begin(), evaluator->warnings().end());
  const std::int64_t runs = evaluator->loop().runs();
  evaluator.reset();  // Its progress goes before the warnings come.
  context.warn(warnings);
  return {runs, approximations_in(warnings)};
}

}  // namespace skirmish::commands
