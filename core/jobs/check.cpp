#include "core/jobs/check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/batch/folder_diff.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

std::string seeds_text(const std::vector<std::uint64_t>& seeds) {
  constexpr std::size_t most = 5;
  const std::string first =
      fmt::format("{}", fmt::join(std::span(seeds).first(std::min(most, seeds.size())), ", "));
  return (seeds.size() == 1 ? "seed " : "seeds ") + first +
         (seeds.size() > most ? fmt::format(" and {} more", seeds.size() - most) : "");
}

replay::Replay record_lean(const BatchEntry& entry, std::uint64_t seed, const fs::path& file) {
  Simulation simulation(entry.load(), seed);
  replay::record_to_file(simulation, file, never, replay::Detail::reasons);
  return replay::Replay(file);
}

bool lies_in(const fs::path& file, const fs::path& folder) {
  const fs::path relative =
      fs::weakly_canonical(file).lexically_relative(fs::weakly_canonical(folder));
  return !relative.empty() && *relative.begin() != "..";
}

class Checker {
 public:
  Checker(const CheckOptions& options, const Registry& registry, Warnings& warnings)
      : options_(options),
        entries_(load_batch(options.request, registry, warnings)),
        fresh_(entries_.size()) {
    summary_ = run_batch(entries_, {.jobs = options.jobs}, warnings, [&](const RunResult& run) {
      if (run.error.empty()) fresh_[run.entry].add(run);
    });
  }

  CheckReport run() {
    std::optional<FolderLock> lock;
    if (options_.update) lock.emplace(options_.goldens);
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      fresh_[i].scenario = entries_[i].outline->scenario;
      fresh_[i].source =
          fs::weakly_canonical(fs::absolute(entries_[i].file))
              .lexically_relative(fs::weakly_canonical(fs::absolute(options_.goldens)))
              .generic_string();
      report_.scenarios.push_back(judge(i));
    }
    find_orphans();
    if (options_.update &&
        std::ranges::count(report_.scenarios, Verdict::failed, &ScenarioCheck::verdict) == 0)
      update();
    return std::move(report_);
  }

 private:
  [[nodiscard]] fs::path file_of(const std::string& scenario) const {
    return options_.goldens / (scenario + golden_extension);
  }

  /// An update mends a golden that can't be read, as after a merge conflict, unless it is newer.
  [[nodiscard]] std::optional<Golden> read_golden(const std::string& scenario) const {
    try {
      if (fs::exists(file_of(scenario))) return Golden::read(file_of(scenario));
    } catch (const InputError& error) {
      if (!options_.update || std::string_view(error.what()).ends_with("use a newer Skirmish"))
        throw;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string failure_of(std::size_t index) const {
    const ScenarioSummary& summary = summary_.scenarios()[index];
    if (summary.errors.count > 0)
      return fmt::format("seed {}: {}", summary.errors.first_seed, summary.errors.first_message);
    for (std::size_t i = 0; i < summary.expectations.size(); ++i) {
      const FaultRecord& record = summary.expectations[i];
      if (record.count > 0)
        return entries_[index].expectation_places[i].says(
            fmt::format("seed {}: {}", record.first_seed, record.first_message));
    }
    return "";
  }

  /// Why the golden doesn't fit what was run, if it doesn't.
  [[nodiscard]] std::string staleness(const Golden& golden, const Golden& fresh) const {
    for (const auto& [seed, run] : golden.runs) {
      if (!fresh.runs.contains(seed) && (!options_.request.seeds || options_.update))
        return fmt::format("its golden has seed {}, which it does not run", seed);
      if (!run.has_replay) continue;
      const fs::path file = options_.goldens / golden.replay_path(seed);
      if (!fs::exists(file)) return "its replay " + file.string() + " is missing";
      try {
        if (replay::Replay(file).ending().hash != run.hash)
          return file.string() + " is of another run";
      } catch (const IoError& error) {
        if (!options_.update) throw;
        return error.what();
      }
    }
    return "";
  }

  ScenarioCheck judge(std::size_t index) {
    const Golden& fresh = fresh_[index];
    ScenarioCheck result{fresh.scenario};
    result.runs = summary_.scenarios()[index].runs;
    const std::optional<Golden> golden = read_golden(fresh.scenario);
    std::vector<std::uint64_t> missing;
    for (const auto& [seed, run] : fresh.runs) {
      const Golden::Run* old =
          golden && golden->runs.contains(seed) ? &golden->runs.at(seed) : nullptr;
      if (old == nullptr) missing.push_back(seed);
      if (old != nullptr &&
          (old->hash != run.hash || old->ticks != run.ticks || old->winner != run.winner))
        result.changed_seeds.push_back(seed);
    }
    const auto settle = [&](Verdict verdict, const std::string& summary) {
      if (!summary.empty()) result.verdict = verdict;
      if (!summary.empty()) result.summary = summary;
    };
    const std::string stale = golden ? staleness(*golden, fresh) : "";
    settle(Verdict::stale, stale);
    if (!missing.empty())
      settle(Verdict::missing, golden ? "its golden lacks " + seeds_text(missing)
                                      : "there is no " + file_of(fresh.scenario).string());
    if (!result.changed_seeds.empty())
      settle(Verdict::changed, explain(index, *golden, stale.empty(), result));
    settle(Verdict::failed, failure_of(index));
    return result;
  }

  std::string explain(std::size_t index, const Golden& golden, bool sound, ScenarioCheck& result) {
    const std::string count =
        fmt::format("{} of {} seeds; ", result.changed_seeds.size(), result.runs);
    for (const std::uint64_t seed : result.changed_seeds) {
      const fs::path file = options_.goldens / golden.replay_path(seed);
      if (!golden.runs.at(seed).has_replay || (!sound && (options_.update || !fs::exists(file))))
        continue;
      const replay::Replay before(file);
      const replay::Replay after = record_lean(
          entries_[index], seed, report_.scratch->path() / fresh_[index].replay_path(seed));
      const replay::ReplayDiff diff = replay::diff(before, after, false);
      if (!diff.first) continue;
      result.explanation = {before, after, diff};
      return count +
             fmt::format("seed {} from tick {}, {}", seed, diff.first->tick, first_cause(diff));
    }
    const std::uint64_t seed = result.changed_seeds.front();
    for (const auto& [name, value] : fresh_[index].runs.at(seed).metrics) {
      for (const auto& [old_name, old_value] : golden.runs.at(seed).metrics) {
        if (old_name == name && old_value != value)
          return count + fmt::format("seed {}, which has no golden replay: {} {} -> {}", seed, name,
                                     old_value, value);
      }
    }
    return count + fmt::format("seed {}, which has no golden replay: its hash differs", seed);
  }

  /// Goldens of scenarios that are gone. One whose file is just outside what is checked is left be.
  void find_orphans() {
    if (!fs::is_directory(options_.goldens)) return;
    for (const fs::path& file : files_at(options_.goldens, {})) {
      const std::string name = file.stem().string();
      if (file.extension() != golden_extension ||
          std::ranges::count(fresh_, name, &Golden::scenario) > 0)
        continue;
      const fs::path source = fs::absolute(options_.goldens / Golden::read(file).source);
      const bool covered = std::ranges::any_of(options_.request.paths, [&](const fs::path& path) {
        return lies_in(source, fs::absolute(path));
      });
      if (covered || !fs::exists(source))
        report_.scenarios.push_back({name, Verdict::stale, file.string() + " is of no scenario"});
    }
  }

  void update() {
    for (std::size_t i = 0; i < report_.scenarios.size(); ++i) {
      const ScenarioCheck& result = report_.scenarios[i];
      if (result.verdict == Verdict::same) continue;
      keep_for_report(report_.scenarios[i]);
      if (i < fresh_.size()) {
        write_golden(i);
      } else {
        fs::remove(file_of(result.scenario));
        remove_replays(result.scenario, {});
      }
    }
    report_.updated = true;
  }

  /// Its golden replay is about to go.
  void keep_for_report(ScenarioCheck& result) const {
    if (!result.explanation) return;
    const fs::path copy = report_.scratch->path() / result.scenario / "golden.skr";
    fs::copy_file(result.explanation->before.path(), copy);
    result.explanation->before = replay::Replay(copy);
  }

  void write_golden(std::size_t index) {
    Golden& golden = fresh_[index];
    std::vector<fs::path> replays;
    for (auto& [seed, run] : golden.runs) {
      if (std::ssize(replays) == options_.replay_seeds) break;
      run.has_replay = true;
      const fs::path& file = replays.emplace_back(options_.goldens / golden.replay_path(seed));
      try {
        if (fs::exists(file) && replay::Replay(file).ending().hash == run.hash) continue;
      } catch (const IoError& /*damage*/) {  // It is written again.
      }
      record_lean(entries_[index], seed, file);
    }
    write_whole_file(file_of(golden.scenario), golden.text());
    remove_replays(golden.scenario, replays);
  }

  /// Only files named as `Golden::replay_path` names them.
  void remove_replays(const std::string& scenario, const std::vector<fs::path>& except) const {
    const fs::path folder = options_.goldens / scenario;
    if (!fs::is_directory(folder)) return;
    for (const fs::path& file : files_at(folder, {})) {
      const std::string stem = file.stem().string();
      const std::vector<std::string_view> parts = split(stem, '-');
      const bool ours = file.extension() == ".skr" && parts.size() == 2 &&
                        parse_integer(parts[0]) && parts[1].size() == 8;
      if (ours && std::ranges::count(except, file) == 0) fs::remove(file);
    }
    if (fs::is_empty(folder)) fs::remove(folder);
  }

  const CheckOptions& options_;
  std::vector<BatchEntry> entries_;
  std::vector<Golden> fresh_;  // By entry.
  BatchSummary summary_;
  CheckReport report_;
};

}  // namespace

bool CheckReport::passed() const {
  return updated || std::ranges::all_of(scenarios, [](const ScenarioCheck& one) {
           return one.verdict == Verdict::same;
         });
}

CheckReport check(const CheckOptions& options, const Registry& registry, Warnings& warnings) {
  return Checker(options, registry, warnings).run();
}

}  // namespace skirmish
