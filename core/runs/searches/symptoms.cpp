#include "core/runs/searches/symptoms.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/document/record.hpp"
#include "core/document/toml.hpp"
#include "core/replay/diff.hpp"
#include "core/runs/traces/game.hpp"

namespace skirmish::design {
namespace {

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

}  // namespace

std::string Symptom::gist() const {
  if (words.find("was never seen") != std::string::npos) return "never seen";
  const std::size_t bound = words.rfind("; expected");
  std::string gist =
      words.substr(bound != std::string::npos ? bound : std::min(words.rfind(": "), words.size()));
  std::erase_if(gist, [](char c) { return c >= '0' && c <= '9'; });
  return gist;
}

SymptomFinder::SymptomFinder(const ShrinkOptions& options, Evaluator& evaluator)
    : options_(options), evaluator_(evaluator) {
  if (!evaluator.engine() || options.against.empty()) return;
  traces::Engine::Options other = evaluator.engine()->options();
  other.command = options.against;
  other_engine_ = std::make_shared<traces::Engine>(std::move(other));
}

Case SymptomFinder::prepare(const Value& document) const {
  Case one{document, evaluator_.load(document, {}, true)};
  if (!options_.changes.empty()) one.other = evaluator_.load(document, options_.changes, true);
  if (other_engine_)
    one.other = {std::make_shared<traces::Game>(document, other_engine_), one.own.info};
  return one;
}

Value SymptomFinder::game_difference(const Evaluator::Loaded& before,
                                     const Evaluator::Loaded& after, std::uint64_t seed) const {
  return evaluator_.ask(chain(chain(before.key, after.key), seed), 2, [&] {
    const TemporaryFolder scratch;
    const replay::Replay a = before.runner->lean_replay(seed, scratch.path() / "a.skr");
    const replay::Replay b = after.runner->lean_replay(seed, scratch.path() / "b.skr");
    if (a.recovered() && b.recovered())
      throw RunError("both runs stopped with an error: " + b.failure());
    const auto first = replay::diff(a, b, false, evaluator_.engine()->options().leeway).first;
    if (!first) return Value();
    return record(
        {{"tick", Value::integer(first->tick)},
         {"unit", text_or_none(first->unit)},
         {"field", Value::text(first->field)},
         {"a", first->a},
         {"b", first->b},
         {"one_fails", Value::boolean(first->unit.empty() && (a.recovered() || b.recovered()))}});
  });
}

Symptom SymptomFinder::find(const Case& one, std::uint64_t seed) const {
  if (options_.seeks_failure()) {
    RunResult run = evaluator_.run_once(one.own, seed, true);
    std::string words =
        run.error.empty() && !run.failures.empty() ? run.failures[0].message : run.error;
    return {std::move(words), {}, std::move(run)};
  }
  const std::string words =
      options_.changes.empty()
          ? options_.against + " behaves differently"
          : "--set " + join(options_.changes, " --set ") + " makes a difference";
  if (one.other && evaluator_.engine()) {
    const Value first = other_engine_ ? game_difference(*one.other, one.own, seed)
                                      : game_difference(one.own, *one.other, seed);
    if (first.is(Value::Kind::none)) return {""};
    return {words + (first.find("one_fails")->as_boolean() ? ": one of the two runs fails" : ""),
            first};
  }
  const auto run_of = [&](const Evaluator::Loaded& side) {
    RunResult run = evaluator_.run_once(side, seed, false);
    require_ended(run);
    return run;
  };
  const RunResult own = run_of(one.own);
  if (!one.other) return {hash_from(options_.against, one, seed) != own.hash ? words : ""};
  const RunResult other = run_of(*one.other);
  return {other.hash == own.hash && other.winner == own.winner ? "" : words};
}

}  // namespace skirmish::design
