#include "core/runs/evaluator.hpp"

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/json.hpp"
#include "core/runs/traces/engine.hpp"
#include "core/scenario/load/inheritance.hpp"
#include "core/scenario/load/layers.hpp"
#include "core/scenario/load/named_variants.hpp"

namespace skirmish {

bool Fight::has_entry_for(const std::string& key) const {
  const std::vector<std::string_view> parts = split(key, '.');
  if (parts.size() < 3) return true;
  const Value* section = document.find(parts[0]);
  if (section == nullptr) return false;
  if (!section->is(Value::Kind::array)) return section->find(parts[1]) != nullptr;
  const std::optional<std::int64_t> index = parse_integer(parts[1]);
  return (index && *index < std::ssize(section->children())) ||
         std::ranges::any_of(section->children(), [&](const Value& item) {
           return item.find("name") != nullptr && item.find("name")->as_text() == parts[1];
         });
}

MetricOfFight MetricOfFight::parse(const std::string& text, const std::vector<Fight>& fights,
                                   const Location& where) {
  const std::size_t colon = text.find(':');
  if (colon == std::string::npos) return {std::nullopt, text};
  const std::string name = text.substr(0, colon);
  const auto fight = std::ranges::find_if(fights, [&](const Fight& one) {
    return one.name == name || one.file.stem() == name || one.file.filename() == name ||
           one.file == name;
  });
  if (fight != fights.end()) return {fight - fights.begin(), text.substr(colon + 1)};
  // A metric of a spawn or of a game may have a colon of its own.
  if (name == "spawn" || fights.size() == 1 || name.find('.') != std::string::npos)
    return {std::nullopt, text};
  throw InputError(
      where, "unknown scenario " + quote(name) + suggestion(name, names_of(fights, &Fight::name)));
}

Evaluator::Evaluator(const Registry& registry, std::shared_ptr<const traces::Engine> engine,
                     LoopOptions loop, SearchLimits limits)
    : registry_(registry),
      engine_(std::move(engine)),
      loop_(std::move(loop)),
      limits_(std::move(limits)) {
  if (limits_.journal) journal_ = std::make_unique<Journal>(*limits_.journal, warnings_);
}

Evaluator::Loaded Evaluator::load(Value document, const std::vector<std::string>& changes,
                                  bool quiet) {
  std::vector<Override> given;
  std::ranges::transform(changes, std::back_inserter(given), Override::parse);
  for (const Override& change : with_variants_spelt_out(document, given)) {
    if (chooses_layers(change))
      throw InputError(change.value.where(),
                       "this chooses which files are read, so a search can't change it");
    change_scenario(document, change);
  }
  Warnings own;
  const auto runner = load_runner(std::move(document), engine_, registry_, own);
  if (!quiet) refuse_errors(own);
  for (const Finding& finding : own) {
    const bool is_idle = finding.code == "no-effect" && is_from_command_line(finding.where);
    if (!quiet && !(is_idle && has_several_fights)) warn(finding);
  }
  const Scenario& scenario = runner->scenario();
  FirstRun& first_run = first_runs_[scenario.name];
  if (engine_ && first_run.tries_left > 0) spend(1);
  const auto schema = std::make_shared<ResultSchema>(
      runner->schema(first_run, scenario.seeds, replay::default_keyframe_interval));
  return {runner,
          std::make_shared<EntryInfo>(EntryInfo{scenario.name, join(changes, ";"), 0, schema}),
          journal_ ? name_key(scenario.resolved) : 0};
}

RunResult Evaluator::Loaded::run(std::uint64_t seed, const RunOptions& options) const {
  RunResult result = RunResult::of(info, seed);
  runner->run(result, options);
  return result;
}

void Evaluator::run(const Loaded& what, const Seeds& seeds,
                    const std::function<void(const RunResult&)>& take) {
  const auto run_seed = [&](std::uint64_t seed) {
    RunResult result = run_once(what, seed, false);
    require_ended(result);
    return result;
  };
  loop_.run(SeedQueue(seeds), run_seed, [&](const RunResult& run) {
    take(run);
    tell_best();
  });
}

RunResult Evaluator::run_once(const Loaded& what, std::uint64_t seed, bool keeps_errors) {
  if (!journal_) {
    spend(1);
    return what.run(seed);
  }
  const auto answer = [&] {
    const RunResult made = what.run(seed);
    if (!keeps_errors) require_ended(made);
    return journal_entry(made);
  };
  RunResult result = RunResult::of(what.info, seed);
  restore_run(ask(chain(what.key, seed), 1, answer), result);
  return result;
}

Value Evaluator::ask(std::uint64_t question, int runs, const std::function<Value()>& answer) {
  if (const std::optional<std::string> kept = journal_ ? journal_->find(question) : std::nullopt) {
    // A game may have more files than its command names.
    if (const std::int64_t count = ++recalled_; count == 2 || count == 30 || count == 500)
      recheck(*kept, runs, answer);
    return parse_json(*kept, path_text(journal_->file()));
  }
  spend(runs);
  Value made = answer();
  if (journal_) journal_->add(question, print_json(made, JsonStyle::one_line));
  return made;
}

// Of a game that never repeats a run, nobody can tell whether it has changed.
void Evaluator::recheck(const std::string& kept, int runs, const std::function<Value()>& answer) {
  const auto again = [&] {
    spend(runs);
    return print_json(answer(), JsonStyle::one_line);
  };
  const std::string now = again();
  if (now == kept || now != again()) return;
  throw traces::UnfitGame(path_text(journal_->file()) +
                          " was begun with a game that behaves differently, so it can't be "
                          "resumed; without --resume it starts afresh");
}

void Evaluator::spend(int runs) {
  if (!limits_.budget) return;
  spent_ += runs;
  if (spent_ > *limits_.budget) throw BudgetSpent();
}

bool Evaluator::until_stopped(const std::function<void()>& search,
                              std::function<std::string()> best) {
  best_ = std::move(best);
  try {
    search();
  } catch (const BudgetSpent&) {
    stop_ = Stop::budget;
  } catch (const Interrupted&) {
    stop_ = Stop::interrupted;
  }
  best_ = {};
  return !stop_;
}

void Evaluator::tell_best() {
  constexpr std::chrono::seconds longest_pause{30};
  if (!limits_.tell || !best_ || Clock::now() - told_at_ < pause_) return;
  const std::string words = best_();
  if (words.empty() || words == told_) return;
  told_ = words;
  told_at_ = Clock::now();
  pause_ = std::min(2 * pause_, longest_pause);
  limits_.tell("The best so far, after run " + std::to_string(loop_.runs()) + ": " + words);
}

void Evaluator::warn(const Finding& finding) {
  if (std::ranges::count(warnings_, finding.message, &Finding::message) == 0)
    warnings_.push_back(finding);
}

}  // namespace skirmish
