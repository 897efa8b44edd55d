#include "core/runs/goldens/golden.hpp"

#include <fmt/core.h>

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/toml.hpp"
#include "core/replay/outcome.hpp"

namespace skirmish {
namespace {

// Format 3 adds only what a game's runs need, so Skirmish's own are written in format 2.
constexpr int golden_format = 3;

std::uint64_t read_hash(const Input& input) {
  const std::optional<std::uint64_t> hash = parse_hash(input.text());
  if (!hash) input.mismatch("16 hexadecimal digits");
  return *hash;
}

Golden::Run read_golden_run(const Input& entry, std::int64_t format) {
  TableReader table(entry, "for a seed");
  Golden::Run run;
  run.ticks = table["ticks"].small({0, limits::ticks});
  run.winner = table["winner"].text("");
  run.hash = read_hash(table["hash"]);
  run.has_replay = table["replay"].flag(false);
  for (const char* metric : {"deaths", "damage_dealt"}) {
    for (const Input& subject :
         (format > 1 ? Input(table[metric].value()) : table[metric]).entries()) {
      run.metrics.emplace_back(subject.name() + "." + metric,
                               subject.integer({0, std::numeric_limits<std::int64_t>::max()}));
    }
  }
  if (format > 2) {
    run.outcome = read_hash(table["outcome"]);
    for (const Input& metric : table["metrics"].entries()) {
      (void)metric.number(
          {std::numeric_limits<std::int64_t>::min(), std::numeric_limits<std::int64_t>::max()});
      run.game_metrics.set(metric.name(), metric.value());
    }
  }
  table.finish();
  return run;
}

}  // namespace

std::optional<std::int64_t> Golden::Run::metric(const std::string& name) const {
  for (const auto& [own, value] : metrics) {
    if (own == name) return value;
  }
  return std::nullopt;
}

void Golden::Run::take_outcome(const replay::Replay& replay) {
  outcome = replay::outcome_hash(replay);
  for (const auto& [name, value, scale] : replay.ending().metrics)
    game_metrics.set(name, replay::metric_value(value, scale));
}

std::string Golden::Run::changed_game_metric(const Run& after) const {
  if (!outcome || !after.outcome) return "";
  const auto in = [](const Run& run, const std::string& name) {
    const Value* value = run.game_metrics.find(name);
    return value != nullptr ? *value : Value();
  };
  for (const Run* side : {this, &after}) {
    for (const Value& metric : side->game_metrics.children()) {
      const std::string& name = metric.key();
      if (in(*this, name) != in(after, name))
        return replay::metric_change_words(name, in(*this, name), in(after, name));
    }
  }
  return "";
}

bool Golden::Run::agrees_with(const Run& other) const {
  if (outcome && other.outcome && (outcome != other.outcome || !changed_game_metric(other).empty()))
    return false;
  return hash == other.hash && ticks == other.ticks && winner == other.winner &&
         std::ranges::all_of(metrics, [&](const auto& own) {
           return other.metric(own.first).value_or(own.second) == own.second;
         });
}

Golden Golden::read(const std::filesystem::path& file) {
  const Value document = parse_toml(read_text_file(file), path_text(file));
  TableReader table(Input(document, "golden"), "in a golden");
  const std::int64_t format = table["format"].integer({1, limits::amount});
  if (format > golden_format)
    table["format"].fail("this golden is of a newer format; use a newer Skirmish");
  Golden golden{file.stem().string(), table["source"].text(), {}};
  if (format > 1) {
    golden.rules = table["rules"].small({1, limits::amount});
    golden.definition = read_hash(table["scenario_hash"]);
    for (const Input& spawn : table["sides"].entries()) golden.sides[spawn.name()] = spawn.text();
  }
  for (const Input& entry : table["seed"].entries()) {
    const std::optional<std::int64_t> seed = parse_integer(entry.name());
    if (!seed || *seed < 0) entry.fail(quote(entry.name()) + " is not a seed");
    golden.runs[static_cast<std::uint64_t>(*seed)] = read_golden_run(entry, format);
  }
  table.finish();
  return golden;
}

std::string Golden::text() const {
  const int own_format = definition ? 2 : 1;
  std::string text =
      fmt::format("# Written by `skirmish check --update`.\nformat = {}\nsource = {}\n",
                  has_outcomes() ? golden_format : own_format, quote(source));
  if (definition)
    text += fmt::format("rules = {}\nscenario_hash = \"{}\"\n", rules, hash_text(*definition));
  if (!sides.empty()) {
    Value document = Value::table();
    Value& factions = document.set("sides", Value::table());
    for (const auto& [spawn, faction] : sides) factions.set(spawn, Value::text(faction));
    text += "\n" + std::string(trim(print_toml(document))) + "\n";
  }
  for (const auto& [seed, run] : runs) {
    text += fmt::format("\n[seed.{}]\nhash = \"{}\"\nticks = {}\n", seed, hash_text(run.hash),
                        run.ticks);
    if (!run.winner.empty()) text += "winner = " + quote(run.winner) + "\n";
    for (const std::string metric : {"deaths", "damage_dealt"}) {
      Value subjects = Value::table();
      for (const auto& [name, value] : run.metrics) {
        if (name.ends_with("." + metric))
          subjects.set(name.substr(0, name.rfind('.')), Value::integer(value));
      }
      text += fmt::format("{} = {}\n", metric, print_inline(subjects));
    }
    if (run.outcome)
      text += fmt::format("metrics = {}\noutcome = \"{}\"\n", print_inline(run.game_metrics),
                          hash_text(*run.outcome));
    if (run.has_replay) text += "replay = true\n";
  }
  return text;
}

// Subjects go "all", the factions, and then the spawns, so the first few are those that matter
// most.
void Golden::add(const RunResult& run) {
  constexpr std::size_t most_subjects = 6;
  Run& own = runs[run.seed] = {run.ticks, run.winner, run.hash, false, {}};
  for (std::size_t i = 0; i < run.metrics.size() && own.metrics.size() < 2 * most_subjects; ++i) {
    const MetricName& name = run.info->schema->metrics[i];
    if ((name.metric == "deaths" || name.metric == "damage_dealt") &&
        run.metrics[i] != RunResult::no_value)
      own.metrics.emplace_back(name.full(), run.metrics[i]);
  }
  own.ending = run.ending;
  own.outcome = run.outcome;
  if (!run.outcome) return;
  for (const auto& [name, metric] : run.metrics_by_name()) {
    if (metric.value != RunResult::no_value)
      own.game_metrics.set(name, replay::metric_value(metric.value, metric.scale));
  }
}

bool Golden::has_outcomes() const { return !runs.empty() && runs.begin()->second.outcome; }

std::filesystem::path Golden::replay_path(std::uint64_t seed) const {
  return std::filesystem::path(scenario) /
         fmt::format("{}-{}.skr", seed, hash_text(runs.at(seed).hash).substr(0, 8));
}

}  // namespace skirmish
