#include <fmt/core.h>

#include "cli/command.hpp"
#include "core/base/text.hpp"

namespace skirmish::cli {
namespace {

std::string bash_completion(const Registry& registry) {
  std::vector<std::string> names;
  std::string cases;
  for (const Command& command : all_commands()) {
    names.push_back(command.name);
    std::string options = "--help --json";
    for (const Argument& argument : command.arguments) {
      if (const std::size_t dashes = argument.name.find("--"); dashes != std::string::npos)
        options += " " + argument.name.substr(dashes);
    }
    cases += fmt::format("      {}) words='{}' ;;\n", command.name, options);
  }
  std::vector<std::string> models;
  for (const ModelKind& kind : registry) models.push_back(kind.name);
  return fmt::format(R"sh(# Bash completion for skirmish. Anything else completes as a file name.
_skirmish() {{
  local words=
  if [ "$COMP_CWORD" -eq 1 ]; then
    words='{} --help --version'
  elif [[ $2 == -* ]]; then
    case "${{COMP_WORDS[1]}}" in
{}    esac
  elif [ "$3" = --model ] || [ "$3" = init ]; then
    words={}
  elif [ "$3" = --replays ]; then
    words='all failed none'
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _skirmish skirmish
)sh",
                     join(names, " "), cases, shell_quote(join(models, " ")));
}

}  // namespace

Command completion_command() {
  return {"completion",
          "Print the completion script for bash",
          {"source <(skirmish completion)"},
          {},
          [](const Context& context) {
            context.print_text("script", bash_completion(context.registry));
            return fine;
          }};
}

}  // namespace skirmish::cli
