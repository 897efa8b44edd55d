#pragma once

#include "core/runs/statistics/comparison.hpp"
#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

/// The pair fight to the death, with damage from 5 to 15.
class Batches : public Cli {
 protected:
  [[nodiscard]] Sets duel(const std::string& out, const std::string& seeds) const {
    return {"run",     pair,
            "--out",   at(out),
            "--seeds", seeds,
            "--set",   "types.a.ai.fight=true",
            "--set",   "types.b.ai.fight=true",
            "--set",   "skills.hit.damage=[5, 15]",
            "--set",   "stop=one_side_left",
            "--set",   "ticks=1000"};
  }
  static void run(const Sets& arguments) {
    const Outcome outcome = command(arguments);
    ASSERT_EQ(outcome.code, 0) << outcome.err;
  }

  /// Of the one scenario in two folders.
  [[nodiscard]] ScenarioComparison compared(const CompareOptions& options = {}) const {
    Warnings warnings;
    StoredBatch a(at("a"), Scrutiny::every_file, warnings);
    StoredBatch b(at("b"), Scrutiny::every_file, warnings);
    ScenarioComparison only;
    Comparison(a, b, options).for_each_scenario([&](const ScenarioComparison& scenario) {
      only = scenario;
    });
    return only;
  }
  [[nodiscard]] Outcome compare(const Sets& more) const {
    return command(Sets{"compare", at("a"), at("b")} + more);
  }

  const Sets no_replays{"--replays", "none"};
};

}  // namespace skirmish::test
