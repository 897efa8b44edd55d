#include "core/runs/traces/expectations.hpp"

#include <set>

#include "core/replay/cursor.hpp"
#include "core/runs/traces/tally.hpp"
#include "core/state/datum.hpp"

namespace skirmish::traces {
namespace {

using Finder = engine::AnomalyFinder;

/// Nothing unless it lives.
std::optional<Finder::Glimpse> glimpse_of(const replay::Cursor& cursor, UnitId unit) {
  const auto value = [&](const char* name) {
    const std::optional<std::size_t> field = cursor.replay().find_field(name);
    return field ? cursor.value(*field, unit) : Value();
  };
  if (const Value status = value("status");
      status.is(Value::Kind::none) || is_down(status.as_text()))
    return std::nullopt;
  Finder::Glimpse glimpse;
  if (const Value position = value("position"); position.children().size() >= 2) {
    glimpse.x = position.children()[0].as_decimal();
    glimpse.y = position.children()[1].as_decimal();
  }
  if (const std::optional<std::size_t> field = cursor.replay().find_field("target")) {
    WordSpan words = cursor.state().columns[*field][unit];
    glimpse.target = datum::take(words).unit;
  }
  glimpse.is_armed = true;
  glimpse.is_held = value("status").as_text() != "alive";
  return glimpse;
}

}  // namespace

std::vector<engine::Anomaly> find_anomalies(const replay::Replay& replay) {
  Finder finder(replay.header().tick_ms);
  replay::Cursor cursor(replay);
  std::vector<std::optional<Finder::Glimpse>> glimpses;
  while (cursor.advance()) {
    for (const Event& event : cursor.events()) {
      const std::string& kind = replay.header().symbols[event.kind.raw()];
      const Finder::Deed other = kind == "miss" ? Finder::Deed::attempt : Finder::Deed::act;
      finder.note(cursor.tick(), kind == "hit" ? Finder::Deed::hit : other, event.unit,
                  event.target);
    }
    glimpses.resize(cursor.state().units.size());
    for (const replay::Change& change : cursor.changes())
      glimpses[change.unit.index()] = glimpse_of(cursor, change.unit);
    for (std::size_t i = 0; i < glimpses.size(); ++i) {
      if (const std::optional<Finder::Glimpse>& glimpse = glimpses[i])
        finder.see(cursor.tick(), UnitId::at(i), *glimpse);
    }
  }
  std::set<std::string> sides;
  for (std::size_t i = 0; i < glimpses.size(); ++i) {
    if (glimpses[i]) sides.insert(cursor.state().units[i].faction);
  }
  return finder.finish(replay.ending().ticks, replay.ending().winner.empty() && sides.size() > 1,
                       [&](UnitId unit) { return cursor.state().units[unit.index()].name; });
}

}  // namespace skirmish::traces
