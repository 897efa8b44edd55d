#pragma once

#include <array>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "core/models/automata/machine.hpp"
#include "core/models/automata/server.hpp"
#include "core/scenario/by_type.hpp"
#include "core/scenario/model.hpp"
#include "core/scenario/scenario.hpp"

namespace skirmish::automata {

/// All that the model keeps from a scenario for its runs.
struct Config {
  ByType<TypeConfig> type_configs;
  std::map<int, Group> groups;             ///< Those that are spawned.
  std::array<const AiUnit*, 100> units{};  ///< By number.
  /// Who wears what: a type, then an item's group and index.
  std::set<std::tuple<TypeId, int, std::int64_t>> items;
  std::set<TypeId> short_push;  ///< The players whom a push moves by two tiles at most.
  ServerSettings server;
  int widest_viewport = 0;
  /// Whether any monster may run it. Only then are its reasons declared.
  bool has_default_ai = false;
  bool has_routines = false;  ///< Likewise.

  struct {
    Symbol no_rule, element_failed, event_code;
  } reasons;
  struct {
    Symbol rest, wander, sees_enemy, chase, strike, no_way, lost_target, flee;
  } instincts;
  struct {
    Symbol attack, area_attack, immunity, reinforce, teleport;
  } actions;
  struct {
    Symbol transition, ai_change;
  } events;
  struct {
    Symbol fall, poison, ice_storm, ice_strike;  ///< The hits that these skills add.
    Symbol rage;                                 ///< A state.
  } selupan;
  struct {
    Symbol teleporting, respawning;
  } absences;  ///< States in which a monster can't be hit. Each is none unless the fight needs it.
  std::array<Symbol, state_count> state_names;

  /// Null if the type is another model's.
  [[nodiscard]] const TypeConfig* type_config(TypeId type) const { return type_configs.find(type); }
};

[[nodiscard]] std::unique_ptr<Brain> start_brain(const Config& config);
/// As `Model::describe`.
void fill_sheet(const Scenario& scenario, const TypeConfig& type_config, Value& sheet);
/// As `Model::may_give`.
[[nodiscard]] bool is_possible(const Config& config, Symbol reason);
/// The type `brawler`, with the tables that make it play the brawl workload.
[[nodiscard]] std::string brawler_toml();

}  // namespace skirmish::automata
