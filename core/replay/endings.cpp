#include "core/replay/endings.hpp"

#include <algorithm>

#include "core/document/record.hpp"
#include "core/document/toml.hpp"

namespace skirmish::replay {
namespace {

std::span<const Value> children_at(const Value& table, std::string_view key) {
  const Value* found = table.find(key);
  return found != nullptr ? std::span(found->children()) : std::span<const Value>();
}

std::optional<std::int64_t> value_named(std::span<const Metric> metrics, const std::string& name) {
  const auto found = std::ranges::find(metrics, name, &Metric::name);
  return found != metrics.end() ? std::optional(found->value) : std::nullopt;
}

/// A spawn that names a model takes its times from a game's tables.
bool may_enter_later(const Value& spawn) {
  return spawn.find("respawn_ms") != nullptr || spawn.find("interval_ms") != nullptr ||
         spawn.find("model") != nullptr;
}

bool is_spawn_order(const Value& order) {
  const Value* verb = order.find("do");
  return verb != nullptr && verb->as_text() == "spawn";
}

}  // namespace

EndingClues::EndingClues(const Value& scenario, bool is_of_a_game)
    : is_of_a_game_(is_of_a_game),
      has_latecomers_(std::ranges::any_of(children_at(scenario, "spawn"), may_enter_later) ||
                      std::ranges::any_of(children_at(scenario, "script"), is_spawn_order)) {
  if (const Value* ticks = scenario.find("ticks"))
    most_ticks_ = static_cast<Tick>(ticks->as_integer());
  const std::span<const Value> factions = children_at(scenario, "factions");
  for (const Value& faction : factions) {
    for (const Value& toward : faction.children()) {
      if (toward.as_text() == "aggressive") sides_.insert({faction.key(), toward.key()});
    }
  }
  has_bystanders_ = sides_.size() < factions.size();
}

bool EndingClues::reads(std::string_view metric) {
  return metric == "survivors" || metric == "spawns" || metric == "deaths";
}

// A side that has a survivor would have won, had the fight been over.
FightEnd EndingClues::end_of(Tick ticks, std::span<const Metric> metrics, bool is_whole) const {
  if (is_of_a_game_) return end_of_game(ticks, metrics);
  const auto any_side_has = [&](const std::string& metric) {
    const auto has = [&](const std::string& subject) {
      return value_named(metrics, subject + "." + metric) > 0;
    };
    return (!has_bystanders_ && has("all")) || std::ranges::any_of(sides_, has);
  };
  const auto is_wiped_out = [&](const std::string& subject) {
    return value_named(metrics, subject + ".survivors") == 0;
  };
  const bool ended_early = ticks < most_ticks_;
  if (any_side_has("survivors")) return ended_early ? FightEnd::undecided : FightEnd::timeout;
  const bool any_fought = any_side_has("spawns") || any_side_has("deaths");
  // Without a fight, the `stop` rule ends a run after its first tick.
  if (ended_early && is_whole)
    return any_fought || ticks > 1 ? FightEnd::draw : FightEnd::undecided;
  const bool none_is_left = is_wiped_out("all") || std::ranges::all_of(sides_, is_wiped_out);
  return any_fought && none_is_left && !has_latecomers_ ? FightEnd::draw : FightEnd::undecided;
}

FightEnd EndingClues::end_of_game(Tick ticks, std::span<const Metric> metrics) const {
  if (value_named(metrics, "all.survivors") == 0 && value_named(metrics, "all.deaths") > 0)
    return FightEnd::draw;
  const auto sides_left = std::ranges::count_if(metrics, [](const Metric& metric) {
    return metric.name.ends_with(".survivors") && metric.name != "all.survivors" &&
           metric.value > 0;
  });
  return ticks >= most_ticks_ && sides_left > 1 ? FightEnd::timeout : FightEnd::undecided;
}

FightEnd fight_end_of(const Replay& replay) {
  const Ending& ending = replay.ending();
  if (!ending.winner.empty()) return FightEnd::win;
  if (ending.stated != FightEnd::undecided || replay.recovered()) return ending.stated;
  const Header& header = replay.header();
  // A program that embeds Skirmish may finish a replay at any tick.
  return EndingClues(parse_toml(header.scenario, header.name), header.is_of_a_trace())
      .end_of(ending.ticks, ending.metrics, false);
}

std::string ending_words(const std::string& winner, FightEnd end) {
  if (winner.empty()) return word_for(end);
  const bool could_mislead =
      winner == word_for(FightEnd::draw) || winner == word_for(FightEnd::timeout);
  return could_mislead ? "faction " + winner : winner;
}

}  // namespace skirmish::replay
