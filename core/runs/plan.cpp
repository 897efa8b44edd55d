#include "core/runs/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <map>
#include <utility>

#include "core/base/files.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/document/edit.hpp"
#include "core/runs/batch_warnings.hpp"
#include "core/runs/early_runs.hpp"
#include "core/runs/folders/ledger.hpp"
#include "core/runs/loop.hpp"
#include "core/runs/scenario_files.hpp"
#include "core/runs/variant_lister.hpp"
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

/// Loads a batch's scenarios: at first, and again if one was not kept.
class RunnerSource {
 public:
  RunnerSource(const BatchRequest& request, const Registry& registry)
      : overrides_(request.overrides),
        engine_(request.engine),
        registry_(registry),
        variants_(std::make_unique<VariantDocuments>()) {}

  /// `read` may have the document already, as `read_document` gives it.
  [[nodiscard]] std::shared_ptr<const Runner> load(const fs::path& file, const Variant& variant,
                                                   Warnings& warnings,
                                                   std::optional<Value> read = {}) const {
    std::vector<std::string> overrides = overrides_;
    std::ranges::move(assignments_of(variant), std::back_inserter(overrides));
    if (!read)
      read = variant.empty() ? read_document(file, overrides) : variants_->read(file, overrides);
    Value document = std::move(*read);
    resolve_imports(document, file.parent_path(), registry_, warnings);
    if (const Value* game = engine_ ? document.find("game") : nullptr)
      refuse_slips(*game, load_document(file, {}, registry_, warnings).table_at("game"));
    return load_runner(std::move(document), engine_, registry_, warnings);
  }

  [[nodiscard]] std::shared_ptr<const Runner> load_again(const fs::path& file,
                                                         const EntryInfo& info) const {
    Warnings told_already;
    auto runner = load(file, info.swept, told_already);
    if (info.definition != 0 &&
        EntryInfo::definition_of(runner->scenario().resolved) != info.definition)
      throw InputError(path_text(file) + " has changed since the batch began");
    return runner;
  }

 private:
  std::vector<std::string> overrides_;
  std::shared_ptr<const traces::Engine> engine_;
  const Registry& registry_;
  std::unique_ptr<VariantDocuments> variants_;
};

/// A sweep's variants are much alike, so they share what they can.
class EntryLoader {
 public:
  EntryLoader(const BatchRequest& request, const Registry& registry, BatchWarnings& warnings)
      : request_(request),
        source_(std::make_shared<RunnerSource>(request, registry)),
        warnings_(warnings) {}

  /// Gives `take` the entry of each variant, in order.
  void load(const fs::path& file, VariantLister& lister,
            const std::function<void(BatchEntry)>& take) {
    Value document = read_document(file, request_.overrides);
    const std::vector<Variant> variants = lister.variants_of(file, document);
    constexpr std::int64_t most_bytes_of_results = std::int64_t{64} << 20U;
    std::optional<EarlyRunner> early;
    const auto load_variant = [&](const Variant* variant) {
      const auto start = std::chrono::steady_clock::now();
      Loaded loaded{variant, {}, {}};
      try {
        loaded.runner =
            source_->load(file, *variant, loaded.findings,
                          variant->empty() ? std::optional(std::move(document)) : std::nullopt);
      } catch (const InputError& error) {
        if (const std::string words = setting_words(*variant); !words.empty())
          throw InputError(error.where, error.cause + words);
        throw;
      }
      if (early && bytes_kept_ < most_bytes_of_results) {
        loaded.early = early->run(*loaded.runner, seeds_of(*loaded.runner),
                                  std::chrono::steady_clock::now() - start);
      }
      return loaded;
    };
    const auto enter = [&](Loaded& loaded) { take(entry_of(file, loaded)); };
    // The first goes alone, as it reads the files for all.
    Loaded first = load_variant(variants.data());
    BatchEntry first_entry = entry_of(file, first);
    if (request_.run_early && !request_.engine)
      early.emplace(*request_.run_early, first.runner, first_entry.info);
    take(std::move(first_entry));
    if (variants.size() == 1) return;
    std::size_t begun = 1;
    const auto next = [&] {
      return begun < variants.size() ? std::optional(&variants[begun++]) : std::nullopt;
    };
    RunLoop({request_.engine ? 1 : request_.jobs}).run(next, load_variant, enter);
  }

 private:
  struct Loaded {
    const Variant* variant;
    std::shared_ptr<const Runner> runner;
    Warnings findings;
    std::shared_ptr<EarlyRuns> early = {};
  };
  struct Shared {
    std::shared_ptr<const ResultSchema> schema;
    std::shared_ptr<const SourcePlaces> places;
  };

  [[nodiscard]] const Seeds& seeds_of(const Runner& runner) const {
    return request_.seeds ? *request_.seeds : runner.scenario().seeds;
  }

  BatchEntry entry_of(const fs::path& file, Loaded& loaded) {
    const Variant& variant = *loaded.variant;
    const Scenario& scenario = loaded.runner->scenario();
    if (request_.judges_expectations) refuse_errors(loaded.findings);
    std::vector<std::string> approximations = approximations_in(loaded.findings);
    warnings_.add(std::move(loaded.findings), file, variant);

    const Seeds& seeds = seeds_of(*loaded.runner);
    FirstRun& first =
        first_runs_.try_emplace(file.native(), FirstRun{.tries_left = 2}).first->second;
    const int tries_before = first.tries_left;
    if (request_.engine || !previous_ ||
        !ResultSchema::is_same_for(previous_->scenario(), scenario) ||
        approximations != latest_->schema->approximations) {
      ResultSchema schema = loaded.runner->schema(first, seeds, request_.keyframe_interval);
      schema.approximations = std::move(approximations);
      latest_ = &share(std::move(schema));
    }
    previous_ = loaded.runner;
    Shared& shared = *latest_;
    if (!shared.places || !has_places(scenario, *shared.places))
      shared.places = std::make_shared<const SourcePlaces>(places_of(scenario));
    const auto info = std::make_shared<EntryInfo>(
        EntryInfo{scenario.name, name_of_variant(variant), 0, shared.schema, variant});
    if (request_.needs_definitions) info->definition = EntryInfo::definition_of(scenario.resolved);
    const bool holds_runs = first.tries_left < tries_before;
    return {file,
            info,
            seeds,
            shared.places,
            keeper(loaded, holds_runs, file, info),
            first.fingerprint,
            loaded.early};
  }

  /// The first few runners are kept for good. While memory allows, the others are kept until they
  /// are first asked for, and no longer, as a scenario grows with what its runs find out.
  std::function<std::shared_ptr<const Runner>()> keeper(const Loaded& loaded, bool holds_runs,
                                                        const fs::path& file,
                                                        std::shared_ptr<EntryInfo> info) {
    constexpr std::size_t most_for_good = 32;
    constexpr std::int64_t most_bytes = std::int64_t{16} << 20U;
    std::shared_ptr<const Runner> runner = loaded.runner;
    if (++loaded_ == most_for_good) memory_before_ = peak_memory();
    if (loaded_ <= most_for_good || holds_runs) return [runner] { return runner; };
    if (!loaded.early || loaded_ % most_for_good == 0) bytes_kept_ = peak_memory() - memory_before_;
    const bool must_load_again = !loaded.early && bytes_kept_ > most_bytes;
    if (must_load_again && info->definition == 0)
      info->definition = EntryInfo::definition_of(runner->scenario().resolved);
    if (must_load_again || loaded.early) runner = nullptr;
    return [runner, source = source_, file = file.native(), info = std::move(info)]() mutable {
      return runner ? std::exchange(runner, nullptr) : source->load_again(file, *info);
    };
  }

  Shared& share(ResultSchema schema) {
    if (!request_.metrics.empty())
      std::erase_if(schema.metrics, [&](const MetricName& name) {
        return !fits_any(name.full(), request_.metrics);
      });
    Shared& shared = shared_[join(LedgerWriter::lines_of(schema), "\n")];
    if (!shared.schema) shared.schema = std::make_shared<const ResultSchema>(std::move(schema));
    return shared;
  }

  static bool has_places(const Scenario& scenario, const SourcePlaces& places) {
    return std::ranges::equal(scenario.expectations, places.expectations, {},
                              &Expectation::where) &&
           std::ranges::equal(scenario.probes, places.probes, {}, &Probe::where, &Probe::where) &&
           std::ranges::equal(scenario.probes, places.probes, {}, &Probe::moot, &Probe::moot);
  }

  const BatchRequest& request_;
  std::shared_ptr<const RunnerSource> source_;
  BatchWarnings& warnings_;
  std::map<std::string, Shared> shared_;
  std::shared_ptr<const Runner> previous_;  // These two are of the latest entry.
  Shared* latest_ = nullptr;
  std::map<fs::path::string_type, FirstRun> first_runs_;
  std::size_t loaded_ = 0;
  std::int64_t memory_before_ = 0;
  std::atomic<std::int64_t> bytes_kept_ = 0;  // Judged by the growth of the whole process.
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

}  // namespace

void refuse_errors(const Warnings& findings) {
  for (const Finding& finding : findings) {
    if (finding.severity == Severity::error) throw InputError(finding.where, finding.message);
  }
}

std::vector<BatchEntry> load_batch(const BatchRequest& request, const Registry& registry,
                                   Warnings& warnings) {
  VariantLister lister(request);
  warn_of_outranked_keys(request, warnings);
  BatchWarnings of_entries;
  EntryLoader loader(request, registry, of_entries);
  std::vector<BatchEntry> entries;
  std::map<std::string, std::size_t> entries_by_title;
  std::uint64_t runs = 0;
  std::vector<fs::path> files;
  for (const fs::path& path : request.paths)
    std::ranges::move(scenario_files(path, warnings).files, std::back_inserter(files));
  if (request.paths.size() > 1) drop_shared_files(files);
  for (const fs::path& file : files) {
    loader.load(file, lister, [&](BatchEntry loaded) {
      const BatchEntry& entry = entries.emplace_back(std::move(loaded));
      // Names that differ only in case would share a folder on some systems.
      const auto [earlier, is_new] =
          entries_by_title.try_emplace(lowercase(entry.info->title()), entries.size() - 1);
      if (!is_new) {
        throw InputError(fmt::format(
            "{} and {} are both named {}{}; results would mix",
            path_text(entries[earlier->second].file), path_text(file), quote(entry.info->title()),
            entries[earlier->second].info->title() == entry.info->title() ? ""
                                                                          : ", but for capitals"));
      }
      runs += std::min<std::uint64_t>(count_seeds(entry.seeds), limits::runs + 1);
      if (runs > limits::runs)
        throw InputError(fmt::format("a batch can have at most {} runs", limits::runs));
    });
  }
  lister.require_all_found();
  of_entries.pass_on(warnings);
  return entries;
}

std::uint64_t count_seeds(const Seeds& seeds) {
  std::uint64_t count = 0;
  for (const SeedRange& range : seeds) count += range.last - range.first + 1;
  return count;
}

}  // namespace skirmish
