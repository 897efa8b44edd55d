#include <fmt/core.h>

#include "cli/command.hpp"
#include "core/base/text.hpp"
#include "core/base/version.hpp"

namespace skirmish::cli {
namespace {

/// One line that troff prints as it is.
std::string troff(const std::string& text) {
  std::string line = "\\&";
  const std::map<char, std::string> escapes{
      {'\\', "\\e"}, {'-', "\\-"}, {'\'', "\\(aq"}, {'\n', " "}};
  for (const char c : text) line += escapes.contains(c) ? escapes.at(c) : std::string(1, c);
  return line + "\n";
}

std::string section_on(const Command& command) {
  std::string usage = "skirmish " + command.name;
  std::string arguments;
  for (const Argument& argument : command.arguments) {
    const bool is_positional = !argument.name.starts_with("--");
    const bool is_optional = argument.name.find("--") != std::string::npos;
    if (is_positional) usage += is_optional ? " [" + argument.form + "]" : " " + argument.form;
    const std::string label = is_positional ? argument.form : argument.name + " " + argument.form;
    arguments += ".TP\n.B " + troff(std::string(trim(label))) + troff(argument.help);
  }
  std::string text = ".SS " + troff(usage) + troff(command.summary + ".") + arguments + ".PP\n";
  for (const std::string& example : command.examples) text += ".br\n" + troff("$ " + example);
  return text;
}

std::string man_page() {
  std::string text = fmt::format(
      ".TH SKIRMISH 1 \"\" \"skirmish {}\"\n.ad l\n.nh\n.SH NAME\n"
      "skirmish \\- run game combat AI headless, and find where behaviour changed\n"
      ".SH SYNOPSIS\n.B skirmish\n.I command\n.RI [ arguments ]\n.SH DESCRIPTION\n{}{}.SH "
      "COMMANDS\n",
      words(build_name())[0], troff(program_summary),
      troff("Every command also takes --help, and --json to print its result as JSON."));
  for (const Command& command : all_commands()) text += section_on(command);
  return text + ".SH EXIT STATUS\n" + troff(exit_codes_help) + ".SH SEE ALSO\n" +
         troff("The guides and the reference, in share/doc/skirmish.");
}

}  // namespace

Command manual_command() {
  return {Topic::program,
          "manual",
          "Print the help of all commands as a man page",
          {"skirmish manual | man -l -"},
          {},
          [](const Context& context) {
            context.print_text("page", man_page());
            return fine;
          }};
}

}  // namespace skirmish::cli
