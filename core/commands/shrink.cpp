#include "core/commands/shrink.hpp"

#include <fmt/core.h>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/edit.hpp"
#include "core/document/toml.hpp"
#include "core/runs/process.hpp"
#include "core/runs/searches/cuts.hpp"
#include "core/runs/traces/game.hpp"

namespace skirmish::commands {
namespace {

/// What kind of fault a message tells of, whatever its figures.
std::string gist_of(const std::string& message) {
  if (message.find("was never seen") != std::string::npos) return "never seen";
  const std::size_t bound = message.rfind("; expected");
  std::string gist = message.substr(
      bound != std::string::npos ? bound : std::min(message.rfind(": "), message.size()));
  std::erase_if(gist, [](char c) { return c >= '0' && c <= '9'; });
  return gist;
}

/// A document, ready for the runs that tell whether it shows the symptom.
struct Case {
  Value document;
  Evaluator::Loaded own;
  std::optional<Evaluator::Loaded> other = {};
};

/// The hash that another build of Skirmish gives. Throws if it can't run the scenario.
std::uint64_t hash_from(const std::string& program, const Case& one, std::uint64_t seed) {
  constexpr std::int64_t patience = 600;
  const TemporaryFolder folder;
  const std::filesystem::path file = folder.path() / "fight.toml";
  write_whole_file(file, print_toml(one.document));
  const auto word = [](const std::filesystem::path& path) {
    return Subprocess::word_for(std::filesystem::absolute(path).make_preferred().string());
  };
  Subprocess build(fmt::format("{} run {} --seed {} --jobs 1 --replays none --out {}",
                               std::filesystem::is_regular_file(program) ? word(program) : program,
                               word(file), seed, word(folder.path() / "out")),
                   file, patience);
  for (std::array<char, 4096> unwanted{}; build.read(unwanted) > 0;) {
  }
  if (const std::string how = build.wait(); !how.empty())
    throw InputError(fmt::format("--against: {} {}: {}", program, how, trim(build.last_errors())));
  const std::string table = read_bytes(folder.path() / "out" / "runs.csv");
  // Builds differ in how many columns follow the hash.
  constexpr std::size_t hash_column = 5;
  const std::vector<std::string_view> cells = split(split(trim(table), '\n').back(), ',');
  const std::optional<std::uint64_t> hash =
      cells.size() > hash_column ? parse_hash(cells[hash_column]) : std::nullopt;
  if (!hash) throw InputError("--against: " + program + " gave no hash");
  return *hash;
}

/// What must stay true of a fight while it shrinks. Without either of these, it is that an
/// expectation fails, or that the run stops with an error.
struct ShrinkOptions {
  std::vector<std::string> changes = {};  ///< They make a difference.
  /// Another build behaves differently. For a game's own engine, it is another engine.
  std::string against = {};
  std::optional<Seeds> seeds = {};  ///< To find the first that shows it.

  [[nodiscard]] bool seeks_failure() const { return changes.empty() && against.empty(); }
};

class Shrinker {
 public:
  Shrinker(const ShrinkOptions& options, Evaluator& evaluator)
      : options_(options), evaluator_(evaluator) {}

  std::optional<Shrunk> run(const Value& document) {
    const Evaluator::Loaded loaded = evaluator_.load(document);
    const Scenario& whole = loaded.scenario();
    Value start = parse_toml(whole.resolved, whole.name);
    if (!options_.seeks_failure()) start.erase("expect");
    if (!options_.changes.empty()) (void)evaluator_.load(document, options_.changes);
    BatchSummary tried({});
    if (!find_seed(prepare(start), options_.seeds.value_or(whole.seeds), tried)) {
      refuse_faults_of_all_runs(tried, whole);
      return std::nullopt;
    }
    const Shrunk::Size before = size();
    (void)try_first({design::with_listed_walls(best_.document)});
    leave_time_to_spare();
    (void)try_first(design::pinned_forms(best_.document, *best_.own.runner, seed_));
    for (bool has_shrunk = true; has_shrunk;) {
      has_shrunk = false;
      for (const auto kind : design::kinds_of_cuts()) has_shrunk |= cut(kind);
      has_shrunk = has_shrunk || shorten();
    }
    tidy();
    best_.document.set("seeds", seed_value(seed_));
    return Shrunk{best_.document, seed_, symptom_, before, size()};
  }

 private:
  [[nodiscard]] Shrunk::Size size() const {
    const Scenario& scenario = best_.own.scenario();
    const Value* orders = best_.document.find("script");
    return {std::ssize(scenario.identities) - 1,
            orders != nullptr ? std::ssize(orders->children()) : 0, scenario.ticks};
  }

  Case prepare(const Value& document) {
    Case one{document, evaluator_.load(document, {}, true)};
    if (!options_.changes.empty()) one.other = evaluator_.load(document, options_.changes, true);
    if (const auto& engine = evaluator_.engine(); engine && !options_.against.empty())
      one.other = {
          std::make_shared<traces::Game>(
              document, std::make_shared<traces::Engine>(options_.against, engine->seconds())),
          one.own.info};
    return one;
  }

  /// In words, or empty. Any thread may call this.
  [[nodiscard]] std::string symptom_of(const Case& one, std::uint64_t seed, RunResult& run) const {
    run = one.own.run(seed);
    if (options_.seeks_failure())
      return run.error.empty() && !run.failures.empty() ? run.failures[0].message : run.error;
    require_ended(run);
    const std::string symptom =
        options_.changes.empty()
            ? options_.against + " behaves differently"
            : "--set " + join(options_.changes, " --set ") + " makes a difference";
    if (!one.other) return hash_from(options_.against, one, seed) != run.hash ? symptom : "";
    const RunResult other = one.other->run(seed);
    require_ended(other);
    const bool is_alike =
        other.hash == run.hash && other.winner == run.winner && other.outcome == run.outcome;
    return is_alike ? "" : symptom;
  }

  /// Keeps only the expectation that fails there.
  bool find_seed(Case whole, const Seeds& seeds, BatchSummary& summary) {
    RunResult first;
    const auto try_seed = [&](std::uint64_t seed) {
      std::pair<std::string, RunResult> tried;
      tried.first = symptom_of(whole, seed, tried.second);
      return tried;
    };
    evaluator_.loop().run(SeedQueue(seeds), try_seed, [&](const auto& tried) {
      std::tie(symptom_, first) = tried;
      summary.add(first);
      if (!symptom_.empty()) evaluator_.loop().stop();
    });
    summary.end_scenario();
    if (symptom_.empty()) return false;
    seed_ = first.seed;
    gist_ = gist_of(symptom_);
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
    best_ = prepare(whole.document);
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
      std::string symptom = {};
    };
    std::size_t given = 0;
    const auto next = [&]() -> std::optional<Attempt> {
      for (; given < documents.size(); ++given) {
        try {
          Case smaller = prepare(documents[given]);
          return Attempt{given++, std::move(smaller)};
        } catch (const InputError& /*something still needs what was cut*/) {
          continue;
        }
      }
      return std::nullopt;
    };
    const auto attempt = [&](Attempt& one) {
      try {
        RunResult run;
        one.symptom = symptom_of(one.smaller, seed_, run);
        return std::move(one);
      } catch (const InputError& /*one of the two sides can't run it, so it shows nothing*/) {
        return Attempt{one.place, {}};
      }
    };
    std::optional<std::size_t> taken;
    evaluator_.loop().run(next, attempt, [&](Attempt& one) {
      if (one.symptom.empty() || gist_of(one.symptom) != gist_) return;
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
    for (Tick too_few = 0; best_.own.scenario().ticks - too_few > 1;) {
      const Tick ticks = (too_few + best_.own.scenario().ticks) / 2;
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
    if (!shorten()) return;
    Value roomy = whole.document;
    roomy.set("ticks", Value::integer(std::min<std::int64_t>(
                           spare * best_.own.scenario().ticks + 100, whole.own.scenario().ticks)));
    if (!try_first({roomy})) best_ = whole;
  }

  static void drop_empty_lists(Value& table) {
    for (std::size_t i = table.children().size(); i-- > 0;) {
      Value& child = table.child(i);
      drop_empty_lists(child);
      if (child.key() == "at" && child.children().size() == 1)
        table.set("at", Value(child.child(0)));
      if (table.is(Value::Kind::table) && child.is(Value::Kind::array) && child.children().empty())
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
  std::uint64_t seed_ = 0;
  std::string gist_;
  std::string symptom_;
  Case best_;
};

}  // namespace

Value ShrinkResult::to_value() const {
  Value table =
      record({{"found", Value::boolean(shrunk.has_value())}, {"runs", Value::integer(runs)}});
  if (!shrunk) return table;
  table.set("file", Value::text(file));
  table.set("seed", seed_value(shrunk->seed));
  table.set("symptom", Value::text(shrunk->symptom));
  for (const auto& [key, size] : {std::pair("before", shrunk->before), {"after", shrunk->after}})
    table.set(key, record({{"units", Value::integer(size.units)},
                           {"orders", Value::integer(size.orders)},
                           {"ticks", Value::integer(size.ticks)}}));
  return table;
}

ShrinkResult shrink(const ShrinkRequest& request, const Context& context) {
  const std::string mark = "# Shrunk from ";
  const std::string out = request.out.value_or("");
  if (out.empty()) throw InputError("shrink needs --out FILE");
  if (request.failing && request.against) throw InputError("give --failing or --against, not both");
  require_replaceable(out, mark + "*", "shrunk scenario", "--out");
  SearchOptions search = request.common;
  ShrinkOptions options{{}, request.against.value_or(""), seeds_in(request.seeds)};
  (request.failing || request.against ? search.overrides : options.changes) = request.changes;
  ShrinkResult result{out};
  const SearchBasis basis =
      search.evaluate(context, [&](const Value& document, Evaluator& evaluator) {
        result.shrunk = Shrinker(options, evaluator).run(document);
      });
  result.runs = basis.runs;
  if (!result.shrunk) {
    result.remarks = fmt::format(
        "There is nothing to shrink: {} in any of the {} seeds. --seeds tries others.\n",
        options.seeks_failure() ? "no expectation fails" : "behaviour is not different",
        result.runs);
    return result;
  }
  const std::string name = std::filesystem::path(search.scenario.value_or("")).filename().string();
  std::string comment = fmt::format("{}{}: {}", mark, name, result.shrunk->symptom);
  std::ranges::replace_if(
      comment, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  write_whole_file(out, comment + "\n" + print_toml(result.shrunk->document));
  return result;
}

}  // namespace skirmish::commands
