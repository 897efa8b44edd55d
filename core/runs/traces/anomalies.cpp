#include "core/runs/traces/expectations.hpp"

#include <map>
#include <set>

#include "core/replay/cursor.hpp"
#include "core/replay/traced.hpp"
#include "core/runs/traces/fallen.hpp"
#include "core/runs/traces/tally.hpp"
#include "core/state/datum.hpp"

namespace skirmish::traces {
namespace {

using Finder = engine::AnomalyFinder;

/// Nothing unless it lives.
std::optional<Finder::Glimpse> glimpse_of(const replay::Cursor& cursor,
                                          const replay::GroundPlane& ground, UnitId unit) {
  const auto value = [&](const char* name) {
    const std::optional<std::size_t> field = cursor.replay().find_field(name);
    return field ? cursor.value(*field, unit) : Value();
  };
  if (const Value status = value("status");
      status.is(Value::Kind::none) || is_down(status.as_text()))
    return std::nullopt;
  Finder::Glimpse glimpse;
  const auto place = ground.place_of(value("position"));
  if (place) {
    glimpse.x = (*place)[0];
    glimpse.y = (*place)[1];
  }
  if (const std::optional<std::size_t> field = cursor.replay().find_field("target")) {
    WordSpan words = cursor.state().columns[*field][unit];
    glimpse.target = datum::take(words).unit;
  }
  glimpse.is_armed = true;
  // Nobody can tell whether a unit without a position stands idle.
  glimpse.is_held = !place || value("status").as_text() != "alive";
  return glimpse;
}

}  // namespace

std::vector<engine::Anomaly> find_anomalies(const replay::Replay& replay) {
  Finder finder(replay.header().tick_ms);
  const replay::GroundPlane ground(replay.header());
  replay::Cursor cursor(replay);
  std::map<UnitId, Finder::Glimpse> living;
  Fallen fallen;
  while (cursor.advance()) {
    for (const Event& event : cursor.events()) {
      const std::string& kind = replay.header().symbols[event.kind.raw()];
      const Finder::Deed other = kind == "miss" ? Finder::Deed::attempt : Finder::Deed::act;
      finder.note(cursor.tick(), kind == "hit" ? Finder::Deed::hit : other, event.unit,
                  event.target);
    }
    std::vector<UnitId> changed = fallen.follow(cursor);
    for (const replay::Change& change : cursor.changes()) changed.push_back(change.unit);
    for (const UnitId unit : changed) {
      if (const auto glimpse = glimpse_of(cursor, ground, unit);
          glimpse && !fallen.contains(unit)) {
        living[unit] = *glimpse;
      } else {
        living.erase(unit);
      }
    }
    for (const auto& [unit, glimpse] : living) finder.see(cursor.tick(), unit, glimpse);
  }
  std::set<std::string> sides;
  for (const auto& [unit, glimpse] : living)
    sides.insert(cursor.state().units[unit.index()].faction);
  return finder.finish(replay.ending().ticks, replay.ending().winner.empty() && sides.size() > 1,
                       [&](UnitId unit) { return cursor.state().units[unit.index()].name; });
}

}  // namespace skirmish::traces
