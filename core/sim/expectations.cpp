#include "core/sim/expectations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include "core/base/wide.hpp"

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

std::string engine::bounds_fault(const Expectation& expect, std::int64_t value,
                                 std::int64_t scale) {
  const Wide comparable = Wide{value} * (bound_scale / scale);
  const bool low = expect.min && comparable < *expect.min;
  if (!low && !(expect.max && comparable > *expect.max)) return "";
  return fmt::format("{} is {}; expected at {} {}", expect.label, metric_text(value, scale),
                     low ? "least" : "most",
                     metric_text((low ? expect.min : expect.max).value_or(0), bound_scale));
}

std::int64_t count_events(const EventPattern& pattern, Tick now, std::span<const Event> events) {
  if (now < pattern.from || now > pattern.by) return 0;
  return std::ranges::count_if(events, [&](const Event& event) { return matches(pattern, event); });
}

void ExpectationChecker::after_tick(const Simulation& simulation) {
  if (anomalies_) anomalies_->after_tick(simulation);
  if (!has_field_checks_ && simulation.events().empty()) return;
  for (std::size_t i = 0; i < tallies_.size(); ++i) {
    const Expectation& expect = scenario_.expectations[i];
    const World& world = simulation.world();
    auto& [events, watch] = tallies_[i];
    if (expect.pattern) events += count_events(*expect.pattern, world.now(), simulation.events());
    if (!expect.field) continue;
    const engine::FieldCheck& check = *expect.field;
    if (!watch.begin_tick(check, world.now(), !check.from && simulation.finished())) continue;
    for (std::size_t at = 0; at < check.units.size(); ++at) {
      const UnitId unit = check.units[at];
      watch.add(
          check, at, [&] { return engine::field_mismatch(expect, check, simulation, unit, row_); },
          [&] { return check.units.size() > 1 ? world.name(unit) : ""; });
    }
  }
}

bool ExpectationChecker::follows_ticks() const {
  return std::ranges::any_of(scenario_.expectations, [](const Expectation& e) {
    return e.pattern || e.field || e.anomaly;
  });
}

bool ExpectationChecker::reads_events_of_minds() const {
  return std::ranges::any_of(scenario_.expectations,
                             [](const Expectation& e) { return e.pattern.has_value(); });
}

std::vector<ExpectationChecker::Failure> ExpectationChecker::failures(
    const std::vector<std::int64_t>& metrics) const {
  const auto metric_fault = [&](std::size_t i) {
    const Expectation& expect = scenario_.expectations[i];
    const MetricPlan& plan = scenario_.metrics;
    return engine::bounds_fault(expect, metrics[expect.row],
                                plan.metrics[plan.rows[expect.row].metric].scale());
  };
  return judge(scenario_.expectations, tallies_,
               anomalies_ ? anomalies_->found() : std::vector<engine::Anomaly>(), metric_fault);
}

std::vector<ExpectationChecker::Failure> ExpectationChecker::judge(
    const std::vector<Expectation>& expectations,
    const std::vector<engine::ExpectationTally>& tallies,
    const std::vector<engine::Anomaly>& anomalies,
    const std::function<std::string(std::size_t)>& metric_fault) {
  const auto fault_of = [&](std::size_t i) {
    const Expectation& expect = expectations[i];
    if (expect.field) return tallies[i].field.fault(expect, *expect.field);
    if (expect.anomaly) return engine::anomaly_fault(expect, *expect.anomaly, anomalies);
    if (expect.pattern) return engine::bounds_fault(expect, tallies[i].events, 1);
    return expect.is_share ? "" : metric_fault(i);
  };
  std::vector<Failure> failures;
  for (std::size_t i = 0; i < expectations.size(); ++i) {
    if (std::string fault = fault_of(i); !fault.empty()) failures.push_back({i, std::move(fault)});
  }
  return failures;
}

}  // namespace skirmish
