#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/scenario/fight_end.hpp"
#include "core/scenario/load/readers.hpp"
#include "core/scenario/vocabulary.hpp"

namespace skirmish {
namespace {

void note_never_fails(Warnings& findings, const Location& where, const std::string& why) {
  findings.push_back(
      {where, "never-fails", "this expectation can never fail: " + why, Severity::error});
}

/// For a count or a share that is 0 in every run. If 0 won't do, the runs will say so.
void note_always_zero(Warnings& findings, const Expectation& expect, const Location& where,
                      const std::string& why) {
  holds_for_zero(expect)
      ? note_never_fails(findings, where, why)
      : findings.push_back({where, "no-effect", "this expectation can never hold: " + why});
}

std::size_t find_row(Setup& setup, const Input& metric) {
  const MetricPlan& plan = setup.scenario().metrics;
  const std::string text = metric.text();
  const std::size_t dot = text.find('.');
  if (dot == std::string::npos)
    metric.mismatch(R"("subject.metric", such as "all.deaths", or else "draws" or "timeouts")");
  const std::string subject = text.substr(0, dot);
  const std::string name = text.substr(dot + 1);

  for (const Subject& other : plan.subjects) {
    if (other.name != "spawn:" + subject) continue;
    setup.warn(metric.where(), "ambiguous-name",
               fmt::format("{} means the faction; write {} for the spawn of that name",
                           quote(subject), quote(other.name)));
  }
  if (const std::optional<std::size_t> row = plan.find_row(text)) return *row;

  std::vector<std::string> known;
  for (const MetricRow& row : plan.rows) {
    if (plan.subjects[row.subject].name == subject) known.push_back(plan.metrics[row.metric].name);
  }
  if (!known.empty()) {
    metric.fail(
        fmt::format("{} has no metric {}{}", quote(subject), quote(name), suggestion(name, known)));
  }
  known = names_of(plan.subjects, &Subject::name);
  metric.fail("unknown subject " + quote(subject) + suggestion(subject, known));
}

/// The engine's events that have a member, beside the `unit` that all have.
constexpr std::array<std::pair<const char*, std::string_view>, 4> event_members{
    {{"target",
      "spawn death target decide cast hit critical miss dodge block immune heal drain state_on "
      "state_off push consume cast_done interrupt fizzle impact"},
     {"detail",
      "spawn death cast hit critical miss dodge block immune heal drain state_on state_off "
      "teleport push consume cast_done interrupt fizzle impact ground_on ground_off"},
     {"value", "hit heal drain state_on push interrupt trigger order_dropped"},
     {"reason", "target decide cast"}}};

/// A reason or an event that is not also the name of something that a unit uses.
bool is_no_detail(Setup& setup, Symbol name) {
  const Scenario& scenario = setup.scenario();
  const bool is_used = scenario.skill_number[name] != 0 || scenario.state_number[name] != 0 ||
                       std::ranges::any_of(scenario.types, [&](const UnitType& type) {
                         return std::ranges::count(type.actions, name) > 0;
                       });
  return !is_used && name != vocabulary::attack && name != vocabulary::respawn &&
         (scenario.metrics.reason_counter[name] != 0 || name.index() < vocabulary::event_count);
}

/// Why no event can fit the pattern, if none can.
std::optional<Finding> why_nothing_matches(Setup& setup, TableReader& table,
                                           const EventPattern& pattern) {
  const auto because = [&](const char* key, const std::string& why) {
    return Finding{table[key].where(), "no-effect", why};
  };
  if (pattern.kind.index() >= vocabulary::event_count) return {};  // A model's may have anything.
  const std::string_view event = vocabulary::names.at(pattern.kind.index());
  for (const auto& [key, events] : event_members) {
    const bool is_zero = key == std::string_view("value") && pattern.value == 0;
    if (table[key] && !is_zero && std::ranges::count(split(events, ' '), event) == 0)
      return because(key, fmt::format("a {} event has no {}", event, key));
  }
  const bool names_a_skill = pattern.kind >= vocabulary::cast && pattern.kind <= vocabulary::immune;
  if (names_a_skill && pattern.detail && is_no_detail(setup, pattern.detail))
    return because("detail", quote(table["detail"].text()) + " is no skill or state");
  return {};
}

std::string past_the_end_words(Tick ticks) {
  return fmt::format("it looks at no tick, as the last is {}", ticks - 1);
}

/// A model's own sums and means may be below zero.
bool is_never_negative(const MetricPlan& plan, const MetricRow& row) {
  const MetricDef& metric = plan.metrics[row.metric];
  return metric.counter < Counter::first_declared || metric.name.starts_with("skill.") ||
         metric.name.starts_with("reason.") ||
         (metric.measure != Measure::sum && metric.measure != Measure::mean);
}

bool has_conflict(const Factions& factions) {
  for (FactionId faction = 0; faction < factions.count(); ++faction) {
    if (factions.takes_part(faction)) return true;
  }
  return false;
}

/// Adds the ticks to a pattern, and puts all of it in words.
std::string read_span(TableReader& table, EventPattern& pattern) {
  pattern.from = table["from_tick"].small({0, limits::ticks}, 0);
  pattern.by = table["by_tick"].small({pattern.from, limits::ticks}, never);
  std::string label = fmt::format("the number of {} events", table["event"].text());
  for (const auto& [key, words] : {std::pair("unit", "of"),
                                   {"target", "with target"},
                                   {"detail", "with detail"},
                                   {"reason", "for reason"},
                                   {"value", "with value"},
                                   {"from_tick", "from tick"},
                                   {"by_tick", "by tick"}}) {
    if (const Input given = table[key])
      label += given.is(Value::Kind::text)
                   ? fmt::format(" {} {}", words, given.text())
                   : fmt::format(" {} {}", words, given.value().as_decimal());
  }
  return label;
}

EventPattern read_pattern(Setup& setup, TableReader& table) {
  const Scenario& scenario = setup.scenario();
  EventPattern pattern;
  const std::vector<std::string>& kinds = setup.event_names();
  pattern.kind = scenario.symbols.find(kinds[table["event"].one_of(kinds, "event")]);
  if (const Input unit = table["unit"]) pattern.units = setup.units(unit);
  if (const Input target = table["target"]) pattern.targets = setup.units(target);
  if (const Input detail = table["detail"])
    pattern.detail =
        Symbol::from_raw(detail.one_of(scenario.symbols.names(), "skill, state or rule"));
  if (const Input reason = table["reason"]) {
    std::vector<std::string> reasons;
    for (const std::string& name : scenario.symbols.names()) {
      if (scenario.metrics.reason_counter[scenario.symbols.find(name)] != 0)
        reasons.push_back(name);
    }
    pattern.reason = scenario.symbols.find(reasons[reason.one_of(reasons, "reason")]);
  }
  if (const Input value = table["value"])
    pattern.value = value.integer({-limits::amount, limits::amount});
  return pattern;
}

/// Those of Skirmish's own scenario, which can also tell what no run will have.
class OwnNames final : public ExpectationNames {
 public:
  OwnNames(Setup& setup, const std::vector<RunField>& fields) : setup_(setup), fields_(fields) {}

  bool read_metric(const Input& metric, Expectation& expect) override {
    const MetricPlan& plan = setup_.scenario().metrics;
    if (!names_a_share(expect.label) || plan.find_row(expect.label)) {
      expect.row = find_row(setup_, metric);
      // Naming a single unit is how a scenario asks for that unit's metrics.
      const bool is_of_one_unit = expect.label.find('#') != std::string::npos;
      return !is_of_one_unit && is_never_negative(plan, plan.rows[expect.row]);
    }
    expect.is_share = true;
    const Factions& factions = setup_.scenario().factions;
    if (end_counted_by(expect.label)) {
      if (!has_conflict(factions))
        why_zero = {metric.where(), "",
                    "no faction is in a conflict, so there are no " + expect.label};
      return false;
    }
    const Value name = Value::text(expect.label.substr(wins_prefix.size()), metric.where());
    const std::size_t faction = Input(name, "faction").one_of(factions.names(), "faction");
    if (!factions.takes_part(static_cast<FactionId>(faction)))
      why_zero = {name.where(), "", quote(name.as_text()) + " is in no conflict, so it never wins"};
    return false;
  }

  EventPattern read_event(TableReader& table) override {
    EventPattern pattern = read_pattern(setup_, table);
    why_zero = why_nothing_matches(setup_, table, pattern);
    return pattern;
  }

  void read_field(TableReader& table, Expectation& expect) override {
    read_field_check(setup_, table, fields_, expect);
  }

  void check_anomaly(TableReader& table) override {
    if (const Input unit = table["unit"]) (void)setup_.units(unit);
    if (table["anomaly"].text() == "stall" && setup_.scenario().stop != StopRule::one_side_left)
      why_zero = {table["anomaly"].where(), "",
                  R"(only a fight with stop = "one_side_left" can stall)"};
  }

  std::optional<Finding> why_zero;  ///< If the count or the share is 0 in every run.

 private:
  Setup& setup_;
  const std::vector<RunField>& fields_;
};

void read_anomaly_check(TableReader& table, Expectation& expect) {
  const std::vector<std::string> kinds =
      words("any stuck target_flips direction_flips idle_under_fire never_hits stall");
  table.set_context("for an expectation on anomalies");
  const std::string& kind = kinds[table["anomaly"].one_of(kinds, "anomaly")];
  const std::string unit = table["unit"].text("");
  if (kind == "stall" && !unit.empty())
    table["unit"].fail("a stall is of the whole fight, so it has no unit");
  expect.anomaly = {kind, unit};
  expect.label = fmt::format("the number of {}anomalies{}", kind == "any" ? "" : kind + " ",
                             unit.empty() ? "" : " of " + unit);
  if (!expect.min && !expect.max) expect.max = 0;
}

/// Throws unless it asks for something that can be.
void check_expectation(const Input& entry, TableReader& table, const Expectation& expect) {
  const Input metric = table["metric"];
  if (!metric && !expect.pattern && !expect.field && !expect.anomaly)
    entry.fail(R"(an expectation needs "metric", "event" or "field", or else "anomaly")");
  if (metric && !expect.min && !expect.max)
    entry.fail(R"(an expectation on a metric needs "min" or "max")");
  for (const auto& [key, bound] : {std::pair("min", expect.min), {"max", expect.max}}) {
    if (expect.is_share && bound && (*bound < 0 || *bound > 1000))
      table[key].mismatch("a share from 0 to 1, such as 0.6");
  }
  if (expect.min && expect.max && *expect.min > *expect.max)
    table["min"].fail(R"("min" is above "max")");
}

/// Notes what its bounds and its ticks alone show.
void note_if_unfailing(TableReader& table, const Expectation& expect, Tick ticks,
                       Warnings& findings) {
  const bool is_share = expect.is_share;
  if ((expect.pattern || expect.anomaly || is_share) && holds_for_zero(expect) &&
      (!expect.max || (is_share && *expect.max == 1000))) {
    note_never_fails(findings, expect.where, expect.label + " is always within its bounds");
  } else if (expect.pattern && expect.pattern->from >= ticks) {
    note_always_zero(findings, expect, table["from_tick"].where(), past_the_end_words(ticks));
  } else if (expect.pattern && table["by_tick"] && expect.pattern->by > ticks) {
    findings.push_back(
        {table["by_tick"].where(), "no-effect",
         fmt::format("this expectation is judged only up to the last tick, {}", ticks - 1)});
  }
}

}  // namespace

Expectation read_expectation(const Input& entry, ExpectationNames& names, Tick ticks,
                             Warnings& findings) {
  constexpr Range any{-1'000'000'000'000'000, 1'000'000'000'000'000};
  TableReader table(entry, "for an expectation");
  Expectation expect;
  expect.where = entry.where();
  if (const Input min = table["min"]) expect.min = min.scaled(any, 1000);
  if (const Input max = table["max"]) expect.max = max.scaled(any, 1000);
  bool is_never_below_zero = false;
  if (const Input metric = table["metric"]) {
    table.set_context("for an expectation on a metric");
    expect.label = metric.text();
    is_never_below_zero = names.read_metric(metric, expect);
  } else if (table["event"]) {
    expect.label = read_span(table, expect.pattern.emplace(names.read_event(table)));
    if (!expect.min && !expect.max) expect.min = 1000;
  } else if (table["field"]) {
    table.set_context("for an expectation on a field");
    names.read_field(table, expect);
  } else if (table["anomaly"]) {
    read_anomaly_check(table, expect);
    names.check_anomaly(table);
  }
  table.finish();
  check_expectation(entry, table, expect);
  note_if_unfailing(table, expect, ticks, findings);
  if (is_never_below_zero && !expect.max && holds_for_zero(expect))
    note_never_fails(findings, table["min"].where(), expect.label + " is never below 0");
  return expect;
}

EventPattern read_event_pattern(Setup& setup, TableReader& table) {
  EventPattern pattern = read_pattern(setup, table);
  read_span(table, pattern);
  if (const std::optional<Finding> why = why_nothing_matches(setup, table, pattern))
    setup.warn(why->where, "no-effect", "no event can match this, as " + why->message);
  if (const Tick ticks = setup.scenario().ticks; pattern.from >= ticks)
    setup.warn(table["from_tick"].where(), "no-effect",
               "this never holds: " + past_the_end_words(ticks));
  return pattern;
}

void read_expectations(Setup& setup, const Input& expectations,
                       const std::shared_ptr<const Scenario>& scenario) {
  std::vector<RunField> fields;
  for (const Input& entry : expectations.items()) {
    if (fields.empty() && entry.value().find("field") != nullptr)
      fields = fields_of_a_run(scenario);
    OwnNames names(setup, fields);
    const Expectation& expect = setup.scenario().expectations.emplace_back(
        read_expectation(entry, names, scenario->ticks, setup.warnings()));
    if (const std::optional<Finding>& why = names.why_zero)
      note_always_zero(setup.warnings(), expect, why->where, why->message);
  }
}

}  // namespace skirmish
