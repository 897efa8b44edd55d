#pragma once

#include <functional>

#include "core/runs/runner.hpp"

namespace skirmish {

struct EarlyRuns;

/// Where a scenario's parts were written, with whole paths.
struct SourcePlaces {
  std::vector<Location> expectations;
  std::vector<std::size_t> trigger_probes;  ///< Those of `probes` that are orders with a `when`.
  std::vector<Tick> first_ticks;            ///< For each expectation, the first that it looks at.
  std::vector<Probe> probes;
};

/// A scenario, or a variant of one, and the seeds to run it with.
struct BatchEntry {
  std::filesystem::path file;
  std::shared_ptr<const EntryInfo> info;
  Seeds seeds;
  std::shared_ptr<const SourcePlaces> places;
  /// In a large batch this may load it again, so that not all are in memory at once. It is for one
  /// thread at a time.
  std::function<std::shared_ptr<const Runner>()> load;
  std::uint64_t fingerprint = 0;          ///< That of its file's `FirstRun`.
  std::shared_ptr<EarlyRuns> early = {};  ///< If it has been run already. `run_batch` uses them up.
};

struct BatchRequest {
  /// Scenario files, and folders whose `.toml` files go in the order of their paths.
  std::vector<std::filesystem::path> paths;
  std::vector<std::string> overrides = {};
  std::vector<std::string> sweeps = {};
  std::optional<Seeds> seeds = {};        ///< Instead of the scenarios' own.
  std::vector<std::string> metrics = {};  ///< Patterns for those to keep. Without any, all are.
  /// If a game's own engine runs them. Loading makes the first runs, which need that interval.
  std::shared_ptr<const traces::Engine> engine = {};
  Tick keyframe_interval = replay::default_keyframe_interval;
  /// If so, an expectation that can never fail is an error.
  bool judges_expectations = true;
  /// Result folders and goldens need each entry's `definition`. Without this it may be left at 0.
  bool needs_definitions = true;
  int jobs = 1;  ///< How many variants may be loaded at once.
  /// If the batch will run every seed with these options and record nothing, variants with short
  /// runs may be run while they are loaded.
  std::optional<RunOptions> run_early = {};
  /// Names in the scenarios' `[variants]`, or "all". They run beside the unchanged scenarios.
  std::vector<std::string> variants = {};
  /// If not, a tournament needs overrides that choose one.
  bool plays_all_matches = true;
};

/// Throws the first finding that is an error.
void refuse_errors(const Warnings& findings);

/// Checks every variant of every scenario. Two scenarios with one name are an error.
[[nodiscard]] std::vector<BatchEntry> load_batch(const BatchRequest& request,
                                                 const Registry& registry, Warnings& warnings);

[[nodiscard]] std::uint64_t count_seeds(const Seeds& seeds);

}  // namespace skirmish
