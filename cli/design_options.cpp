#include "cli/design_options.hpp"

#include "core/scenario/load/imports.hpp"

namespace skirmish::cli {

std::vector<Argument> DesignOptions::arguments(const std::vector<Argument>& own) {
  std::vector<Argument> all{{"scenario", "SCENARIO", "The scenario's file", &scenario}};
  all.insert(all.end(), own.begin(), own.end());
  all.insert(all.end(), {engine_argument(engine), timeout_argument(engine),
                         encoding_argument(encoding), jobs_argument(jobs)});
  return all;
}

void DesignOptions::evaluate(const Context& context,
                             const std::function<void(const Value&, Evaluator&)>& ask) const {
  Warnings warnings;
  {
    const Value document =
        load_document(scenario.value_or(""), encoding.with(overrides), context.registry, warnings);
    Evaluator evaluator(context.registry, engine.engine(), context.for_command().loop(jobs));
    ask(document, evaluator);
    warnings.insert(warnings.end(), evaluator.warnings().begin(), evaluator.warnings().end());
  }
  context.console.warn(warnings);
}

Value interval_value(const Interval& interval) {
  Value ends = Value::array();
  for (const double end : {interval.low, interval.high}) ends.append(Value::decimal(end));
  return ends;
}

}  // namespace skirmish::cli
