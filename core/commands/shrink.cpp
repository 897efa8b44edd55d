#include "core/commands/shrink.hpp"

#include <fmt/core.h>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/edit.hpp"
#include "core/document/toml.hpp"
#include "core/runs/searches/cuts.hpp"
#include "core/runs/searches/symptoms.hpp"
#include "core/runs/traces/game.hpp"
#include "core/runs/traces/playthrough.hpp"
#include "core/scenario/load/matches.hpp"
#include "core/scenario/load/named_variants.hpp"

namespace skirmish::commands {
namespace {

using design::Case;
using design::ShrinkOptions;
using design::Symptom;

class Shrinker {
 public:
  Shrinker(const ShrinkOptions& options, Evaluator& evaluator)
      : options_(options), evaluator_(evaluator), finder_(options, evaluator) {}

  std::optional<Shrunk> run(const Value& document) {
    const Evaluator::Loaded loaded = evaluator_.load(document);
    const Scenario& whole = loaded.scenario();
    Value start = parse_toml(whole.resolved, whole.name);
    if (!options_.changes.empty() && needs_more_than_resolved(document)) {
      start = document;
      seat_entrants(start);
    }
    if (!options_.seeks_failure()) start.erase("expect");
    if (!options_.changes.empty()) (void)evaluator_.load(document, options_.changes);
    start = design::with_listed_places(std::move(start));
    BatchSummary tried({});
    if (!find_seed(finder_.prepare(start), options_.seeds.value_or(whole.seeds), tried)) {
      if (options_.seeks_failure()) refuse_faults_of_all_runs(tried, whole);
      return std::nullopt;
    }
    const Shrunk::Size before = size();
    evaluator_.until_stopped([&] { shrink(); }, [&] { return size().words(); });
    best_.document.set("seeds", seed_value(seed_));
    if (const Value* inputs = best_.document.find("inputs"))
      best_.document.set("inputs", traces::inputs_as_tables(*inputs));
    return Shrunk{best_.document, seed_, symptom_.words, symptom_.first, before, size()};
  }

 private:
  /// A change may be of a variant, a base or a shared type, which a resolved scenario has lost.
  [[nodiscard]] bool needs_more_than_resolved(const Value& document) const {
    const auto is_shared = [](const Value& entry) {
      return entry.where().is_shared || entry.find("like") != nullptr;
    };
    const auto has_shared = [&](const char* key) {
      return document.find(key) != nullptr &&
             std::ranges::any_of(document.find(key)->children(), is_shared);
    };
    return has_shared("types") || has_shared("skills") ||
           std::ranges::any_of(options_.changes, [](const std::string& change) {
             return Override::parse(change).path[0] == variant_key;
           });
  }

  void shrink() {
    (void)try_first({design::with_listed_walls(best_.document)});
    leave_time_to_spare();
    (void)try_first(design::pinned_forms(best_.document, *best_.own.runner, seed_));
    for (bool has_shrunk = true; has_shrunk;) {
      has_shrunk = false;
      for (const auto kind : design::kinds_of_cuts()) has_shrunk |= cut(kind);
      has_shrunk = has_shrunk || shorten();
    }
    tidy();
  }

  [[nodiscard]] Shrunk::Size size() const {
    const Scenario& scenario = best_.own.scenario();
    const Value* orders = best_.document.find("script");
    const Value* inputs = best_.document.find("inputs");
    return {std::max<std::int64_t>(std::ssize(scenario.identities) - 1, 0),
            orders != nullptr ? std::ssize(orders->children()) : 0, scenario.ticks,
            inputs != nullptr ? std::optional(std::ssize(inputs->children())) : std::nullopt};
  }

  /// Keeps only the expectation that fails there.
  bool find_seed(Case whole, const Seeds& seeds, BatchSummary& summary) {
    const auto try_seed = [&](std::uint64_t seed) {
      return std::pair(seed, finder_.find(whole, seed));
    };
    evaluator_.loop().run(SeedQueue(seeds), try_seed, [&](const auto& tried) {
      std::tie(seed_, symptom_) = tried;
      if (options_.seeks_failure()) summary.add(symptom_.run);
      if (!symptom_.words.empty()) evaluator_.loop().stop();
    });
    if (options_.seeks_failure()) summary.end_scenario();
    if (symptom_.words.empty()) return false;
    const RunResult& first = symptom_.run;
    gist_ = symptom_.gist();
    if (const Value* all = whole.document.find("expect")) {
      Value kept = Value::array();
      if (!first.failures.empty()) kept.append(all->children()[first.failures[0].expectation]);
      whole.document.set("expect", std::move(kept));
    }
    if (gist_.find("at least") != std::string::npos)
      evaluator_.warn({{},
                       "too-little",
                       "the expectation fails because too little happens, which is also so in "
                       "a fight that is too small or short to show its cause"});
    best_ = finder_.prepare(whole.document);
    return true;
  }

  static void refuse_faults_of_all_runs(const BatchSummary& summary, const Scenario& scenario) {
    summary.require_sought_names();
    const std::vector<FaultRecord>& faults = summary.scenarios().front().expectations;
    for (std::size_t i = 0; i < faults.size(); ++i) {
      if (faults[i].count > 0)
        throw InputError(scenario.expectations[i].where,
                         faults[i].text() +
                             ". No one run shows that, so it can't be shrunk; write an expectation "
                             "that a single run breaks, such as one on deaths");
    }
  }

  /// Takes the first that still shows the symptom, and returns its place.
  std::optional<std::size_t> try_first(const std::vector<Value>& documents) {
    struct Attempt {
      std::size_t place;
      Case smaller;
      Symptom symptom = {};
    };
    std::size_t given = 0;
    const auto next = [&]() -> std::optional<Attempt> {
      for (; given < documents.size(); ++given) {
        try {
          Case smaller = finder_.prepare(documents[given]);
          return Attempt{given++, std::move(smaller)};
        } catch (const InputError& /*something still needs what was cut*/) {
          continue;
        }
      }
      return std::nullopt;
    };
    const auto attempt = [&](Attempt& one) {
      try {
        one.symptom = finder_.find(one.smaller, seed_);
        return std::move(one);
      } catch (const InputError& /*one of the two sides can't run it, so it shows nothing*/) {
        return Attempt{one.place, {}};
      }
    };
    std::optional<std::size_t> taken;
    evaluator_.loop().run(next, attempt, [&](Attempt& one) {
      evaluator_.tell_best();
      if (one.symptom.words.empty() || one.symptom.gist() != gist_) return;
      best_ = std::move(one.smaller);
      symptom_ = one.symptom;
      taken = one.place;
      evaluator_.loop().stop();
    });
    return taken;
  }

  /// Tries to remove all the parts, then halves, and so on down to single ones.
  bool cut(design::Cuts (*kind)(const Value&)) {
    design::Cuts cuts = kind(best_.document);
    const std::size_t before = cuts.count;
    for (std::size_t size = std::bit_ceil(before); size > 0; size /= 2) {
      for (std::size_t first = 0; first < cuts.count;) {
        std::vector<Value> smaller;
        for (std::size_t at = first;
             at < cuts.count && std::ssize(smaller) < evaluator_.loop().jobs(); at += size)
          smaller.push_back(cuts.without(at, std::min(at + size, cuts.count)));
        const std::optional<std::size_t> taken = try_first(smaller);
        first += size * taken.value_or(smaller.size());
        if (taken) cuts = kind(best_.document);
      }
    }
    return cuts.count < before;
  }

  bool shorten() {
    if (best_.document.find("ticks") == nullptr) return false;
    const Tick before = best_.own.scenario().ticks;
    // Two runs are alike up to their first difference, so only its tick is worth a try.
    const Value* first = symptom_.first.find("tick");
    Tick too_few = first != nullptr ? static_cast<Tick>(first->as_integer()) : 0;
    for (bool is_guess = first != nullptr; best_.own.scenario().ticks - too_few > 1;
         is_guess = false) {
      const Tick ticks = is_guess ? too_few + 1 : (too_few + best_.own.scenario().ticks) / 2;
      Value shorter = best_.document;
      shorter.set("ticks", Value::integer(ticks));
      if (!try_first({shorter})) too_few = ticks;
    }
    return best_.own.scenario().ticks < before;
  }

  /// Fewer units often take longer to show it, so the last ticks are cut last.
  void leave_time_to_spare() {
    constexpr std::int64_t spare = 8;
    const Case whole = best_;
    const Symptom of_whole = symptom_;
    if (!shorten()) return;
    Value roomy = whole.document;
    roomy.set("ticks", Value::integer(std::min<std::int64_t>(
                           spare * best_.own.scenario().ticks + 100, whole.own.scenario().ticks)));
    if (!try_first({roomy})) std::tie(best_, symptom_) = std::tie(whole, of_whole);
  }

  static void drop_empty_lists(Value& table) {
    for (std::size_t i = table.children().size(); i-- > 0;) {
      Value& child = table.child(i);
      drop_empty_lists(child);
      if (child.key() == "at" && child.children().size() == 1)
        table.set("at", Value(child.child(0)));
      if (table.is(Value::Kind::table) && child.is(Value::Kind::array) &&
          child.children().empty() && child.key() != "inputs")
        table.erase(std::string(child.key()));
    }
  }

  /// Resolving it again drops the rows of a game's tables that are no longer reached.
  void tidy() {
    Value neat = parse_toml(best_.own.scenario().resolved, best_.own.scenario().name);
    (void)try_first({neat});
    drop_empty_lists(neat);
    (void)try_first({neat});
  }

  const ShrinkOptions& options_;
  Evaluator& evaluator_;
  design::SymptomFinder finder_;
  std::uint64_t seed_ = 0;
  std::string gist_;
  Symptom symptom_;
  Case best_;
};

/// The scenario that plays it again, with its seed.
Value playthrough_in(const ShrinkRequest& request) {
  const std::string file = request.scenario.value_or("");
  if (!request.common.engine.command)
    throw InputError(file +
                     " is a recording, so shrinking it needs --engine; for a run of Skirmish's "
                     "own, give its scenario");
  refuse_options({{"--seeds", request.seeds.has_value()},
                  {"--encoding", request.common.encoding.given.has_value()}},
                 "a recording");
  const TemporaryFolder scratch;
  const replay::Replay recorded = traces::open_recording(file, scratch.path());
  Value document = traces::scenario_to_repeat(recorded);
  if (document.find("game_seed") == nullptr)
    document.set("seeds", seed_value(recorded.header().seed));
  return document;
}

/// The run as it was before: by the other build, if there is one.
void write_shrunk_replay(const ShrinkRequest& request, const Shrunk& shrunk,
                         const std::string& out) {
  const EngineOption before{request.against ? request.against : request.common.engine.command,
                            request.common.engine.seconds};
  (void)traces::Game(shrunk.document, before.engine()).lean_replay(shrunk.seed, out);
}

}  // namespace

std::string Shrunk::Size::words() const {
  return inputs ? fmt::format("{} inputs, {} ticks", *inputs, ticks)
                : fmt::format("{} units, {} orders, {} ticks", units, orders, ticks);
}

Value Shrunk::seed_played() const {
  const Value* games = document.find("game_seed");
  return games != nullptr ? *games : seed_value(seed);
}

Value ShrinkResult::to_value() const {
  Value table = record({{"found", Value::boolean(shrunk.has_value())},
                        {"runs", Value::integer(basis.runs)},
                        {"stopped", basis.stop_value()}});
  if (!shrunk) return table;
  table.set("file", Value::text(file));
  table.set("seed", shrunk->seed_played());
  table.set("symptom", Value::text(shrunk->symptom));
  if (!shrunk->first.is(Value::Kind::none)) table.set("first", shrunk->first);
  for (const auto& [key, size] : {std::pair("before", shrunk->before), {"after", shrunk->after}}) {
    Value& sizes = table.set(key, record({{"units", Value::integer(size.units)},
                                          {"orders", Value::integer(size.orders)},
                                          {"ticks", Value::integer(size.ticks)}}));
    if (size.inputs) sizes.set("inputs", Value::integer(*size.inputs));
  }
  return table;
}

ShrinkResult shrink(const ShrinkRequest& request, const Context& context) {
  const std::string mark = "# Shrunk from ";
  const std::string out = request.out.value_or("");
  SearchOptions search = request.common;
  search.scenarios = {request.scenario.value_or("")};
  if (std::filesystem::is_directory(search.scenarios[0]))
    throw InputError(search.scenarios[0] + " is a folder, and shrink takes one scenario");
  if (out.empty()) throw InputError("shrink needs --out FILE");
  if (request.failing && request.against) throw InputError("give --failing or --against, not both");
  const bool writes_replay = search.engine.command && lowercase(out).ends_with(".skr");
  if (engine::is_same_file(out, request.scenario.value_or("")) && writes_replay)
    throw InputError("--out names the recording itself; choose another file");
  require_replaceable(out, (writes_replay ? std::string(replay::magic) : mark) + "*",
                      writes_replay ? "replay" : "shrunk scenario", "--out");
  ShrinkOptions options{{}, request.against.value_or(""), seeds_in(request.seeds)};
  for (const std::string& change : request.changes) {
    const bool comes_first = request.failing || request.against || change.starts_with(side_prefix);
    (comes_first ? search.overrides : options.changes).push_back(change);
  }
  if (!search.engine.command || options.seeks_failure())
    request.leeway.refuse("a search that compares no two runs of a game");
  SearchOptions::Question question{
      "shrink", options.changes, {}, request.leeway.leeway(), options.against};
  for (const auto* list : {&request.leeway.tolerances, &request.leeway.ignored})
    question.arguments.push_back(join(*list, ","));
  if (traces::is_recording(request.scenario.value_or("")))
    question.document = playthrough_in(request);
  ShrinkResult result{out};
  result.basis = search.evaluate(context, question,
                                 [&](const std::vector<Fight>& fights, Evaluator& evaluator) {
                                   const Value& document = fights[0].document;
                                   result.shrunk = Shrinker(options, evaluator).run(document);
                                 });
  result.remarks = result.basis.stop_words();
  if (!result.shrunk && !result.basis.stop) {
    result.remarks = fmt::format(
        "There is nothing to shrink: {} {}\n",
        options.seeks_failure() ? "no expectation fails" : "behaviour is not different",
        question.document
            ? "in this recording."
            : fmt::format("in any of the {} seeds. --seeds tries others.", result.basis.runs));
  }
  if (!result.shrunk) return result;
  if (writes_replay) {
    write_shrunk_replay(request, *result.shrunk, out);
    return result;
  }
  const std::string name = std::filesystem::path(request.scenario.value_or("")).filename().string();
  std::string comment = fmt::format("{}{}: {}", mark, name, result.shrunk->symptom);
  std::ranges::replace_if(
      comment, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  write_whole_file(out, comment + "\n" + print_toml(result.shrunk->document));
  return result;
}

}  // namespace skirmish::commands
