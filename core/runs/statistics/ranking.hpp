#pragma once

#include "core/runs/statistics/summary.hpp"

namespace skirmish {

struct Rank {
  std::optional<Estimate> estimate;
  const ScenarioSummary* variant;
  bool is_tied = false;  ///< It is not the best, but can't be told from that.
};

struct Ranking {
  std::string metric;
  std::vector<Rank> ranks;
};

/// The variants of each scenario, the highest first; or the lowest, if the metric begins with "-".
/// Without a metric: the first faction's wins, or if nobody ever wins, all damage dealt.
[[nodiscard]] std::vector<Ranking> rank_variants(const BatchSummary& batch,
                                                 const std::optional<std::string>& metric);

}  // namespace skirmish
