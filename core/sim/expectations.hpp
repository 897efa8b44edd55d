#pragma once

#include <string>
#include <vector>

#include "core/sim/simulation.hpp"

namespace skirmish {

/// Counts the events that a scenario's expectations ask about, and judges one run at its end.
class ExpectationChecker final : public Observer {
 public:
  explicit ExpectationChecker(const Scenario& scenario)
      : scenario_(scenario), counts_(scenario.expectations.size()) {}

  void after_tick(const Simulation& simulation) override;

  [[nodiscard]] bool watches_minds() const override;
  [[nodiscard]] bool reads_events() const override { return watches_minds(); }

  struct Failure {
    std::size_t expectation;
    std::string message;  ///< Without the expectation's location.
  };
  [[nodiscard]] std::vector<Failure> failures(const std::vector<std::int64_t>& metrics) const;

 private:
  const Scenario& scenario_;
  std::vector<std::int64_t> counts_;
};

}  // namespace skirmish
