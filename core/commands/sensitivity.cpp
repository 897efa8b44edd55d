#include "core/commands/sensitivity.hpp"

namespace skirmish::commands {

Value SensitivityResult::to_value() const {
  const auto effect = [](const design::Influence& one) {
    return record({{"key", Value::text(one.key)},
                   {"effect", Value::decimal(one.effect)},
                   {"interval", one.interval.to_value()},
                   {"value", one.value},
                   {"low", one.low},
                   {"high", one.high},
                   {"changes_behaviour", Value::boolean(one.changes_behaviour)}});
  };
  const auto key = [](const design::Influence& one) { return Value::text(one.key); };
  return record({{"metric", Value::text(metric)},
                 {"base", Value::decimal(found.base.mean)},
                 {"variants", Value::integer(found.variants)},
                 {"runs", Value::integer(runs)},
                 {"effects", list_of(found.influences, effect)},
                 {"unknown", list_of(found.unknown, key)}});
}

SensitivityResult sensitivity(const SensitivityRequest& request, const Context& context) {
  if (!request.metric || request.keys.empty())
    throw InputError("sensitivity needs --metric METRIC and --keys PATTERN");
  const design::SensitivityOptions options{*request.metric, patterns_in(request.keys),
                                           static_cast<double>(request.nudge.value_or(10)) / 100,
                                           seeds_in(request.seeds).value_or(Seeds{{1, 200}})};
  SensitivityResult result{options.metric};
  result.runs = request.common.evaluate(context, [&](const Value& document, Evaluator& evaluator) {
    result.found = design::sensitivity(document, options, evaluator);
  });
  return result;
}

}  // namespace skirmish::commands
