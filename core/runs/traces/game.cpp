#include "core/runs/traces/game.hpp"

#include <fmt/core.h>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/toml.hpp"
#include "core/replay/diff.hpp"
#include "core/runs/traces/playthrough.hpp"
#include "core/runs/traces/tally.hpp"
#include "core/scenario/load/inheritance.hpp"
#include "core/scenario/load/named_variants.hpp"
#include "core/scenario/load/readers.hpp"

namespace skirmish::traces {

bool is_for_an_engine(const Value& document) {
  return std::ranges::any_of(words("game game_seed inputs tolerance ignore names"),
                             [&](const std::string& key) { return document.find(key) != nullptr; });
}

std::string difference_words(const replay::Difference& difference, const char* between) {
  return fmt::format("from tick {}: {}{} is {} {} {}", difference.tick,
                     difference.unit.empty() ? "" : difference.unit + " ", difference.field,
                     print_inline(difference.a), between, print_inline(difference.b));
}

Game::Game(Value document, std::shared_ptr<const Engine> engine)
    : engine_(std::move(engine)), document_(std::move(document)) {
  drop_variants(document_);
  expand_likes(document_);
  TableReader root(Input(document_, "scenario"), "at the top level; the game's own go in [game]");
  scenario_.name = root["name"].text("scenario");
  Setup::check_scenario_name(scenario_.name, root["name"].where());
  scenario_.seeds = read_seeds(root["seeds"]);
  tick_limit_ = root["ticks"].small({1, most_ticks}, most_ticks);
  scenario_.ticks = root["ticks"] ? tick_limit_ : 0;
  (void)root["tick_ms"].number({1, limits::tick_ms}, 1);
  (void)replay::Leeway::read(root["tolerance"], root["ignore"]);
  if (const Input seed = root["game_seed"]) game_seed_ = read_game_seed(seed);
  inputs_ = read_inputs(root["inputs"]);
  std::erase_if(inputs_, [&](const replay::PlayerInput& one) { return one.tick > tick_limit_; });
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
       words("stop combat map factions states skills types tags spawn script mu d2"))
    root[key];
  root.finish();
  scenario_.resolved = print_toml(without_nulls(document_));
  if (document_.find("inputs") != nullptr) document_.set("inputs", Value::array());
}

Game::Game(const replay::Replay& replay, std::shared_ptr<const Engine> engine)
    : Game(scenario_to_repeat(replay), std::move(engine)) {}

Value Game::seed_for_game(std::uint64_t seed) const {
  return game_seed_.value_or(Value::natural(seed));
}

Request Game::request_for(std::uint64_t seed) const {
  Request request{Value::table(), std::nullopt, tick_limit_};
  Value& keys = request.keys;
  keys.set("scenario", *document_.find("name"));
  keys.set("seed", seed_for_game(seed));
  for (const Value& value : document_.children()) keys.set(value.key(), value);
  keys.table_at("game");
  for (const std::string& ours :
       words("name seeds game_seed expect metrics names tolerance ignore inputs"))
    keys.erase(ours);
  if (document_.find("inputs") != nullptr)
    request.inputs = "[" + join(names_of(inputs_, &replay::PlayerInput::line), ",") + "]";
  return request;
}

replay::Ending Game::write_answer(Answer& answer, std::uint64_t seed,
                                  const std::filesystem::path& file, Tick keyframe_interval) const {
  Transcript& transcript = *answer.transcript;
  const Value given = seed_for_game(seed);
  if (const Value* said = transcript.header.find("seed");
      answer.failure.empty() && said != nullptr && said->as_integer() != given.as_integer())
    answer.failure = fmt::format(
        "the trace's header has the seed {}, but the game was given {}; does it read \"seed\" from "
        "its standard input?",
        print_inline(*said), print_inline(given));
  if (!answer.failure.empty()) transcript.ending = {transcript.ending.ticks, 0, "", {}, {}};
  if (transcript.ending.ticks == 0) return {};
  if (document_.find("inputs") != nullptr) transcript.inputs = inputs_;
  return write_replay(transcript,
                      {document_, scenario_.name, seed, keyframe_interval, answer.failure}, file);
}

void Game::require_no_leak(const Answer& kept, std::uint64_t seed,
                           const std::filesystem::path& file) const {
  constexpr std::int64_t one_in = 100;
  if (kept.place % one_in != 2) return;
  const TemporaryFolder scratch;
  const std::filesystem::path fresh_file = scratch.path() / "fresh.skr";
  Answer fresh = engine_->play_afresh(request_for(seed));
  write_answer(fresh, seed, fresh_file, never);
  const std::string run = fmt::format("--keep-alive: {}, seed {}, was run {} of its process",
                                      scenario_.name, seed, kept.place);
  if (!fresh.failure.empty())
    throw UnfitGame(run + ", but it fails in a fresh process: " + fresh.failure);
  const replay::ReplayDiff diff = replay::diff(replay::Replay(fresh_file), replay::Replay(file),
                                               true, engine_->options().leeway);
  if (!diff.first) return;
  throw UnfitGame(
      fmt::format("{}, and differs from the same run in a fresh process {} when kept alive.\n"
                  "State leaks from one run into the next, unless the game never repeats a run; "
                  "`run --self-check` "
                  "without --keep-alive tells which. Reset that state, or leave the option out, "
                  "and start afresh.",
                  run, difference_words(*diff.first, "when fresh, but")));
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

  Answer answer = engine_->play(request_for(seed));
  replay::Ending ending = write_answer(answer, seed, file, keyframe_interval);
  if (!answer.failure.empty()) throw RunError(answer.failure);
  require_no_leak(answer, seed, file);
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
