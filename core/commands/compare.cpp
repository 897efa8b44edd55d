#include "core/commands/compare.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"

namespace skirmish::commands {
namespace {

CompareOptions compare_options(const CompareRequest& request) {
  CompareOptions options{.patterns = request.patterns,
                         .allow_unpaired = request.allow_unpaired,
                         .fail_unsure = !request.pass_unsure};
  const double confidence = parse_decimal(request.confidence.value_or("95")).value_or(0);
  if (confidence < 50 || confidence > 99.999)
    throw InputError("--confidence must be a percentage from 50 to 99.999");
  options.alpha = (100 - confidence) / 100;
  for (const std::string& gate : request.gates)
    options.gates.push_back(Tolerance::parse(gate, "--fail-on"));
  if (options.gates.empty() &&
      (request.allow_unpaired || request.fail_unsure || request.pass_unsure))
    throw InputError("--allow-unpaired, --fail-unsure and --no-fail-unsure need --fail-on");
  if (request.fail_unsure && request.pass_unsure)
    throw InputError("give --fail-unsure or --no-fail-unsure, not both");
  return options;
}

std::vector<std::string> unpaired_words(const Comparison& comparison) {
  constexpr std::size_t most_named = 10;
  const auto line = [](const Unpaired& group) {
    return fmt::format("{}: {} runs were not compared: {}", group.scenario, group.runs, group.why);
  };
  return first_few(names_of(comparison.unpaired(), line), most_named);
}

/// One warning for each faction that wins in none of the gated scenarios.
void warn_of_gates_without_wins(const Context& context, const Comparison& comparison) {
  std::map<std::string, std::int64_t> wins;
  for (const Gate& gate : comparison.gates()) {
    if (gate.shift.name.starts_with(wins_prefix))
      wins[gate.shift.name] += gate.shift.a.nonzero() + gate.shift.b.nonzero();
  }
  for (const auto& [metric, count] : wins) {
    if (count == 0)
      context.warn(
          {{{}, "no-effect", "--fail-on: " + metric + " is 0 in every run of both batches"}});
  }
}

}  // namespace

void CompareResult::write_json(std::ostream& out) const {
  JsonWriter json(out, JsonStyle::indented);
  json.begin_table();
  comparison.write_json(json);
  json.end();
  out << '\n';
}

CompareResult compare(const CompareRequest& request, const Context& context) {
  const CompareOptions options = compare_options(request);
  std::vector<StoredBatch> batches;
  for (const auto& folder : {request.a, request.b})
    batches.push_back(request.folders.open(folder.value_or(""), context));
  Comparison comparison(batches[0], batches[1], options);
  const std::vector<std::string> unpaired = unpaired_words(comparison);
  if (context.wants_json || !comparison.fails_for_unpaired()) {
    for (const std::string& line : unpaired) context.warn({{{}, "unpaired", line}});
  }
  warn_of_gates_without_wins(context, comparison);
  return {std::move(batches), std::move(comparison), request.all || !request.patterns.empty(),
          unpaired};
}

}  // namespace skirmish::commands
