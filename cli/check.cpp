#include "cli/check_report.hpp"
#include "core/base/parallel.hpp"
#include "core/report/viewer.hpp"

namespace skirmish::cli {
namespace {

struct CheckArguments {
  std::vector<std::string> paths;
  std::optional<std::string> golden;
  std::optional<std::string> seeds;
  std::vector<std::string> overrides;
  EncodingOption encoding;
  bool update = false;
  std::optional<std::int64_t> replay_seeds;
  std::optional<std::string> junit;
  std::optional<std::string> markdown;
  std::optional<std::string> out;
  std::optional<std::int64_t> jobs;
};

void leave_evidence(const CheckReport& report, const Registry& registry,
                    const std::filesystem::path& folder) {
  for (const ScenarioCheck& one : report.scenarios) {
    if (!one.explanation) continue;
    write_whole_file(folder / (one.scenario + ".before.skr"),
                     read_bytes(one.explanation->before.path()));
    write_whole_file(folder / (one.scenario + ".after.skr"),
                     read_bytes(one.explanation->after.path()));
    write_whole_file(
        folder / (one.scenario + ".html"),
        report::view({one.explanation->before, one.explanation->after}, {}, registry).html);
  }
}

ExitCode run_check(const Context& context, const CheckArguments& arguments) {
  if (arguments.golden.value_or("").empty()) throw InputError("check needs --golden DIR");
  if (arguments.update && !arguments.overrides.empty())
    throw InputError("--update can't go with --set: the goldens would not be the scenarios' own");
  CheckOptions options{{{arguments.paths.begin(), arguments.paths.end()},
                        arguments.encoding.with(arguments.overrides)},
                       *arguments.golden,
                       arguments.update};
  if (arguments.seeds)
    options.request.seeds = parse_seeds(*arguments.seeds, Location::in("--seeds"));
  options.jobs = static_cast<int>(arguments.jobs.value_or(Workers::cores()));
  options.replay_seeds = arguments.replay_seeds.value_or(options.replay_seeds);
  Warnings warnings;
  const CheckReport report = check(options, context.registry, warnings);
  context.console.warn(warnings);

  if (arguments.junit) write_whole_file(*arguments.junit, check_junit(report));
  if (arguments.markdown) write_whole_file(*arguments.markdown, check_markdown(report));
  if (arguments.out) leave_evidence(report, context.registry, *arguments.out);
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
       arguments->encoding.argument(),
       jobs_argument(arguments->jobs)},
      [arguments](const Context& context) { return run_check(context, *arguments); }};
}

}  // namespace skirmish::cli
