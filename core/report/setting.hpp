#pragma once

#include <set>

#include "core/replay/replay.hpp"

namespace skirmish::report {

/// What a replay's scenario says of the place and the people.
class Setting {
 public:
  Setting(const replay::Replay& replay, const Registry& registry);

  /// Null for a trace, or if it has a model that this program lacks.
  [[nodiscard]] const std::shared_ptr<const Scenario>& scenario() const { return scenario_; }
  [[nodiscard]] const Value& document() const { return document_; }
  /// Empty for a trace that has none.
  [[nodiscard]] const Map& map() const { return map_; }

  /// What the viewer needs of each unit. `Unit` in assets/tape.js lists the members.
  [[nodiscard]] Value units_value(const std::vector<UnitRecord>& units) const;
  [[nodiscard]] bool has_model(std::string_view model) const;

 private:
  /// Of a unit type's table, by a path such as "ai.role". Empty if there is none.
  [[nodiscard]] std::string type_text(const std::string& type, std::string_view path) const;
  /// Those with `count = 0`. Each has one unit all the same, which never enters.
  [[nodiscard]] std::set<std::string> empty_spawns() const;

  Value document_;
  Map map_;
  std::shared_ptr<const Scenario> scenario_;
};

/// For each unit, its faction; or where all have the same faction, its type. An item has none.
[[nodiscard]] std::vector<std::string> shown_sides(const std::vector<UnitRecord>& units);

}  // namespace skirmish::report
