#include "core/runs/tournaments/games.hpp"

#include <algorithm>

#include "core/runs/statistics/summary.hpp"
#include "core/scenario/load/matches.hpp"

namespace skirmish::tournament {
namespace {

bool is_side(const SweptValue& one) { return one.key.starts_with(side_prefix); }

int points_for(Outcome outcome) {
  if (outcome == Outcome::win) return 2;
  return outcome == Outcome::loss ? 0 : 1;
}

}  // namespace

bool is_match(const EntryInfo& info) { return std::ranges::count_if(info.swept, is_side) == 2; }

int Games::points(std::size_t a, std::size_t b, std::size_t seed) const {
  return a == b ? most_points / 2 : points_for(of(a, b)[seed]) + 2 - points_for(of(b, a)[seed]);
}

void GameLog::begin(const EntryInfo& info) {
  log_.reset();
  if (!is_match(info)) return;
  Variant sides;
  Variant rest;
  std::ranges::partition_copy(info.swept, std::back_inserter(sides), std::back_inserter(rest),
                              is_side);
  const std::string variant = name_of_variant(rest);
  if (sides[0].value == sides[1].value) return;
  auto log = std::ranges::find_if(logs_, [&](const Log& one) {
    return one.head.scenario == info.scenario && one.head.variant == variant;
  });
  if (log == logs_.end()) {
    log = logs_.insert(log, Log());
    log->head.scenario = info.scenario;
    log->head.variant = variant;
    log->head.factions = {sides[0].key.substr(side_prefix.size()),
                          sides[1].key.substr(side_prefix.size())};
  }
  const auto place_of = [&entrants = log->head.entrants](const SweptValue& side) {
    if (std::ranges::count(entrants, side.text()) == 0) entrants.push_back(side.text());
    return static_cast<std::size_t>(std::ranges::find(entrants, side.text()) - entrants.begin());
  };
  log_ = log - logs_.begin();
  match_.first = place_of(sides[0]);
  match_.second = place_of(sides[1]);
}

void GameLog::add(const RunResult& run) {
  if (std::exchange(entry_, run.entry) != run.entry) begin(*run.info);
  if (!log_) return;
  Log& log = logs_[*log_];
  const std::size_t place =
      log.seed_places.try_emplace(run.seed, log.seed_places.size()).first->second;
  if (!run.error.empty()) return;
  Played& played = log.matches[match_];
  played.resize(std::max(played.size(), place + 1));
  const bool first_won = is_among_winners(run.winner, log.head.factions[0]);
  if (first_won != is_among_winners(run.winner, log.head.factions[1])) {
    played[place] = first_won ? Outcome::win : Outcome::loss;
  } else {
    played[place] = run.ending == FightEnd::timeout ? Outcome::timeout : Outcome::draw;
  }
}

std::vector<Games> GameLog::tournaments() const {
  std::vector<Games> all;
  for (const Log& log : logs_) {
    Games games = log.head;
    const std::size_t count = games.entrants.size();
    if (log.matches.size() < count * (count - 1)) continue;
    games.outcomes.resize(count * count);
    for (std::size_t seed = 0; seed < log.seed_places.size(); ++seed) {
      const bool is_whole = std::ranges::all_of(log.matches, [&](const auto& match) {
        return seed < match.second.size() && match.second[seed].has_value();
      });
      ++(is_whole ? games.seeds : games.seeds_left_out);
      if (!is_whole) continue;
      for (const auto& [pair, played] : log.matches)
        games.outcomes[pair.first * count + pair.second].push_back(
            played[seed].value_or(Outcome::draw));
    }
    if (games.seeds > 0) all.push_back(std::move(games));
  }
  return all;
}

}  // namespace skirmish::tournament
