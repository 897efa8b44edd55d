#include "core/runs/searches/tune.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/base/text.hpp"
#include "core/document/toml.hpp"
#include "core/runs/searches/trials.hpp"

namespace skirmish::design {
namespace {

void warn_of_timeouts(const std::vector<Aim>& aims, const Trials::Sample& sample,
                      Evaluator& evaluator) {
  for (std::size_t i = 0; i < aims.size(); ++i) {
    const std::int64_t not_won = sample.aims[i].count() - sample.aims[i].nonzero();
    if (!aims[i].metric.starts_with(wins_prefix) || sample.timeouts[aims[i].fight] * 10 <= not_won)
      continue;
    evaluator.warn(
        {{},
         "out-of-ticks",
         fmt::format(
             "{} of the {} runs{} that {} did not win are no losses, but timeouts, which ran "
             "out of ticks; raise "
             "\"ticks\" unless the time limit is part of the fight",
             sample.timeouts[aims[i].fight], not_won,
             aims[i].scenario.empty() ? "" : " of " + aims[i].scenario,
             aims[i].metric.substr(wins_prefix.size()))});
  }
}

/// Returns the runs that have confirmed it. A confirmation that misses shows that the search had
/// bad luck, so it goes on with more seeds.
Trials::Sample find_answer(Trials& trials, Tuning& tuning) {
  const std::vector<Aim>& aims = trials.aims;
  const bool is_simple = trials.knobs.size() == 1 && aims.size() == 1 && aims[0].direction == 0;
  Trials::Sample fresh;
  std::optional<Setting> setting;
  if (aims.size() > 1 && aims.size() <= trials.knobs.size() &&
      std::ranges::count(aims, 0, &Aim::direction) == std::ssize(aims))
    setting = meet_targets(trials);
  for (const int thoroughness : {1, 2, 4}) {
    if (is_simple) {
      setting = find_crossing(trials, thoroughness, {}, tuning);
    } else if (!setting || thoroughness > 1) {
      setting = optimise(trials, thoroughness, setting);
    }
    fresh =
        trials.confirm(*setting, trials.seeds_needed(trials.at(*setting, 40)), tuning.confirmed_on);
    tuning.answer = trials.point(*setting, fresh);
    tuning.met.clear();
    bool is_hopeless = false;
    bool is_settled = true;
    for (std::size_t i = 0; i < aims.size(); ++i) {
      const double miss = aims[i].direction == 0 ? std::abs(trials.gap(fresh, i)) : 0;
      const bool is_inside =
          aims[i].direction != 0 || tuning.answer.estimates[i].interval.holds(aims[i].target);
      tuning.met.push_back(is_inside || miss <= trials.precision(fresh, i));
      is_settled &= is_inside;
      is_hopeless |= miss > 5 * trials.precision(fresh, i);
    }
    if (is_settled || is_hopeless || (tuning.reached() && (!is_simple || !tuning.why_not.empty())))
      break;
  }
  return fresh;
}

std::string best_words(const Trials& trials) {
  const Setting* best = trials.best();
  if (best == nullptr) return "";
  const Tuning::Point point = trials.point(*best, trials.samples().at(*best));
  std::string words = join(assignments_at(trials.knobs, point), " ");
  for (std::size_t i = 0; i < trials.aims.size(); ++i)
    words += fmt::format(", {} {}", trials.aims[i].label(), figure(point.estimates[i].mean));
  return words;
}

}  // namespace

Knob Knob::parse(const std::string& text) {
  constexpr double largest = 1e12;
  const std::size_t equals = std::min(text.find('='), text.size());
  const std::size_t dots = std::min(text.find("..", equals), text.size());
  const auto part = [&](std::size_t from, std::size_t to) {
    return from < to ? trim(std::string_view(text).substr(from, to - from)) : std::string_view();
  };
  const std::size_t colon = std::min(text.find(':', dots), text.size());
  const std::string_view first = part(equals + 1, dots);
  const std::string_view last = part(dots + 2, colon);
  const double low = parse_decimal(first).value_or(largest);
  const double high = parse_decimal(last).value_or(-largest);
  const double usual_step =
      parse_integer(first) && parse_integer(last)
          ? 1
          : std::max(std::pow(10, std::floor(std::log10(std::abs(high - low) / 200))), 1e-6);
  const double step =
      colon < text.size() ? parse_decimal(part(colon + 1, text.size())).value_or(0) : usual_step;
  if (equals == 0 || step < 1e-6 || low + step > high + 1e-9 || std::max(-low, high) >= largest)
    throw InputError(Location::in("--vary " + text),
                     "expected KEY=LOW..HIGH with LOW below HIGH, such as types.wolf.hp=100..900; "
                     "a step may follow, as in 0..5:0.5");
  return {std::string(part(0, equals)), low, step,
          static_cast<std::int64_t>((high - low) / step + 1e-6)};
}

Value Knob::value(std::int64_t place) const {
  constexpr double fine = 1e6;
  const double exact = low + step * static_cast<double>(place);
  const double rounded = std::round(exact * fine) / fine;
  return std::abs(exact - std::round(exact)) < 0.5 / fine ? Value::integer(std::llround(exact))
                                                          : Value::decimal(rounded);
}

std::string Knob::assignment(const Value& value) const { return key + "=" + print_inline(value); }

Aim Aim::parse(const std::string& text, const Location& where) {
  const std::vector<std::string_view> sides = split(text, '=');
  Aim aim{std::string(trim(sides[0]))};
  const bool is_share = names_a_share(aim.metric);
  const auto number = [&](std::string_view digits) {
    const bool is_percent = is_share && trim(digits).ends_with('%');
    const auto value =
        parse_decimal(trim(digits).substr(0, trim(digits).size() - (is_percent ? 1 : 0)));
    if (!value || sides.size() != 2)
      throw InputError(where,
                       "expected METRIC=VALUE, such as wins.heroes=0.6; a precision may follow, as "
                       "in ticks=900:5");
    return is_percent ? *value / 100 : *value;
  };
  const std::size_t colon = sides.back().find(':');
  aim.target = number(sides.back().substr(0, colon));
  if (colon != std::string_view::npos) aim.precision = number(sides.back().substr(colon + 1));
  if (aim.precision.value_or(1) <= 0) throw InputError(where, "the precision must be above 0");
  if (is_share && (aim.target < 0 || aim.target > 1))
    throw InputError(where, aim.metric + " is a share from 0 to 1; write 0.6 or 60%");
  return aim;
}

std::vector<std::string> assignments_at(const std::vector<Knob>& knobs,
                                        const Tuning::Point& point) {
  std::vector<std::string> all(knobs.size());
  std::ranges::transform(knobs, point.values, all.begin(), &Knob::assignment);
  return all;
}

std::vector<std::string> changes_for(const Fight& fight, const std::vector<Fight>& fights,
                                     std::vector<std::string> assignments) {
  std::erase_if(assignments, [&](const std::string& assignment) {
    const auto has_it = [&](const Fight& one) {
      return one.has_entry_for(assignment.substr(0, assignment.find('=')));
    };
    return !has_it(fight) && std::ranges::any_of(fights, has_it);
  });
  return assignments;
}

Tuning tune(const std::vector<Fight>& fights, const std::vector<Knob>& knobs,
            const std::vector<Aim>& aims, std::uint64_t first_seed, Evaluator& evaluator) {
  Trials trials(fights, knobs, aims, first_seed, evaluator);
  Tuning tuning;
  const auto search = [&] { warn_of_timeouts(aims, find_answer(trials, tuning), evaluator); };
  if (!evaluator.until_stopped(search, [&] { return best_words(trials); })) {
    tuning = {};
    tuning.met.resize(aims.size());
    tuning.is_confirmed = false;
    if (const Setting* best = trials.best())
      tuning.answer = trials.point(*best, trials.samples().at(*best));
  }
  for (const auto& [tried, sample] : trials.samples()) {
    if (sample.has_means()) tuning.tried.push_back(trials.point(tried, sample));
  }
  if (tuning.reached()) tuning.why_not.clear();
  return tuning;
}

}  // namespace skirmish::design
