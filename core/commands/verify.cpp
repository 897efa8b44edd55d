#include "core/commands/verify.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/runs/traces/game.hpp"
#include "core/runs/traces/playthrough.hpp"

namespace skirmish::commands {
namespace fs = std::filesystem;
namespace {

/// By their names in reports. Of a trace and its replay, the replay counts.
std::map<std::string, fs::path> recordings_in(const VerifyRequest& request) {
  std::map<std::string, fs::path> found;
  const auto add = [&](const fs::path& file, fs::path name) {
    if (const auto [earlier, is_new] = found.try_emplace(path_text(name.replace_extension()), file);
        !is_new)
      throw InputError(
          fmt::format("{} and {} have the same name; verify the folder that holds both",
                      path_text(earlier->second), path_text(file)));
  };
  const std::optional<std::string>& out = request.outputs.out;
  const std::string evidence = out ? path_text(fs::weakly_canonical(fs::absolute(*out)) / "") : "";
  for (const fs::path path : request.paths) {
    if (!fs::is_directory(path)) {
      add(path, path.filename());
      continue;
    }
    const std::size_t before = found.size();
    const fs::path prefix = request.paths.size() > 1 ? fs::canonical(path).filename() : fs::path();
    for (const fs::path& file : files_under(path)) {
      const fs::path replay = fs::path(file).replace_extension(".skr");
      const bool is_evidence =
          out && path_text(fs::weakly_canonical(fs::absolute(file))).starts_with(evidence) &&
          fits_any(path_text(file), {"*.before.skr", "*.after.skr", "*.stopped.skr"});
      if (traces::is_recording(file) && !is_evidence &&
          (file == replay || !fs::exists(replay) || fs::equivalent(file, replay)))
        add(file, prefix / file.lexically_relative(path));
    }
    if (found.size() == before)
      throw InputError(path_text(path) + " holds no .skr or .jsonl files");
  }
  return found;
}

class Verifier {
 public:
  Verifier(const VerifyRequest& request, const Registry& registry)
      : request_(request),
        registry_(registry),
        leeway_(request.leeway.leeway()),
        engine_(request.engine.engine(leeway_)) {
    if (engine_)
      refuse_options({{"--threads", request.threads.has_value()}}, "a game that --engine starts");
  }

  /// Throws if the run fails before it differs. `check` then has what there is of it.
  void run(const fs::path& file, const fs::path& scratch, ScenarioCheck& check) const {
    const replay::Replay recorded = traces::open_recording(file, scratch / "recorded");
    const replay::Replay again =
        engine_ ? traces::Game(recorded, engine_)
                      .lean_replay(recorded.header().seed, scratch / "again.skr")
                : replay::simulate_again(recorded, registry_, scratch / "again.skr",
                                         static_cast<int>(request_.threads.value_or(1)));
    replay::ReplayDiff diff = replay::diff(recorded, again, request_.strict, leeway_);
    if (engine_ && again.recovered() && (!diff.first || diff.first->unit.empty())) {
      check.stopped_run = again;
      throw RunError(again.failure());
    }
    // The scenario was made from the recording, so only the game's own header can have changed.
    std::erase_if(diff.scenario, [&](const DocumentChange& change) {
      return engine_ &&
             (!change.path.starts_with("trace.") || change.path.starts_with("trace.game"));
    });
    if (const std::optional<replay::Difference>& first = diff.first) {
      check.verdict = skirmish::Verdict::changed;
      check.summary = fmt::format("from tick {}, {}{}", first->tick,
                                  first->unit.empty() ? "" : first->unit + " ", first->field);
      check.changed_seeds = {recorded.header().seed};
    }
    check.explanation = {recorded, again, std::move(diff)};
  }

 private:
  const VerifyRequest& request_;
  const Registry& registry_;
  replay::Leeway leeway_;
  std::shared_ptr<const traces::Engine> engine_;
};

/// A replay that can't be read or run costs no other its verdict.
void verify_all(const std::map<std::string, fs::path>& files, const Verifier& verifier,
                LoopOptions options, VerifyResult& result) {
  auto unread = files.begin();
  const auto next = [&] {
    return unread != files.end() ? std::optional(&*unread++) : std::nullopt;
  };
  const auto work = [&](const auto* file) {
    const fs::path scratch = result.report.scratch->path() / hash_text(name_key(file->first));
    std::pair<ScenarioCheck, bool> done{{.scenario = file->first, .runs = 1}, false};
    auto& [check, is_damaged] = done;
    const auto fail = [&one = check](const std::exception& error) {
      one.verdict = skirmish::Verdict::failed;
      one.summary = error.what();
    };
    try {
      verifier.run(file->second, scratch, check);
    } catch (const InputError& error) {
      fail(error);
    } catch (const IoError& error) {
      fail(error);
      is_damaged = true;
    }
    if (check.verdict != skirmish::Verdict::same) return done;
    check.explanation.reset();
    fs::remove_all(scratch);
    return done;
  };
  RunLoop(std::move(options), files.size()).run(next, work, [&](auto& done) {
    result.report.scenarios.push_back(std::move(done.first));
    result.has_damage |= done.second;
  });
}

}  // namespace

Value VerifyResult::to_value() const {
  const auto diff_of = [](const ScenarioCheck& one) {
    return one.explanation ? diff_value(one.explanation->diff) : Value();
  };
  if (is_of_one_file) return diff_of(report.scenarios.front());
  const auto changed =
      std::ranges::find(report.scenarios, skirmish::Verdict::changed, &ScenarioCheck::verdict);
  const auto entry = [&](const ScenarioCheck& one) {
    return record({{"replay", Value::text(one.scenario)},
                   {"verdict", Value::text(word_for(one.verdict))},
                   {"message", Value::text(one.summary)},
                   {"diff", diff_of(one)}});
  };
  return record(
      {{"identical", Value::boolean(report.passed())},
       {"first", changed != report.scenarios.end() ? *diff_of(*changed).find("first") : Value()},
       {"passed", Value::boolean(report.passed())},
       {"replays", list_of(report.scenarios, entry)}});
}

VerifyResult verify(const VerifyRequest& request, const Context& context) {
  request.outputs.begin();
  const std::map<std::string, fs::path> files = recordings_in(request);
  const Verifier verifier(request, context.registry);
  VerifyResult result;
  result.report.is_of_replays = true;
  result.is_of_one_file = request.paths.size() == 1 && !fs::is_directory(request.paths[0]);
  if (result.is_of_one_file) {
    const auto& [name, file] = *files.begin();
    verifier.run(file, result.report.scratch->path(),
                 result.report.scenarios.emplace_back(ScenarioCheck{.scenario = name, .runs = 1}));
  } else {
    verify_all(files, verifier,
               context.loop(request.jobs, static_cast<int>(request.threads.value_or(1))), result);
  }
  request.outputs.write(result.report, context.registry);
  return result;
}

}  // namespace skirmish::commands
