#pragma once

#include "core/runs/evaluator.hpp"

namespace skirmish::design {

/// A key, and the values that it may take: `low`, and `steps` more.
struct Knob {
  std::string key;
  double low = 0;
  double step = 1;
  std::int64_t steps = 0;

  /// "KEY=LOW..HIGH" or "KEY=LOW..HIGH:STEP". Between whole numbers the usual step is 1.
  [[nodiscard]] static Knob parse(const std::string& text);
  [[nodiscard]] Value value(std::int64_t place) const;
  /// As `--set` takes it.
  [[nodiscard]] std::string assignment(const Value& value) const;
};

struct Aim {
  std::string metric;
  double target = 0;
  int direction = 0;  ///< 1 to maximize the metric and -1 to minimize it, instead of the target.
  std::optional<double> precision = {};  ///< How near is near enough.
  std::size_t fight = 0;
  std::string scenario = {};  ///< That fight's name, if there are several.

  /// Such as "hard:wins.heroes".
  [[nodiscard]] std::string label() const {
    return scenario.empty() ? metric : scenario + ':' + metric;
  }
  /// "METRIC=VALUE" or "METRIC=VALUE:PRECISION". A share of runs may be in percent.
  [[nodiscard]] static Aim parse(const std::string& text, const Location& where);
};

struct Tuning {
  /// What the runs at one setting came to, for each aim.
  struct Point {
    std::vector<Value> values;
    std::int64_t runs = 0;
    std::vector<Estimate> estimates;
  };

  Point answer;  ///< On seeds that had no part in choosing it.
  /// If not, the search was stopped. The answer is the best so far, and has no values if there is
  /// none.
  bool is_confirmed = true;
  SeedRange confirmed_on;
  std::vector<bool> met;  ///< For each aim.
  std::vector<Point> tried;
  /// With one key and one target: the values that the runs can't tell from the right one.
  std::optional<Interval> value_interval;
  std::string why_not;  ///< If a target was missed.

  [[nodiscard]] bool reached() const { return is_confirmed && std::ranges::count(met, false) == 0; }
};

/// Each knob's value at a point, as `--set` takes it.
[[nodiscard]] std::vector<std::string> assignments_at(const std::vector<Knob>& knobs,
                                                      const Tuning::Point& point);

/// Those of the assignments that are for this fight. A key is for each fight that has its entry, or
/// for all if none has.
[[nodiscard]] std::vector<std::string> changes_for(const Fight& fight,
                                                   const std::vector<Fight>& fights,
                                                   std::vector<std::string> assignments);

/// It uses the seeds from `first_seed` up.
[[nodiscard]] Tuning tune(const std::vector<Fight>& fights, const std::vector<Knob>& knobs,
                          const std::vector<Aim>& aims, std::uint64_t first_seed,
                          Evaluator& evaluator);

// What must be true of `tune`'s answer before it is written into the user's files.

/// The answer's assignments, less each without which the aims come out the same in every seed that
/// confirmed it. Those get a warning.
[[nodiscard]] std::vector<std::string> useful_changes(const std::vector<Fight>& fights,
                                                      const std::vector<Knob>& knobs,
                                                      const std::vector<Aim>& aims,
                                                      const Tuning& tuning, Evaluator& evaluator);

/// In words, each expectation that holds without the changes and fails with them, on the scenario's
/// own seeds or on those that confirmed the answer.
[[nodiscard]] std::vector<std::string> broken_expectations(const std::vector<Fight>& fights,
                                                           const std::vector<std::string>& changes,
                                                           const Tuning& tuning,
                                                           Evaluator& evaluator);

}  // namespace skirmish::design
