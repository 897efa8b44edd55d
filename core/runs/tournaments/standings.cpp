#include "core/runs/tournaments/standings.hpp"

#include <cmath>
#include <deque>
#include <numeric>
#include <set>

namespace skirmish::tournament {
namespace {

using Places = std::vector<std::size_t>;

/// The mean of what each seed gives, from `low` to `high`, over `scale`. The interval counts one
/// more seed at each end, so that it has a width even if all seeds are alike.
Share mean_of(RunningStats values, std::int64_t low, std::int64_t high, double scale) {
  const double mean = values.mean() / scale;
  values.add(low);
  values.add(high);
  const auto end = [&](double way) {
    return std::clamp(values.mean() + way * values.margin(alpha), static_cast<double>(low),
                      static_cast<double>(high)) /
           scale;
  };
  return {mean, {std::min(end(-1), mean), std::max(end(1), mean)}};
}

RunningStats over_seeds(const Games& games, const auto& value_in) {
  RunningStats values;
  for (std::size_t seed = 0; seed < games.seeds; ++seed) values.add(value_in(seed));
  return values;
}

void count_games(const std::vector<Outcome>& outcomes, bool is_first, Record& record) {
  for (const Outcome outcome : outcomes) {
    if (outcome == Outcome::draw || outcome == Outcome::timeout) {
      ++(outcome == Outcome::draw ? record.draws : record.timeouts);
    } else {
      ++((outcome == Outcome::win) == is_first ? record.wins : record.losses);
    }
  }
}

class Judge {
 public:
  /// `order` has the place in `games` of each entrant of `standings`.
  Judge(const Games& games, Places order, Standings& standings)
      : games_(games),
        order_(std::move(order)),
        standings_(standings),
        beats_(order_.size(), std::vector<bool>(order_.size())) {}

  // Holm's method keeps the chance of any false edge at `alpha`, however many pairs there are.
  void judge_pairs() {
    std::vector<RunningStats> leads;
    std::vector<std::pair<double, std::size_t>> chances;
    for (std::size_t a = 0; a < order_.size(); ++a) {
      for (std::size_t b = a + 1; b < order_.size(); ++b) {
        add_pair(a, b);
        leads.push_back(lead(a, b, b));
        chances.emplace_back(chance_of(leads.back()), chances.size());
      }
    }
    std::ranges::sort(chances);
    auto left = static_cast<double>(chances.size());
    for (const auto& [chance, place] : chances) {
      Standings::Pair& pair = standings_.pairs[place];
      const Interval& score = pair.score.interval;
      if (chance <= alpha / left) {
        --left;
        pair.edge = pair.score.value > 0.5 ? Edge::a : Edge::b;
        (pair.edge == Edge::a ? beats_[pair.a][pair.b] : beats_[pair.b][pair.a]) = true;
      } else if (score.low >= 0.5 - even_within && score.high <= 0.5 + even_within) {
        pair.edge = Edge::even;
      } else {
        standings_.seeds_needed =
            std::max(standings_.seeds_needed, seeds_to_settle(pair, leads[place], alpha / left));
      }
    }
  }

  void find_dominances() {
    for (std::size_t weaker = 0; weaker < order_.size(); ++weaker) {
      for (std::size_t stronger = 0; stronger < order_.size(); ++stronger) {
        bool seems_so = lead(stronger, weaker, weaker).mean() > 0 && !is_even(stronger, weaker);
        bool is_sure = beats_[stronger][weaker];
        for (std::size_t other = 0; seems_so && other < order_.size(); ++other) {
          if (other == weaker || other == stronger) continue;
          const Share gap = mean_of(lead(stronger, weaker, other), -Games::most_points,
                                    Games::most_points, Games::most_points);
          seems_so = gap.value >= -even_within && gap.interval.high >= 0;
          is_sure &= gap.interval.low >= -even_within;
        }
        if (seems_so) standings_.dominances.push_back({weaker, stronger, is_sure});
      }
    }
  }

  // The shortest through each sure win that lies on any.
  void find_cycles() {
    std::set<std::pair<std::size_t, Places>> found;
    for (std::size_t loser = 0; loser < order_.size(); ++loser) {
      const std::vector<Places> chains = chains_from(loser);
      for (std::size_t winner = 0; winner < order_.size(); ++winner) {
        Places cycle = chains[winner];
        if (!beats_[winner][loser] || cycle.empty()) continue;
        std::ranges::rotate(cycle, std::ranges::min_element(cycle));
        found.emplace(cycle.size(), cycle);
      }
    }
    for (const auto& [length, cycle] : found) standings_.cycles.push_back(cycle);
  }

 private:
  /// By how many points `a` does better than `b` against `other`.
  [[nodiscard]] RunningStats lead(std::size_t a, std::size_t b, std::size_t other) const {
    return over_seeds(games_, [&](std::size_t seed) {
      return games_.points(order_[a], order_[other], seed) -
             games_.points(order_[b], order_[other], seed);
    });
  }

  [[nodiscard]] bool is_even(std::size_t a, std::size_t b) const {
    const auto [first, second] = std::minmax(a, b);
    const std::size_t earlier = first * (2 * order_.size() - first - 1) / 2;
    return standings_.pairs[earlier + second - first - 1].edge == Edge::even;
  }

  void add_pair(std::size_t a, std::size_t b) {
    Standings::Pair& pair = standings_.pairs.emplace_back(Standings::Pair{a, b});
    for (const bool is_first : {true, false}) {
      const std::vector<Outcome>& outcomes =
          is_first ? games_.of(order_[a], order_[b]) : games_.of(order_[b], order_[a]);
      count_games(outcomes, is_first, pair.record);
      count_games(outcomes, is_first, standings_.entrants[a].record);
      count_games(outcomes, !is_first, standings_.entrants[b].record);
    }
    const auto points = [&](std::size_t seed) { return games_.points(order_[a], order_[b], seed); };
    pair.score = mean_of(over_seeds(games_, points), 0, Games::most_points, Games::most_points);
  }

  /// To show its lead, or else that it is even, and at least 100 and twice as many as there are.
  [[nodiscard]] std::int64_t seeds_to_settle(const Standings::Pair& pair, const RunningStats& leads,
                                             double level) const {
    const auto seeds = static_cast<double>(games_.seeds);
    const double margin = (pair.score.interval.high - pair.score.interval.low) / 2;
    double needed = seeds * std::pow(2 * margin / even_within, 2);
    if (leads.mean() != 0)
      needed = std::min(needed, static_cast<double>(pairs_needed(leads, level)));
    needed = std::max({needed, 2 * seeds, 100.0});
    const double step = std::pow(10, std::floor(std::log10(needed)));
    return std::llround(std::ceil(needed / step) * step);
  }

  /// For each entrant, the shortest chain of sure wins from `first` to it. Empty if there is none.
  [[nodiscard]] std::vector<Places> chains_from(std::size_t first) const {
    std::vector<Places> chains(order_.size());
    chains[first] = {first};
    for (std::deque<std::size_t> open{first}; !open.empty(); open.pop_front()) {
      for (std::size_t next = 0; next < order_.size(); ++next) {
        if (!beats_[open.front()][next] || !chains[next].empty()) continue;
        chains[next] = chains[open.front()];
        chains[next].push_back(next);
        open.push_back(next);
      }
    }
    return chains;
  }

  const Games& games_;
  Places order_;
  Standings& standings_;
  std::vector<std::vector<bool>> beats_;  // For sure.
};

Share first_side_score_of(const Games& games) {
  const auto most =
      static_cast<std::int64_t>(2 * games.entrants.size() * (games.entrants.size() - 1));
  const auto points_in = [&](std::size_t seed) {
    std::int64_t points = most / 2;
    for (const std::vector<Outcome>& match : games.outcomes) {
      if (match.empty()) continue;
      points += (match[seed] == Outcome::win ? 1 : 0) - (match[seed] == Outcome::loss ? 1 : 0);
    }
    return points;
  };
  return mean_of(over_seeds(games, points_in), 0, most, static_cast<double>(most));
}

}  // namespace

Standings Standings::of(const Games& games) {
  const std::vector<Rating> ratings = ratings_of(games);
  const std::vector<Share> mix = mix_of(games);
  Places order(games.entrants.size());
  std::iota(order.begin(), order.end(), 0);
  // Rounded, so that equals keep their order on every machine.
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t i) { return std::llround(ratings[i].value * 1000); });
  Standings standings;
  standings.scenario = games.scenario;
  standings.variant = games.variant;
  standings.first_side = games.factions[0];
  standings.first_side_score = first_side_score_of(games);
  standings.seeds = games.seeds;
  standings.seeds_left_out = games.seeds_left_out;
  for (const std::size_t i : order)
    standings.entrants.push_back({games.entrants[i], ratings[i], mix[i]});
  Judge judge(games, std::move(order), standings);
  judge.judge_pairs();
  judge.find_dominances();
  judge.find_cycles();
  return standings;
}

std::vector<Standings> standings_of(const GameLog& log) {
  std::vector<Standings> all;
  for (const Games& games : log.tournaments()) all.push_back(Standings::of(games));
  return all;
}

}  // namespace skirmish::tournament
