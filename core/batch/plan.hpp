#pragma once

#include <functional>

#include "core/batch/run.hpp"

namespace skirmish {

/// A scenario, or a variant of one, and the seeds to run it with.
struct BatchEntry {
  std::filesystem::path file;
  std::shared_ptr<const Outline> outline;
  Seeds seeds;
  std::uint64_t definition = 0;  ///< A hash of the resolved scenario.
  std::vector<Location> expectation_places;
  std::vector<Probe> probes;  ///< With their whole paths.
  /// In a large sweep this loads it again, so that only a few are in memory at once.
  std::function<std::shared_ptr<const Scenario>()> load;
};

struct BatchRequest {
  /// Scenario files, and folders whose `.toml` files go in the order of their paths.
  std::vector<std::filesystem::path> paths;
  std::vector<std::string> overrides = {};
  std::vector<std::string> sweeps = {};
  std::optional<Seeds> seeds = {};  ///< Instead of the scenarios' own.
};

/// The scenario files in and below a folder, but not in result folders; or else the path itself.
[[nodiscard]] std::vector<std::filesystem::path> scenario_files(const std::filesystem::path& path);

/// Checks every variant of every scenario. Two scenarios with one name are an error.
[[nodiscard]] std::vector<BatchEntry> load_batch(const BatchRequest& request,
                                                 const Registry& registry, Warnings& warnings);

[[nodiscard]] std::uint64_t count_seeds(const Seeds& seeds);

}  // namespace skirmish
