#include "core/runs/statistics/summary.hpp"

#include <cmath>

namespace skirmish {
namespace {

std::string usual_ranking(const std::vector<const ScenarioSummary*>& variants) {
  const bool any_wins = std::ranges::any_of(
      variants, [](const ScenarioSummary* variant) { return !variant->wins.empty(); });
  const std::vector<std::string>& factions = variants[0]->info->schema->factions;
  return any_wins && !factions.empty() ? std::string(wins_prefix) + factions[0]
                                       : "all.damage_dealt";
}

/// On paired seeds where the samples allow. Otherwise their intervals must not meet.
bool differ_for_sure(const ScenarioSummary& a, const ScenarioSummary& b, const std::string& metric,
                     double alpha) {
  const auto is_whole = [&](const ScenarioSummary& one) {
    return one.samples.contains(metric) && std::ssize(one.samples.at(metric)) == one.runs;
  };
  if (!is_whole(a) || !is_whole(b) || a.runs != b.runs) {
    const Estimate first = a.estimate(metric).value_or(Estimate());
    const Estimate second = b.estimate(metric).value_or(Estimate());
    return std::abs(first.mean - second.mean) > first.margin() + second.margin();
  }
  RunningStats differences;
  for (std::size_t i = 0; i < a.samples.at(metric).size(); ++i) {
    const std::optional<std::int64_t> first = a.samples.at(metric)[i];
    const std::optional<std::int64_t> second = b.samples.at(metric)[i];
    if (first && second) differences.add(*first - *second);
  }
  return chance_of(differences) <= alpha;
}

}  // namespace

std::vector<Ranking> rank_variants(const BatchSummary& batch,
                                   const std::optional<std::string>& metric) {
  constexpr double alpha = 0.05;
  std::map<std::string, std::vector<const ScenarioSummary*>> by_scenario;
  for (const ScenarioSummary& summary : batch.scenarios()) {
    if (!summary.info->swept.empty()) by_scenario[summary.info->scenario].push_back(&summary);
  }
  std::vector<Ranking> rankings;
  for (const auto& [scenario, variants] : by_scenario) {
    const double order = metric && metric->starts_with('-') ? -1 : 1;
    auto& [name, ranks] = rankings.emplace_back(
        Ranking{metric ? metric->substr(order < 0 ? 1 : 0) : usual_ranking(variants), {}});
    for (const ScenarioSummary* variant : variants)
      ranks.push_back({variant->estimate(name), variant});
    std::ranges::stable_sort(ranks, [&](const Rank& a, const Rank& b) {
      return a.estimate && (!b.estimate || order * a.estimate->mean > order * b.estimate->mean);
    });
    // The best was picked from among them all, so each has only its share of the risk.
    for (Rank& rank : std::span(ranks).subspan(1))
      rank.is_tied =
          rank.estimate && !differ_for_sure(*ranks[0].variant, *rank.variant, name,
                                            alpha / static_cast<double>(ranks.size() - 1));
  }
  return rankings;
}

}  // namespace skirmish
