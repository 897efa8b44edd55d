#pragma once

#include "cli/command.hpp"
#include "core/commands/batch.hpp"
#include "core/commands/page.hpp"
#include "core/commands/search.hpp"

// The arguments that more than one command takes.
namespace skirmish::cli {

[[nodiscard]] inline Number any_seed(std::optional<std::int64_t>& seed) {
  return {&seed, 0, std::numeric_limits<std::int64_t>::max()};
}

[[nodiscard]] inline Argument set_argument(std::vector<std::string>& overrides) {
  return {"--set", "KEY=VALUE", "Change a value of the scenario; may be repeated", &overrides};
}

[[nodiscard]] inline Argument threads_argument(std::optional<std::int64_t>& threads) {
  return {"--threads", "N", "Threads inside one run (default 1)", Number{&threads, 1, 256}};
}

[[nodiscard]] inline Argument jobs_argument(std::optional<std::int64_t>& jobs) {
  return {"--jobs", "N", "Runs at once (default: one for each core)", Number{&jobs, 1, 1024}};
}

[[nodiscard]] inline Argument encoding_argument(EncodingOption& encoding) {
  return {"--encoding", "NAME", "Of files that are not UTF-8, such as windows-1251 or CP949",
          &encoding.given};
}

[[nodiscard]] inline Argument engine_argument(EngineOption& engine) {
  return {"--engine", "COMMAND", "Start your own game for each run, and read its trace",
          &engine.command};
}

[[nodiscard]] inline Argument timeout_argument(EngineOption& engine) {
  return {"--engine-timeout", "SECONDS", "How long one run of it may take (default 60)",
          Number{&engine.seconds, 1, 1'000'000}};
}

[[nodiscard]] inline Argument keep_alive_argument(EngineOption& engine) {
  return {"--keep-alive", "", "Start the game once for each job, and send it a line for each run",
          &engine.keep_alive};
}

[[nodiscard]] inline Argument tolerance_argument(commands::LeewayOption& leeway) {
  return {"--tolerance", "[FIELD=]AMOUNT",
          "Decimals, or a field's numbers, that differ by no more count as equal; may be repeated",
          &leeway.tolerances};
}

[[nodiscard]] inline Argument ignore_argument(commands::LeewayOption& leeway) {
  return {"--ignore", "FIELD", "Don't compare this field, event.KIND or metric; may be repeated",
          &leeway.ignored};
}

[[nodiscard]] inline Argument detail_argument(commands::DetailOption& detail) {
  return {"--detail", "full|reasons",
          "Record all of each mind (the default), or only its reason, which is quicker",
          &detail.word};
}

[[nodiscard]] inline Argument metrics_argument(std::vector<std::string>& patterns) {
  return {"--metrics", "PATTERN", "Keep only these metrics, with * for anything; may be repeated",
          &patterns};
}

[[nodiscard]] inline Argument out_folder_argument(commands::RunRequest& run) {
  return {"--out", "DIR", "Where to write the results; without it nothing is written", &run.out};
}

[[nodiscard]] inline Argument variants_argument(commands::RunRequest& run) {
  return {"--variants", "all|A,B", "Run these of the scenario's [variants] too", &run.variants};
}

[[nodiscard]] inline Argument ticks_argument(commands::RunRequest& run) {
  return {"--ticks", "N", "Run at most this many ticks", Number{&run.ticks, 1, limits::ticks}};
}

[[nodiscard]] inline Argument replays_argument(commands::RunRequest& run) {
  return {"--replays", "all|failed|none", "Which runs to record (default all)", &run.replays};
}

[[nodiscard]] inline Argument shard_argument(commands::RunRequest& run) {
  return {"--shard", "I/N", "Do only this share of the runs, counted from 0; merge joins them",
          &run.shard};
}

[[nodiscard]] inline Argument resume_argument(commands::RunRequest& run) {
  return {"--resume", "", "Go on with the batch that --out holds", &run.resume};
}

[[nodiscard]] inline Argument folder_argument(FolderOption& folders) {
  return {"--ledger-only", "",
          "Go by runs.ledger, and don't require a folder's other files to be whole",
          &folders.ledger_only};
}

[[nodiscard]] inline Argument strict_argument(bool& strict) {
  return {"--strict", "", "Count differences of mind too: memory, reasons, paths and timers",
          &strict};
}

[[nodiscard]] inline Argument open_argument(commands::PageOption& page) {
  return {"--open", "", "Open the page in a browser", &page.open};
}

/// After a command's own.
[[nodiscard]] inline std::vector<Argument> with_run_arguments(commands::RunOption& run,
                                                              std::vector<Argument> arguments) {
  arguments.insert(
      arguments.end(),
      {{"--seed", "N", "For a scenario in place of a replay (default: its first)",
        any_seed(run.seed)},
       {"--set", "KEY=VALUE", "Change a value of that scenario; may be repeated", &run.overrides},
       engine_argument(run.engine),
       timeout_argument(run.engine)});
  return arguments;
}

[[nodiscard]] inline Argument fights_argument(commands::SearchOptions& search) {
  return {"scenarios", "SCENARIO", "Scenario files, or folders of them", &search.scenarios};
}

/// A command's own arguments, and then the shared options but for `--set`.
[[nodiscard]] inline std::vector<Argument> search_arguments(commands::SearchOptions& search,
                                                            std::vector<Argument> own) {
  own.insert(
      own.end(),
      {engine_argument(search.engine),
       timeout_argument(search.engine),
       keep_alive_argument(search.engine),
       {"--budget", "RUNS", "Stop after so many new runs, and show the best so far",
        Number{&search.budget, 1, limits::runs}},
       {"--resume", "", "With --engine, go on where the same command was stopped", &search.resume},
       encoding_argument(search.encoding),
       jobs_argument(search.jobs)});
  return own;
}

[[nodiscard]] inline Argument set_first_argument(commands::SearchOptions& search) {
  return {"--set", "KEY=VALUE", "Change a value of the scenario first; may be repeated",
          &search.overrides};
}

}  // namespace skirmish::cli
