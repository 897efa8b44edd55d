#include "core/runs/traces/expectations.hpp"

#include <numeric>

#include "core/base/text.hpp"
#include "core/replay/cursor.hpp"
#include "core/runs/traces/tally.hpp"
#include "core/scenario/load/readers.hpp"

namespace skirmish::traces {
namespace {

using replay::Cursor;

bool is_called(std::string_view unit, const std::string& name) {
  return unit == name || unit.substr(0, unit.find('#')) == name;
}

/// Only a run can tell whether a game has what an expectation names, so they are only noted.
class GameNames final : public ExpectationNames {
 public:
  bool read_metric(const Input& metric, Expectation& expect) override {
    expect.label = subject.metric = metric_name(metric.text(), metric.where());
    // Bounds above 1 show that the game's own "draws" or "timeouts" are meant.
    const bool is_of_endings =
        end_counted_by(metric.text()) && std::max(expect.min, expect.max) <= 1000;
    if (is_of_endings) expect.label = metric.text();
    expect.is_share = is_of_endings || metric.text().starts_with(wins_prefix);
    return !expect.is_share && scale_of(subject.metric) == 1;
  }

  EventPattern read_event(TableReader& table) override {
    subject.event = Value::table();
    for (const char* key : {"event", "unit", "target", "detail", "reason"}) {
      if (table[key]) subject.event.set(key, Value::text(table[key].text()));
    }
    if (const Input value = table["value"]) {
      (void)value.number({-limits::amount, limits::amount});
      subject.event.set("value", value.value());
    }
    return {};
  }

  void read_field(TableReader& table, Expectation& expect) override {
    expect.label = subject.field = table["field"].text();
    subject.unit = table["unit"].text();
    read_datum_check(table, expect);
  }

  void check_anomaly(TableReader& table) override {
    if (table["anomaly"].text() == "stuck")
      table["anomaly"].fail("a trace doesn't say who means to walk, so nobody in it is stuck");
  }

  Subject subject;
};

bool has_members(const Value& event, const Value& wanted) {
  return std::ranges::all_of(wanted.children(), [&](const Value& member) {
    const Value* own = event.find(member.key());
    if (own == nullptr) return member == Value::integer(0);
    const bool is_unit = member.key() == "unit" || member.key() == "target";
    return is_unit ? is_called(own->as_text(), member.as_text()) : *own == member;
  });
}

/// The indexes of the units that this tick has changed or added, in order.
std::vector<std::size_t> touched_units(const Cursor& cursor, std::size_t units_before) {
  std::vector<std::size_t> touched(cursor.state().units.size() - units_before);
  std::iota(touched.begin(), touched.end(), units_before);
  for (const replay::Change& change : cursor.changes()) touched.push_back(change.unit.index());
  std::ranges::sort(touched);
  touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
  return touched;
}

void tally_tick(const Cursor& cursor, std::size_t units_before, const Expectation& expect,
                const Subject& subject, engine::ExpectationTally& tally) {
  const Tick now = cursor.tick();
  if (expect.pattern && now >= expect.pattern->from && now <= expect.pattern->by) {
    for (const Event& event : cursor.events())
      tally.events += has_members(cursor.describe(event), subject.event) ? 1 : 0;
  }
  if (!expect.field) return;
  const engine::FieldCheck& check = *expect.field;
  const bool is_last = now + 1 >= cursor.replay().ending().ticks;
  if (!tally.field.begin_tick(check, now, is_last)) return;
  // Between the first and the last tick of a check, a unit that has not changed tells nothing new.
  const bool is_between = check.from && now > *check.from && now < check.by && !is_last;
  const std::optional<std::size_t> field = cursor.replay().find_field(subject.field);
  const std::vector<UnitRecord>& units = cursor.state().units;
  for (const std::size_t i : touched_units(cursor, is_between ? units_before : 0)) {
    if (!is_called(units[i].name, subject.unit)) continue;
    const auto mismatch = [&] {
      return engine::datum_mismatch(expect, check,
                                    field ? cursor.value(*field, UnitId::at(i)) : Value());
    };
    tally.field.add(check, i, mismatch,
                    [&] { return units[i].name == subject.unit ? "" : units[i].name; });
  }
}

}  // namespace

std::pair<Expectation, Subject> read_expectation(const Input& entry, Tick ticks,
                                                 Warnings& findings) {
  GameNames names;
  Expectation expect = skirmish::read_expectation(entry, names, ticks, findings);
  return {std::move(expect), std::move(names.subject)};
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
    if (expect.is_share && expect.label.starts_with(wins_prefix))
      seek("faction", expect.label.substr(wins_prefix.size()));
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
  std::vector<engine::ExpectationTally> tallies(expectations.size());
  const auto any = [&](const auto& holds) { return std::ranges::any_of(expectations, holds); };
  if (any([](const Expectation& expect) { return expect.pattern || expect.field; })) {
    std::size_t units_before = 0;
    for (Cursor cursor(replay); cursor.advance(); units_before = cursor.state().units.size()) {
      for (std::size_t i = 0; i < tallies.size(); ++i)
        tally_tick(cursor, units_before, expectations[i], subjects[i], tallies[i]);
    }
  }
  std::vector<engine::Anomaly> anomalies;
  if (any([](const Expectation& expect) { return expect.anomaly.has_value(); }))
    anomalies = find_anomalies(replay);
  return ExpectationChecker::judge(expectations, tallies, anomalies, [&](std::size_t i) {
    const std::vector<replay::Metric>& metrics = replay.ending().metrics;
    const auto metric = std::ranges::find(metrics, subjects[i].metric, &replay::Metric::name);
    return metric == metrics.end()
               ? "the trace has no metric " + quote(subjects[i].metric)
               : engine::bounds_fault(expectations[i], metric->value, metric->scale);
  });
}

}  // namespace skirmish::traces
