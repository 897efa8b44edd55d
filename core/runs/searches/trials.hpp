#pragma once

#include <map>

#include "core/runs/searches/tune.hpp"

namespace skirmish::design {

/// A place on each knob.
using Setting = std::vector<std::int64_t>;

/// The runs that a search has made. Every setting gets the same seeds, so that luck cancels out.
class Trials {
 public:
  struct Sample {
    std::int64_t seeds = 0;
    std::vector<RunningStats> aims;
    std::vector<std::int64_t> timeouts;  ///< For each fight.

    /// Only a search that was stopped has one without.
    [[nodiscard]] bool has_means() const {
      return !aims.empty() &&
             std::ranges::all_of(aims, [](const RunningStats& aim) { return aim.count() >= 2; });
    }
  };

  Trials(const std::vector<Fight>& fights, const std::vector<Knob>& knobs,
         const std::vector<Aim>& aims, std::uint64_t first_seed, Evaluator& evaluator);

  /// Gives a setting runs until it has at least so many.
  const Sample& at(const Setting& setting, std::int64_t seeds);
  /// On seeds that no run has had, or will have.
  [[nodiscard]] Sample confirm(const Setting& setting, std::int64_t seeds, SeedRange& used);
  [[nodiscard]] const std::map<Setting, Sample>& samples() const { return samples_; }

  [[nodiscard]] Estimate estimate(const Sample& sample, std::size_t aim) const {
    return readers_[aim].estimate(sample.aims[aim]);
  }
  /// Its distance above the target.
  [[nodiscard]] double gap(const Sample& sample, std::size_t aim) const {
    return estimate(sample, aim).mean - aims[aim].target;
  }
  /// As given, or else 3 points of a share, or 1% of any other target.
  [[nodiscard]] double precision(const Sample& sample, std::size_t aim) const;
  /// How many seeds make every aim that precise, going by this sample's spread.
  [[nodiscard]] std::int64_t seeds_needed(const Sample& sample) const;
  /// The setting that is surest to be near the aims, by its runs so far. Null if none has enough.
  [[nodiscard]] const Setting* best() const;
  [[nodiscard]] Tuning::Point point(const Setting& setting, const Sample& sample) const;

  const std::vector<Knob>& knobs;
  const std::vector<Aim>& aims;

 private:
  /// Each fight.
  const std::vector<Evaluator::Loaded>& load(const Setting& setting);
  void add_runs(const Setting& setting, std::uint64_t first, std::int64_t count, Sample& sample);

  const std::vector<Fight>& fights_;
  std::uint64_t first_seed_;
  std::uint64_t next_fresh_seed_;
  Evaluator& evaluator_;
  std::vector<MetricReader> readers_;
  std::map<Setting, Sample> samples_;
  std::pair<Setting, std::vector<Evaluator::Loaded>> latest_;
};

/// The settings along one knob, which is to meet one target.
struct Course {
  std::size_t knob = 0;
  std::size_t aim = 0;
  std::function<Setting(std::int64_t)> setting_at = [](std::int64_t place) {
    return Setting{place};
  };
};

/// `thoroughness` multiplies the seeds at the last settings. Says in `tuning` how sure the value
/// is, or why there is none.
[[nodiscard]] Setting find_crossing(Trials& trials, int thoroughness, const Course& course,
                                    Tuning& tuning);
/// For several targets, with at least as many knobs. Nothing if it finds no setting that meets all.
[[nodiscard]] std::optional<Setting> meet_targets(Trials& trials);
/// For any knobs and aims. With a setting to start from, it only looks nearby.
[[nodiscard]] Setting optimise(Trials& trials, int thoroughness,
                               const std::optional<Setting>& start);

}  // namespace skirmish::design
