#include "core/sim/expectations.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace skirmish {
namespace {

constexpr std::int64_t bound_scale = 1000;

bool among(const std::vector<UnitId>& units, UnitId unit) {
  return units.empty() || std::binary_search(units.begin(), units.end(), unit);
}

bool matches(const EventPattern& pattern, const Event& event) {
  return event.kind == pattern.kind && among(pattern.units, event.unit) &&
         among(pattern.targets, event.target) &&
         (!pattern.detail || event.detail == pattern.detail) &&
         (!pattern.reason || event.reason == pattern.reason) &&
         (!pattern.value || event.value == *pattern.value);
}

}  // namespace

void ExpectationChecker::after_tick(const Simulation& simulation) {
  const Tick now = simulation.world().now();
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    const std::optional<EventPattern>& pattern = scenario_.expectations[i].pattern;
    if (!pattern || now < pattern->from || now > pattern->by) continue;
    for (const Event& event : simulation.events()) counts_[i] += matches(*pattern, event) ? 1 : 0;
  }
}

bool ExpectationChecker::watches_minds() const {
  const std::vector<Expectation>& all = scenario_.expectations;
  return std::any_of(all.begin(), all.end(),
                     [](const Expectation& e) { return e.pattern.has_value(); });
}

std::vector<ExpectationChecker::Failure> ExpectationChecker::failures(
    const std::vector<std::int64_t>& metrics) const {
  const MetricPlan& plan = scenario_.metrics;
  std::vector<Failure> failures;
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    const Expectation& expect = scenario_.expectations[i];
    if (!expect.wins_of.empty()) continue;
    const std::int64_t value = expect.pattern ? counts_[i] : metrics[expect.row];
    const std::int64_t scale =
        expect.pattern ? 1 : plan.metrics[plan.rows[expect.row].metric].scale();
    const Wide comparable = Wide{value} * (bound_scale / scale);
    const bool low = expect.min && comparable < *expect.min;
    if (!low && !(expect.max && comparable > *expect.max)) continue;
    failures.push_back({i, fmt::format("{} is {}; expected at {} {}", expect.label,
                                       metric_text(value, scale), low ? "least" : "most",
                                       metric_text(low ? *expect.min : *expect.max, bound_scale))});
  }
  return failures;
}

}  // namespace skirmish
