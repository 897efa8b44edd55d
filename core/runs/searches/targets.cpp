#include <cmath>
#include <numeric>

#include "core/runs/searches/trials.hpp"

// A fight that is always won gives an optimiser no slope to follow, but it does show on which side
// of its target it lies. So each target gets a knob, and is bracketed along that.
namespace skirmish::design {
namespace {

constexpr std::int64_t few_seeds = 16;

Setting with_place(Setting setting, std::size_t knob, std::int64_t place) {
  setting[knob] = place;
  return setting;
}

/// For each aim and knob: 2 if the knob's ends lie on both sides of the target, 1 if they only
/// differ, and else 0.
std::vector<std::vector<int>> holds_at(Trials& trials, const Setting& here) {
  std::vector<std::vector<int>> holds(trials.aims.size());
  for (std::size_t knob = 0; knob < here.size(); ++knob) {
    const Trials::Sample& low = trials.at(with_place(here, knob, 0), few_seeds);
    const Trials::Sample& high =
        trials.at(with_place(here, knob, trials.knobs[knob].steps), few_seeds);
    for (std::size_t aim = 0; aim < holds.size(); ++aim) {
      const double from = trials.gap(low, aim);
      const double to = trials.gap(high, aim);
      holds[aim].push_back(from == to ? 0 : 1 + static_cast<int>(from * to <= 0));
    }
  }
  return holds;
}

/// The aims that the fewest knobs can move choose first, and come first.
std::vector<Course> pair_up(Trials& trials, const Setting& here) {
  std::vector<std::vector<int>> holds = holds_at(trials, here);
  std::vector<Course> courses(holds.size());
  for (std::size_t aim = 0; aim < holds.size(); ++aim) courses[aim].aim = aim;
  std::ranges::stable_sort(courses, {}, [&](const Course& course) {
    const std::vector<int>& own = holds[course.aim];
    return std::pair(own == std::vector<int>(own.size()), std::reduce(own.begin(), own.end()));
  });
  std::vector<std::size_t> free(here.size());
  std::iota(free.begin(), free.end(), 0);
  for (Course& course : courses) {
    // Of equal knobs, the best leaves the other aims alone, and then has the finest steps.
    const auto merit = [&](std::size_t knob) {
      const auto unmoved =
          std::ranges::count_if(holds, [&](const auto& one) { return one[knob] == 0; });
      return std::tuple(holds[course.aim][knob], unmoved, trials.knobs[knob].steps);
    };
    course.knob = std::ranges::max(free, {}, merit);
    std::erase(free, course.knob);
  }
  return courses;
}

Setting crossing_from(Trials& trials, const Setting& here, Course course) {
  course.setting_at = [&](std::int64_t place) { return with_place(here, course.knob, place); };
  Tuning unused;
  return find_crossing(trials, 1, course, unused);
}

bool meets_all(Trials& trials, const Setting& setting) {
  const Trials::Sample& sample =
      trials.at(setting, trials.seeds_needed(trials.at(setting, few_seeds)));
  for (std::size_t aim = 0; aim < trials.aims.size(); ++aim) {
    if (std::abs(trials.gap(sample, aim)) > trials.precision(sample, aim)) return false;
  }
  return true;
}

/// Meets the first target anew at each place of the second's knob. This is slower than taking
/// turns, but works however much each knob moves the other's target.
Setting nested_crossing(Trials& trials, const Setting& here, const Course& inner, Course outer) {
  std::map<std::int64_t, Setting> solved;
  outer.setting_at = [&](std::int64_t place) {
    if (!solved.contains(place))
      solved.emplace(place, crossing_from(trials, with_place(here, outer.knob, place), inner));
    return solved.at(place);
  };
  Tuning unused;
  return find_crossing(trials, 1, outer, unused);
}

}  // namespace

std::optional<Setting> meet_targets(Trials& trials) {
  Setting middle;
  for (const Knob& knob : trials.knobs) middle.push_back(knob.steps / 2);
  Setting here = middle;
  for (std::size_t turn = 0; turn < trials.aims.size(); ++turn) {
    for (const Course& course : pair_up(trials, here)) here = crossing_from(trials, here, course);
    if (meets_all(trials, here)) return here;
  }
  if (trials.aims.size() > 2) return std::nullopt;
  const std::vector<Course> courses = pair_up(trials, middle);
  here = nested_crossing(trials, middle, courses[0], courses[1]);
  return meets_all(trials, here) ? std::optional(here) : std::nullopt;
}

}  // namespace skirmish::design
