#include "core/commands/batch.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/base/version.hpp"
#include "core/commands/sheet.hpp"
#include "core/runs/folders/wide_table.hpp"
#include "core/sim/world/run_error.hpp"

namespace skirmish::commands {
namespace {

BatchRequest scenarios_to_run(const RunRequest& request, const RunOptions& each) {
  constexpr SeedRange open_ended{1, 1'000'000};
  if (request.seed && request.seeds) throw InputError("give --seed or --seeds, not both");
  if (request.rank && request.sweeps.empty() && request.variants.empty())
    throw InputError("--rank needs --sweep or --variants");
  BatchRequest batch{{request.paths.begin(), request.paths.end()},
                     request.encoding.with(request.overrides),
                     request.sweeps,
                     seeds_in(request.seeds),
                     each.metrics,
                     request.engine.engine(),
                     each.keyframe_interval};
  batch.variants = patterns_in(request.variants);
  if (request.ticks) batch.overrides.push_back("ticks=" + std::to_string(*request.ticks));
  if (request.seed)
    batch.seeds = parse_seeds(std::to_string(*request.seed), Location::in("--seed"));
  if (request.until && !batch.seeds) batch.seeds = {open_ended};
  return batch;
}

Shard parse_shard(const std::string& text) {
  constexpr std::int64_t most = 1000;
  const std::vector<std::string_view> parts = split(text, '/');
  const std::int64_t index = parse_integer(parts.front()).value_or(-1);
  const std::int64_t count = parse_integer(parts.back()).value_or(-1);
  if (parts.size() != 2 || index < 0 || index >= count || count > most) {
    throw InputError(fmt::format(
        "--shard must be I/N, with I from 0 to N-1 and N at most {}, not {}", most, quote(text)));
  }
  return {static_cast<std::uint64_t>(index), static_cast<std::uint64_t>(count)};
}

BatchOptions batch_options(const RunRequest& request, const Context& context) {
  const Value replays = Value::text(request.replays.value_or(request.out ? "all" : "none"),
                                    Location::in("--replays"));
  BatchOptions batch;
  batch.replays = Input(replays, "choice").choice<KeepReplays>();
  if (request.out && request.out->empty()) throw InputError("--out needs a folder's name");
  if (!request.out && batch.replays != KeepReplays::none) throw InputError("--replays needs --out");
  if (!request.out && request.resume) throw InputError("--resume needs --out");
  if (request.until && request.shard)
    throw InputError("--until-error needs all results in one place, so it can't go with --shard");
  if (request.out) batch.out = *request.out;
  if (request.shard) batch.shard = parse_shard(*request.shard);
  if (request.until) batch.until = Tolerance::parse(*request.until, "--until-error");
  const bool has_engine = request.engine.engine() != nullptr;
  if (has_engine && (request.coverage || request.threads))
    throw InputError(
        "--coverage and --threads are for Skirmish's own runs, so they can't go with --engine");
  batch.each.metrics = patterns_in(request.metrics);
  // The closing table needs these.
  for (const std::string& name :
       {std::string("all.deaths"), std::string("all.damage_dealt"), request.rank.value_or(""),
        batch.until ? batch.until->metric : ""}) {
    if (!batch.each.metrics.empty() && !name.empty())
      batch.each.metrics.push_back(name.substr(name.starts_with('-') ? 1 : 0));
  }
  batch.each.finds_anomalies = request.anomalies;
  batch.resume = request.resume;
  batch.each.tallies_skills = request.coverage;
  batch.each.keyframe_interval =
      static_cast<Tick>(request.keyframes.value_or(batch.each.keyframe_interval));
  batch.each.detail = request.detail.detail();
  if (batch.replays == KeepReplays::none)
    refuse_options({{"--detail", request.detail.word.has_value()},
                    {"--keyframes", request.keyframes.has_value()}},
                   "a batch that records no replays, as without --out");
  if (has_engine && batch.each.detail != replay::Detail::full)
    throw InputError(
        "--detail reasons can't go with --engine, as only the game knows its minds; leave them out "
        "of its trace");
  batch.each.threads = static_cast<int>(request.threads.value_or(1));
  batch.loop = context.loop(request.jobs, batch.each.threads);
  return batch;
}

/// A sweep's variants count together, with the skills of the first.
Value skill_use_of(const std::vector<BatchEntry>& entries,
                   std::map<std::string, SkillUse> by_scenario) {
  Value list = Value::array();
  for (const BatchEntry& entry : entries) {
    if (const auto use = by_scenario.extract(entry.info->scenario))
      list_skill_use(entry.load()->scenario(), use.mapped(), list);
  }
  return list;
}

/// For each entry that has a fault, that of its first such seed.
std::vector<std::string> self_check_faults(const std::vector<BatchEntry>& entries,
                                           const LoopOptions& options) {
  RunLoop loop(options);
  std::vector<std::string> faults;
  for (const BatchEntry& entry : entries) {
    const auto runner = entry.load();
    const auto check_seed = [&](std::uint64_t seed) {
      const std::string run = fmt::format("{}, seed {}: ", entry.info->title(), seed);
      try {
        const std::optional<std::string> fault = runner->self_check(seed);
        return fault ? run + *fault : "";
      } catch (const RunError& error) {
        throw RunError(run + error.what());
      }
    };
    loop.run(SeedQueue(entry.seeds), check_seed, [&](const std::string& fault) {
      if (fault.empty()) return;
      faults.push_back(fault);
      loop.stop();
    });
  }
  return faults;
}

}  // namespace

BatchResult run(const RunRequest& request, const Context& context) {
  if (request.out) (void)program_fingerprint();  // Before any library loads more of itself.
  BatchOptions batch = batch_options(request, context);
  BatchResult result;
  result.rank = request.rank;
  result.until = batch.until;
  result.folder = request.out;
  result.table = request.table;
  batch.summary = result.summary_options(context);
  if (request.table) require_replaceable(*request.table, WideTable::pattern, "table", "--table");
  Warnings warnings;
  BatchRequest scenarios = scenarios_to_run(request, batch.each);
  scenarios.needs_definitions = request.out.has_value();
  scenarios.jobs = batch.loop.jobs;
  if (batch.replays == KeepReplays::none && !batch.resume && !request.shard && !batch.until &&
      !request.self_check)
    scenarios.run_early = batch.each;
  result.entries = load_batch(scenarios, context.registry, warnings);
  const std::vector<BatchEntry>& entries = result.entries;
  std::vector<const EntryInfo*> infos;
  for (const BatchEntry& entry : entries) {
    infos.push_back(entry.info.get());
    if (request.rank) require_metric(*entry.info, batch.summary.watched.front(), "--rank");
  }
  require_fitting_metrics(infos, patterns_in(request.metrics));
  context.warn(std::exchange(warnings, {}));

  if (request.self_check && request.until)
    throw InputError("--self-check needs a known set of seeds, so it can't go with --until-error");
  result.is_self_checked = request.self_check;
  if (request.self_check) result.self_check_faults = self_check_faults(entries, batch.loop);
  if (!result.self_check_faults.empty()) return result;

  std::map<std::string, SkillUse> skill_use;
  std::optional<WideTableFile> table;
  if (request.table) table.emplace(*request.table, infos, patterns_in(request.metrics));
  if (request.anomalies) result.anomalies = AnomalyList();
  tournament::GameLog games;
  try {
    result.summary = run_batch(entries, batch, warnings, [&](const RunResult& one) {
      if (request.coverage) skill_use[one.info->scenario].add(one.skill_use);
      if (table) table->add(one);
      if (batch.shard.count == 1) games.add(one);
      if (result.anomalies) result.anomalies->add(one, entries[one.entry], scenarios);
    });
  } catch (const Interrupted&) {
    if (request.out) context.advise("The same command with --resume goes on from here.");
    throw;
  }
  context.warn(warnings);
  if (table) table->commit();
  result.tournaments = tournament::standings_of(games);
  if (!request.coverage) return result;
  result.skills = skill_use_of(entries, std::move(skill_use));
  result.coverage =
      coverage_of(result.summary, [&](const ScenarioSummary& one) -> const std::vector<Probe>& {
        return entries[one.entry].places->probes;
      });
  return result;
}

}  // namespace skirmish::commands
