#pragma once

#include "core/commands/command.hpp"
#include "core/runs/evaluator.hpp"

namespace skirmish::commands {

/// What an answer took, and what it rests on.
struct SearchBasis {
  std::int64_t runs = 0;
  std::vector<std::string> approximations;  ///< Of any of the scenarios that were tried.
  std::optional<Stop> stop;
  bool can_resume = false;
  std::vector<std::string> warnings = {};  ///< But for those of approximations.

  /// The key `stopped` of a result.
  [[nodiscard]] Value stop_value() const { return stop ? Value::text(word_for(*stop)) : Value(); }
  /// A line that says why it stopped and how to go on. Empty if it did not.
  [[nodiscard]] std::string stop_words() const;
  /// A search that was stopped is never fine.
  [[nodiscard]] Verdict verdict(bool is_fine) const {
    return stop == Stop::interrupted ? Verdict::interrupted : verdict_of(is_fine && !stop);
  }
};

/// What the commands share that ask many small questions of a few scenarios.
struct SearchOptions {
  std::vector<std::string> scenarios;  ///< Files, or folders of them.
  std::vector<std::string> overrides;
  EncodingOption encoding;
  EngineOption engine;
  std::optional<std::int64_t> jobs;
  std::optional<std::int64_t> budget;
  bool resume = false;

  /// What sets a search apart from others of the same scenario.
  struct Question {
    std::string command;
    std::vector<std::string> arguments;
    std::optional<Value> document = {};  ///< In place of the scenario's file.
    replay::Leeway leeway = {};
    std::string other_game = {};  ///< The command of one that is run too.
  };

  /// Calls `ask` with the scenarios, and passes on the warnings.
  SearchBasis evaluate(const Context& context, const Question& question,
                       const std::function<void(const std::vector<Fight>&, Evaluator&)>& ask) const;
};

}  // namespace skirmish::commands
