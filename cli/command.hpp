#pragma once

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
using commands::refuse_options;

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

/// The help lists the commands in this order.
enum class Topic { preparing, running, looking, judging, balancing, files, program };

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

[[nodiscard]] inline Argument threads_argument(std::optional<std::int64_t>& threads) {
  return {"--threads", "N", "Threads inside one run (default 1)", Number{&threads, 1, 256}};
}

[[nodiscard]] inline Argument jobs_argument(std::optional<std::int64_t>& jobs) {
  return {"--jobs", "N", "Runs at once (default: one for each core)", Number{&jobs, 1, 1024}};
}

[[nodiscard]] inline Argument encoding_argument(EncodingOption& encoding) {
  return {"--encoding", "NAME", "Of files that are not UTF-8, such as windows-1251 or CP949",
          &encoding.given};
}

[[nodiscard]] inline Argument engine_argument(EngineOption& engine) {
  return {"--engine", "COMMAND", "Start your own game for each run, and read its trace",
          &engine.command};
}

[[nodiscard]] inline Argument timeout_argument(EngineOption& engine) {
  return {"--engine-timeout", "SECONDS", "How long one run of it may take (default 60)",
          Number{&engine.seconds, 1, 1'000'000}};
}

[[nodiscard]] inline Argument detail_argument(commands::DetailOption& detail) {
  return {"--detail", "full|reasons",
          "Record all of each mind (the default), or only its reason, which is quicker",
          &detail.word};
}

[[nodiscard]] inline Argument metrics_argument(std::vector<std::string>& patterns) {
  return {"--metrics", "PATTERN", "Keep only these metrics, with * for anything; may be repeated",
          &patterns};
}

[[nodiscard]] inline Argument folder_argument(FolderOption& folders) {
  return {"--ledger-only", "",
          "Go by runs.ledger, and don't require a folder's other files to be whole",
          &folders.ledger_only};
}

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
