#include "cli/check_report.hpp"
#include "core/base/path_text.hpp"
#include "core/report/page.hpp"
#include "core/report/viewer.hpp"

namespace skirmish::cli {
namespace {

struct CheckArguments {
  std::vector<std::string> paths;
  std::optional<std::string> golden;
  std::optional<std::string> seeds;
  std::vector<std::string> overrides;
  EncodingOption encoding;
  EngineOption engine;
  bool update = false;
  std::optional<std::int64_t> replay_seeds;
  std::optional<std::string> junit;
  std::optional<std::string> markdown;
  std::optional<std::string> out;
  std::optional<std::int64_t> jobs;
};

namespace fs = std::filesystem;

/// What an earlier check left for a scenario goes, so that it is not taken for this one's.
void leave_evidence(const ScenarioCheck& one, const Registry& registry, const fs::path& folder) {
  const std::string replay_pattern = std::string(replay::magic) + "*";
  const fs::path before = folder / (one.scenario + ".before.skr");
  const fs::path after = folder / (one.scenario + ".after.skr");
  const fs::path page = folder / (one.scenario + ".html");
  const fs::path stopped = folder / (one.scenario + ".stopped.skr");
  // A page without its replays is from `view` or `report`.
  if (begins_like(before, replay_pattern) && begins_like(page, report::page_pattern))
    fs::remove(page);
  for (const fs::path& file : {before, after, stopped}) {
    if (begins_like(file, replay_pattern)) fs::remove(file);
    if (file == stopped ? one.stopped_run.has_value() : one.explanation.has_value())
      require_replaceable(file, replay_pattern, "replay", "--out");
  }
  if (one.explanation) require_replaceable(page, report::page_pattern, "page", "--out");
  if (one.stopped_run) write_whole_file(stopped, read_bytes(one.stopped_run->path()));
  if (!one.explanation) return;
  write_whole_file(before, read_bytes(one.explanation->before.path()));
  write_whole_file(after, read_bytes(one.explanation->after.path()));
  report::view(
      {{one.explanation->before, path_text(before)}, {one.explanation->after, path_text(after)}},
      {}, registry, page);
}

/// Makes the reports say that there is no verdict. A report that can't be rewritten is removed, and
/// a file that is no report is left be.
void report_stop(const CheckArguments& arguments, const std::string& why) {
  for (const auto& [file, pattern, text] :
       {std::tuple(arguments.junit, junit_pattern, stopped_junit(why)),
        {arguments.markdown, markdown_pattern, stopped_markdown(why)}}) {
    if (!file) continue;
    try {
      require_replaceable(*file, pattern, "", "");
      write_whole_file(*file, text);
    } catch (const InputError& /*which the check itself reports*/) {
    } catch (const std::runtime_error& /*likewise*/) {
      std::error_code ignored;
      fs::remove(*file, ignored);
    }
  }
}

ExitCode run_check(const Context& context, const CheckArguments& arguments) {
  report_stop(arguments, "It was killed, or is still running.");
  if (arguments.junit)
    require_replaceable(*arguments.junit, junit_pattern, "JUnit report", "--junit");
  if (arguments.markdown)
    require_replaceable(*arguments.markdown, markdown_pattern, "summary", "--markdown");
  if (arguments.golden.value_or("").empty()) throw InputError("check needs --golden DIR");
  if (arguments.update && !arguments.overrides.empty())
    throw InputError("--update can't go with --set: the goldens would not be the scenarios' own");
  if (arguments.replay_seeds && !arguments.update)
    throw InputError("--replay-seeds needs --update");
  CheckOptions options{{{arguments.paths.begin(), arguments.paths.end()},
                        arguments.encoding.with(arguments.overrides)},
                       *arguments.golden,
                       arguments.update};
  if (arguments.seeds)
    options.request.seeds = parse_seeds(*arguments.seeds, Location::in("--seeds"));
  options.request.engine = arguments.engine.engine();
  options.loop = context.for_command().loop(arguments.jobs);
  options.replay_seeds = arguments.replay_seeds.value_or(options.replay_seeds);
  Warnings warnings;
  const CheckReport report = check(options, context.registry, warnings);
  context.console.warn(warnings);

  for (const ScenarioCheck& one : report.scenarios) {
    if (arguments.out) leave_evidence(one, context.registry, *arguments.out);
  }
  if (arguments.junit) write_whole_file(*arguments.junit, check_junit(report));
  if (arguments.markdown) write_whole_file(*arguments.markdown, check_markdown(report));
  if (context.json) {
    context.print(check_value(report));
  } else {
    print_check(context.console, report);
  }
  return report.passed() ? fine : differs;
}

}  // namespace

Command check_command() {
  const auto arguments = std::make_shared<CheckArguments>();
  return {
      Topic::judging,
      "check",
      "Check scenarios against their goldens, as a gate in CI",
      {"skirmish check scenarios --golden scenarios/golden --junit out/junit.xml",
       "skirmish check scenarios --golden scenarios/golden --update"},
      {{"paths", "PATH", "Scenario files, or folders of them", &arguments->paths},
       {"--golden", "DIR", "Where the goldens are", &arguments->golden},
       {"--update", "", "Accept the changes, unless an expectation fails", &arguments->update},
       {"--seeds", "A..B", "Instead of each scenario's own", &arguments->seeds},
       {"--set", "KEY=VALUE", "Try a change to the scenarios; may be repeated",
        &arguments->overrides},
       {"--replay-seeds", "N", "With --update, how many seeds get a replay (default 20)",
        Number{&arguments->replay_seeds, 0, limits::runs}},
       {"--junit", "FILE", "Write JUnit XML", &arguments->junit},
       {"--markdown", "FILE", "Write a Markdown summary", &arguments->markdown},
       {"--out", "DIR", "For each changed scenario, leave two replays and a page that plays them",
        &arguments->out},
       engine_argument(arguments->engine),
       timeout_argument(arguments->engine),
       encoding_argument(arguments->encoding),
       jobs_argument(arguments->jobs)},
      [arguments](const Context& context) { return run_check(context, *arguments); },
      [arguments](const std::string& why) { report_stop(*arguments, why); }};
}

}  // namespace skirmish::cli
