#include "core/replay/sides.hpp"

#include <algorithm>
#include <set>

#include "core/base/text.hpp"
#include "core/replay/cursor.hpp"

namespace skirmish::replay {

Sides sides_of(const Scenario& scenario) {
  Sides sides;
  for (const Spawn& spawn : scenario.spawns)
    sides[spawn.name] = scenario.factions.names()[spawn.faction];
  return sides;
}

Sides sides_of(const Replay& replay) {
  Sides sides;
  const Cursor start(replay);
  for (const UnitRecord& unit : start.state().units) sides[unit.spawn] = unit.faction;
  return sides;
}

std::optional<std::string> changed_side(const Sides& a, const Sides& b) {
  std::set<std::string> in_a;
  std::set<std::string> in_b;
  for (const auto& [spawn, faction] : a) in_a.insert(faction);
  for (const auto& [spawn, faction] : b) in_b.insert(faction);
  std::map<std::string, std::string> new_names;
  std::map<std::string, std::string> old_names;
  for (const auto& [spawn, before] : a) {
    const auto twin = b.find(spawn);
    if (twin == b.end() || twin->second == before) continue;
    const std::string& after = twin->second;
    const bool renamed = !in_b.contains(before) && !in_a.contains(after) &&
                         new_names.emplace(before, after).first->second == after &&
                         old_names.emplace(after, before).first->second == before;
    if (!renamed) return spawn;
  }
  return std::nullopt;
}

std::map<std::string, std::string> renamed_factions(const Sides& a, const Sides& b) {
  std::map<std::string, std::string> names;
  if (changed_side(a, b)) return names;
  for (const auto& [spawn, before] : a) {
    if (const auto twin = b.find(spawn); twin != b.end() && twin->second != before)
      names[before] = twin->second;
  }
  return names;
}

std::string renamed_winner(const std::string& winner, const Sides& a, const Sides& b) {
  if (a == b) return winner;
  const std::map<std::string, std::string> new_names = renamed_factions(a, b);
  std::vector<std::string> names;
  for (const std::string_view part : split(winner, '+')) {
    const auto renamed = new_names.find(std::string(part));
    names.emplace_back(renamed == new_names.end() ? part : renamed->second);
  }
  std::ranges::sort(names);
  return join(names, "+");
}

}  // namespace skirmish::replay
