#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "cli/cli.hpp"
#include "cli/console.hpp"
#include "core/commands/command.hpp"

namespace skirmish::cli {

using commands::EncodingOption;
using commands::EngineOption;
using commands::first_few;
using commands::FolderOption;

inline constexpr const char* program_summary =
    "Runs game combat AI headless, from a seed, and tells you where behaviour changed.";
inline constexpr const char* exit_codes_help =
    "Exit codes: 0 fine or identical; 1 behaviour differs or an expectation failed;\n"
    "2 bad usage or input; 3 a damaged replay or an I/O failure.";

struct Context {
  const Registry& registry;
  const Console& console;
  bool json = false;

  [[nodiscard]] commands::Context for_command() const;
  void print(const Value& result) const;
  /// As it is, or in JSON under `key`.
  void print_text(const std::string& key, const std::string& text) const;
};

/// A whole-number argument with its allowed range.
struct Number {
  std::optional<std::int64_t>* value;
  std::int64_t low;
  std::int64_t high;
};

/// A flag, an option, or a positional argument, which is required unless it is an option too.
/// Commands describe their arguments with this so that only one file has to include CLI11.
struct Argument {
  std::string name;  ///< Positional unless it starts with "--".
  std::string form;  ///< What the help shows for its value.
  std::string help;
  std::variant<bool*, std::optional<std::string>*, std::vector<std::string>*, Number> target;
};

/// The help lists the commands in this order, under these headings.
enum class Topic { preparing, running, looking, changes, judging, balancing, files, program };
inline constexpr std::array topic_headings{
    "Write a scenario", "Run it",         "Look into one fight",      "Find what changed",
    "Sum up a batch",   "Balance a game", "Convert and repair files", "About Skirmish"};

/// Each file `cli/commands/NAME.cpp` defines a `Command NAME_command()`, which the build lists.
struct Command {
  Topic topic;
  std::string name;
  std::string summary;
  std::vector<std::string> examples;
  std::vector<Argument> arguments;
  /// Owns whatever the arguments point to.
  std::function<ExitCode(const Context&)> run;
  /// Is told why, if the command stops on an error. That may be one in its arguments, of which only
  /// the options that take one text are then known.
  std::function<void(const std::string&)> on_error = {};
};

/// The `run` of a command: it hands the request to its function in `core/commands`, and prints the
/// result as JSON, or as text by `print`.
template <class Request, class Result>
[[nodiscard]] std::function<ExitCode(const Context&)> performing(
    std::shared_ptr<Request> request, Result (*function)(const Request&, const commands::Context&),
    std::type_identity_t<void (*)(const Console&, const Result&)> print) {
  return [request = std::move(request), function, print](const Context& context) {
    const Result result = function(*request, context.for_command());
    if (!context.json) {
      print(context.console, result);
    } else if constexpr (std::is_same_v<Result, Value>) {
      context.print(result);
    } else if constexpr (requires { result.write_json(context.console.out); }) {
      result.write_json(context.console.out);
    } else {
      context.print(result.to_value());
    }
    if constexpr (requires { result.remarks; }) context.console.err << result.remarks;
    if constexpr (requires { result.verdict(); }) return static_cast<ExitCode>(result.verdict());
    return fine;
  };
}

[[nodiscard]] std::vector<Command> commands_by_name();
[[nodiscard]] std::vector<Command> all_commands();

}  // namespace skirmish::cli
