#include "core/commands/replay_source.hpp"

#include "core/base/text.hpp"
#include "core/runs/batch.hpp"

namespace skirmish::commands {

replay::Replay RunOption::open(const Context& context, const std::string& path) const {
  if (!lowercase(path).ends_with(".toml")) {
    if (seed || !overrides.empty() || engine.command)
      throw InputError("--seed, --set and --engine are for a scenario, but " + path +
                       " is a replay");
    refuse_options({{"--engine-timeout", engine.seconds.has_value()}}, "a replay");
    return replay::Replay(path);
  }
  BatchRequest request{{path}, overrides};
  if (seed) request.seeds = parse_seeds(std::to_string(*seed), Location::in("--seed"));
  request.engine = engine.engine();
  request.judges_expectations = false;
  request.plays_all_matches = false;
  Warnings warnings;
  const BatchEntry entry = load_batch(request, context.registry, warnings).at(0);
  RunResult run;
  run.info = entry.info;
  run.seed = entry.seeds.front().first;
  const std::filesystem::path file =
      folders_.emplace_back(std::make_unique<TemporaryFolder>())->path() /
      std::filesystem::path(path).filename();
  entry.load()->run(run, {}, file);
  if (!std::filesystem::exists(file)) throw InputError(run.error);
  if (!run.error.empty()) warnings.push_back({{}, "stopped", "the run stopped: " + run.error});
  context.warn(warnings);
  return replay::Replay(file);
}

std::string RunOption::as_given() const {
  std::string text = seed ? " --seed " + std::to_string(*seed) : "";
  for (const std::string& change : overrides) text += " --set " + shell_quote(change);
  return engine.command ? text + " --engine " + shell_quote(*engine.command) : text;
}

replay::TickRange parse_ticks(const std::string& text, const std::string& option) {
  const std::size_t dots = text.find("..");
  const auto end = [&](const std::string& digits, std::int64_t open) {
    return digits.empty() ? open : parse_integer(digits).value_or(-1);
  };
  const std::int64_t first = end(text.substr(0, dots), 0);
  const std::int64_t last =
      dots == std::string::npos ? -1 : end(text.substr(dots + 2), limits::ticks);
  if (first < 0 || last < first || last > limits::ticks)
    throw InputError(option + " must be FIRST..LAST, such as 400..900, not " + quote(text));
  return {static_cast<Tick>(first), static_cast<Tick>(last)};
}

}  // namespace skirmish::commands
