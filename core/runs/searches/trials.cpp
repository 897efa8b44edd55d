#include "core/runs/searches/trials.hpp"

#include <fmt/core.h>

#include <cmath>

namespace skirmish::design {
namespace {

constexpr std::int64_t most_seeds = 20'000;

}  // namespace

Trials::Trials(const std::vector<Fight>& fights, const std::vector<Knob>& all_knobs,
               const std::vector<Aim>& all_aims, std::uint64_t first_seed, Evaluator& evaluator)
    : knobs(all_knobs),
      aims(all_aims),
      fights_(fights),
      first_seed_(first_seed),
      next_fresh_seed_(first_seed + 5 * most_seeds),
      evaluator_(evaluator) {
  Setting highest;
  for (const Knob& knob : knobs) highest.push_back(knob.steps);
  load(highest);
  for (const Aim& aim : aims) {
    const EntryInfo& info = *load(Setting(knobs.size(), 0))[aim.fight].info;
    constexpr std::array options{"--minimize", "--target", "--maximize"};
    require_metric(info, aim.metric, *(options.begin() + 1 + aim.direction));
    readers_.emplace_back(*info.schema, aim.metric);
  }
}

const std::vector<Evaluator::Loaded>& Trials::load(const Setting& setting) {
  if (latest_.first == setting) return latest_.second;
  std::vector<std::string> changes;
  for (std::size_t i = 0; i < knobs.size(); ++i)
    changes.push_back(knobs[i].assignment(knobs[i].value(setting[i])));
  try {
    std::vector<Evaluator::Loaded> all;
    all.reserve(fights_.size());
    for (const Fight& fight : fights_)
      all.push_back(
          evaluator_.load(fight.document, changes_for(fight, fights_, changes), !samples_.empty()));
    latest_ = {setting, std::move(all)};
  } catch (const InputError& error) {
    if (!error.where.text().starts_with("--set ")) throw;
    throw InputError(Location::in("--vary " + error.where.text().substr(6)), error.cause);
  }
  return latest_.second;
}

void Trials::add_runs(const Setting& setting, std::uint64_t first, std::int64_t count,
                      Sample& sample) {
  const std::vector<Evaluator::Loaded> loaded = load(setting);
  sample.aims.resize(aims.size());
  sample.timeouts.resize(loaded.size());
  std::vector<MetricReader> readers;  // A setting may have other metrics than the next.
  readers.reserve(aims.size());
  for (const Aim& aim : aims) readers.emplace_back(*loaded[aim.fight].info->schema, aim.metric);
  for (std::size_t fight = 0; fight < loaded.size(); ++fight) {
    const auto take = [&](const RunResult& run) {
      for (std::size_t i = 0; i < aims.size(); ++i) {
        if (aims[i].fight != fight) continue;
        if (const std::optional<std::int64_t> value = readers[i].of(run))
          sample.aims[i].add(*value);
      }
      sample.timeouts[fight] += run.ending == FightEnd::timeout ? 1 : 0;
    };
    evaluator_.run(loaded[fight], {{first, first + static_cast<std::uint64_t>(count) - 1}}, take);
  }
  sample.seeds += count;
  for (std::size_t i = 0; i < aims.size(); ++i) {
    if (sample.aims[i].count() < 2)
      throw InputError(fmt::format("only {} of {} runs of {} have {}, which is too few for a mean",
                                   sample.aims[i].count(), sample.seeds,
                                   loaded[aims[i].fight].info->title(), aims[i].metric));
  }
}

const Trials::Sample& Trials::at(const Setting& setting, std::int64_t seeds) {
  Sample& sample = samples_[setting];
  if (sample.seeds < seeds)
    add_runs(setting, first_seed_ + static_cast<std::uint64_t>(sample.seeds), seeds - sample.seeds,
             sample);
  return sample;
}

Trials::Sample Trials::confirm(const Setting& setting, std::int64_t seeds, SeedRange& used) {
  Sample sample;
  add_runs(setting, next_fresh_seed_, seeds, sample);
  used = {next_fresh_seed_, next_fresh_seed_ + static_cast<std::uint64_t>(seeds) - 1};
  next_fresh_seed_ = used.last + 1;
  return sample;
}

double Trials::precision(const Sample& sample, std::size_t aim) const {
  if (const std::optional<double> given = aims[aim].precision) return *given;
  if (readers_[aim].is_share()) return 0.03;
  const double size = aims[aim].direction == 0 ? aims[aim].target : estimate(sample, aim).mean;
  const double spread = sample.aims[aim].deviation() / static_cast<double>(readers_[aim].scale());
  // A small mean that varies much would take seeds without end.
  return std::max({std::abs(size) / 100, spread / 16, 1e-9});
}

std::int64_t Trials::seeds_needed(const Sample& sample) const {
  constexpr double z = 1.96;
  double seeds = 40;
  for (std::size_t i = 0; i < aims.size(); ++i) {
    const double share = aims[i].direction == 0 ? aims[i].target : sample.aims[i].mean();
    const double spread = readers_[i].is_share() ? std::sqrt(std::max(share * (1 - share), 0.03))
                                                 : sample.aims[i].deviation() /
                                                       static_cast<double>(readers_[i].scale());
    const double ratio = z * spread / precision(sample, i);
    seeds = std::max(seeds, ratio * ratio);
  }
  return static_cast<std::int64_t>(std::ceil(std::min<double>(seeds, most_seeds) / 10)) * 10;
}

const Setting* Trials::best() const {
  const Setting* best = nullptr;
  std::pair<double, double> least;  // For the targets, and then for what is to be high or low.
  for (const auto& [setting, sample] : samples_) {
    if (!sample.has_means()) continue;
    std::pair<double, double> cost;
    for (std::size_t i = 0; i < aims.size(); ++i) {
      const Estimate found = estimate(sample, i);
      if (aims[i].direction == 0) {
        cost.first += (std::abs(gap(sample, i)) + found.margin() / 2) / precision(sample, i);
      } else {
        cost.second += found.margin() / 2 - aims[i].direction * found.mean;
      }
    }
    if (best != nullptr && cost >= least) continue;
    best = &setting;
    least = cost;
  }
  return best;
}

Tuning::Point Trials::point(const Setting& setting, const Sample& sample) const {
  Tuning::Point point{{}, sample.aims[0].count(), {}};
  for (std::size_t i = 0; i < knobs.size(); ++i) point.values.push_back(knobs[i].value(setting[i]));
  for (std::size_t i = 0; i < aims.size(); ++i) point.estimates.push_back(estimate(sample, i));
  return point;
}

}  // namespace skirmish::design
