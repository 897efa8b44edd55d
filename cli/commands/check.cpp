#include "cli/check_report.hpp"

namespace skirmish::cli {

Command check_command() {
  const auto request = std::make_shared<commands::CheckRequest>();
  request->files = {junit_file(), markdown_file()};
  return {
      Topic::judging,
      "check",
      "Check scenarios against their goldens, as a gate in CI",
      {"skirmish check scenarios --golden scenarios/golden --junit out/junit.xml",
       "skirmish check scenarios --golden scenarios/golden --update"},
      {{"paths", "PATH", "Scenario files, or folders of them", &request->paths},
       {"--golden", "DIR", "Where the goldens are", &request->golden},
       {"--update", "", "Accept the changes, unless an expectation fails", &request->update},
       {"--seeds", "A..B", "Instead of each scenario's own", &request->seeds},
       {"--set", "KEY=VALUE", "Try a change to the scenarios; may be repeated",
        &request->overrides},
       {"--replay-seeds", "N", "With --update, how many seeds get a replay (default 20)",
        Number{&request->replay_seeds, 0, limits::runs}},
       {"--junit", "FILE", "Write JUnit XML", &request->files[0].path},
       {"--markdown", "FILE", "Write a Markdown summary", &request->files[1].path},
       {"--out", "DIR", "For each changed scenario, leave two replays and a page that plays them",
        &request->out},
       engine_argument(request->engine),
       timeout_argument(request->engine),
       encoding_argument(request->encoding),
       jobs_argument(request->jobs)},
      performing(request, commands::check, print_check),
      [request](const std::string& why) { commands::report_stop(*request, why); }};
}

}  // namespace skirmish::cli
