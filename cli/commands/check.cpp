#include "core/commands/check.hpp"

#include "cli/result_text.hpp"

namespace skirmish::cli {

Command check_command() {
  const auto request = std::make_shared<commands::CheckRequest>();
  const auto print = [](const Console& console, const commands::CheckResult& result) {
    print_check_report(console, result.report);
  };
  return {
      Topic::changes,
      "check",
      "Check scenarios against their goldens, as a gate in CI",
      {"skirmish check scenarios --golden scenarios/golden --junit out/junit.xml",
       "skirmish check scenarios --golden scenarios/golden --update"},
      with_check_outputs(
          "check", request->outputs,
          {{"paths", "PATH", "Scenario files, or folders of them", &request->paths},
           {"--golden", "DIR", "Where the goldens are", &request->golden},
           {"--update", "", "Accept the changes, unless an expectation fails", &request->update},
           {"--seeds", "A..B", "Instead of each scenario's own", &request->seeds},
           {"--set", "KEY=VALUE", "Try a change to the scenarios; may be repeated",
            &request->overrides},
           {"--replay-seeds", "N", "With --update, how many seeds get a replay (default 20)",
            Number{&request->replay_seeds, 0, limits::runs}},
           engine_argument(request->engine),
           timeout_argument(request->engine),
           keep_alive_argument(request->engine),
           encoding_argument(request->encoding),
           jobs_argument(request->jobs)}),
      performing(request, commands::check, print),
      [request](const std::string& why) { request->outputs.report_stop(why); }};
}

}  // namespace skirmish::cli
