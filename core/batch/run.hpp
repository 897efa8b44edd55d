#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/sim/expectations.hpp"

namespace skirmish {

struct MetricName {
  std::string subject;
  std::string metric;
  std::int64_t scale = 1;

  bool operator==(const MetricName&) const = default;
  [[nodiscard]] std::string full() const { return subject + "." + metric; }
};

/// What the results of one scenario, or one variant of it, are about. It needs no simulation.
struct Outline {
  std::string scenario;
  std::string variant;  ///< Such as "types.wolf.hp=300;ticks=90".
  std::vector<MetricName> metrics;
  std::vector<std::string> expectations;
  /// Their locations have file names without folders, as results don't depend on where they ran.
  std::vector<Probe> probes = {};

  [[nodiscard]] static Outline of(const Scenario& scenario, std::string variant);

  /// The scenario's name, and the variant's if there is one.
  [[nodiscard]] std::string title() const;
  [[nodiscard]] std::optional<std::size_t> find_metric(const std::string& full_name) const;
  /// Within a result folder.
  [[nodiscard]] std::filesystem::path replay_path(std::uint64_t seed) const;
  [[nodiscard]] std::filesystem::path scenario_path() const;
};

struct RunResult {
  std::shared_ptr<const Outline> outline;
  std::uint64_t entry = 0;  ///< The outline's place in its batch.
  std::uint64_t index = 0;  ///< The run's.
  std::uint64_t seed = 0;
  Tick ticks = 0;
  std::string winner;
  std::uint64_t hash = 0;
  std::vector<std::int64_t> metrics;
  std::vector<bool> fired;  ///< For each probe.
  std::vector<ExpectationChecker::Failure> failures;
  std::string error;  ///< Why it could not be finished. It then has no other results.
};

}  // namespace skirmish
