#include "core/runs/tournaments/standings.hpp"

#include <fmt/core.h>

#include <cmath>
#include <span>

#include "core/base/text.hpp"

namespace skirmish::tournament {
namespace {

constexpr std::size_t most_named = 8;

/// "a, b and c".
std::string listed(std::vector<std::string> items) {
  if (items.size() > most_named + 1) {
    const std::size_t rest = items.size() - most_named;
    items.resize(most_named);
    items.push_back(std::to_string(rest) + " more");
  }
  const std::string last = items.back();
  items.pop_back();
  return items.empty() ? last : join(items, ", ") + " and " + last;
}

std::string percent(double share) { return fmt::format("{:.0f}%", 100 * share); }

std::string share_words(const Share& share) {
  return fmt::format("{} ({} to {})", percent(share.value), percent(share.interval.low),
                     percent(share.interval.high));
}

void tell_of_dominances(const Standings& all, std::vector<std::string>& answers) {
  const std::size_t earlier = answers.size();
  for (std::size_t weaker = 0; weaker < all.entrants.size(); ++weaker) {
    std::vector<std::string> sure;
    std::vector<std::string> seeming;
    for (const Standings::Dominance& one : all.dominances) {
      if (one.weaker == weaker)
        (one.is_sure ? sure : seeming).push_back(all.entrants[one.stronger].name);
    }
    const std::string& name = all.entrants[weaker].name;
    if (!sure.empty()) {
      answers.push_back(
          fmt::format("Dominated: {}, by {}. {} it, and does as well against everyone else.", name,
                      listed(sure), sure.size() == 1 ? "That beats" : "Each beats"));
    } else if (!seeming.empty()) {
      answers.push_back(fmt::format("Perhaps dominated: {}, by {}. The seeds are too few to tell.",
                                    name, listed(seeming)));
    }
  }
  if (answers.size() == earlier) answers.emplace_back("No entrant is dominated in these games.");
}

void tell_of_cycles(const Standings& all, std::vector<std::string>& answers) {
  for (const std::vector<std::size_t>& cycle :
       std::span(all.cycles).first(std::min(all.cycles.size(), most_named))) {
    std::string words = "A cycle: ";
    for (const std::size_t place : cycle) words += all.entrants[place].name + " > ";
    answers.push_back(words + all.entrants[cycle[0]].name + ".");
  }
  if (all.cycles.size() > most_named)
    answers.push_back(fmt::format("There are {} more cycles.", all.cycles.size() - most_named));
  if (all.cycles.empty())
    answers.emplace_back(all.seeds_needed == 0
                             ? "No entrants beat each other in a cycle."
                             : "The sure wins make no cycle, but the unknown pairs may hide one.");
}

void tell_of_the_mix(const Standings& all, std::vector<std::string>& answers) {
  constexpr double widest = 0.25;
  std::vector<std::string> picks;
  bool is_loose = all.seeds < 10;
  for (const Standings::Entrant& one : all.entrants) {
    if (one.share.value >= 0.005) picks.push_back(one.name + " " + percent(one.share.value));
    is_loose |= one.share.interval.high - one.share.interval.low > widest;
  }
  answers.push_back(fmt::format("The best players would pick {}.{}", listed(picks),
                                is_loose ? " Other seeds could give quite another mix." : ""));
}

void tell_of_doubts(const Standings& all, std::vector<std::string>& answers) {
  std::vector<std::string> unknown;
  std::int64_t games = 0;
  std::int64_t timeouts = 0;
  for (const auto& [a, b, record, score, edge] : all.pairs) {
    if (edge == Edge::unknown)
      unknown.push_back(all.entrants[a].name + " against " + all.entrants[b].name);
    games += record.wins + record.draws + record.timeouts + record.losses;
    timeouts += record.timeouts;
  }
  if (!unknown.empty())
    answers.push_back(
        fmt::format("The seeds are too few to tell who is better in {}. Try --seeds 1..{}.",
                    listed(unknown), all.seeds_needed));
  for (const auto& [name, rating, share, record] : all.entrants) {
    if (record.draws + record.timeouts == 0 && (record.wins == 0 || record.losses == 0))
      answers.push_back(fmt::format("Every game of {} was a {}, so its true rating may be far {}.",
                                    name, record.wins == 0 ? "loss" : "win",
                                    record.wins == 0 ? "lower" : "higher"));
  }
  if (timeouts * 10 > games)
    answers.push_back(fmt::format(
        R"({} of {} games ran out of ticks, and count as half a win; a higher "ticks" may decide them.)",
        timeouts, games));
  if (const Share& side = all.first_side_score;
      !side.interval.holds(0.5) && std::abs(side.value - 0.5) > even_within)
    answers.push_back(
        fmt::format("The side {} scores {}, whoever plays it. Playing both sides evens that out.",
                    all.first_side, share_words(side)));
  if (all.seeds_left_out > 0)
    answers.push_back(fmt::format("{} of {} seeds are left out, as they lack a game.",
                                  all.seeds_left_out, all.seeds + all.seeds_left_out));
}

void put_record(const Record& games, Value& table) {
  table.set("wins", Value::integer(games.wins));
  table.set("draws", Value::integer(games.draws));
  table.set("timeouts", Value::integer(games.timeouts));
  table.set("losses", Value::integer(games.losses));
}

/// To a tenth, and never a negative zero.
Value rating_value(double rating) { return Value::decimal(std::round(rating * 10) / 10 + 0.0); }

}  // namespace

std::vector<std::string> Standings::answers() const {
  std::vector<std::string> all;
  tell_of_dominances(*this, all);
  tell_of_cycles(*this, all);
  tell_of_the_mix(*this, all);
  tell_of_doubts(*this, all);
  return all;
}

Value Standings::to_value() const {
  const auto name = [&](std::size_t place) { return Value::text(entrants[place].name); };
  const auto entrant_value = [](const Entrant& one) {
    const std::optional<Interval>& range = one.rating.interval;
    Value table =
        record({{"name", Value::text(one.name)},
                {"rating", rating_value(one.rating.value)},
                {"interval",
                 range ? list_of({rating_value(range->low), rating_value(range->high)}) : Value()},
                {"mix_interval", one.share.interval.to_value()}});
    put_record(one.record, table);
    return table;
  };
  const auto pair_value = [&](const Pair& pair) {
    Value table = record({{"a", name(pair.a)}, {"b", name(pair.b)}});
    put_record(pair.record, table);
    table.set("score", Value::decimal(pair.score.value));
    table.set("interval", pair.score.interval.to_value());
    table.set("better", Value::text(word_for(pair.edge)));
    return table;
  };
  const auto dominance_value = [&](const Dominance& one) {
    return record({{"name", name(one.weaker)},
                   {"by", name(one.stronger)},
                   {"sure", Value::boolean(one.is_sure)}});
  };
  Value mix = Value::map();
  for (const Entrant& one : entrants) mix.set(one.name, Value::decimal(one.share.value));
  return record(
      {{"scenario", Value::text(scenario)},
       {"variant", Value::text(variant)},
       {"seeds", Value::natural(seeds)},
       {"seeds_needed", seeds_needed > 0 ? Value::integer(seeds_needed) : Value()},
       {"entrants", list_of(entrants, entrant_value)},
       {"pairs", list_of(pairs, pair_value)},
       {"dominated", list_of(dominances, dominance_value)},
       {"cycles", list_of(cycles, [&](const auto& cycle) { return list_of(cycle, name); })},
       {"mix", mix},
       {"answers", list_of(answers())}});
}

}  // namespace skirmish::tournament
