#pragma once

#include <string>
#include <vector>

#include "core/sim/anomalies.hpp"
#include "core/sim/field_watch.hpp"
#include "core/sim/simulation.hpp"

namespace skirmish {

/// How many of a tick's events fit a pattern.
[[nodiscard]] std::int64_t count_events(const EventPattern& pattern, Tick now,
                                        std::span<const Event> events);

namespace engine {

/// What a run has shown of one expectation so far.
struct ExpectationTally {
  std::int64_t events = 0;
  FieldWatch field;
};

}  // namespace engine

/// Follows the events and fields that a scenario's expectations ask about, and judges one run at
/// its end.
class ExpectationChecker final : public Observer {
 public:
  explicit ExpectationChecker(const Scenario& scenario)
      : scenario_(scenario),
        tallies_(scenario.expectations.size()),
        has_field_checks_(std::ranges::any_of(
            scenario.expectations, [](const Expectation& e) { return e.field.has_value(); })) {
    if (std::ranges::any_of(scenario.expectations,
                            [](const Expectation& e) { return e.anomaly.has_value(); }))
      anomalies_.emplace(scenario);
  }

  void after_tick(const Simulation& simulation) override;

  /// Whether it has anything to follow. If not, it need not watch.
  [[nodiscard]] bool follows_ticks() const;
  [[nodiscard]] bool reads_events_of_minds() const override;
  [[nodiscard]] bool reads_events() const override { return anomalies_ || reads_events_of_minds(); }

  struct Failure {
    std::size_t expectation;
    std::string message;  ///< Without the expectation's location.
  };
  [[nodiscard]] std::vector<Failure> failures(const std::vector<std::int64_t>& metrics) const;
  /// Judges any whole run, a game's too. `metric_fault` judges the expectation with an index, which
  /// is on a metric. Expectations on wins are a batch's to judge.
  [[nodiscard]] static std::vector<Failure> judge(
      const std::vector<Expectation>& expectations,
      const std::vector<engine::ExpectationTally>& tallies,
      const std::vector<engine::Anomaly>& anomalies,
      const std::function<std::string(std::size_t)>& metric_fault);

 private:
  const Scenario& scenario_;
  std::vector<engine::ExpectationTally> tallies_;
  bool has_field_checks_;
  Words row_;
  std::optional<engine::AnomalyWatch> anomalies_;
};

}  // namespace skirmish
