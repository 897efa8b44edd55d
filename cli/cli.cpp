#include "cli/cli.hpp"

#include <CLI/CLI.hpp>
#include <filesystem>

#include "cli/command.hpp"
#include "cli/guarded_stream.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/base/version.hpp"
#include "core/commands/registry.hpp"
#include "core/document/json.hpp"
#include "core/space/look_kernel.hpp"

namespace skirmish::cli {
namespace {

CLI::Option* declare(CLI::App& app, const Argument& argument, bool* flag) {
  return app.add_flag(argument.name, *flag, argument.help);
}

CLI::Option* declare(CLI::App& app, const Argument& argument, std::optional<std::string>* text) {
  return app.add_option_function<std::string>(
      argument.name, [text](const std::string& given) { *text = given; }, argument.help);
}

CLI::Option* declare(CLI::App& app, const Argument& argument, std::vector<std::string>* list) {
  CLI::Option* option = app.add_option(argument.name, *list, argument.help);
  return argument.name.starts_with("--") ? option->allow_extra_args(false) : option;
}

// CLI11's own conversion would read 010 as octal.
CLI::Option* declare(CLI::App& app, const Argument& argument, Number number) {
  const auto read = [number, name = argument.name](const std::string& given) {
    *number.value = parse_integer(given);
    if (!*number.value || **number.value < number.low || **number.value > number.high) {
      throw InputError(name + " must be a whole number from " + std::to_string(number.low) +
                       " to " + std::to_string(number.high) + ", not " + quote(given));
    }
  };
  return app.add_option_function<std::string>(argument.name, read, argument.help);
}

/// After a parse that may have stopped before it gave them their values.
void take_texts(const CLI::App& parsed, const Command& command) {
  for (const Argument& argument : command.arguments) {
    const CLI::Option* option = parsed.get_option_no_throw(argument.name);
    const auto* text = std::get_if<std::optional<std::string>*>(&argument.target);
    if (text != nullptr && option != nullptr && option->count() > 0)
      **text = option->results().back();
  }
}

/// Only files are expanded: in the value of an option, "*" is Skirmish's own.
std::vector<std::string> with_wildcards_expanded(const std::vector<std::string>& arguments,
                                                 const Command& command) {
  std::vector<std::string> expanded;
  bool is_value = false;
  for (const std::string& word : arguments) {
    const std::vector<std::string> files =
        is_value || word.starts_with('-') ? std::vector{word} : engine::expand_wildcards(word);
    expanded.insert(expanded.end(), files.begin(), files.end());
    is_value = !is_value && std::ranges::any_of(command.arguments, [&](const Argument& argument) {
      return word.starts_with("--") && argument.name.ends_with(word) &&
             !std::holds_alternative<bool*>(argument.target);
    });
  }
  return expanded;
}

ExitCode parse_and_run(const std::vector<std::string>& arguments, Context context) {
  const std::vector<Command> commands = all_commands();
  CLI::App app(program_summary, "skirmish");
  app.set_version_flag("--version", "skirmish " + build_name());
  app.allow_windows_style_options(false);  // A word that begins with "/" is a path.
  app.require_subcommand(1);
  app.footer(exit_codes_help);
  for (const Command& command : commands) {
    CLI::App& sub = *app.add_subcommand(command.name, command.summary);
    sub.group(topic_headings.at(static_cast<std::size_t>(command.topic)));
    sub.footer("Examples:\n  " + join(command.examples, "\n  "));
    for (const Argument& argument : command.arguments) {
      CLI::Option* option =
          std::visit([&](auto target) { return declare(sub, argument, target); }, argument.target);
      if (!argument.form.empty()) option->type_name(argument.form);
      if (argument.name.find("--") == std::string::npos) option->required();
    }
    sub.add_flag("--json", context.json, "Print the result as JSON");
  }

  if (arguments.empty()) {
    context.console.err << app.help();
    return bad_input;
  }
  const auto chosen = std::ranges::find(commands, arguments[0], &Command::name);
  if (chosen == commands.end() && !arguments[0].starts_with('-'))
    throw InputError("unknown command " + quote(arguments[0]) +
                     suggestion(arguments[0], names_of(commands, &Command::name)));
  const auto tell_command = [&](const std::exception& error) {
    if (chosen == commands.end() || !chosen->on_error) return;
    take_texts(*app.get_subcommand(chosen->name), *chosen);
    chosen->on_error(error.what());
  };
  try {
    std::vector<std::string> reversed =
        chosen == commands.end() ? arguments : with_wildcards_expanded(arguments, *chosen);
    std::ranges::reverse(reversed);
    app.parse(reversed);
    return std::ranges::find_if(
               commands, [&](const Command& command) { return app.got_subcommand(command.name); })
        ->run(context);
  } catch (const CLI::ParseError& error) {
    if (app.exit(error, context.console.out, context.console.err) == 0) return fine;
    tell_command(error);
    return bad_input;
  } catch (const std::exception& error) {
    tell_command(error);
    throw;
  }
}

}  // namespace

commands::Context Context::for_command() const {
  commands::Context context{registry, [this](const Warnings& warnings) { console.warn(warnings); },
                            [this](const std::string& line) {
                              if (console.progress) console.draw_progress({.is_over = true});
                              console.err << line << '\n';
                            },
                            json};
  if (console.progress)
    context.show_progress = [this](const Progress& now) { console.draw_progress(now); };
  return context;
}

std::vector<Command> all_commands() {
  std::vector<Command> all = commands_by_name();
  std::ranges::stable_sort(all, {}, &Command::topic);
  return all;
}

void Context::print(const Value& result) const {
  console.out << print_json(result, JsonStyle::indented) << '\n';
}

void Context::print_text(const std::string& key, const std::string& text) const {
  json ? print(record({{key.c_str(), Value::text(text)}})) : void(console.out << text);
}

int run(const std::vector<std::string>& arguments, const Registry& registry, const Console& plain) {
  GuardedStream out(plain.out, plain.colour);
  GuardedStream err(plain.err, plain.progress);
  const Console console{out, err, plain.colour, plain.progress, plain.terminal};
  const auto fail = [&](const char* message, ExitCode code) {
    console.err << message << '\n';
    return code;
  };
  try {
    if (const char* vector = std::getenv("SKIRMISH_VECTOR")) use_vector_target(vector);
    const ExitCode code = parse_and_run(arguments, {registry, console});
    if (out.flush()) return code;
    return out.has_lost_its_reader()
               ? io_failure
               : fail("cannot write the result to standard output", io_failure);
  } catch (const InputError& error) {
    return fail(error.what(), bad_input);
  } catch (const IoError& error) {
    return fail(error.what(), io_failure);
  } catch (const std::filesystem::filesystem_error& error) {
    return fail(error.what(), io_failure);
  } catch (const Interrupted& error) {
    return fail(error.what(), interrupted);
  } catch (const std::bad_alloc&) {
    return fail("out of memory", io_failure);
  } catch (const std::exception& error) {  // From a model of the user's own.
    return fail(error.what(), bad_input);
  }
}

int run_program(int argc, char** argv, const Registry& own_models) {
  const std::vector<std::string> arguments = engine::begin_program(argc, argv);
  return run(arguments, builtin_models_and(own_models), Console::standard());
}

}  // namespace skirmish::cli
