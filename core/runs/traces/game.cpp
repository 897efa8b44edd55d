#include "core/runs/traces/game.hpp"

#include <fmt/core.h>

#include "core/base/checksum.hpp"
#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/document/json.hpp"
#include "core/document/toml.hpp"
#include "core/runs/process.hpp"
#include "core/runs/traces/tally.hpp"
#include "core/runs/traces/transcript.hpp"
#include "core/scenario/load/readers.hpp"
#include "core/sim/world/run_error.hpp"

namespace skirmish::traces {
namespace {

/// The last few lines, on lines of their own, without what would steer a terminal.
std::string error_lines(const std::string& errors) {
  constexpr std::size_t most_lines = 8;
  std::string text = to_utf8(trim(errors));
  std::erase_if(
      text, [](char c) { return static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t'; });
  if (text.empty()) return "";
  const std::vector<std::string_view> lines = split(text, '\n');
  std::string shown = "; its last errors:";
  for (const std::string_view line : std::span(lines).last(std::min(lines.size(), most_lines)))
    shown.append("\n    ").append(line);
  return shown;
}

/// Says what went wrong, if anything did.
std::string run_engine(const Engine& engine, const std::string& input, Tick tick_limit,
                       Transcript& transcript) {
  const InterruptGuard guard;
  const std::filesystem::path file = transcript.folder.path() / "input.json";
  write_whole_file(file, input);
  Subprocess game(engine.command(), file, engine.seconds());
  bool is_silent = false;
  const auto read = [&](std::span<char> room) {
    const std::size_t size = game.read(room);
    is_silent = size == 0;
    return size;
  };
  std::string failure;
  try {
    try {
      read_trace(read, Location::in("the game's trace"), tick_limit, transcript);
    } catch (const InputError& error) {
      failure = error.what();
    }
    // A trace that a crash has cut off is no news.
    if (const std::string how = is_silent ? game.wait() : ""; !how.empty())
      failure = "the game " + how;
  } catch (const Subprocess::TimedOut&) {
    failure = fmt::format("the game did not end within {} s; --engine-timeout allows more",
                          engine.seconds());
  }
  return failure.empty() ? "" : failure + error_lines(game.last_errors());
}

Value document_of(const replay::Replay& replay) {
  if (!replay.header().is_of_a_trace())
    throw InputError(path_text(replay.path()) + " is Skirmish's own run, so it takes no --engine");
  Value document = parse_toml(replay.header().scenario, path_text(replay.path()) + " (scenario)");
  document.erase("trace");
  return document;
}

}  // namespace

std::uint64_t Engine::fingerprint() const {
  std::uint64_t sum = name_key(command_);
  for (const char separator : {' ', '"', '\''}) {
    for (const std::string_view word : split(command_, separator)) {
      if (std::error_code error; std::filesystem::is_regular_file(word, error))
        sum = chain(sum, file_checksum(word).value_or(0));
    }
  }
  return sum;
}

Game::Game(Value document, std::shared_ptr<const Engine> engine)
    : engine_(std::move(engine)), document_(std::move(document)) {
  TableReader root(Input(document_, "scenario"), "at the top level; the game's own go in [game]");
  scenario_.name = root["name"].text("scenario");
  Setup::check_scenario_name(scenario_.name, root["name"].where());
  scenario_.seeds = read_seeds(root["seeds"]);
  tick_limit_ = root["ticks"].small({1, most_ticks}, most_ticks);
  scenario_.ticks = root["ticks"] ? tick_limit_ : 0;
  (void)root["tick_ms"].number({1, limits::tick_ms}, 1);
  (void)root["tolerance"].number({0, limits::amount}, 0);
  (void)root["game"].entries();
  for (const Input& name : root["metrics"].items())
    metrics_.push_back(metric_name(name.text(), name.where()));
  std::vector<std::string> vouched;
  for (const Input& name : root["names"].items()) vouched.push_back(name.text());
  for (const Input& entry : root["expect"].items()) {
    auto [expect, subject] = read_expectation(entry, tick_limit_, findings_);
    for (SoughtName& sought : names_sought_by(expect, subject)) {
      if (std::ranges::count(vouched, sought.name) == 0) sought_.push_back(std::move(sought));
    }
    scenario_.expectations.push_back(std::move(expect));
    subjects_.push_back(std::move(subject));
  }
  // The game makes of these what it will.
  for (const std::string& key :
       words("stop combat map factions states skills types spawn script mu d2"))
    root[key];
  root.finish();
  scenario_.resolved = print_toml(document_);
}

Game::Game(const replay::Replay& replay, std::shared_ptr<const Engine> engine)
    : Game(document_of(replay), std::move(engine)) {}

std::string Game::input_for(std::uint64_t seed) const {
  Value input = Value::table();
  input.set("scenario", *document_.find("name"));
  input.set("seed", Value::integer(static_cast<std::int64_t>(seed)));
  for (const Value& value : document_.children()) input.set(value.key(), value);
  input.table_at("game");
  for (const char* ours : {"name", "seeds", "expect", "metrics", "names", "tolerance"})
    input.erase(ours);
  return print_json(input, JsonStyle::one_line) + "\n";
}

replay::Ending Game::record(std::uint64_t seed, const std::filesystem::path& file,
                            Tick keyframe_interval) const {
  std::unique_lock lock(mutex_);
  const auto ahead = ahead_.extract(seed);
  lock.unlock();
  if (ahead && ahead.mapped().keyframe_interval == keyframe_interval) {
    const std::filesystem::path made = ahead.mapped().folder->path() / "run.skr";
    if (std::filesystem::exists(made)) {
      OutputFile copy(file);
      copy.stream() << std::ifstream(made, std::ios::binary).rdbuf();
      copy.commit();
    }
    if (!ahead.mapped().failure.empty()) throw RunError(ahead.mapped().failure);
    return replay::Replay(file).ending();
  }

  Transcript transcript;
  std::string failure = run_engine(*engine_, input_for(seed), tick_limit_, transcript);
  if (const Value* said = transcript.header.find("seed");
      failure.empty() && said != nullptr && replay::bits(said->as_integer()) != seed)
    failure = fmt::format(
        "the trace's header has the seed {}, but the game was given {}; does it read \"seed\" from "
        "its standard input?",
        said->as_integer(), seed);
  if (!failure.empty()) transcript.ending = {transcript.ending.ticks, 0, "", {}, {}};
  replay::Ending ending;
  if (transcript.ending.ticks > 0)
    ending = write_replay(transcript, {document_, scenario_.name, seed, keyframe_interval, failure},
                          file);
  if (!failure.empty()) throw RunError(failure);
  return ending;
}

std::optional<replay::Ending> Game::try_ahead(std::uint64_t seed, Tick keyframe_interval) const {
  RunAhead run{std::make_shared<TemporaryFolder>(), keyframe_interval, ""};
  std::optional<replay::Ending> ending;
  try {
    ending = record(seed, run.folder->path() / "run.skr", keyframe_interval);
  } catch (const RunError& error) {
    run.failure = error.what();
  }
  const std::scoped_lock lock(mutex_);
  ahead_[seed] = std::move(run);
  return ending;
}

}  // namespace skirmish::traces
