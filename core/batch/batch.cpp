#include "core/batch/batch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/base/files.hpp"
#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "core/import/imports.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

std::vector<fs::path> scenario_files(const fs::path& path) {
  if (!fs::is_directory(path)) return {path};
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
    if (!entry.is_directory() && lowercase(entry.path().extension().string()) == ".toml")
      files.push_back(entry.path());
  }
  if (files.empty()) throw InputError(path.string() + " holds no .toml files");
  std::sort(files.begin(), files.end());
  return files;
}

RunResult run_one(const std::shared_ptr<const Scenario>& scenario, std::uint64_t seed,
                  const BatchOptions& options, bool record) {
  Simulation simulation(scenario, seed, options.threads);
  ExpectationChecker checker(*scenario);
  simulation.watch(checker);
  if (record) {
    OutputFile file(options.replay_folder / scenario->name / fmt::format("{}.skr", seed));
    replay::Recorder recorder(simulation, file.stream(), options.keyframe_interval);
    while (!simulation.finished()) {
      simulation.step();
      file.check();
    }
    recorder.finish(simulation);
    file.commit();
  } else {
    simulation.run();
  }
  RunResult result{
      scenario.get(),       seed, simulation.ticks(), simulation.winner(), simulation.hash(),
      simulation.metrics(), {}};
  result.failures = checker.failures(result.metrics);
  return result;
}

}  // namespace

std::vector<BatchEntry> load_batch(const std::vector<fs::path>& paths,
                                   const std::vector<std::string>& overrides,
                                   const std::optional<Seeds>& seeds, const Registry& registry,
                                   Warnings& warnings) {
  std::vector<BatchEntry> entries;
  std::map<std::string, fs::path> files_by_name;
  for (const fs::path& path : paths) {
    for (const fs::path& file : scenario_files(path)) {
      auto scenario = load_scenario(load_document(file, overrides, warnings), registry, warnings);
      // Names that differ only in case would share a folder on some systems.
      const auto [earlier, is_new] = files_by_name.try_emplace(lowercase(scenario->name), file);
      if (!is_new) {
        throw InputError(fmt::format("{} and {} are both named {}; results would mix",
                                     earlier->second.string(), file.string(),
                                     quote(scenario->name)));
      }
      entries.push_back({scenario, seeds.value_or(scenario->seeds)});
    }
  }
  return entries;
}

std::uint64_t count_runs(const std::vector<BatchEntry>& entries) {
  std::uint64_t count = 0;
  for (const BatchEntry& entry : entries) {
    for (const SeedRange& range : entry.seeds) count += range.last - range.first + 1;
  }
  return count;
}

void run_batch(const std::vector<BatchEntry>& entries, const BatchOptions& options,
               const std::function<void(const RunResult&)>& report) {
  auto entry = entries.begin();
  std::size_t range = 0;
  std::uint64_t taken = 0;  // From the range.
  Workers(options.jobs).stream([&]() -> Workers::Job {
    if (entry == entries.end()) return {};
    Workers::Job job = [&, scenario = entry->scenario,
                        seed = entry->seeds[range].first + taken]() -> Workers::Finish {
      RunResult result = run_one(scenario, seed, options, options.replays == KeepReplays::all);
      // Running a failure again is cheaper than recording every run in case it fails.
      if (options.replays == KeepReplays::failed && !result.failures.empty())
        run_one(scenario, seed, options, true);
      return [&report, done = std::move(result)] { report(done); };
    };
    if (entry->seeds[range].first + taken++ == entry->seeds[range].last) {
      taken = 0;
      if (++range == entry->seeds.size()) {
        range = 0;
        ++entry;
      }
    }
    return job;
  });
}

}  // namespace skirmish
