#pragma once

#include "core/runs/evaluator.hpp"

// What must stay true of a fight while it shrinks.
namespace skirmish::design {

/// Without `changes` or `against`, it is that an expectation fails, or that the run stops with an
/// error.
struct ShrinkOptions {
  std::vector<std::string> changes = {};  ///< They make a difference.
  /// Another build behaves differently. For a game's own engine, it is another engine.
  std::string against = {};
  std::optional<Seeds> seeds = {};  ///< To find the first that shows it.

  [[nodiscard]] bool seeks_failure() const { return changes.empty() && against.empty(); }
};

/// A document, ready for the runs that tell whether it shows the symptom.
struct Case {
  Value document;
  Evaluator::Loaded own;
  std::optional<Evaluator::Loaded> other = {};
};

struct Symptom {
  std::string words;  ///< Empty if there is none.
  /// For two runs of a game: the `tick`, `unit`, `field`, `a` and `b` of their first difference.
  Value first = {};
  RunResult run = {};  ///< If a failure is sought.

  /// What kind of fault it is, whatever its figures.
  [[nodiscard]] std::string gist() const;
};

class SymptomFinder {
 public:
  SymptomFinder(const ShrinkOptions& options, Evaluator& evaluator);

  [[nodiscard]] Case prepare(const Value& document) const;
  /// Any thread may call this. It throws if the case can't be run.
  [[nodiscard]] Symptom find(const Case& one, std::uint64_t seed) const;

 private:
  [[nodiscard]] Value game_difference(const Evaluator::Loaded& before,
                                      const Evaluator::Loaded& after, std::uint64_t seed) const;

  const ShrinkOptions& options_;
  Evaluator& evaluator_;
  std::shared_ptr<const traces::Engine> other_engine_;
};

}  // namespace skirmish::design
