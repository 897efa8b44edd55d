#include "core/replay/outcome.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace skirmish::replay {
namespace {

/// The units that end dead because their last `death` came after a `spawn` of the same tick. No
/// hash knows the order of a tick's events.
std::set<std::string> dead_by_order(const Replay& trace) {
  const std::vector<std::string>& words = trace.header().symbols;
  if (std::ranges::count(words, "death") == 0 || std::ranges::count(words, "spawn") == 0) return {};
  const std::optional<std::size_t> status = trace.find_field("status");
  std::set<std::string> dead;
  for (Cursor cursor(trace); cursor.advance();) {
    const auto name = [&](UnitId unit) { return cursor.state().units[unit.index()].name; };
    for (const Change& change : cursor.changes()) {
      if (change.field == status) dead.erase(name(change.unit));
    }
    std::set<UnitId> spawned;
    for (const Event& event : cursor.events()) {
      const std::string& kind = words[event.kind.raw()];
      if (kind == "spawn") spawned.insert(event.unit);
      if (kind == "spawn" || kind == "death") dead.erase(name(event.unit));
      if (kind == "death" && spawned.contains(event.unit)) dead.insert(name(event.unit));
    }
  }
  return dead;
}

}  // namespace

std::uint64_t outcome_hash(const Replay& trace) {
  std::uint64_t sum = 0;
  for (const Metric& metric : trace.ending().metrics)
    sum += chain(name_key(metric.name), static_cast<std::uint64_t>(metric.value));
  for (const std::string& unit : dead_by_order(trace)) sum = chain(sum, name_key(unit));
  return sum;
}

std::optional<Difference> outcome_difference(const Replay& a, const Replay& b,
                                             const Allowance& allowance) {
  const Tick last = a.ending().ticks - 1;
  const std::set<std::string> dead_in_a = dead_by_order(a);
  std::vector<std::string> units;
  std::ranges::set_symmetric_difference(dead_in_a, dead_by_order(b), std::back_inserter(units));
  if (!units.empty()) {
    const bool is_dead = dead_in_a.contains(units[0]);
    return Difference{last, units[0], "survives", Value::boolean(!is_dead),
                      Value::boolean(is_dead)};
  }
  std::map<std::string, std::pair<const Metric*, const Metric*>> twins;
  for (const Metric& metric : a.ending().metrics) twins[metric.name].first = &metric;
  for (const Metric& metric : b.ending().metrics) twins[metric.name].second = &metric;
  const auto value = [](const Metric* metric) {
    return metric != nullptr ? metric_value(metric->value, metric->scale) : Value();
  };
  for (const auto& [name, pair] : twins) {
    const auto [ours, theirs] = pair;
    if (allowance.ignores(name)) continue;
    if (ours == nullptr || theirs == nullptr || !allowance.excuses(*ours, *theirs))
      return Difference{last, "", name, value(ours), value(theirs), true};
  }
  return std::nullopt;
}

Value metric_value(std::int64_t value, std::int64_t scale) {
  return value % scale == 0 ? Value::integer(value / scale) : Value::scaled(value, scale);
}

std::string metric_change_words(const std::string& name, const Value& a, const Value& b) {
  const auto words = [](const Value& value) {
    return value.is(Value::Kind::none) ? "none" : print_inline(value);
  };
  return name + " " + words(a) + " -> " + words(b);
}

}  // namespace skirmish::replay
