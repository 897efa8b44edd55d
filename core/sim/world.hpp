#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/dice.hpp"
#include "core/sim/scenario.hpp"
#include "core/sim/units.hpp"
#include "core/world/grid.hpp"

namespace skirmish {

/// The state of a run, and the indexes that are derived from it. Models see it as const.
class World : public Columns {
 public:
  World(const Scenario& scenario, std::uint64_t seed);

  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] const Map& map() const { return scenario_.map; }
  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  [[nodiscard]] Tick now() const { return now_; }

  /// Whether anyone looks at minds. If not, events of the mind need not be recorded.
  [[nodiscard]] bool minds_watched() const { return minds_watched_; }

  // Who a unit is.

  [[nodiscard]] std::size_t unit_count() const { return identities_.size() - 1; }
  [[nodiscard]] const Identity& identity(UnitId unit) const { return identities_[unit.raw()]; }
  [[nodiscard]] TypeId type_id(UnitId unit) const { return badges_[unit.raw()].type; }
  [[nodiscard]] FactionId faction(UnitId unit) const { return badges_[unit.raw()].faction; }
  [[nodiscard]] std::uint32_t bucket(UnitId unit) const { return badges_[unit.raw()].bucket; }
  [[nodiscard]] const UnitType& type(UnitId unit) const { return scenario_.types[type_id(unit)]; }
  /// Whether any two units share a mind.
  [[nodiscard]] bool has_squads() const { return has_squads_; }
  [[nodiscard]] const std::string& name(UnitId unit) const;
  /// All that it has ever summoned, in order.
  [[nodiscard]] std::span<const UnitId> summons_of(UnitId owner) const;
  [[nodiscard]] NameKeys keys() const { return {keys_.data(), scenario_.symbols.keys().data()}; }
  [[nodiscard]] const FactionFilter& enemies_of(UnitId unit) const {
    return scenario_.factions.enemies(faction(unit));
  }
  [[nodiscard]] const FactionFilter& friends_of(UnitId unit) const {
    return scenario_.factions.friends(faction(unit));
  }
  [[nodiscard]] bool is_enemy(UnitId of, UnitId other) const {
    return enemies_of(of).contains(faction(other));
  }

  // Where it is. `alive` is false for the none unit.

  [[nodiscard]] bool alive(UnitId unit) const { return born_[unit.raw()] != never; }
  /// The units that have been alive without a break since the Think phase of `tick`.
  struct Survivors {
    const Tick* born;
    Tick tick;

    [[nodiscard]] bool contain(UnitId unit) const { return born[unit.raw()] <= tick; }
  };
  [[nodiscard]] Survivors alive_since(Tick tick) const { return {born_.data(), tick}; }
  [[nodiscard]] Tile tile(UnitId unit) const {
    const Presence& presence = presence_[unit.raw()];
    return {presence.x, presence.y};
  }
  [[nodiscard]] bool sees(Tile from, Tile to) const { return scenario_.sight.clear(from, to); }
  /// Whether one living unit could walk to another, other units aside.
  [[nodiscard]] bool connected(UnitId a, UnitId b) const {
    return (!islanders_.contains(a) && !islanders_.contains(b)) ||
           map().connected(tile(a), tile(b));
  }
  /// Whether a wall or a solid unit fills a tile of the map.
  [[nodiscard]] bool held(Tile tile) const { return held_[map().index(tile)] != 0; }
  [[nodiscard]] bool is_free(Tile tile) const { return map().contains(tile) && !held(tile); }
  [[nodiscard]] std::span<const std::uint8_t> held_tiles() const { return held_; }
  /// Starts to load the ground round a unit.
  void prefetch_ground(UnitId unit) const {
    load_soon(&held_[map().index(tile(unit))]);
    map().prefetch(tile(unit));
  }

  /// Starts to load what a blow needs to know of either party.
  void prefetch_fighter(UnitId unit) const {
    vitals.prefetch(unit);
    load_soon(&badges_[unit.raw()]);
    load_soon(&derived_[unit.raw()]);
    load_soon(&born_[unit.raw()]);
    load_soon(&keys_[unit.raw()]);
  }
  /// The index of living units.
  [[nodiscard]] const Grid& grid() const { return grid_; }
  /// The index of corpses. There is one only if a type `uses_corpses`.
  [[nodiscard]] const Grid& corpses() const { return *corpses_; }
  /// The free tile nearest to `around` that can be walked to from there; `dice` settle ties. The
  /// caller may know that none is nearer than `least` tiles.
  [[nodiscard]] std::optional<Tile> nearest_free(Tile around, Dice dice, int least = 0) const;
  /// It grows whenever a tile may have come free.
  [[nodiscard]] std::uint64_t departures() const { return departures_; }

  // What it can do.

  /// The type's value plus its states', kept within the stat's range.
  [[nodiscard]] std::int64_t stat(UnitId unit, Stat stat) const {
    return derived_[unit.raw()].modified ? modified_stat(unit, stat) : type(unit).stats[stat];
  }
  [[nodiscard]] bool solid(UnitId unit) const { return derived_[unit.raw()].solid; }
  [[nodiscard]] bool stunned(UnitId unit) const { return derived_[unit.raw()].stunned; }
  [[nodiscard]] bool has_states(UnitId unit) const { return derived_[unit.raw()].modified; }
  /// How far it walks in a tick.
  [[nodiscard]] Distance pace(UnitId unit) const { return derived_[unit.raw()].pace; }
  /// The strength of one of its states, or 0 if it lacks that.
  [[nodiscard]] int strength(UnitId unit, Symbol state) const;
  /// Its type's own skill of this name, or else the scenario's, or else null.
  [[nodiscard]] const SkillDef* skill(UnitId unit, Symbol name) const {
    for (const SkillDef& own : type(unit).own_skills) {
      if (own.name == name) return &own;
    }
    return scenario_.skill(name);
  }
  /// How long a skill keeps it from using any other, at its `action_speed_percent`.
  [[nodiscard]] Tick recovery(UnitId unit, const SkillDef& skill) const;
  /// The first tick at which cooldowns let it use the skill.
  [[nodiscard]] Tick ready_at(UnitId unit, const SkillDef& skill) const;
  [[nodiscard]] bool can_use(UnitId unit, const SkillDef& skill) const {
    return vitals[unit].mana >= skill.cost && ready_at(unit, skill) <= now_;
  }

  /// Calls `visit` for each unit whose target is `unit`, in arbitrary order.
  void for_each_targeting(UnitId unit, auto&& visit) const {
    for (UnitId at = links_[unit.raw()].first; at; at = links_[at.raw()].next) visit(at);
  }

  // Chance.

  /// Dice that depend only on the seed, the unit's name and lives, the tick and the purpose.
  [[nodiscard]] Dice dice(UnitId unit, Key purpose) const {
    return Dice(scramble(derived_[unit.raw()].luck + tick_key_) ^ purpose.value);
  }
  /// The first tick from `from` on that is the unit's turn in a cycle of `period` ticks.
  [[nodiscard]] Tick turn_from(UnitId unit, Tick from, Tick period) const {
    const auto cycle = static_cast<std::uint32_t>(period);
    const auto phase = static_cast<std::uint32_t>(derived_[unit.raw()].luck >> 33U);
    const std::uint32_t late = (static_cast<std::uint32_t>(from) + phase) % cycle;
    return late == 0 ? from : after(from, static_cast<Tick>(cycle - late));
  }

  // Changes, for the engine alone.

  void watch_minds() { minds_watched_ = true; }
  void set_time(Tick now);
  UnitId add_unit(const Identity& identity, std::string name);
  /// Puts a living unit into the indexes at its position, or takes it out.
  void put_on_map(UnitId unit);
  void take_off_map(UnitId unit);
  /// Moves a unit that is on the map. If it is solid, the new tile must be free.
  void relocate(UnitId unit, Point to);
  /// Likewise, to where it need not be able to walk.
  void teleport(UnitId unit, Point to);
  void set_target(UnitId unit, UnitId target);
  void set_status(UnitId unit, Status status);
  /// Works out again what follows from a unit's lives and states.
  void refresh(UnitId unit);
  /// Likewise, when only its haste has changed.
  void refresh_pace(UnitId unit);
  /// Builds the indexes from restored columns.
  void reindex();

 private:
  /// The part of an identity that every tick reads, packed so that it stays in cache.
  struct Badge {
    TypeId type = 0;
    FactionId faction = 0;
    std::uint32_t bucket = 0;
  };
  struct Presence {
    std::int16_t x = 0;
    std::int16_t y = 0;
  };
  struct Derived {
    std::uint64_t luck = 0;
    Distance pace = 0;
    bool stunned = false;
    bool modified = false;
    bool solid = false;
  };
  /// The units with one target form a list.
  struct Links {
    UnitId first;
    UnitId previous;
    UnitId next;
  };

  [[nodiscard]] std::int64_t modified_stat(UnitId unit, Stat stat) const;
  void make_room();
  void link(UnitId unit, UnitId target);

  const Scenario& scenario_;
  std::uint64_t seed_;
  bool minds_watched_ = false;
  bool has_squads_ = false;
  Tick now_ = 0;
  std::uint64_t tick_key_ = 0;
  std::uint64_t departures_ = 0;

  // All by `UnitId::raw()`.
  std::span<const Identity> identities_;  // The scenario's own, until there is a summon.
  std::vector<Badge> badges_;
  std::span<const std::uint64_t> keys_;
  std::vector<Presence> presence_;
  std::vector<Tick> born_;  // `never` unless it is alive.
  std::vector<Derived> derived_;
  std::vector<Links> links_;
  UnitSet islanders_;  // At least those that are not in the map's largest region.

  std::vector<Identity> own_identities_;
  std::vector<std::uint64_t> own_keys_;
  std::vector<std::string> summon_names_;
  std::vector<std::uint8_t> held_;
  Grid grid_;
  std::optional<Grid> corpses_;
  std::map<UnitId, std::vector<UnitId>> summons_;
};

}  // namespace skirmish
