#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/scenario/scenario.hpp"

namespace skirmish {

/// A scenario while it is being loaded: what the engine's readers and the models build it with.
class Setup final : public facade::Setup {
 public:
  Setup(Scenario& scenario, const Value& document, const Registry& registry, Warnings& warnings);

  /// Whether the scenario comes from a replay or a result folder. It must then load even if only an
  /// earlier release accepted it.
  bool is_stored = false;

  [[nodiscard]] Scenario& scenario() override { return scenario_; }
  void warn(const Location& where, const char* code, const std::string& message) override;
  [[nodiscard]] Tick duration(const Input& ms, std::optional<Tick> fallback = {}) const override;
  [[nodiscard]] Point floor(const Input& input) const override;
  [[nodiscard]] std::vector<UnitId> units(const Input& name) const override;
  [[nodiscard]] const SkillDef& skill(const Input& name) const override;
  [[nodiscard]] Symbol state(const Input& name) const override;
  [[nodiscard]] TypeId type(const Input& name) const override;
  Symbol reason(std::string_view name) override;
  Symbol ai_state(std::string_view name) override;
  Symbol message(std::string_view name) override;
  Symbol action(std::string_view name, const Location& where = {}) override;
  std::uint32_t rule(std::string name, const Location& where) override;
  Symbol event(std::string_view name) override;
  Meter meter(std::string name, Measure measure) override;
  [[nodiscard]] UnitType blank_type(std::string name) const override;
  TypeId add_type(UnitType type, const Location& where) override;
  std::uint32_t add_post(const Post& post) override;
  UnitId add_unit(TypeId type, std::uint32_t post, std::optional<std::int64_t> number,
                  UnitId squad = {}) override;

  // For the built-in models.

  [[nodiscard]] Warnings& warnings() { return warnings_; }
  /// Milliseconds from 1, as ticks.
  [[nodiscard]] Tick period(const Input& ms, std::optional<std::int64_t> fallback_ms = {}) const {
    return scenario_.ticks_for(ms.integer({1, limits::duration_ms}, fallback_ms));
  }
  /// The type of this name, and those that count as it. Throws if there is none.
  [[nodiscard]] std::vector<TypeId> types_called(const Input& name) const;
  /// The points of a list, or of a named place that has several, for `floor`. Else just the input.
  [[nodiscard]] std::vector<Input> points(const Input& input) const;
  /// Whether it is a list of points, or a named place that has several.
  [[nodiscard]] bool has_several_points(const Input& input) const;
  /// Throws unless `tile` is on the map and not in a wall. `what` begins the message.
  void require_floor(Tile tile, const Location& where, const std::string& what) const;
  [[nodiscard]] const UnitType& type_of(UnitId unit) const {
    return scenario_.types[scenario_.identities[unit.raw()].type];
  }
  /// Throws unless the name is fit for a file name, a CSV cell and a `--set` path.
  static void check_name(const std::string& name, const Location& where);
  /// Throws if it differs from one of the others only in capitals, as their folders would be one.
  static void require_distinct(const std::string& name, const std::vector<std::string>& others,
                               const Location& where);
  /// As `check_name`, but dots are let through after the first character, as file names often have
  /// them.
  static void check_scenario_name(std::string name, const Location& where);
  static constexpr std::string_view message_event = "message";
  /// `whole` is what some measures divide by.
  Meter meter(std::string name, Measure measure, Meter whole);
  /// The share of their time alive that its units spend in an AI state.
  void share_of_state(std::string name, Symbol ai_state);
  void add_state(StateDef state, const Location& where);
  /// The state of this name, added if it is new. The reference lasts until a state is added.
  StateDef& edit_state(Symbol name);
  /// Starts a spawn of props, in a faction "items" that takes no part. Only for `Model::link`.
  void add_prop_spawn(std::string name, const Location& where);

  // For the engine's readers.

  /// Makes the named model the one being read, and creates it if need be.
  Model& select_model(const Input& name);
  Model& select_model(std::size_t model);
  Model& select_kind(const ModelKind& kind, const Location& named_at);
  [[nodiscard]] const ModelKind& kind_of(std::size_t model) const { return *models_[model].kind; }
  [[nodiscard]] const std::vector<std::size_t>& metrics_of(std::size_t model) const {
    return models_[model].metrics;
  }
  [[nodiscard]] const std::vector<std::string>& event_names() const { return event_names_; }
  [[nodiscard]] std::optional<FactionId> prop_faction() const { return props_; }
  /// What `skill` and `message` have given since the last call.
  struct NamesTaken {
    std::vector<const SkillDef*> skills;
    std::vector<Symbol> messages;
  };
  NamesTaken take_names() { return std::exchange(names_taken_, {}); }
  /// Starts a spawn, whose name must be new.
  void add_spawn(Spawn spawn, const Location& where);

 private:
  struct ModelEntry {
    const ModelKind* kind;
    Location where;
    std::vector<std::size_t> metrics;
  };

  /// The entry of `map.places` that it names, or else its own value.
  [[nodiscard]] const Value& place_for(const Input& input) const;
  /// Returns the metric's index, and adds it unless `counters` already has the symbol.
  std::size_t declare(SymbolMap<std::uint32_t>& counters, const std::string& prefix, Symbol symbol,
                      Measure measure);

  Scenario& scenario_;
  const Value& document_;
  const Registry& registry_;
  Warnings& warnings_;
  std::vector<ModelEntry> models_;
  mutable NamesTaken names_taken_;
  std::size_t current_ = 0;
  std::optional<FactionId> props_;
  std::vector<std::string> event_names_;
  std::map<std::string, std::size_t, std::less<>> spawn_numbers_;
};

[[nodiscard]] inline Setup& behind(facade::Setup& setup) { return static_cast<Setup&>(setup); }

}  // namespace skirmish
