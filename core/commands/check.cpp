#include "core/commands/check.hpp"

#include "core/base/files.hpp"
#include "core/commands/diff.hpp"
#include "core/report/page.hpp"
#include "core/report/viewer.hpp"

namespace skirmish::commands {
namespace {

namespace fs = std::filesystem;

/// What an earlier check left for a scenario goes, so that it is not taken for this one's.
void leave_evidence(const ScenarioCheck& one, const Registry& registry, const fs::path& folder) {
  const std::string replay_pattern = std::string(replay::magic) + "*";
  const fs::path before = folder / (one.scenario + ".before.skr");
  const fs::path after = folder / (one.scenario + ".after.skr");
  const fs::path page = folder / (one.scenario + ".html");
  const fs::path stopped = folder / (one.scenario + ".stopped.skr");
  const bool differs = one.explanation && !one.explanation->diff.identical();
  // A page without its replays is from `view` or `report`.
  if (begins_like(before, replay_pattern) && begins_like(page, report::page_pattern))
    fs::remove(page);
  for (const fs::path& file : {before, after, stopped}) {
    if (begins_like(file, replay_pattern)) fs::remove(file);
    if (file == stopped ? one.stopped_run.has_value() : differs)
      require_replaceable(file, replay_pattern, "replay", "--out");
  }
  if (differs) require_replaceable(page, report::page_pattern, "page", "--out");
  if (one.stopped_run) write_whole_file(stopped, read_bytes(one.stopped_run->path()));
  if (!one.explanation || !differs) return;
  write_whole_file(before, read_bytes(one.explanation->before.path()));
  write_whole_file(after, read_bytes(one.explanation->after.path()));
  report::view(
      {{one.explanation->before, path_text(before)}, {one.explanation->after, path_text(after)}},
      {}, registry, page, one.explanation->diff.leeway);
}

Value scenario_check_value(const ScenarioCheck& one) {
  const auto figure = [](const Figure& of) {
    return record({{"metric", Value::text(of.metric)},
                   {"a", Value::decimal(of.before)},
                   {"b", Value::decimal(of.after)}});
  };
  return record({{"scenario", Value::text(one.scenario)},
                 {"verdict", Value::text(word_for(one.verdict))},
                 {"message", Value::text(one.summary)},
                 {"runs", Value::integer(one.runs)},
                 {"diff", one.explanation ? diff_value(one.explanation->diff) : Value()},
                 {"cause", one.blame ? Value::text(word_for(one.blame->on)) : Value()},
                 {"compared_seeds", Value::integer(one.compared_seeds)},
                 {"figures", list_of(one.figures, figure)},
                 {"changed_seeds", list_of(one.changed_seeds, seed_value)}});
}

}  // namespace

Value CheckResult::to_value() const {
  return record({{"passed", Value::boolean(report.passed())},
                 {"updated", Value::boolean(report.updated)},
                 {"scenarios", list_of(report.scenarios, scenario_check_value)}});
}

void CheckOutputs::report_stop(const std::string& why) const {
  for (const CheckFile& file : files) {
    if (!file.path) continue;
    try {
      require_replaceable(*file.path, file.pattern, file.kind, file.option);
      write_whole_file(*file.path, file.stopped_text(why));
    } catch (const InputError& /*which the check itself reports*/) {
      continue;
    } catch (const std::runtime_error& /*likewise*/) {
      std::error_code ignored;
      fs::remove(*file.path, ignored);
    }
  }
}

void CheckOutputs::begin() const {
  report_stop("It was killed, or is still running.");
  for (const CheckFile& file : files) {
    if (file.path) require_replaceable(*file.path, file.pattern, file.kind, file.option);
  }
}

void CheckOutputs::write(const CheckReport& report, const Registry& registry) const {
  for (const ScenarioCheck& one : report.scenarios) {
    if (out) leave_evidence(one, registry, *out);
  }
  for (const CheckFile& file : files) {
    if (file.path) write_whole_file(*file.path, file.text(report));
  }
}

CheckResult check(const CheckRequest& request, const Context& context) {
  request.outputs.begin();
  if (!request.golden || request.golden->empty()) throw InputError("check needs --golden DIR");
  if (request.update && !request.overrides.empty())
    throw InputError("--update can't go with --set: the goldens would not be the scenarios' own");
  if (request.replay_seeds && !request.update) throw InputError("--replay-seeds needs --update");
  CheckOptions options{{.paths = {request.paths.begin(), request.paths.end()},
                        .overrides = request.encoding.with(request.overrides),
                        .seeds = seeds_in(request.seeds),
                        .engine = request.engine.engine()},
                       *request.golden,
                       request.update,
                       context.loop(request.jobs)};
  options.replay_seeds = request.replay_seeds.value_or(options.replay_seeds);
  Warnings warnings;
  CheckReport report = skirmish::check(options, context.registry, warnings);
  context.warn(warnings);
  request.outputs.write(report, context.registry);
  return {std::move(report)};
}

}  // namespace skirmish::commands
