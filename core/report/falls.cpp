#include "core/report/falls.hpp"

#include "core/document/record.hpp"
#include "core/replay/cursor.hpp"
#include "core/runs/traces/tally.hpp"

namespace skirmish::report {
namespace {

struct Falls {
  std::vector<Tick> ticks;
  bool is_out_by_status = false;

  void set_fallen(Tick tick, bool fallen) {
    if (fallen != (ticks.size() % 2 == 1)) ticks.push_back(tick);
  }
};

}  // namespace

Value falls_value(const replay::Replay& replay, Tick last) {
  if (!replay.header().is_of_a_trace()) return Value::array();
  const std::optional<std::size_t> status = replay.find_field("status");
  std::vector<Falls> units;
  for (replay::Cursor cursor(replay); cursor.tick() < last && cursor.advance();) {
    units.resize(cursor.state().units.size());
    for (const replay::Change& change : cursor.changes()) {
      if (change.field != status) continue;
      Falls& unit = units[change.unit.index()];
      const bool is_out = traces::is_down(cursor.value(change.field, change.unit).as_text());
      if (unit.is_out_by_status && !is_out) unit.set_fallen(cursor.tick(), false);
      unit.is_out_by_status = is_out;
    }
    for (const Event& event : cursor.events()) {
      const std::string& kind = replay.header().symbols.at(event.kind.raw());
      if (event.unit && (kind == "death" || kind == "spawn"))
        units[event.unit.index()].set_fallen(cursor.tick(), kind == "death");
    }
  }
  return list_of(units, [](const Falls& unit) {
    return list_of(unit.ticks, [](Tick tick) { return Value::integer(tick); });
  });
}

}  // namespace skirmish::report
