#include <fmt/core.h>

#include <map>

#include "cli/command.hpp"
#include "core/base/text.hpp"

namespace skirmish::cli {
namespace {

/// What can be typed where. Anything else completes as a file name.
struct Vocabulary {
  explicit Vocabulary(const Registry& registry) {
    for (const Command& command : all_commands()) {
      commands.push_back(command.name);
      std::vector<std::string>& own = options[command.name] = {"--help", "--json"};
      for (const Argument& argument : command.arguments) {
        if (const std::size_t dashes = argument.name.find("--"); dashes != std::string::npos)
          own.push_back(argument.name.substr(dashes));
      }
    }
    commands.insert(commands.end(), {"--help", "--version"});
    values["init"] = values["--model"] = names_of(registry, &ModelKind::name);
  }

  using Lists = std::map<std::string, std::vector<std::string>>;
  std::vector<std::string> commands;
  Lists options;  ///< By command.
  Lists values{{"--replays", {"all", "failed", "none"}},
               {"completion", {"bash", "powershell", "zsh"}}};  ///< By the word before.
};

std::string as_cases(const Vocabulary::Lists& lists) {
  std::string cases;
  for (const auto& [key, list] : lists)
    cases += fmt::format("      {}) offered={} ;;\n", key, quote_for_sh(join(list, " ")));
  return cases;
}

/// The same in bash and zsh, given their words for what is being typed.
std::string choice_in_sh(const Vocabulary& known) {
  return fmt::format(R"sh(  if [ "$place" -eq 1 ]; then
    offered='{}'
  elif [[ $typed == -* ]]; then
    case "$command" in
{}    esac
  else
    case "$before" in
{}    esac
  fi)sh",
                     join(known.commands, " "), as_cases(known.options), as_cases(known.values));
}

std::string bash_completion(const Vocabulary& known) {
  return fmt::format(R"sh(# Bash completion for skirmish.
_skirmish() {{
  local offered= place=$COMP_CWORD command=${{COMP_WORDS[1]}} typed=$2 before=$3
{}
  mapfile -t COMPREPLY < <(compgen -W "$offered" -- "$typed")
}}
complete -o default -F _skirmish skirmish
)sh",
                     choice_in_sh(known));
}

std::string zsh_completion(const Vocabulary& known) {
  return fmt::format(R"sh(#compdef skirmish
_skirmish() {{
  local offered= place=$((CURRENT - 1)) command=$words[2] typed=$words[CURRENT] before=$words[CURRENT-1]
{}
  if [[ -n $offered ]]; then compadd -- ${{=offered}}; else _files; fi
}}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _skirmish "$@"; else compdef _skirmish skirmish; fi
)sh",
                     choice_in_sh(known));
}

std::string powershell_completion(const Vocabulary& known) {
  const auto as_table = [](const Vocabulary::Lists& lists) {
    std::string rows;
    for (const auto& [key, list] : lists)
      rows += fmt::format("    '{}' = '{}'\n", key, join(list, " "));
    return rows;
  };
  return fmt::format(R"ps(# PowerShell completion for skirmish.
Register-ArgumentCompleter -Native -CommandName skirmish, skirmish.exe -ScriptBlock {{
  param($typed, $line, $cursor)
  $options = @{{
{}  }}
  $values = @{{
{}  }}
  $before = @($line.CommandElements | Where-Object {{ $_.Extent.EndOffset -lt $cursor }} | ForEach-Object {{ "$_" }})
  $offered = if ($before.Count -le 1) {{ '{}' }}
    elseif ($typed.StartsWith('-')) {{ $options[$before[1]] }}
    else {{ $values[$before[-1]] }}
  "$offered".Split(' ') | Where-Object {{ $_ -and $_.StartsWith($typed) }}
}}
)ps",
                     as_table(known.options), as_table(known.values), join(known.commands, " "));
}

}  // namespace

Command completion_command() {
  const auto shell = std::make_shared<std::optional<std::string>>();
  return {Topic::program,
          "completion",
          "Print the completion script for a shell",
          {"source <(skirmish completion)", "source <(skirmish completion zsh)",
           "skirmish completion powershell | Out-String | Invoke-Expression"},
          {{"shell,--shell", "SHELL", "bash (the default), zsh or powershell", shell.get()}},
          [shell](const Context& context) {
            const Vocabulary known(context.registry);
            const std::string name = lowercase(shell->value_or("bash"));
            if (std::ranges::count(known.values.at("completion"), name) == 0)
              throw InputError("unknown shell " + quote(name) +
                               suggestion(name, known.values.at("completion")));
            const std::map<std::string, std::string (*)(const Vocabulary&)> writers{
                {"bash", bash_completion},
                {"zsh", zsh_completion},
                {"powershell", powershell_completion}};
            context.print_text("script", writers.at(name)(known));
            return fine;
          }};
}

}  // namespace skirmish::cli
