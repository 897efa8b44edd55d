#include "core/runs/traces/fallen.hpp"

#include "core/runs/traces/tally.hpp"

namespace skirmish::traces {

std::vector<UnitId> Fallen::follow(const replay::Cursor& cursor) {
  std::vector<UnitId> changed;
  const replay::Replay& replay = cursor.replay();
  if (!replay.header().is_of_a_trace()) return changed;
  const auto set_fallen = [&](UnitId unit, bool is_fallen) {
    if (std::exchange(units_[unit.index()].is_fallen, is_fallen) != is_fallen)
      changed.push_back(unit);
  };
  units_.resize(cursor.state().units.size());
  const std::optional<std::size_t> status = replay.find_field("status");
  for (const auto& [field, unit] : cursor.changes()) {
    if (field != status) continue;
    const bool is_out = is_down(cursor.value(field, unit).as_text());
    if (std::exchange(units_[unit.index()].is_out_by_status, is_out) && !is_out)
      set_fallen(unit, false);
  }
  for (const Event& event : cursor.events()) {
    const std::string& kind = replay.header().symbols.at(event.kind.raw());
    if (event.unit && (kind == "death" || kind == "spawn")) set_fallen(event.unit, kind == "death");
  }
  return changed;
}

}  // namespace skirmish::traces
