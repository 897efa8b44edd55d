#include "core/commands/explain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/replay/recorder.hpp"
#include "core/replay/replay.hpp"
#include "core/replay/traced.hpp"

namespace skirmish::commands {
namespace {

using replay::Cursor;
using replay::Replay;

UnitId unit_named(const Cursor& cursor, const std::string& name) {
  const std::vector<UnitRecord>& units = cursor.state().units;
  const auto found = std::ranges::find(units, name, &UnitRecord::name);
  return found == units.end() ? UnitId()
                              : UnitId::at(static_cast<std::size_t>(found - units.begin()));
}

Value field_of(const Cursor& cursor, const char* field, UnitId unit) {
  const std::optional<std::size_t> index = cursor.replay().find_field(field);
  return index && unit ? cursor.value(*index, unit) : Value();
}

/// One stretch of a replay, simulated again. It keeps the unit's last decision.
class Rerun {
 public:
  Rerun(const Replay& replay, const std::shared_ptr<const Scenario>& scenario,
        const std::string& unit, Rationale& result)
      : replay_(replay),
        simulation_(scenario, replay.header().seed),
        unit_(unit),
        result_(result) {}

  /// Runs up to `end` from the last keyframe before it that this build can use, and returns that
  /// keyframe's tick.
  Tick run(Tick end) {
    const Scenario& scenario = simulation_.world().scenario();
    Tick start = 0;
    if (simulation_.fields() == replay_.header().fields &&
        scenario.symbols.names() == replay_.header().symbols) {
      for (const replay::KeyframePlace& place : replay_.ending().keyframes)
        start = place.ticks < end ? place.ticks : start;
    }
    Cursor cursor(replay_, start);
    if (start > 0) simulation_.restore(cursor.state());
    simulation_.trace(&trace_);
    while (simulation_.ticks() < end && result_.failure.empty()) {
      find_unit();
      simulation_.step();
      cursor.advance();
      if (cursor.knows_hash()) compare_behaviour(cursor, end);
      if (result_.failure.empty() && !trace_.deliberations.empty() &&
          trace_.deliberations.back().is_telling())
        take(cursor);
      trace_.deliberations.clear();
    }
    if (!cursor.knows_hash()) {
      simulation_.trace(nullptr);
      while (!cursor.knows_hash()) cursor.advance();
      simulation_.run_until(cursor.state().ticks);
      compare_behaviour(cursor, end);
    }
    for (std::size_t raw = 0; result_.decided_at && raw <= simulation_.world().unit_count(); ++raw)
      result_.unit_names.push_back(simulation_.world().name(UnitId::from_raw(raw)));
    return start;
  }

 private:
  void find_unit() {
    for (; !trace_.unit && searched_ < simulation_.world().unit_count(); ++searched_) {
      if (simulation_.world().name(UnitId::at(searched_)) == unit_)
        trace_.unit = UnitId::at(searched_);
    }
  }

  /// At a checkpoint. That may lie after `end`, so only a diff can tell whether a difference
  /// matters.
  void compare_behaviour(const Cursor& cursor, Tick end) {
    if (simulation_.hash() == cursor.state().hash) return;
    const TemporaryFolder scratch;
    Simulation again(simulation_.scenario(), replay_.header().seed);
    replay::record_to_file(again, scratch.path() / "again.skr", never, replay::Detail::bare_reasons,
                           cursor.state().ticks);
    const std::optional<replay::Difference> first =
        replay::diff(replay_, Replay(scratch.path() / "again.skr"), false).first;
    if (first && first->tick < end)
      result_.failure = fmt::format("its behaviour differs from tick {}", first->tick);
  }

  void take(const Cursor& cursor) {
    result_.deliberation = trace_.deliberations.back();
    result_.decided_at = cursor.tick();
    const std::string& reason =
        simulation_.world().scenario().symbols.name(result_.deliberation.reason);
    const Value recorded = field_of(cursor, "reason", unit_named(cursor, unit_));
    // One that died and came back within the tick has no reason yet. A thought that gives none
    // leaves the earlier reason in the replay.
    if (result_.deliberation.reason && recorded.is(Value::Kind::text) &&
        recorded.as_text() != reason)
      result_.failure = fmt::format("at tick {} its reason is {}", cursor.tick(), reason);
  }

  const Replay& replay_;
  Simulation simulation_;
  const std::string& unit_;
  Rationale& result_;
  Trace trace_;
  std::size_t searched_ = 0;
};

void add_sightings(const Replay& replay, const std::string& unit, Tick decided_at,
                   Rationale& result) {
  const Cursor before(replay, decided_at);
  const Cursor after(replay, decided_at + 1);
  const auto sighting = [&](const std::string& name) -> Rationale::Sighting {
    // One that the tick's script brought in is known only from the tick's end.
    const Cursor& cursor =
        field_of(before, "status", unit_named(before, name)).as_text() == "absent" ? after : before;
    const UnitId id = unit_named(cursor, name);
    return {name, field_of(cursor, "position", id), field_of(cursor, "hp", id)};
  };
  result.self = sighting(unit);
  const std::set<UnitId> seen(result.deliberation.seen.begin(), result.deliberation.seen.end());
  for (const UnitId other : seen) result.seen.push_back(sighting(result.unit_names[other.raw()]));
  result.recorded = replay::account_of(after, unit);
}

/// What a replay with whole minds would have held.
replay::Account simulated_account(const std::shared_ptr<const Scenario>& scenario,
                                  std::uint64_t seed, Tick tick, const std::string& unit) {
  const TemporaryFolder scratch;
  Simulation simulation(scenario, seed);
  replay::record_to_file(simulation, scratch.path() / "whole.skr", never, replay::Detail::full,
                         tick + 1);
  const Replay whole(scratch.path() / "whole.skr");
  return replay::account_of(Cursor(whole, tick + 1), unit);
}

/// A trace's decision is its unit's latest change of reason.
Rationale recall(const Cursor& asked, const std::string& name) {
  const UnitId unit = unit_named(asked, name);
  const std::optional<std::size_t> reason = asked.replay().find_field("reason");
  Rationale result;
  result.is_of_a_trace = true;
  result.inputs = replay::inputs_before(asked.replay().header(), asked.tick());
  result.self = {name, field_of(asked, "position", unit), field_of(asked, "hp", unit)};
  result.status = field_of(asked, "status", unit);
  result.recorded = replay::account_of(asked, name);
  for (Cursor cursor(asked.replay()); cursor.advance() && cursor.tick() <= asked.tick();) {
    for (const replay::Change& change : cursor.changes()) {
      if (change.unit == unit && change.field == reason) result.decided_at = cursor.tick();
    }
  }
  return result;
}

Rationale rationale_of(const Replay& replay, const Registry& registry, Tick tick,
                       const std::string& unit) {
  if (tick >= replay.ending().ticks)
    throw InputError(fmt::format("--tick {} is past the replay's last tick, {}", tick,
                                 replay.ending().ticks - 1));
  const Cursor asked(replay, tick + 1);
  if (!unit_named(asked, unit)) {
    const std::vector<std::string> names = names_of(asked.state().units, &UnitRecord::name);
    throw InputError(fmt::format("at tick {} the replay has no unit {}{}", tick, quote(unit),
                                 suggestion(unit, names)));
  }

  Rationale result;
  if (replay.header().is_of_a_trace()) return recall(asked, unit);
  std::shared_ptr<const Scenario> scenario;
  try {
    scenario = replay::scenario_of(replay, registry);
    for (Tick end = tick + 1; end > 0 && !result.decided_at && result.failure.empty();)
      end = Rerun(replay, scenario, unit, result).run(end);
  } catch (const InputError& error) {
    result.failure = error.cause;
  }
  if (!result.failure.empty()) {
    const std::string failure = result.failure;
    result = {};
    result.failure = failure;
  }
  result.self.unit = unit;
  result.status = field_of(asked, "status", unit_named(asked, unit));
  result.recorded = replay::account_of(asked, unit);
  if (!result.decided_at) return result;
  const Tick decided_at = *result.decided_at;
  add_sightings(replay, unit, decided_at, result);
  if (!replay.has_whole_minds())
    result.recorded = simulated_account(scenario, replay.header().seed, decided_at, unit);
  return result;
}

Value sighting_value(const Rationale::Sighting& sighting) {
  return record(
      {{"unit", Value::text(sighting.unit)}, {"position", sighting.position}, {"hp", sighting.hp}});
}

}  // namespace

Value Rationale::to_value() const {
  Value table = sighting_value(self);
  table.set("tick", Value::integer(tick));
  table.set("status", status);
  table.set("reproduced", Value::boolean(failure.empty() && !is_of_a_trace));
  if (!failure.empty()) table.set("failure", Value::text(failure));
  table.set("decided_at", decided_at ? Value::integer(*decided_at) : Value());
  table.set("reason", recorded.reason);
  table.set("notes", recorded.notes);
  table.set("heading", recorded.heading);
  table.set("seen", list_of(seen, sighting_value));
  table.set(
      "candidates", list_of(deliberation.candidates, [&](const Candidate& candidate) {
        Value terms = Value::table();
        for (const Term& term : candidate.terms) terms.set(term.name, Value::integer(term.value));
        return record({{"choice", Value::text(candidate.choice)},
                       {"name", Value::text(candidate.name)},
                       {"target", candidate.target ? Value::text(unit_names[candidate.target.raw()])
                                                   : Value()},
                       {"terms", terms},
                       {"total", candidate.total ? Value::integer(*candidate.total) : Value()},
                       {"verdict", Value::text(candidate.verdict)}});
      }));
  table.set("rolls", list_of(deliberation.rolls, [](const Roll& roll) {
              return record({{"purpose", Value::text(roll.purpose)},
                             {"value", Value::integer(roll.value)},
                             {"sides", Value::integer(roll.sides)}});
            }));
  table.set("events", list_of(recorded.events));
  if (!inputs.empty()) table.set("inputs", list_of(inputs));
  return table;
}

Rationale explain(const ExplainRequest& request, const Context& context) {
  if (!request.tick || !request.unit) throw InputError("explain needs --tick N and --unit NAME");
  const auto tick = static_cast<Tick>(*request.tick);
  Rationale why = rationale_of(request.run.open(context, request.replay.value_or("")),
                               context.registry, tick, *request.unit);
  why.tick = tick;
  return why;
}

}  // namespace skirmish::commands
