#include "core/runs/statistics/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/base/files.hpp"
#include "core/base/text.hpp"

namespace skirmish {
namespace {

void add_pair(MetricShift& shift, std::uint64_t seed, std::int64_t a, std::int64_t b) {
  constexpr std::size_t most_outliers = 3;
  shift.a.add(a);
  shift.b.add(b);
  shift.differences.add(b - a);
  if (a == b) return;
  const auto is_smaller = [&](const MetricShift::Outlier& other) {
    return std::abs(other.b - other.a) < std::abs(b - a);
  };
  std::vector<MetricShift::Outlier>& outliers = shift.outliers;
  outliers.insert(std::ranges::find_if(outliers, is_smaller), {seed, a, b});
  if (outliers.size() > most_outliers) outliers.pop_back();
}

/// Takes the pairs of runs of one scenario after another.
class PairTaker {
 public:
  PairTaker(StoredBatch& a, StoredBatch& b, const CompareOptions& options)
      : a_(a), b_(b), options_(options) {}

  /// The shifts have no intervals yet. Runs that can't be compared are added to `unpaired`.
  ScenarioComparison take(const EntryPair& entry, std::vector<Unpaired>& unpaired) {
    ScenarioComparison result;
    if (entry.a != nullptr && entry.b != nullptr) {
      match_metrics(entry.a->info().schema, entry.b->info().schema);
      result = blank_;
      result.a = entry.a->whole;
      result.b = entry.b->whole;
    }
    std::map<std::string, std::int64_t> left_out;
    for (SeedPairs seeds(a_, b_, entry); seeds.advance();) {
      const RunResult* in_a = seeds.a();
      const RunResult* in_b = seeds.b();
      if (in_a == nullptr || in_b == nullptr) {
        ++left_out["only in " + path_text((in_a != nullptr ? a_ : b_).folder())];
      } else if (!in_a->error.empty() || !in_b->error.empty()) {
        ++left_out["ended in an error in " + path_text((in_b->error.empty() ? a_ : b_).folder())];
      } else {
        add(*in_a, *in_b, result, left_out);
      }
    }
    for (const MetricShift& shift : result.shifts) {
      if (shift.a.count() == 0) result.unshared_metrics.push_back(shift.name);
    }
    std::erase_if(result.shifts, [](const MetricShift& shift) { return shift.a.count() == 0; });
    for (const auto& [why, runs] : left_out)
      unpaired.push_back(
          {entry.title(), why, runs, (entry.b != nullptr ? entry.b : entry.a)->whole});
    return result;
  }

  /// The patterns that have fitted a metric of both batches.
  std::set<std::string> fitted;

 private:
  /// Notes a metric that only one batch has. Returns whether both have it, and it is wanted.
  bool admit(const std::string& name, bool shared) {
    bool wanted = options_.patterns.empty() ||
                  std::ranges::count(options_.gates, name, &Tolerance::metric) > 0;
    for (const std::string& pattern : options_.patterns) {
      if (!fits_pattern(name, pattern)) continue;
      wanted = true;
      if (shared) fitted.insert(pattern);
    }
    if (wanted && !shared) blank_.unshared_metrics.push_back(name);
    return wanted && shared;
  }

  void match_metrics(const std::shared_ptr<const ResultSchema>& a,
                     const std::shared_ptr<const ResultSchema>& b) {
    if (schemas_ == std::pair(a, b)) return;
    schemas_ = {a, b};
    blank_ = {};
    rows_.clear();
    changed_sides_ = replay::changed_side(a->sides, b->sides).has_value();
    std::map<std::string, std::size_t> in_b;
    for (std::size_t i = 0; i < b->metrics.size(); ++i) in_b[b->metrics[i].full()] = i;
    for (std::size_t i = 0; i < a->metrics.size(); ++i) {
      const MetricName& name = a->metrics[i];
      const auto twin = in_b.extract(name.full());
      if (!admit(name.full(), twin && b->metrics[twin.mapped()].scale == name.scale)) continue;
      rows_.emplace_back(i, twin.mapped());
      blank_.shifts.emplace_back().name = name.full();
      blank_.shifts.back().scale = name.scale;
    }
    for (const auto& [name, row] : in_b) admit(name, false);
    if (admit("ticks", true)) blank_.shifts.emplace_back().name = "ticks";
    for (const std::string& faction : a->factions) {
      const std::string name = std::string(wins_prefix) + faction;
      if (admit(name, b->has_wins(name))) blank_.wins.emplace_back().name = name;
    }
    for (const std::string& faction : b->factions) {
      if (const std::string name = std::string(wins_prefix) + faction; !a->has_wins(name))
        admit(name, false);
    }
    for (const EndShare& share : end_shares) {
      if (admit(share.name, true)) blank_.endings.emplace_back().name = share.name;
    }
  }

  /// An undecided run may have been a draw or a timeout, which an older file can't always tell.
  [[nodiscard]] bool can_compare_endings(const RunResult& a, const RunResult& b) const {
    if (a.ending != FightEnd::undecided && b.ending != FightEnd::undecided) return true;
    return a.ending == b.ending && std::min(a_.head().format, b_.head().format) > 2;
  }

  void add(const RunResult& a, const RunResult& b, ScenarioComparison& result,
           std::map<std::string, std::int64_t>& left_out) const {
    ++result.pairs;
    if (changed_sides_ || a.hash != b.hash || a.ticks != b.ticks || !a.has_winner_of(b) ||
        (a.info->schema->is_of_a_game() && !a.has_outcome_of(b)))
      ++result.changed_runs;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      MetricShift& shift = result.shifts[i];
      const std::int64_t before = a.metrics[rows_[i].first];
      const std::int64_t after = b.metrics[rows_[i].second];
      if (before != RunResult::no_value && after != RunResult::no_value) {
        add_pair(shift, a.seed, before, after);
      } else if ((a.surely_has(before) || b.surely_has(after)) &&
                 std::ranges::count(options_.gates, shift.name, &Tolerance::metric) > 0) {
        ++left_out["only one side has " + shift.name];
      }
    }
    if (result.shifts.size() > rows_.size())
      add_pair(result.shifts.back(), a.seed, a.ticks, b.ticks);
    if (!can_compare_endings(a, b)) result.endings.clear();
    for (std::vector<MetricShift>* list : {&result.wins, &result.endings}) {
      for (MetricShift& share : *list)
        add_pair(share, a.seed, counts_for(share.name, a) ? 1 : 0,
                 counts_for(share.name, b) ? 1 : 0);
    }
  }

  StoredBatch& a_;
  StoredBatch& b_;
  const CompareOptions& options_;
  std::pair<std::shared_ptr<const ResultSchema>, std::shared_ptr<const ResultSchema>> schemas_;
  bool changed_sides_ = false;
  ScenarioComparison blank_;
  std::vector<std::pair<std::size_t, std::size_t>> rows_;
};

/// A quantity that is equal in every pair can raise no alarm, so it takes no share of alpha.
std::int64_t count_tests(const std::vector<MetricShift>& shifts) {
  return std::ranges::count_if(
      shifts, [](const MetricShift& shift) { return shift.differences.nonzero() > 0; });
}

/// In standard deviations of the differences.
double sureness(const MetricShift& shift) {
  return shift.differences.nonzero() == 0
             ? -1
             : std::abs(shift.differences.mean()) / std::max(shift.differences.deviation(), 1e-9);
}

}  // namespace

Comparison::Comparison(StoredBatch& a, StoredBatch& b, CompareOptions options)
    : a_(a), b_(b), options_(std::move(options)), entries_(pair_entries(a, b, true)) {
  for (const StoredBatch* side : {&a, &b}) {
    if (const Shard& shard = side->head().shard;
        shard.count > 1 && !options_.gates.empty() && !options_.allow_unpaired)
      throw InputError(
          fmt::format("--fail-on: {} is only shard {}/{} of a batch; `merge` the shards first, or "
                      "give --allow-unpaired to judge these runs alone",
                      path_text(side->folder()), shard.index, shard.count));
  }
  PairTaker taker(a, b, options_);
  std::shared_ptr<const EntryInfo> first;
  for (const EntryPair& entry : entries_) {
    const ScenarioComparison scenario = taker.take(entry, unpaired_);
    if (scenario.pairs == 0) continue;
    if (!first) first = scenario.a;
    tests_ += count_tests(scenario.shifts) + count_tests(scenario.wins);
    tests_of_endings_ += count_tests(scenario.endings);
    open_gates(scenario);
  }
  if (!first)
    throw InputError(fmt::format(
        "{} and {} have no scenario and seed in common{}", path_text(a.folder()),
        path_text(b.folder()),
        unpaired_.empty() ? "" : "; " + unpaired_[0].scenario + ": " + unpaired_[0].why));
  for (const std::string& pattern : options_.patterns) {
    if (!taker.fitted.contains(pattern))
      throw InputError("--metric: no metric that both batches have fits " + quote(pattern));
  }
  for (const Tolerance& tolerance : options_.gates) {
    if (std::ranges::none_of(
            gates_, [&](const Gate& gate) { return gate.tolerance.metric == tolerance.metric; }))
      require_metric(*first, tolerance.metric, "--fail-on");
  }
  // In the order in which they were given.
  std::ranges::stable_sort(gates_, {}, [&](const Gate& gate) {
    return std::ranges::find(options_.gates, gate.tolerance) - options_.gates.begin();
  });
  judge_gates(gates_, options_.alpha, options_.fail_unsure);
}

void Comparison::open_gates(const ScenarioComparison& scenario) {
  for (const Tolerance& tolerance : options_.gates) {
    for (const std::vector<MetricShift>* list :
         {&scenario.shifts, &scenario.wins, &scenario.endings}) {
      const auto found = std::ranges::find(*list, tolerance.metric, &MetricShift::name);
      if (found != list->end()) gates_.push_back({tolerance, scenario.b->title(), *found});
    }
    if (end_counted_by(tolerance.metric) && scenario.endings.empty()) {
      throw InputError(fmt::format(
          "--fail-on: the {} of {} can't be compared, as a batch has undecided runs, which are not "
          "known to be draws or timeouts; if an older Skirmish made it, run it again",
          tolerance.metric, scenario.b->title()));
    }
    if (std::ranges::count(scenario.unshared_metrics, tolerance.metric) > 0) {
      throw InputError(fmt::format("--fail-on: at most one of the batches has {} in any seed of {}",
                                   quote(tolerance.metric), scenario.b->title()));
    }
  }
}

bool Comparison::failed() const {
  return fails_for_unpaired() || std::ranges::any_of(gates_, &Gate::failed);
}

void Comparison::for_each_scenario(const std::function<void(ScenarioComparison&)>& visit) const {
  // Bonferroni's correction.
  const auto set_intervals = [&](std::vector<MetricShift>& shifts, std::int64_t tests) {
    const double share = options_.alpha / static_cast<double>(std::max<std::int64_t>(tests, 1));
    for (MetricShift& shift : shifts)
      shift.interval = difference_interval(shift.differences, share);
  };
  const auto never_happens = [](const MetricShift& share) {
    return share.a.nonzero() + share.b.nonzero() == 0;
  };
  PairTaker taker(a_, b_, options_);
  for (const EntryPair& entry : entries_) {
    std::vector<Unpaired> known_already;
    ScenarioComparison scenario = taker.take(entry, known_already);
    if (scenario.pairs == 0) continue;
    std::erase_if(scenario.wins, never_happens);
    std::erase_if(scenario.endings, never_happens);
    set_intervals(scenario.shifts, tests_);
    set_intervals(scenario.wins, tests_);
    // Whether the endings are known has no bearing on the other intervals.
    set_intervals(scenario.endings, tests_ + tests_of_endings_);
    std::ranges::stable_sort(scenario.shifts, std::greater(), [](const MetricShift& shift) {
      return std::pair(shift.moved(), sureness(shift));
    });
    visit(scenario);
  }
}

}  // namespace skirmish
