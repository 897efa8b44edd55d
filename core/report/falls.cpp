#include "core/report/falls.hpp"

#include "core/document/record.hpp"
#include "core/runs/traces/fallen.hpp"

namespace skirmish::report {

Value falls_value(const replay::Replay& replay, Tick last) {
  if (!replay.header().is_of_a_trace()) return Value::array();
  traces::Fallen fallen;
  std::vector<Value> ticks;
  for (replay::Cursor cursor(replay); cursor.tick() < last && cursor.advance();) {
    ticks.resize(cursor.state().units.size(), Value::array());
    for (const UnitId unit : fallen.follow(cursor))
      ticks[unit.index()].append(Value::integer(cursor.tick()));
  }
  return list_of(ticks);
}

}  // namespace skirmish::report
