#include "cli/result_text.hpp"

#include <fmt/core.h>

#include <cmath>

namespace skirmish::cli {
namespace {

using tournament::Edge;

std::string whole_words(double value) { return std::to_string(std::llround(value)); }

std::string range_words(const Interval& interval, double scale) {
  return whole_words(interval.low * scale) + " to " + whole_words(interval.high * scale);
}

void append_record(const tournament::Record& record, std::vector<std::string>& row) {
  for (const std::int64_t count : {record.wins, record.draws, record.timeouts, record.losses})
    row.push_back(std::to_string(count));
}

}  // namespace

void print_standings(const Console& console, const tournament::Standings& standings) {
  constexpr std::size_t most_pairs = 45;
  const std::string title =
      standings.scenario + (standings.variant.empty() ? "" : " (" + standings.variant + ")");
  TextRows rows{{title, "rating", "95%", "wins", "draws", "timeouts", "losses", "mix %", "95%"}};
  for (const auto& [name, rating, share, record] : standings.entrants) {
    rows.push_back({name, whole_words(rating.value),
                    rating.interval ? range_words(*rating.interval, 1) : "-"});
    append_record(record, rows.back());
    rows.back().insert(rows.back().end(),
                       {whole_words(100 * share.value), range_words(share.interval, 100)});
  }
  console.table(rows, "lrrrrrrrr");
  console.out << '\n';

  rows = {
      {"entrant", "against", "wins", "draws", "timeouts", "losses", "score %", "95%", "better"}};
  for (const auto& [a, b, record, score, edge] :
       std::span(standings.pairs).first(std::min(standings.pairs.size(), most_pairs))) {
    rows.push_back({standings.entrants[a].name, standings.entrants[b].name});
    append_record(record, rows.back());
    const bool is_sure = edge == Edge::a || edge == Edge::b;
    rows.back().insert(
        rows.back().end(),
        {whole_words(100 * score.value), range_words(score.interval, 100),
         is_sure ? standings.entrants[edge == Edge::a ? a : b].name : "(" + word_for(edge) + ")"});
  }
  console.table(rows, "llrrrrrrl");
  if (standings.pairs.size() > most_pairs)
    console.out << fmt::format("and {} more pairs, which --json and `skirmish report` show\n",
                               standings.pairs.size() - most_pairs);
  console.out << '\n';
  for (const std::string& answer : standings.answers()) console.out << answer << '\n';
}

}  // namespace skirmish::cli
