#include "core/runs/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/runs/folders/result_folder.hpp"
#include "core/scenario/load/imports.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

SourcePlaces places_of(const Scenario& scenario) {
  SourcePlaces places{{}, {}, {}, scenario.probes};
  for (const engine::Trigger& trigger : scenario.triggers)
    places.trigger_probes.push_back(trigger.rule - 1);
  for (const Expectation& expectation : scenario.expectations) {
    places.expectations.push_back(expectation.where);
    places.first_ticks.push_back(expectation.pattern ? expectation.pattern->from : 0);
  }
  return places;
}

std::string key_of(const std::string& assignment) {
  return std::string(trim(split(assignment, '=')[0]));
}

/// No key of a game's own is unknown, but an option that adds one much like another is suspect.
void refuse_slips(const Value& table, const Value& as_written) {
  const std::vector<std::string> known = names_of(as_written.children(), &Value::key);
  for (const Value& value : table.children()) {
    if (const Value* own = as_written.find(value.key())) {
      if (value.is(Value::Kind::table)) refuse_slips(value, *own);
    } else if (const std::optional<std::string> meant = closest(value.key(), known)) {
      throw InputError(value.where(),
                       fmt::format("the scenario has no {}; did you mean {}? If the game does read "
                                   "that key, add it to the scenario's file",
                                   quote(value.key()), quote(*meant)));
    }
  }
}

/// A sweep's variants are much alike, so they share what they can, and warn of each thing once.
class EntryLoader {
 public:
  EntryLoader(const BatchRequest& request, const Registry& registry, Warnings& warnings)
      : request_(request), registry_(registry), warnings_(warnings) {}

  BatchEntry load(const fs::path& file, const Variant& variant) {
    constexpr std::size_t most_kept = 32;
    std::vector<std::string> overrides = request_.overrides;
    const std::vector<std::string> swept = assignments_of(variant);
    overrides.insert(overrides.end(), swept.begin(), swept.end());
    Warnings own;
    Value document = load_document(file, overrides, registry_, own);
    if (const Value* game = request_.engine ? document.find("game") : nullptr)
      refuse_slips(*game, load_document(file, {}, registry_, own).table_at("game"));
    auto runner = load_runner(std::move(document), request_.engine, registry_, own);
    const Scenario& scenario = runner->scenario();
    if (request_.judges_expectations) refuse_errors(own);
    for (Finding& finding : own) warn(std::move(finding), variant);

    EntryInfo info{
        scenario.name, join(swept, ";"), EntryInfo::definition_of(scenario.resolved), {}, variant};
    const Seeds seeds = request_.seeds.value_or(scenario.seeds);
    FirstRun& first = first_runs_.try_emplace(file, FirstRun{.tries_left = 2}).first->second;
    const int tries_before = first.tries_left;
    ResultSchema schema = runner->schema(first, seeds, request_.keyframe_interval);
    const bool holds_runs = first.tries_left < tries_before;
    if (!request_.metrics.empty())
      std::erase_if(schema.metrics, [&](const MetricName& name) {
        return !fits_any(name.full(), request_.metrics);
      });
    Shared& shared = shared_[join(LedgerWriter::lines_of(schema), "\n")];
    if (!shared.schema) shared.schema = std::make_shared<const ResultSchema>(std::move(schema));
    info.schema = shared.schema;
    if (SourcePlaces places = places_of(scenario);
        !shared.places || !is_same(places, *shared.places))
      shared.places = std::make_shared<const SourcePlaces>(std::move(places));

    BatchEntry entry{file,          std::make_shared<EntryInfo>(info), seeds,
                     shared.places, [runner] { return runner; },       first.fingerprint};
    if (++loaded_ <= most_kept || holds_runs) return entry;
    entry.load = [file, overrides, engine = request_.engine, &registry = registry_,
                  definition = info.definition] {
      Warnings told_already;
      auto again = load_runner(load_document(file, overrides, registry, told_already), engine,
                               registry, told_already);
      if (EntryInfo::definition_of(again->scenario().resolved) != definition)
        throw InputError(path_text(file) + " has changed since the batch began");
      return again;
    };
    return entry;
  }

 private:
  struct Shared {
    std::shared_ptr<const ResultSchema> schema;
    std::shared_ptr<const SourcePlaces> places;
  };

  static bool is_same(const SourcePlaces& a, const SourcePlaces& b) {
    return a.expectations == b.expectations &&
           std::ranges::equal(a.probes, b.probes, {}, &Probe::where, &Probe::where) &&
           std::ranges::equal(a.probes, b.probes, {}, &Probe::moot, &Probe::moot);
  }

  void warn(Finding finding, const Variant& variant) {
    for (const auto& [key, value] : variant) {
      if (finding.where.text() == fmt::format("--set {}={}", key, value))
        finding.where = Location::in("--sweep " + key);
    }
    if (told_.insert(finding).second) warnings_.push_back(std::move(finding));
  }

  const BatchRequest& request_;
  const Registry& registry_;
  Warnings& warnings_;
  std::map<std::string, Shared> shared_;
  std::map<fs::path, FirstRun> first_runs_;
  std::set<std::string> told_;
  std::size_t loaded_ = 0;
};

void warn_of_outranked_keys(const BatchRequest& request, Warnings& warnings) {
  for (const std::string& assignment : request.overrides) {
    const std::string key = key_of(assignment);
    const bool swept = std::ranges::count(request.sweeps, key, key_of) > 0;
    if (swept || (key == "seeds" && request.seeds))
      warnings.push_back({Location::in("--set " + assignment), "no-effect",
                          fmt::format("this changes nothing, as {} gives the values",
                                      swept ? "--sweep" : "--seed or --seeds")});
  }
}

/// Links come last, so that a folder which can be reached in two ways goes by its own name.
void find_scenarios(const fs::path& root, ScenarioFiles& found, Warnings& warnings) {
  for (std::deque<fs::path> unread{root}; !unread.empty();) {
    const fs::path folder = unread.front();
    unread.pop_front();
    if (!found.folders.insert(fs::canonical(folder)).second) continue;
    for (const fs::path& path : files_at(folder, {})) {
      std::error_code error;
      const bool is_scenario = lowercase(path.extension().string()) == ".toml";
      if (fs::is_directory(path, error)) {
        if (!is_output_folder(path))
          unread.insert(fs::is_symlink(path) ? unread.end() : unread.begin(), path);
      } else if (is_scenario) {
        found.files.push_back(path);
      } else if (!fs::exists(path, error)) {
        warnings.push_back({Location::in(path_text(path)), "not-read",
                            "this link leads nowhere, so any scenarios behind it are left out"});
      }
    }
  }
}

}  // namespace

void refuse_errors(const Warnings& findings) {
  for (const Finding& finding : findings) {
    if (finding.severity == Severity::error) throw InputError(finding.where, finding.message);
  }
}

ScenarioFiles scenario_files(const fs::path& path, Warnings& warnings) {
  if (!fs::is_directory(path)) return {{path}, {}};
  ScenarioFiles found;
  find_scenarios(path, found, warnings);
  if (found.files.empty()) throw InputError(path_text(path) + " holds no .toml files");
  std::ranges::sort(found.files);
  return found;
}

std::vector<BatchEntry> load_batch(const BatchRequest& request, const Registry& registry,
                                   Warnings& warnings) {
  const std::vector<Variant> variants = expand_sweeps(request.sweeps);
  warn_of_outranked_keys(request, warnings);
  EntryLoader loader(request, registry, warnings);
  std::vector<BatchEntry> entries;
  std::map<std::string, fs::path> files_by_title;
  std::uint64_t runs = 0;
  for (const fs::path& path : request.paths) {
    for (const fs::path& file : scenario_files(path, warnings).files) {
      for (const Variant& variant : variants) {
        const BatchEntry& entry = entries.emplace_back(loader.load(file, variant));
        // Names that differ only in case would share a folder on some systems.
        const auto [earlier, is_new] =
            files_by_title.try_emplace(lowercase(entry.info->title()), file);
        if (!is_new) {
          throw InputError(fmt::format("{} and {} are both named {}; results would mix",
                                       path_text(earlier->second), path_text(file),
                                       quote(entry.info->title())));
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
