#include "core/runs/traces/expectations.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "core/base/text.hpp"
#include "core/document/toml.hpp"
#include "core/replay/cursor.hpp"
#include "core/runs/traces/anomalies.hpp"
#include "core/runs/traces/tally.hpp"
#include "core/scenario/load/readers.hpp"
#include "core/scenario/wins.hpp"

namespace skirmish::traces {
namespace {

using replay::Cursor;

bool is_called(std::string_view unit, const std::string& name) {
  return unit == name || unit.substr(0, unit.find('#')) == name;
}

void read_event(TableReader& table, Expectation& expect, Subject& subject) {
  subject.event = Value::table();
  expect.label = fmt::format("the number of {} events", table["event"].text());
  subject.event.set("event", table["event"].value());
  for (const auto& [key, words] : {std::pair("unit", "of"),
                                   {"target", "with target"},
                                   {"detail", "with detail"},
                                   {"reason", "for reason"}}) {
    if (!table[key]) continue;
    expect.label += fmt::format(" {} {}", words, table[key].text());
    subject.event.set(key, table[key].value());
  }
  if (const Input value = table["value"]) {
    expect.label += fmt::format(" with value {}", value.number({-limits::amount, limits::amount}));
    subject.event.set("value", value.value());
  }
  EventPattern& span = expect.pattern.emplace();
  span.from = table["from_tick"].small({0, limits::ticks}, 0);
  span.by = table["by_tick"].small({span.from, limits::ticks}, never);
  if (table["from_tick"]) expect.label += fmt::format(" from tick {}", span.from);
  if (table["by_tick"]) expect.label += fmt::format(" by tick {}", span.by);
  if (!expect.min && !expect.max) expect.min = 1000;
}

bool has_members(const Value& event, const Value& wanted) {
  return std::ranges::all_of(wanted.children(), [&](const Value& member) {
    const Value* own = event.find(member.key());
    if (own == nullptr) return member == Value::integer(0);
    const bool is_unit = member.key() == "unit" || member.key() == "target";
    return is_unit ? is_called(own->as_text(), member.as_text()) : *own == member;
  });
}

/// Follows one expectation on events or on a field.
class Watch {
 public:
  Watch(const Expectation& expect, const Subject& subject) : expect_(expect), subject_(subject) {}

  void look(const Cursor& cursor) {
    if (expect_.field) look_at_field(cursor, *expect_.field);
    if (!expect_.pattern || cursor.tick() < expect_.pattern->from ||
        cursor.tick() > expect_.pattern->by)
      return;
    for (const Event& event : cursor.events())
      count_ += has_members(cursor.describe(event), subject_.event) ? 1 : 0;
  }

  /// Empty if it holds.
  [[nodiscard]] std::string fault(const replay::Replay& replay) const {
    const replay::Ending& ending = replay.ending();
    if (expect_.anomaly) return engine::anomaly_fault(expect_, find_anomalies(replay));
    if (expect_.field)
      return looked_
                 ? fault_
                 : fmt::format("{} was never seen, as the trace has no such unit then; expected {}",
                               expect_.label, engine::expected_text(expect_));
    if (expect_.pattern) return engine::bounds_fault(expect_, count_, 1);
    if (!expect_.wins_of.empty()) return "";
    const auto metric = std::ranges::find(ending.metrics, subject_.metric, &replay::Metric::name);
    return metric == ending.metrics.end()
               ? "the trace has no metric " + quote(subject_.metric)
               : engine::bounds_fault(expect_, metric->value, metric->scale);
  }

 private:
  void look_at_field(const Cursor& cursor, const engine::FieldCheck& check) {
    const Tick now = cursor.tick();
    if (check.from ? now < *check.from || now > check.by : now + 1 < cursor.replay().ending().ticks)
      return;
    if (!fault_.empty() && !check.ever) return;
    fault_.clear();
    const std::optional<std::size_t> field = cursor.replay().find_field(subject_.field);
    const std::vector<UnitRecord>& units = cursor.state().units;
    for (std::size_t i = 0; i < units.size(); ++i) {
      if (!is_called(units[i].name, subject_.unit) || held_.contains(i)) continue;
      looked_ = true;
      const std::string found = engine::datum_mismatch(
          expect_, check, field ? cursor.value(*field, UnitId::at(i)) : Value());
      if (found.empty() && check.ever) held_.insert(i);
      if (!found.empty() && fault_.empty())
        fault_ = fmt::format("{} is {}{} at tick {}; expected {}{}", expect_.label, found,
                             units[i].name == subject_.unit ? "" : " for " + units[i].name, now,
                             engine::expected_text(expect_),
                             check.ever ? " in some tick up to then" : "");
    }
  }

  const Expectation& expect_;
  const Subject& subject_;
  std::int64_t count_ = 0;
  bool looked_ = false;
  std::string fault_;
  std::set<std::size_t> held_;
};

}  // namespace

std::pair<Expectation, Subject> read_expectation(const Input& entry, Tick ticks,
                                                 Warnings& findings) {
  constexpr Range any{-1'000'000'000'000'000, 1'000'000'000'000'000};
  TableReader table(entry, "for an expectation");
  Expectation expect;
  Subject subject;
  expect.where = entry.where();
  const Input metric = table["metric"];
  const bool on_wins = metric && metric.text().starts_with(wins_prefix);
  if (const Input min = table["min"]) expect.min = min.scaled(on_wins ? Range{0, 1} : any, 1000);
  if (const Input max = table["max"]) expect.max = max.scaled(on_wins ? Range{0, 1} : any, 1000);
  if (metric) {
    expect.label = subject.metric = metric_name(metric.text(), metric.where());
    if (on_wins) expect.wins_of = expect.label.substr(wins_prefix.size());
  } else if (table["event"]) {
    read_event(table, expect, subject);
  } else if (table["field"]) {
    expect.label = subject.field = table["field"].text();
    subject.unit = table["unit"].text();
    read_datum_check(table, expect);
  } else if (table["anomaly"]) {
    read_anomaly_check(table, expect);
    if (table["anomaly"].text() == "stuck")
      table["anomaly"].fail("a trace doesn't say who means to walk, so nobody in it is stuck");
  }
  table.finish();
  check_expectation(entry, table, expect);
  note_if_unfailing(table, expect, ticks, findings);
  if (metric && scale_of(subject.metric) == 1 && !on_wins && !expect.max && holds_for_zero(expect))
    note_never_fails(findings, expect.where, expect.label + " is never below 0");
  return {std::move(expect), std::move(subject)};
}

std::vector<SoughtName> names_sought_by(const Expectation& expect, const Subject& subject) {
  static const std::vector<std::string> own_events = words("hit heal death spawn");
  std::vector<SoughtName> names;
  const auto seek = [&](const std::string& kind, const std::string& name) {
    if (!name.empty()) names.push_back({kind, name, expect.where});
  };
  if (expect.field) {
    if (engine::datum_mismatch(expect, *expect.field, Value()).empty())
      seek("field", subject.field);
  } else if (holds_for_zero(expect)) {
    seek("faction", expect.wins_of);
    if (expect.anomaly) seek("unit", expect.anomaly->unit);
    for (const Value& member : subject.event.children()) {
      const bool is_own =
          member.key() == "event" && std::ranges::count(own_events, member.as_text()) > 0;
      if (!is_own && member.key() != "value")
        seek(member.key() == "target" ? "unit" : member.key(), member.as_text());
    }
  }
  return names;
}

std::vector<bool> find_names(const std::vector<SoughtName>& names, const replay::Replay& replay) {
  if (names.empty()) return {};
  const Cursor end(replay, replay.ending().ticks);
  const std::vector<UnitRecord>& units = end.state().units;
  const auto has = [&](const std::string& kind, const std::string& name) {
    if (kind == "field") return replay.find_field(name).has_value();
    if (kind == "unit")
      return std::ranges::any_of(
          units, [&](const UnitRecord& unit) { return is_called(unit.name, name); });
    if (kind == "faction")
      return std::ranges::count(units, name, &UnitRecord::faction) > 0 ||
             std::ranges::count(split(replay.ending().winner, '+'), name) > 0;
    return std::ranges::count(replay.header().symbols, name) > 0;
  };
  std::vector<bool> found;
  found.reserve(names.size());
  for (const SoughtName& sought : names) found.push_back(has(sought.kind, sought.name));
  return found;
}

std::vector<ExpectationChecker::Failure> failures_of(const std::vector<Expectation>& expectations,
                                                     const std::vector<Subject>& subjects,
                                                     const replay::Replay& replay) {
  std::vector<Watch> watches;
  for (std::size_t i = 0; i < expectations.size(); ++i)
    watches.emplace_back(expectations[i], subjects[i]);
  if (std::ranges::any_of(subjects,
                          [](const Subject& subject) { return subject.metric.empty(); })) {
    for (Cursor cursor(replay); cursor.advance();) {
      for (Watch& watch : watches) watch.look(cursor);
    }
  }
  std::vector<ExpectationChecker::Failure> failures;
  for (std::size_t i = 0; i < watches.size(); ++i) {
    if (std::string fault = watches[i].fault(replay); !fault.empty())
      failures.push_back({i, std::move(fault)});
  }
  return failures;
}

}  // namespace skirmish::traces
