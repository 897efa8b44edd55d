#include <fmt/core.h>

#include <utility>

#include "cli/anomaly_list.hpp"
#include "cli/batch_text.hpp"
#include "cli/coverage_text.hpp"
#include "cli/design_options.hpp"
#include "cli/detail_option.hpp"
#include "core/base/files.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/base/version.hpp"
#include "core/commands/sheet.hpp"
#include "core/runs/coverage.hpp"
#include "core/runs/folders/wide_table.hpp"
#include "core/runs/statistics/precision.hpp"
#include "core/sim/world/run_error.hpp"

namespace skirmish::cli {
namespace {

struct RunOptions {
  std::vector<std::string> paths;
  std::optional<std::string> out;
  std::optional<std::int64_t> seed;
  std::optional<std::string> seeds;
  std::optional<std::int64_t> ticks;
  std::vector<std::string> overrides;
  std::vector<std::string> sweeps;
  std::optional<std::string> rank;
  std::optional<std::string> until;
  std::optional<std::int64_t> jobs;
  std::optional<std::int64_t> threads;
  std::optional<std::string> replays;
  std::optional<std::int64_t> keyframes;
  DetailOption detail;
  std::optional<std::string> shard;
  EncodingOption encoding;
  EngineOption engine;
  MetricsOption metrics;
  std::optional<std::string> table;
  bool anomalies = false;
  bool resume = false;
  bool coverage = false;
  bool self_check = false;
};

BatchRequest request_of(const RunOptions& options, const BatchOptions& batch) {
  constexpr SeedRange open_ended{1, 1'000'000};
  BatchRequest request{{options.paths.begin(), options.paths.end()},
                       options.encoding.with(options.overrides),
                       options.sweeps};
  request.engine = options.engine.engine();
  request.metrics = batch.each.metrics;
  request.keyframe_interval = batch.each.keyframe_interval;
  if (options.ticks) request.overrides.push_back("ticks=" + std::to_string(*options.ticks));
  if (options.seed && options.seeds) throw InputError("give --seed or --seeds, not both");
  if (options.rank && options.sweeps.empty()) throw InputError("--rank needs --sweep");
  if (options.until) request.seeds = {open_ended};
  if (options.seed)
    request.seeds = parse_seeds(std::to_string(*options.seed), Location::in("--seed"));
  if (options.seeds) request.seeds = parse_seeds(*options.seeds, Location::in("--seeds"));
  return request;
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

BatchOptions batch_options(const RunOptions& options) {
  const Value replays = Value::text(options.replays.value_or(options.out ? "all" : "none"),
                                    Location::in("--replays"));
  BatchOptions batch;
  batch.replays = Input(replays, "choice").choice<KeepReplays>();
  if (options.out && options.out->empty()) throw InputError("--out needs a folder's name");
  if (!options.out && batch.replays != KeepReplays::none) throw InputError("--replays needs --out");
  if (!options.out && options.resume) throw InputError("--resume needs --out");
  if (options.until && options.shard)
    throw InputError("--until-error needs all results in one place, so it can't go with --shard");
  if (options.out) batch.out = *options.out;
  if (options.shard) batch.shard = parse_shard(*options.shard);
  if (options.until) batch.until = Tolerance::parse(*options.until, "--until-error");
  const bool has_engine = options.engine.engine() != nullptr;
  if (has_engine && (options.coverage || options.threads))
    throw InputError(
        "--coverage and --threads are for Skirmish's own runs, so they can't go with --engine");
  batch.each.metrics = options.metrics.patterns();
  // The closing table needs these.
  for (const std::string& name :
       {std::string("all.deaths"), std::string("all.damage_dealt"), options.rank.value_or(""),
        batch.until ? batch.until->metric : ""}) {
    if (!batch.each.metrics.empty() && !name.empty())
      batch.each.metrics.push_back(name.substr(name.starts_with('-') ? 1 : 0));
  }
  batch.each.finds_anomalies = options.anomalies;
  batch.resume = options.resume;
  batch.each.tallies_skills = options.coverage;
  batch.each.keyframe_interval =
      static_cast<Tick>(options.keyframes.value_or(batch.each.keyframe_interval));
  batch.each.detail = options.detail.detail();
  if (batch.replays == KeepReplays::none)
    refuse_options({{"--detail", options.detail.word.has_value()},
                    {"--keyframes", options.keyframes.has_value()}},
                   "a batch that records no replays, as without --out");
  if (has_engine && batch.each.detail != replay::Detail::full)
    throw InputError(
        "--detail reasons can't go with --engine, as only the game knows its minds; leave them out "
        "of its trace");
  batch.each.threads = static_cast<int>(options.threads.value_or(1));
  return batch;
}

void print_precision(const Console& console, const BatchSummary& batch, const Tolerance& until) {
  for (const ScenarioSummary& summary : batch.scenarios()) {
    if (summary.ticks.count() == 0) continue;
    const auto [estimate, unseen_share, is_enough] = precision_of(summary, until);
    const std::string found =
        estimate ? fmt::format("is {} ({})", figure(estimate->mean), interval_words(*estimate))
                 : fmt::format("is unknown (no run had any, but up to {}% of runs may)",
                               figure(100 * unseen_share));
    console.out << fmt::format("{}: {} {} after {} seeds{}\n", summary.info->title(), until.metric,
                               found, summary.runs,
                               is_enough ? "" : ", which ran out before it was as sure as asked");
  }
}

Value precision_value(const BatchSummary& batch, const Tolerance& until) {
  Value list = Value::array();
  for (const ScenarioSummary& summary : batch.scenarios()) {
    const auto [estimate, unseen_share, is_enough] = precision_of(summary, until);
    Value& entry = list.append(Value::table());
    entry.set("scenario", Value::text(summary.info->scenario));
    entry.set("variant", Value::text(summary.info->variant));
    entry.set("sure", Value::boolean(estimate && is_enough));
    entry.set("interval", estimate ? interval_value(estimate->interval) : Value());
    if (!estimate) entry.set("unseen_share", Value::decimal(unseen_share));
  }
  return list;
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

BatchSummary run_with_progress(const Console& console, const std::vector<BatchEntry>& entries,
                               const BatchOptions& batch,
                               const std::function<void(const RunResult&)>& take) {
  Warnings warnings;
  std::optional<BatchSummary> summary;
  try {
    summary = run_batch(entries, batch, warnings, take);
  } catch (const Interrupted&) {
    if (batch.out) console.err << "The same command with --resume goes on from here.\n";
    throw;
  }
  console.warn(warnings);
  return std::move(*summary);
}

/// What a batch gave beside its summary.
struct Extras {
  SummaryJson& json;
  std::optional<Tolerance> until;
  Value skills;
  const AnomalyList& anomalies;
};

ExitCode print_results(const Context& context, const RunOptions& options,
                       const std::vector<BatchEntry>& entries, const BatchSummary& summary,
                       const Extras& extras) {
  const auto& [json, until, skills, anomalies] = extras;
  const auto probes_of = [&](const ScenarioSummary& one) -> const std::vector<Probe>& {
    return entries[one.entry].places->probes;
  };
  if (context.json) {
    Value more = Value::table();
    if (options.coverage)
      more.set("coverage", coverage_of(summary, probes_of).to_value()).set("skills", skills);
    if (options.anomalies) anomalies.put_in(more);
    if (options.rank) more.set("ranking", ranking_value(summary, options.rank));
    if (until) more.set("precision", precision_value(summary, *until));
    json.write(context.console.out, summary, more);
    return exit_code_of(summary);
  }
  print_ranking(context.console, summary, options.rank);
  print_batch(context.console, summary, entries);
  if (until) print_precision(context.console, summary, *until);
  if (options.self_check) context.console.out << "Every run passed its self-check.\n";
  if (options.coverage) print_coverage(context.console, coverage_of(summary, probes_of), skills);
  if (options.anomalies) anomalies.print(context.console);
  if (options.table) context.console.out << "The table is in " << *options.table << ".\n";
  if (options.out || !options.table)
    context.console.out << (options.out ? "Results are in " + *options.out
                                        : "Nothing was written; --out DIR keeps the results")
                        << ".\n";
  return exit_code_of(summary);
}

ExitCode run_scenarios(const Context& context, const RunOptions& options) {
  if (options.out) (void)program_fingerprint();  // Before any library loads more of itself.
  SummaryJson json;
  BatchOptions batch = batch_options(options);
  batch.loop = context.for_command().loop(options.jobs, batch.each.threads);
  batch.summary = summary_options(context.json ? &json : nullptr, options.rank);
  Warnings warnings;
  if (options.table) require_replaceable(*options.table, WideTable::pattern, "table", "--table");
  const BatchRequest request = request_of(options, batch);
  const std::vector<BatchEntry> entries = load_batch(request, context.registry, warnings);
  std::vector<const EntryInfo*> infos;
  for (const BatchEntry& entry : entries) {
    infos.push_back(entry.info.get());
    if (options.rank) require_metric(*entry.info, batch.summary.watched.front(), "--rank");
  }
  require_fitting_metrics(infos, options.metrics.patterns());
  context.console.warn(std::exchange(warnings, {}));

  if (options.self_check && options.until)
    throw InputError("--self-check needs a known set of seeds, so it can't go with --until-error");
  if (const auto faults =
          options.self_check ? self_check_faults(entries, batch.loop) : std::vector<std::string>();
      !faults.empty()) {
    context.print_text("self_check", join(faults, "\n") + "\n");
    return differs;
  }

  std::map<std::string, SkillUse> skill_use;
  AnomalyList anomalies(entries, request);
  std::optional<WideTableFile> table;
  if (options.table) table.emplace(*options.table, infos, options.metrics.patterns());
  const BatchSummary summary =
      run_with_progress(context.console, entries, batch, [&](const RunResult& run) {
        if (batch.each.tallies_skills) skill_use[run.info->scenario].add(run.skill_use);
        if (table) table->add(run);
        anomalies.add(run);
      });
  if (table) table->commit();
  return print_results(context, options, entries, summary,
                       {json, batch.until, skill_use_of(entries, std::move(skill_use)), anomalies});
}

}  // namespace

Command run_command() {
  const auto options = std::make_shared<RunOptions>();
  return {
      Topic::running,
      "run",
      "Run scenarios, and write replays and metrics",
      {"skirmish run scenarios --seeds 1..100 --out out/all",
       "skirmish run duel.toml --seed 7 --set types.wolf.hp=300 --out out/tough",
       "skirmish run duel.toml --sweep types.wolf.hp=100..300:50 --until-error wins.wolves:0.02"},
      {{"paths", "PATH", "Scenario files, or folders of them", &options->paths},
       {"--out", "DIR", "Where to write the results; without it nothing is written", &options->out},
       {"--seed", "N", "One seed (default: the scenario's seeds, or 1)",
        Number{&options->seed, 0, std::numeric_limits<std::int64_t>::max()}},
       {"--seeds", "A..B", "A range with both its ends, or a list such as 1,5,10..20",
        &options->seeds},
       {"--ticks", "N", "Run at most this many ticks", Number{&options->ticks, 1, limits::ticks}},
       {"--set", "KEY=VALUE", "Change a value of the scenario; may be repeated",
        &options->overrides},
       {"--sweep", "KEY=A,B",
        "Run each of these values, or of a range such as 1..9:2; may be repeated",
        &options->sweeps},
       {"--rank", "METRIC", "Rank a sweep by this, highest first; --rank=-METRIC for lowest",
        &options->rank},
       {"--until-error", "METRIC:1%", "Add seeds, 100 at a time, until the mean is this sure",
        &options->until},
       engine_argument(options->engine),
       timeout_argument(options->engine),
       encoding_argument(options->encoding),
       jobs_argument(options->jobs),
       threads_argument(options->threads),
       {"--replays", "all|failed|none", "Which runs to record (default all)", &options->replays},
       options->detail.argument(),
       {"--keyframes", "N", "Ticks between keyframes (default 1000)",
        Number{&options->keyframes, 1, limits::ticks}},
       {"--shard", "I/N", "Do only this share of the runs, counted from 0; merge joins them",
        &options->shard},
       {"--resume", "", "Go on with the batch that --out holds", &options->resume},
       options->metrics.argument(),
       {"--table", "FILE",
        "Write CSV with a row for each run, and a column for each key and metric", &options->table},
       {"--anomalies", "",
        "List units that are stuck, flip, stand idle or never hit, and fights that stall",
        &options->anomalies},
       {"--coverage", "",
        "List the rules, skills and reasons that never fired, and why pets pass skills over",
        &options->coverage},
       {"--self-check", "",
        "First prove each run alike when repeated, restored, reordered and on threads",
        &options->self_check}},
      [options](const Context& context) { return run_scenarios(context, *options); }};
}

}  // namespace skirmish::cli
