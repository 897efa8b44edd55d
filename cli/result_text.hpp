#pragma once

#include "cli/arguments.hpp"
#include "core/commands/apply/apply.hpp"
#include "core/commands/batch.hpp"
#include "core/commands/check.hpp"
#include "core/commands/diff.hpp"
#include "core/commands/page.hpp"

// The text of the results that more than one command prints.
namespace skirmish::cli {

/// A value in few words: no quotes, and a record without the names of its parts.
[[nodiscard]] std::string value_words(const Value& value);
/// Where a unit was walking, and then each note of its mind.
[[nodiscard]] std::vector<std::string> mind_words(const replay::Account& account);
/// For what `Cursor::describe` gives.
[[nodiscard]] std::string event_words(const Value& event);
/// For what `replay::input_value` gives.
[[nodiscard]] std::string input_words(const Value& input);

/// "+-0.5", or for a share both ends.
[[nodiscard]] std::string interval_words(const Estimate& estimate);

/// The sentence that a result adds if it rests on so many approximations.
[[nodiscard]] std::string approximation_words(std::size_t count);

/// The ranked variants, each scenario's means, a line for each fault, and what else was asked for.
void print_batch(const Console& console, const commands::BatchResult& result);

/// The entrants, the pairs, and the answers.
void print_standings(const Console& console, const tournament::Standings& standings);

/// The lines that changed in each file.
void print_applied(const Console& console, const commands::ApplyResult& result);

/// The verdicts of `check`, or of `verify` on many replays.
void print_check_report(const Console& console, const CheckReport& report);
/// After a command's own: `--junit`, `--markdown` and `--out`.
[[nodiscard]] std::vector<Argument> with_check_outputs(const std::string& command,
                                                       commands::CheckOutputs& outputs,
                                                       std::vector<Argument> arguments);

/// Prints a diff so that it fits on one screen.
void print_diff(const Console& console, const replay::Replay& a, const replay::Replay& b,
                const replay::ReplayDiff& diff);

inline void print_page(const Console& console, const commands::WrittenPage& page) {
  console.out << "Wrote " << page.file
              << (page.is_opened ? ". It opens in your browser.\n" : ". Open it in a browser.\n");
}

}  // namespace skirmish::cli
