#include <nlopt.h>

#include <cmath>

#include "core/runs/searches/trials.hpp"

namespace skirmish::design {
namespace {

/// Has NLopt search the unit cube, whose axes are the knobs.
class Optimiser {
 public:
  Optimiser(Trials& trials, const Setting& start) : trials_(trials) {
    for (std::size_t i = 0; i < start.size(); ++i)
      best_.push_back(static_cast<double>(start[i]) / static_cast<double>(trials.knobs[i].steps));
  }

  /// Each setting gets so many seeds, and `step` is the size of the first moves.
  void search(nlopt_algorithm algorithm, std::int64_t seeds, int tries_a_knob, double step) {
    const auto knobs = static_cast<unsigned>(best_.size());
    seeds_ = seeds;
    const Trials::Sample& here = trials_.at(best(), seeds);
    scales_.clear();
    for (std::size_t i = 0; i < trials_.aims.size(); ++i) {
      const bool is_target = trials_.aims[i].direction == 0;
      scales_.push_back(is_target ? trials_.precision(here, i)
                                  : std::max(trials_.precision(here, i), range_of(i) / 10));
    }
    std::vector<double> steps;
    for (const Knob& knob : trials_.knobs)
      steps.push_back(std::clamp(1 / static_cast<double>(knob.steps), step, 0.5));
    const std::unique_ptr<nlopt_opt_s, void (*)(nlopt_opt)> search(nlopt_create(algorithm, knobs),
                                                                   nlopt_destroy);
    search_ = search.get();
    nlopt_set_lower_bounds1(search_, 0);
    nlopt_set_upper_bounds1(search_, 1);
    nlopt_set_initial_step(search_, steps.data());
    nlopt_set_maxeval(search_, tries_a_knob * static_cast<int>(knobs + 1));
    nlopt_set_xtol_abs1(search_, step / 30);
    nlopt_set_min_objective(search_, call, this);
    std::vector<double> place = best_;
    least_ = cost(best());
    double ignored = 0;
    nlopt_optimize(search_, place.data(), &ignored);
    if (error_) std::rethrow_exception(error_);
  }

  [[nodiscard]] Setting best() const { return setting_at(best_.data()); }

 private:
  [[nodiscard]] Setting setting_at(const double* place) const {
    Setting setting;
    for (const Knob& knob : trials_.knobs)
      setting.push_back(
          std::llround(std::clamp(*place++, 0.0, 1.0) * static_cast<double>(knob.steps)));
    return setting;
  }

  /// Between the lowest and the highest mean so far.
  [[nodiscard]] double range_of(std::size_t aim) const {
    std::set<double> means;
    for (const auto& [setting, sample] : trials_.samples())
      means.insert(trials_.estimate(sample, aim).mean);
    return *means.rbegin() - *means.begin();
  }

  /// A target's miss counts by its square, so it outweighs a gain in what is to be high or low.
  double cost(const Setting& setting) {
    const Trials::Sample& sample = trials_.at(setting, seeds_);
    double sum = 0;
    for (std::size_t i = 0; i < scales_.size(); ++i) {
      const double gap = trials_.gap(sample, i) / scales_[i];
      const int direction = trials_.aims[i].direction;
      sum += direction == 0 ? gap * gap : -direction * gap;
    }
    return sum;
  }

  static double call(unsigned knobs, const double* place, double* /*gradient*/, void* self) {
    Optimiser& own = *static_cast<Optimiser*>(self);
    try {
      const double cost = own.error_ ? 0 : own.cost(own.setting_at(place));
      if (cost < own.least_) own.best_.assign(place, place + knobs);
      own.least_ = std::min(own.least_, cost);
      return cost;
    } catch (...) {  // It must not pass through C.
      own.error_ = std::current_exception();
      nlopt_force_stop(own.search_);
      return 0;
    }
  }

  Trials& trials_;
  std::vector<double> best_;
  double least_ = 0;
  std::int64_t seeds_ = 0;
  std::vector<double> scales_;
  nlopt_opt search_ = nullptr;
  std::exception_ptr error_;
};

}  // namespace

// Few seeds find the region, and many the spot.
Setting optimise(Trials& trials, int thoroughness, const std::optional<Setting>& start) {
  constexpr std::int64_t few = 20;
  Setting middle;
  for (const Knob& knob : trials.knobs) middle.push_back(knob.steps / 2);
  Optimiser optimiser(trials, start.value_or(middle));
  if (!start) optimiser.search(NLOPT_GN_DIRECT_L, few, 20, 0.3);
  const std::int64_t enough =
      thoroughness * trials.seeds_needed(trials.at(optimiser.best(), 2 * few));
  optimiser.search(NLOPT_LN_NELDERMEAD, std::max(enough / 8, 2 * few), 15, 0.1);
  optimiser.search(NLOPT_LN_BOBYQA, enough, 4, 0.03);
  return optimiser.best();
}

}  // namespace skirmish::design
