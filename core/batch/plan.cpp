#include "core/batch/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/base/text.hpp"
#include "core/batch/result_folder.hpp"
#include "core/batch/sweep.hpp"
#include "core/import/imports.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

BatchEntry load_entry(const fs::path& file, const BatchRequest& request, const Variant& variant,
                      bool keep, const Registry& registry, Warnings& warnings) {
  std::vector<std::string> overrides = request.overrides;
  overrides.insert(overrides.end(), variant.begin(), variant.end());
  auto scenario = load_scenario(load_document(file, overrides, warnings), registry, warnings);
  BatchEntry entry{file,
                   std::make_shared<Outline>(Outline::of(*scenario, join(variant, ";"))),
                   request.seeds.value_or(scenario->seeds),
                   name_key(scenario->resolved),
                   {},
                   scenario->probes,
                   [scenario] { return scenario; }};
  for (const Expectation& expectation : scenario->expectations)
    entry.expectation_places.push_back(expectation.where);
  if (keep) return entry;
  entry.load = [file, overrides, &registry, definition = entry.definition] {
    Warnings told_already;
    auto again =
        load_scenario(load_document(file, overrides, told_already), registry, told_already);
    if (name_key(again->resolved) != definition)
      throw InputError(file.string() + " has changed since the batch began");
    return again;
  };
  return entry;
}

}  // namespace

std::vector<fs::path> scenario_files(const fs::path& path) {
  if (!fs::is_directory(path)) return {path};
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(path); entry != fs::end(entry); ++entry) {
    if (!entry->is_directory()) {
      if (lowercase(entry->path().extension().string()) == ".toml") files.push_back(entry->path());
    } else if (is_output_folder(entry->path())) {
      entry.disable_recursion_pending();
    }
  }
  if (files.empty()) throw InputError(path.string() + " holds no .toml files");
  std::sort(files.begin(), files.end());
  return files;
}

std::vector<BatchEntry> load_batch(const BatchRequest& request, const Registry& registry,
                                   Warnings& warnings) {
  constexpr std::size_t most_kept = 32;
  const std::vector<Variant> variants = expand_sweeps(request.sweeps);
  std::vector<BatchEntry> entries;
  std::map<std::string, fs::path> files_by_title;
  std::uint64_t runs = 0;
  for (const fs::path& path : request.paths) {
    for (const fs::path& file : scenario_files(path)) {
      for (const Variant& variant : variants) {
        const BatchEntry& entry = entries.emplace_back(
            load_entry(file, request, variant, entries.size() < most_kept, registry, warnings));
        // Names that differ only in case would share a folder on some systems.
        const auto [earlier, is_new] =
            files_by_title.try_emplace(lowercase(entry.outline->title()), file);
        if (!is_new) {
          throw InputError(fmt::format("{} and {} are both named {}; results would mix",
                                       earlier->second.string(), file.string(),
                                       quote(entry.outline->title())));
        }
        runs += std::min<std::uint64_t>(count_seeds(entry.seeds), limits::runs + 1);
        if (runs > limits::runs)
          throw InputError(fmt::format("a batch can have at most {} runs", limits::runs));
      }
    }
  }
  return entries;
}

std::uint64_t count_seeds(const Seeds& seeds) {
  std::uint64_t count = 0;
  for (const SeedRange& range : seeds) count += range.last - range.first + 1;
  return count;
}

}  // namespace skirmish
