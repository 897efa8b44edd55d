#include <fmt/core.h>

#include <cmath>

#include "core/document/toml.hpp"
#include "core/runs/searches/trials.hpp"

namespace skirmish::design {
namespace {

/// Narrows a bracket round the target. A value gets seeds only until it is clear on which side it
/// lies, so those far from the answer are cheap.
class Crossing {
 public:
  Crossing(Trials& trials, int thoroughness, const Course& course)
      : trials_(trials), thoroughness_(thoroughness), course_(course) {}

  std::int64_t find(Tuning& tuning) {
    const Knob& knob = trials_.knobs[course_.knob];
    if (const std::optional<std::int64_t> found = bracket()) return refine(*found, tuning);
    if (low_ == high_) {
      tuning.why_not = fmt::format("it stays {} the target over the whole range",
                                   gap(low_) > 0 ? "above" : "below");
      return low_;
    }
    while (high_ - low_ > 1) {
      // Where a straight line would cross, but well inside, in case the curve is far from one.
      const double share = std::clamp(gap(low_) / (gap(low_) - gap(high_)), 0.25, 0.75);
      const std::int64_t next = std::clamp<std::int64_t>(
          low_ + std::llround(share * static_cast<double>(high_ - low_)), low_ + 1, high_ - 1);
      const int side = side_of(next);
      if (side == 0) return refine(next, tuning);
      (side == side_of(low_) ? low_ : high_) = next;
    }
    for (const std::int64_t end : {low_, high_}) sample(end, enough(end));
    tuning.why_not = fmt::format("it jumps past the target between {} and {}",
                                 print_inline(knob.value(low_)), print_inline(knob.value(high_)));
    tuning.value_interval = {knob.value(low_).as_decimal(), knob.value(high_).as_decimal()};
    return std::abs(gap(low_)) <= std::abs(gap(high_)) ? low_ : high_;
  }

 private:
  static constexpr std::int64_t fewest = 16;

  const Trials::Sample& sample(std::int64_t place, std::int64_t seeds = fewest) {
    return trials_.at(course_.setting_at(place), seeds);
  }
  double gap(std::int64_t place) { return trials_.gap(sample(place), course_.aim); }
  std::int64_t enough(std::int64_t place) {
    return thoroughness_ * trials_.seeds_needed(sample(place));
  }

  /// 1 if it is surely above the target, -1 if below, and 0 if even enough seeds can't tell.
  int side_of(std::int64_t place) {
    constexpr double caution = 1.4;  // It looks several times, so one 95% interval would not do.
    for (std::int64_t seeds = fewest * thoroughness_;; seeds = std::min(2 * seeds, enough(place))) {
      const Estimate estimate = trials_.estimate(sample(place, seeds), course_.aim);
      const double reach =
          estimate.mean - (gap(place) > 0 ? estimate.interval.low : estimate.interval.high);
      if (std::abs(gap(place)) > caution * std::abs(reach)) return gap(place) > 0 ? 1 : -1;
      if (sample(place).seeds >= enough(place)) return 0;
    }
  }

  /// Sets the ends to two places on either side of the target, or both to the nearest if there are
  /// none. Returns a place that is on the target, if it meets one.
  std::optional<std::int64_t> bracket() {
    constexpr std::int64_t parts = 8;
    const std::int64_t steps = trials_.knobs[course_.knob].steps;
    std::map<std::int64_t, int> sides;
    std::optional<std::int64_t> on_target;
    for (const std::int64_t part : {0, 8, 4, 2, 6, 1, 3, 5, 7}) {
      const std::int64_t place = steps * part / parts;
      if (on_target && part != parts) return on_target;
      sides[place] = side_of(place);
      if (sides[place] == 0) on_target = place;
      const auto change = std::ranges::adjacent_find(
          sides, [](const auto& a, const auto& b) { return a.second * b.second < 0; });
      if (change == sides.end()) continue;
      low_ = change->first;
      high_ = std::next(change)->first;
      return std::nullopt;
    }
    if (on_target) return on_target;
    // Of equals, an end of the range says more.
    low_ = std::abs(gap(0)) <= std::abs(gap(steps)) ? 0 : steps;
    for (const auto& [place, side] : sides) {
      if (std::abs(gap(place)) < std::abs(gap(low_))) low_ = place;
    }
    high_ = low_;
    return std::nullopt;
  }

  /// Moves along the slope of the curve, by what the many seeds at this place still miss.
  std::int64_t refine(std::int64_t place, Tuning& tuning) {
    if (low_ == high_) return place;
    const Knob& knob = trials_.knobs[course_.knob];
    const double slope = slope_at(place);
    const auto moved = [&](double by) {
      return std::clamp<std::int64_t>(std::llround(static_cast<double>(place) + by), 0, knob.steps);
    };
    const double shift = std::clamp(-gap(place) / slope, static_cast<double>(low_ - place),
                                    static_cast<double>(high_ - place));
    const double reach =
        1.25 * trials_.estimate(sample(place), course_.aim).margin() / std::abs(slope) + 0.5;
    tuning.value_interval = {knob.value(moved(shift - reach)).as_decimal(),
                             knob.value(moved(shift + reach)).as_decimal()};
    return moved(shift);
  }

  /// For each step. A wide bracket would miss a bend, so it is measured again nearby.
  double slope_at(std::int64_t place) {
    const double wide = (gap(high_) - gap(low_)) / static_cast<double>(high_ - low_);
    const double span = 4 * trials_.precision(sample(place), course_.aim) / std::abs(wide);
    const auto away = static_cast<std::int64_t>(std::clamp(span, 1.0, 1e15));
    const std::int64_t below = std::max(place - away, std::int64_t{0});
    const std::int64_t above = std::min(place + away, trials_.knobs[course_.knob].steps);
    for (const std::int64_t end : {below, above}) sample(end, enough(place) / 8);
    const double near = (gap(above) - gap(below)) / static_cast<double>(above - below);
    return near / wide > 0.25 ? near : wide / 4;
  }

  Trials& trials_;
  int thoroughness_;
  const Course& course_;
  std::int64_t low_ = 0;
  std::int64_t high_ = 0;
};

}  // namespace

Setting find_crossing(Trials& trials, int thoroughness, const Course& course, Tuning& tuning) {
  tuning.value_interval.reset();
  tuning.why_not.clear();
  return course.setting_at(Crossing(trials, thoroughness, course).find(tuning));
}

}  // namespace skirmish::design
