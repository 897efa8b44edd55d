#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/progress.hpp"
#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "core/batch/result_folder.hpp"

namespace skirmish::cli {
namespace {

struct Options {
  std::vector<std::string> paths;
  std::optional<std::string> out;
  std::optional<std::int64_t> seed;
  std::optional<std::string> seeds;
  std::optional<std::int64_t> ticks;
  std::vector<std::string> overrides;
  std::optional<std::int64_t> jobs;
  std::optional<std::int64_t> threads;
  std::optional<std::string> replays;
  std::optional<std::int64_t> keyframes;
};

std::optional<Seeds> chosen_seeds(const Options& options) {
  if (options.seed && options.seeds) throw InputError("give --seed or --seeds, not both");
  if (options.seed) return parse_seeds(std::to_string(*options.seed), Location::in("--seed"));
  if (options.seeds) return parse_seeds(*options.seeds, Location::in("--seeds"));
  return std::nullopt;
}

BatchOptions batch_options(const Options& options) {
  const Value replays = Value::text(options.replays.value_or(options.out ? "all" : "none"),
                                    Location::in("--replays"));
  BatchOptions batch;
  batch.replays =
      static_cast<KeepReplays>(Input(replays).one_of({"all", "failed", "none"}, "choice"));
  if (options.out && options.out->empty()) throw InputError("--out needs a folder's name");
  if (!options.out && batch.replays != KeepReplays::none) throw InputError("--replays needs --out");
  batch.replay_folder = std::filesystem::path(options.out.value_or("")) / "replays";
  batch.keyframe_interval = static_cast<Tick>(options.keyframes.value_or(batch.keyframe_interval));
  batch.threads = static_cast<int>(options.threads.value_or(1));
  batch.jobs =
      static_cast<int>(options.jobs.value_or(std::max(Workers::cores() / batch.threads, 1)));
  return batch;
}

std::string outcomes(const ScenarioSummary& summary) {
  std::vector<std::string> parts;
  const auto add = [&](const std::string& name, std::int64_t count) {
    parts.push_back(
        fmt::format("{} {:.3g}%", name,
                    100.0 * static_cast<double>(count) / static_cast<double>(summary.runs)));
  };
  for (const auto& [winner, count] : summary.wins) add(winner, count);
  if (summary.undecided > 0) add("undecided", summary.undecided);
  return join(parts, ", ");
}

void print_summary(const Console& console, const BatchSummary& batch, const Options& options) {
  std::vector<std::vector<std::string>> rows{
      {"scenario", "runs", "failed", "ticks", "deaths", "damage", "winner"}};
  for (const ScenarioSummary& summary : batch.scenarios()) {
    rows.push_back({summary.scenario->name, std::to_string(summary.runs),
                    std::to_string(summary.failed_runs),
                    fmt::format("{:.0f}", summary.ticks.mean()),
                    fmt::format("{:.1f}", summary.mean("all.deaths")),
                    fmt::format("{:.0f}", summary.mean("all.damage_dealt")), outcomes(summary)});
  }
  console.table(rows, "lrrrrrl");
  for (const ScenarioSummary& summary : batch.scenarios()) {
    for (std::size_t i = 0; i < summary.expectations.size(); ++i) {
      const ExpectationRecord& record = summary.expectations[i];
      if (record.failures == 0) continue;
      const std::string message =
          fmt::format("failed in {} of {} runs; seed {}: {}", record.failures, summary.runs,
                      record.first_seed, record.first_message);
      console.out << console.paint(summary.scenario->expectations[i].where.says(message), Tone::bad)
                  << '\n';
    }
  }
  console.out << (options.out ? "Results are in " + *options.out
                              : "Nothing was written; --out DIR keeps the results")
              << ".\n";
}

ExitCode run_scenarios(const Context& context, const Options& options) {
  const BatchOptions batch = batch_options(options);
  std::vector<std::string> overrides = options.overrides;
  if (options.ticks) overrides.push_back("ticks=" + std::to_string(*options.ticks));
  Warnings warnings;
  const std::vector<BatchEntry> entries =
      load_batch({options.paths.begin(), options.paths.end()}, overrides, chosen_seeds(options),
                 context.registry, warnings);
  context.console.warn(warnings);

  std::optional<ResultFolder> folder;
  if (options.out) folder.emplace(*options.out);
  BatchSummary summary;
  {
    Progress progress(context.console, count_runs(entries));
    run_batch(entries, batch, [&](const RunResult& run) {
      summary.add(run);
      if (folder) folder->add(run);
      progress.step();
    });
  }
  if (folder) folder->finish(summary);

  if (context.json) {
    context.print(summary.to_value());
  } else {
    print_summary(context.console, summary, options);
  }
  return summary.failed_runs() > 0 ? differs : fine;
}

}  // namespace

Command run_command() {
  const auto options = std::make_shared<Options>();
  return {
      "run",
      "Run scenarios, and write replays and metrics",
      {"skirmish run scenarios --seeds 1..100 --out out/all",
       "skirmish run duel.toml --seed 7 --set types.wolf.hp=300 --out out/tough"},
      {{"paths", "PATH", "Scenario files, or folders of them", &options->paths},
       {"--out", "DIR", "Where to write the results; without it nothing is written", &options->out},
       {"--seed", "N", "One seed (default: the scenario's seeds, or 1)",
        Number{&options->seed, 0, std::numeric_limits<std::int64_t>::max()}},
       {"--seeds", "A..B", "A range with both its ends, or a list such as 1,5,10..20",
        &options->seeds},
       {"--ticks", "N", "Run at most this many ticks", Number{&options->ticks, 1, limits::ticks}},
       {"--set", "KEY=VALUE", "Change a value of the scenario; may be repeated",
        &options->overrides},
       {"--jobs", "N", "Runs at once (default: one for each core)",
        Number{&options->jobs, 1, 1024}},
       threads_argument(options->threads),
       {"--replays", "all|failed|none", "Which runs to record (default all)", &options->replays},
       {"--keyframes", "N", "Ticks between keyframes (default 1000)",
        Number{&options->keyframes, 1, limits::ticks}}},
      [options](const Context& context) { return run_scenarios(context, *options); }};
}

}  // namespace skirmish::cli
