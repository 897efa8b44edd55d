#include "core/runs/goldens/golden_folder.hpp"

#include <algorithm>

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/toml.hpp"
#include "core/replay/cursor.hpp"
#include "core/replay/outcome.hpp"
#include "core/runs/folders/result_folder.hpp"
#include "core/runs/scenario_files.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

fs::path real_path(const fs::path& path) { return fs::weakly_canonical(fs::absolute(path)); }

bool lies_in(const fs::path& file, const fs::path& folder) {
  const fs::path relative = file.lexically_relative(folder);
  return !relative.empty() && *relative.begin() != "..";
}

std::string scenario_name(const fs::path& file) {
  try {
    const Value document = parse_toml(read_text_file(file), path_text(file));
    const Value* name = document.find("name");
    return name != nullptr ? name->as_text() : file.stem().string();
  } catch (const InputError& /*it may be in the middle of an edit*/) {
    return file.stem().string();
  }
}

/// The scenarios in and below a folder, by name, as far as a quick look finds them.
std::map<std::string, fs::path> scenarios_near(const fs::path& root) {
  constexpr int most_entries = 100'000;
  std::map<std::string, fs::path> found;
  std::error_code error;
  fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied,
                                         error);
  for (int seen = 0; !error && entry != fs::end(entry) && seen < most_entries;
       ++seen, entry.increment(error)) {
    const fs::path& path = entry->path();
    std::error_code unreadable;
    if (path.filename().string().starts_with('.') || is_output_folder(path)) {
      entry.disable_recursion_pending();
    } else if (lowercase(path.extension().string()) == ".toml" &&
               entry->is_regular_file(unreadable)) {
      const auto [first, is_new] = found.emplace(scenario_name(path), path);
      first->second = std::min(first->second, path);
    }
  }
  return found;
}

/// Plays it to its end, so that a part which doesn't unpack is an `IoError`.
bool is_whole_replay_of(const replay::Replay& replay, std::uint64_t seed, const Golden::Run& run) {
  for (replay::Cursor cursor(replay); cursor.advance();) {
  }
  const replay::Ending& ending = replay.ending();
  return replay.header().seed == seed && !replay.recovered() && ending.hash == run.hash &&
         ending.ticks == run.ticks && ending.winner == run.winner &&
         (!run.outcome || run.outcome == replay::outcome_hash(replay));
}

bool holds_replay_of(const fs::path& file, const Scenario& scenario, std::uint64_t seed,
                     const Golden::Run& run) {
  try {
    const replay::Replay replay(file);
    return replay.header().scenario == scenario.resolved && is_whole_replay_of(replay, seed, run);
  } catch (const std::runtime_error& /*missing or damaged*/) {
    return false;
  }
}

}  // namespace

fs::path GoldenFolder::file_of(const std::string& scenario) const {
  return folder_ / (scenario + golden_extension);
}

// A link within a checked folder stays in the path, so that removing the link is noticed.
std::string GoldenFolder::source_for(const fs::path& file) const {
  const auto holder = std::ranges::find_if(
      paths_, [&](const fs::path& path) { return fs::is_directory(path) && lies_in(file, path); });
  const fs::path source = holder == paths_.end()
                              ? real_path(file)
                              : real_path(*holder) / file.lexically_relative(*holder);
  return source.lexically_proximate(real_path(folder_)).generic_string();
}

// An update mends a golden that can't be read, as after a merge conflict, unless it is newer.
std::optional<Golden> GoldenFolder::read(const std::string& scenario) const {
  try {
    if (fs::exists(file_of(scenario))) return Golden::read(file_of(scenario));
  } catch (const InputError& error) {
    if (!mending_ || std::string_view(error.what()).ends_with("use a newer Skirmish")) throw;
    if (!begins_like(file_of(scenario), "<<<<<<< *"))
      require_replaceable(file_of(scenario), "*# Written by*", "golden", "--golden");
  }
  return std::nullopt;
}

GoldenFolder::Replays GoldenFolder::read_replays(const Golden& golden) const {
  Replays replays;
  const auto note = [&](const std::string& fault) {
    if (replays.fault.empty()) replays.fault = fault;
  };
  for (const auto& [seed, run] : golden.runs) {
    const fs::path file = folder_ / golden.replay_path(seed);
    if (fs::exists(file) != run.has_replay) {
      note(run.has_replay ? "its replay " + path_text(file) + " is missing"
                          : "its golden does not list " + path_text(file));
    } else if (run.has_replay) {
      try {
        replay::Replay replay(file);
        is_whole_replay_of(replay, seed, run) ? void(replays.sound.emplace(seed, std::move(replay)))
                                              : note(path_text(file) + " is of another run");
      } catch (const IoError& error) {
        if (!mending_) throw;
        note(error.what());
      }
    }
  }
  return replays;
}

std::optional<fs::path> GoldenFolder::live_source(const Golden& golden) const {
  const fs::path source = real_path(real_path(folder_) / golden.source);
  return fs::is_regular_file(source) && scenario_name(source) == golden.scenario
             ? std::optional(source)
             : std::nullopt;
}

std::vector<GoldenFolder::Orphan> GoldenFolder::find_orphans(
    const std::set<std::string>& checked) const {
  if (!fs::is_directory(folder_)) return {};
  std::set<fs::path> covered;
  fs::path project =
      real_path(folder_);  // The nearest folder that holds the goldens and all paths.
  for (const fs::path& path : paths_) {
    Warnings told_already;
    covered.merge(scenario_files(path, told_already).folders);
    covered.insert(real_path(path));
    while (!lies_in(real_path(path), project) && project.has_relative_path())
      project = project.parent_path();
  }
  std::vector<Orphan> orphans;
  std::optional<std::map<std::string, fs::path>> nearby;
  for (const fs::path& file : files_at(folder_, {})) {
    if (file.extension() != golden_extension || checked.contains(file.stem().string())) continue;
    Orphan orphan{Golden::read(file), {}};
    const fs::path source = real_path(real_path(folder_) / orphan.golden.source);
    orphan.was_in_checked_folder =
        std::ranges::any_of(covered, [&](const fs::path& path) { return lies_in(source, path); });
    if (!orphan.was_in_checked_folder && fs::exists(source)) continue;
    if (!nearby) {
      nearby = scenarios_near(project);
      if (const fs::path here = fs::current_path(); here != project && lies_in(project, here))
        nearby->merge(scenarios_near(here));
    }
    const auto found = nearby->find(orphan.golden.scenario);
    if (found != nearby->end() && found->second != source) orphan.moved_to = found->second;
    orphans.push_back(std::move(orphan));
  }
  return orphans;
}

void GoldenFolder::write(Golden golden, const BatchEntry& entry, std::int64_t replay_seeds,
                         RunLoop& loop) const {
  const std::shared_ptr<const Runner> runner = entry.load();
  Seeds seeds;
  std::vector<fs::path> replays;
  for (auto& [seed, run] : golden.runs) {
    if (std::ssize(replays) == replay_seeds) break;
    run.has_replay = true;
    seeds.push_back({seed, seed});
    replays.push_back(folder_ / golden.replay_path(seed));
  }
  const auto record = [&](std::uint64_t seed) {
    const Golden::Run& run = golden.runs.at(seed);
    const fs::path file = folder_ / golden.replay_path(seed);
    return holds_replay_of(file, runner->scenario(), seed, run) ||
           is_whole_replay_of(runner->lean_replay(seed, file), seed, run);
  };
  loop.run(SeedQueue(seeds), record, [&](bool is_same) {
    if (!is_same)
      throw InputError(path_text(entry.file) +
                       " behaves differently when it is run again; `run --self-check` says why");
  });
  write_whole_file(file_of(golden.scenario), golden.text());
  remove_replays(golden.scenario, replays);
}

void GoldenFolder::point_to(Golden golden, const fs::path& file) const {
  golden.source = source_for(file);
  write_whole_file(file_of(golden.scenario), golden.text());
}

void GoldenFolder::remove(const std::string& scenario) const {
  fs::remove(file_of(scenario));
  remove_replays(scenario, {});
}

// Only files named as `Golden::replay_path` names them.
void GoldenFolder::remove_replays(const std::string& scenario,
                                  const std::vector<fs::path>& except) const {
  const fs::path folder = folder_ / scenario;
  if (!fs::is_directory(folder)) return;
  for (const fs::path& file : files_at(folder, {})) {
    const std::string stem = file.stem().string();
    const std::vector<std::string_view> parts = split(stem, '-');
    const bool ours = file.extension() == ".skr" && parts.size() == 2 && parse_integer(parts[0]) &&
                      parts[1].size() == 8;
    if (ours && std::ranges::count(except, file) == 0) fs::remove(file);
  }
  if (fs::is_empty(folder)) fs::remove(folder);
}

}  // namespace skirmish
