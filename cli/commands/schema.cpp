#include "core/commands/registry.hpp"

#include "cli/command.hpp"

namespace skirmish::cli {

Command schema_command() {
  return {Topic::program,
          "schema",
          "Print the JSON Schema of scenarios, for an editor",
          {"skirmish schema > scenario.schema.json"},
          {},
          [](const Context& context) {
            context.print(scenario_schema(context.registry));
            return fine;
          }};
}

}  // namespace skirmish::cli
