#include "core/runs/scenario_files.hpp"

#include <algorithm>
#include <deque>

#include "core/base/files.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/runs/folders/result_folder.hpp"
#include "core/scenario/load/layers.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

bool is_toml(const fs::path& path) { return lowercase(path.extension().string()) == ".toml"; }

/// Links come last, so that a folder which can be reached in two ways goes by its own name.
void find_scenarios(const fs::path& root, ScenarioFiles& found, Warnings& warnings) {
  for (std::deque<fs::path> unread{root}; !unread.empty();) {
    const fs::path folder = unread.front();
    unread.pop_front();
    if (!found.folders.insert(fs::canonical(folder)).second) continue;
    for (const fs::path& path : files_at(folder, {})) {
      std::error_code error;
      if (fs::is_directory(path, error)) {
        if (!is_output_folder(path))
          unread.insert(fs::is_symlink(path) ? unread.end() : unread.begin(), path);
      } else if (is_toml(path)) {
        found.files.push_back(path);
      } else if (!fs::exists(path, error)) {
        warnings.push_back({Location::in(path_text(path)), "not-read",
                            "this link leads nowhere, so any scenarios behind it are left out"});
      }
    }
  }
}

/// Nothing if it can't be read, which whoever runs it will be told.
std::optional<LayeredScenario> try_layers(const fs::path& file) {
  try {
    return read_layers(file);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

void drop_shared_files(std::vector<fs::path>& files) {
  std::set<fs::path> included;
  for (const fs::path& file : files) {
    for (const fs::path& other : files_named_by(file).included)
      included.insert(fs::weakly_canonical(other));
  }
  if (included.empty()) return;
  std::vector<fs::path> kept = files;
  std::erase_if(kept, [&](const fs::path& file) {
    if (!included.contains(fs::weakly_canonical(file))) return false;
    const std::optional<LayeredScenario> layered = try_layers(file);
    return layered && !is_whole_scenario(layered->document);
  });
  files = std::move(kept);
}

ScenarioFiles scenario_files(const fs::path& path, Warnings& warnings) {
  if (!fs::is_directory(path)) return {{path}, {}};
  ScenarioFiles found;
  find_scenarios(path, found, warnings);
  if (found.files.empty()) throw InputError(path_text(path) + " holds no .toml files");
  std::ranges::sort(found.files);
  drop_shared_files(found.files);
  return found;
}

std::vector<fs::path> others_that_include(const fs::path& file,
                                          const std::vector<fs::path>& scenarios) {
  std::set<fs::path> seen{fs::weakly_canonical(file)};
  for (const fs::path& scenario : scenarios) seen.insert(fs::weakly_canonical(scenario));
  std::vector<fs::path> others;
  const auto is_it = [&](const Layer& layer) { return engine::is_same_file(layer.path, file); };
  const auto entries_of = [](const fs::path& folder) {
    std::set<fs::path> paths;
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, unreadable))
      paths.insert(entry.path().lexically_normal());
    return paths;
  };
  const auto look_in = [&](const fs::path& folder) {
    for (const fs::path& path : entries_of(folder)) {
      if (!is_toml(path) || !fs::is_regular_file(path) ||
          !seen.insert(fs::weakly_canonical(path)).second)
        continue;
      if (const std::optional<LayeredScenario> layered = try_layers(path);
          layered && is_whole_scenario(layered->document) &&
          std::ranges::any_of(layered->layers, is_it))
        others.push_back(path);
    }
  };
  for (const fs::path& scenario : scenarios) look_in(scenario.parent_path());
  look_in(file.parent_path());
  for (const fs::path& folder : entries_of(file.parent_path())) look_in(folder);
  return others;
}

}  // namespace skirmish
