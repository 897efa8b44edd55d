#include "core/commands/apply/apply.hpp"

#include "core/base/path_text.hpp"
#include "core/commands/line_diff.hpp"
#include "core/document/edit.hpp"
#include "core/runs/traces/game.hpp"

namespace skirmish::commands {

Value ApplyResult::to_value() const {
  Value list = Value::array();
  for (const apply::ChangedFile& file : files) {
    list.append(record({{"file", Value::text(path_text(file.path))},
                        {"copy_of", text_or_none(path_text(file.copy_of))},
                        {"lines", list_of(changed_lines(file.before, file.after))}}));
  }
  return record({{"written", Value::boolean(written)}, {"files", list}});
}

ApplyResult apply(const ApplyRequest& request, const Context& context) {
  if (request.assignments.empty() && !request.overrides)
    throw InputError("apply needs --set KEY=VALUE or --overrides");
  Warnings warnings;
  const auto check = [&](const Value& document) {
    const bool has_game = document.find("game") != nullptr &&
                          std::ranges::count(context.registry, "game", &ModelKind::section) == 0;
    request.is_for_engine || has_game ? void(traces::Game(document, nullptr))
                                      : void(load_scenario(document, context.registry, warnings));
  };
  ApplyResult result{
      apply::apply({request.scenario.value_or(""), request.assignments, request.overrides,
                    request.encoding.name(), request.dry_run, check},
                   context.registry),
      !request.dry_run};
  std::erase_if(warnings,
                [](const Finding& finding) { return !is_from_command_line(finding.where); });
  for (Finding& finding : warnings) {
    if (finding.code == "no-effect") finding.message.insert(0, "in this scenario's fight, ");
  }
  context.warn(warnings);
  return result;
}

}  // namespace skirmish::commands
