#pragma once

#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/compiler.hpp"
#include "core/base/dice.hpp"
#include "core/scenario/scenario.hpp"
#include "core/sim/facade.hpp"
#include "core/sim/world/sleep.hpp"
#include "core/sim/world/units.hpp"
#include "core/space/grid.hpp"
#include "core/space/roster.hpp"
#include "core/space/sight_table.hpp"

namespace skirmish {

/// The state of a run, and the indexes that are derived from it. Models see it as const.
class World final : public Columns, public facade::World {
 public:
  World(const Scenario& scenario, std::uint64_t seed);

  [[nodiscard]] const Scenario& scenario() const override { return scenario_; }
  [[nodiscard]] std::uint64_t seed() const override { return seed_; }
  [[nodiscard]] Tick now() const override { return now_; }

  /// Whether anyone looks at minds. If not, events of the mind need not be recorded.
  [[nodiscard]] bool minds_watched() const { return minds_watched_; }

  /// Those of its columns that have rows.
  [[nodiscard]] BigVector<AnyTable*> tables();

  // Who a unit is.

  [[nodiscard]] std::size_t unit_count() const override { return identities_.size() - 1; }
  [[nodiscard]] const Identity& identity(UnitId unit) const { return identities_[unit.raw()]; }
  [[nodiscard]] TypeId type_id(UnitId unit) const override { return badges_[unit.raw()].type; }
  [[nodiscard]] FactionId faction(UnitId unit) const { return badges_[unit.raw()].faction; }
  [[nodiscard]] std::uint32_t bucket(UnitId unit) const { return badges_[unit.raw()].bucket; }
  [[nodiscard]] const UnitType& type(UnitId unit) const override {
    return scenario_.types[type_id(unit)];
  }
  [[nodiscard]] UnitId owner(UnitId unit) const override {
    return summon_names_.empty() ? UnitId() : identity(unit).owner;
  }
  /// Its summoner, or the unit whose pet it is. None if it has neither.
  [[nodiscard]] UnitId master(UnitId unit) const {
    return unit.raw() < scenario_.masters.size() ? scenario_.masters[unit.raw()] : owner(unit);
  }
  /// Whether any two units share a mind.
  [[nodiscard]] bool has_squads() const { return has_squads_; }
  [[nodiscard]] std::string name(UnitId unit) const override;
  /// All that it has ever summoned, in order.
  [[nodiscard]] std::span<const UnitId> summons_of(UnitId owner) const;
  [[nodiscard]] NameKeys keys() const { return keys_; }
  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): the facade wraps these in handles.
  [[nodiscard]] const Map& map() const { return scenario_.map; }
  [[nodiscard]] const FactionFilter& enemies_of(UnitId unit) const {
    return scenario_.factions.enemies(faction(unit));
  }
  [[nodiscard]] const FactionFilter& friends_of(UnitId unit) const {
    return scenario_.factions.friends(faction(unit));
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)
  [[nodiscard]] bool is_enemy(UnitId of, UnitId other) const override {
    return enemies_of(of).contains(faction(other));
  }

  // How it is, and what it is doing.

  [[nodiscard]] std::int64_t hp(UnitId unit) const override { return vitals[unit].hp; }
  [[nodiscard]] std::int64_t mana(UnitId unit) const override { return vitals[unit].mana; }
  [[nodiscard]] std::int64_t shield(UnitId unit) const override {
    return scenario_.uses.shields && unit ? shields[unit].shield : 0;
  }
  /// How much more damage its states with `absorb` will take.
  [[nodiscard]] std::int64_t absorb_left(UnitId unit) const;
  /// Whether it has more life or mana than its type does.
  [[nodiscard]] bool is_overfull(UnitId unit) const {
    return hp(unit) > type(unit).hp || mana(unit) > type(unit).mana;
  }
  [[nodiscard]] Status status(UnitId unit) const { return vitals[unit].status; }
  [[nodiscard]] UnitId target(UnitId unit) const override { return doing[unit].target; }
  /// "idle", "move", or the last skill that it used where it stands.
  [[nodiscard]] Symbol action(UnitId unit) const { return doing[unit].action; }
  /// Its model's word for what it is about, as of the tick before.
  [[nodiscard]] Symbol ai_state(UnitId unit) const { return thought[unit].ai_state; }
  [[nodiscard]] bool is_walking(UnitId unit) const {
    return journey[unit].active && journey[unit].gave_way == 0;
  }
  [[nodiscard]] Point position(UnitId unit) const override { return place[unit].position; }

  [[nodiscard]] bool is_casting(UnitId unit) const { return derived(unit).casting; }
  /// For a unit that `is_casting`.
  [[nodiscard]] const engine::Cast& cast_of(UnitId unit) const { return casts[unit].cast; }
  /// Whether its cast has come to its channel.
  [[nodiscard]] bool is_channelling(UnitId unit) const;

  // Where it is.

  /// All that a unit knows of most others, packed so that it stays in cache.
  struct Presence {
    std::int16_t x = 0;
    std::int16_t y = 0;
    Tick born = never;  ///< Unless it is alive.

    [[nodiscard]] Tile tile() const { return {x, y}; }
  };
  [[nodiscard]] bool alive(UnitId unit) const override {
    return presence_[unit.raw()].born != never;
  }
  /// The units that have been alive without a break since the Think phase of `tick`.
  struct Survivors {
    const Presence* presence;
    Tick tick;
    bool has_any_left;  ///< If not, they are all that were alive then.

    [[nodiscard]] bool contain(UnitId unit) const { return presence[unit.raw()].born <= tick; }
    [[nodiscard]] Tile tile(UnitId unit) const { return presence[unit.raw()].tile(); }
  };
  [[nodiscard]] Survivors alive_since(Tick tick) const {
    return {presence_.data(), tick, latest_exit_ >= tick};
  }
  [[nodiscard]] Tile tile(UnitId unit) const override { return presence_[unit.raw()].tile(); }
  [[nodiscard, gnu::always_inline]] bool sees(Tile from, Tile to) const override {
    return skirmish::sees(map(), from, to);
  }
  /// Whether the centres of two tiles are at most `range` apart, with no wall between them.
  [[nodiscard, gnu::always_inline]] bool in_range_and_sight(Tile from, Tile to,
                                                            Distance range) const {
    return within(from, to, range) && sees(from, to);
  }
  /// Whether a tile is free, and no wall cuts it off from `from`.
  [[nodiscard]] bool can_walk_to(Tile from, Tile to) const {
    return is_free(to) && map().connected(from, to);
  }
  /// Whether one living unit could walk to another, other units aside.
  [[nodiscard, gnu::always_inline]] bool connected(UnitId a, UnitId b) const {
    return !has_islanders_ || map().connected(tile(a), tile(b));
  }
  /// Whether a wall or a solid unit fills a tile of the map.
  [[nodiscard]] bool held(Tile tile) const { return held_.test(tile); }
  [[nodiscard]] bool is_free(Tile tile) const override {
    return map().contains(tile) && !held(tile);
  }
  [[nodiscard]] bool has_room_for(UnitId unit, Tile tile) const {
    return solid(unit) ? is_free(tile) : map().walkable(tile);
  }
  [[nodiscard]] const TileBits& held_tiles() const { return held_; }
  /// Those whose journeys are active.
  [[nodiscard]] const UnitSet& walkers() const { return walkers_; }

  /// Whether its indexes outgrow the cache. Then it pays to load parts of them ahead, and for lists
  /// to give up their spare room.
  [[nodiscard]] bool is_vast() const { return vast_; }
  void prefetch_presence(UnitId unit) const { load_soon(&presence_[unit.raw()]); }
  /// Starts to load what a step from its tile will need.
  void prefetch_ground(UnitId unit) const {
    const TileBits::Place at = held_.place(tile(unit));
    held_.prefetch(at);
    map().walls().prefetch(at);
  }
  /// Starts to load what a blow needs to know of either party.
  void prefetch_fighter(UnitId unit) const {
    vitals.prefetch(unit);
    load_soon(&badges_[unit.raw()]);
    load_soon(&keys_.units[unit.raw()]);
    prefetch_presence(unit);
  }
  void prefetch_links(UnitId unit) const { load_soon(&links_[unit.raw()]); }
  /// The index of living units.
  [[nodiscard]] const Grid& grid() const { return grid_; }
  /// Another, for a fight that is not large.
  [[nodiscard]] const engine::Roster& roster() const { return roster_; }
  /// The index of corpses. There is one only if a type `uses_corpses`.
  [[nodiscard]] const Grid& corpses() const { return *corpses_; }
  /// The free tile nearest to `around` that can be walked to from there; `dice` settle ties. The
  /// caller may know that none is nearer than `least` tiles.
  [[nodiscard]] std::optional<Tile> nearest_free(Tile around, Dice dice, int least = 0) const;
  /// It grows whenever a tile may have come free.
  [[nodiscard]] std::uint64_t departures() const { return departures_; }

  // What flies, and what lies on the ground.

  [[nodiscard]] const engine::Sightings& sightings() const { return sightings_; }
  /// Calls `visit` for at least the projectiles that could hit a unit and are filed within `range`
  /// of it on each axis, in arbitrary order.
  [[gnu::always_inline]] void for_each_missile_near(UnitId unit, Distance range,
                                                    auto&& visit) const {
    sightings_.index.for_each_near(
        position(unit), range,
        sightings_.one_plane ? 1 : scenario_.factions.threats(faction(unit)).plane_bits(), visit);
  }
  /// False only if there are no ground effects.
  [[nodiscard]] bool has_grounds() const {
    return !ground_owners_.is_plainly_empty() && scenario_.uses.grounds;
  }
  /// Calls `visit` with each ground effect's owner, the effect and its skill.
  void for_each_ground(auto&& visit) const {
    ground_owners_.for_each([&](UnitId owner) {
      for (const engine::GroundEffect& effect : grounds[owner].effects)
        visit(owner, effect, *skill(owner, effect.skill));
    });
  }
  /// The tiles on which a ground effect would harm a unit's faction. Null if there has been none.
  [[nodiscard]] const TileBits* hazards_for(UnitId unit) const {
    return hazards_.empty() ? nullptr : hazards_[faction(unit)].get();
  }
  [[nodiscard]] bool is_hazard(UnitId unit, Tile tile) const {
    const TileBits* hazards = hazards_for(unit);
    return hazards != nullptr && hazards->test(tile);
  }

  // What it can do.

  [[nodiscard, gnu::always_inline]] std::int64_t stat(UnitId unit, Stat stat) const override {
    return derived(unit).modified ? modified_stat(unit, stat) : type(unit).stats[stat];
  }
  [[nodiscard]] bool solid(UnitId unit) const { return type(unit).solid; }
  [[nodiscard]] bool stunned(UnitId unit) const override { return derived(unit).stunned; }
  [[nodiscard]] bool has_stunned() const { return stunned_ > 0; }
  [[nodiscard]] engine::Control control(UnitId unit) const { return derived(unit).control; }
  [[nodiscard]] bool afraid(UnitId unit) const override { return control(unit).afraid; }
  [[nodiscard]] bool silenced(UnitId unit) const override { return control(unit).silenced; }
  /// Whether fear or silence keeps it from using the skill.
  [[nodiscard]] bool forbids(UnitId unit, const SkillDef& skill) const {
    return afraid(unit) || (silenced(unit) && !skill.works_in_silence());
  }
  [[nodiscard]] bool has_states(UnitId unit) const { return derived(unit).modified; }
  [[nodiscard]] bool has_state_that(UnitId unit, bool StateDef::*does) const {
    return has_states(unit) && std::ranges::any_of(condition[unit].states, [&](const auto& held) {
             return scenario().state(held.state).*does;
           });
  }
  /// How far it walks in a tick.
  [[nodiscard]] Distance pace(UnitId unit) const { return derived(unit).pace; }
  [[nodiscard]] int strength(UnitId unit, Symbol state) const override;
  /// The living units that have `state` from `source`. Those whose state ends soonest come first.
  [[nodiscard]] std::vector<UnitId> bearers_of(Symbol state, UnitId source) const;
  /// Whether `holds` for what its type, or one of its states, is immune to.
  [[nodiscard]] bool is_immune(UnitId unit, auto&& holds) const {
    return std::invoke(holds, type(unit).immunities) ||
           std::ranges::any_of(condition[unit].states, [&](const ActiveState& active) {
             return std::invoke(holds, scenario_.state(active.state).immunities);
           });
  }
  /// Whether it is immune to a state that another unit would give it.
  [[nodiscard]] bool wards_off(UnitId unit, Symbol state) const {
    return is_immune(unit, [&](const engine::Immunities& immune) {
      return scenario_.state(state).is_stopped_by(immune);
    });
  }
  /// Whether it is out of the fight, so that others can't harm or hinder it.
  [[nodiscard, gnu::always_inline]] bool evades(UnitId unit) const {
    return type(unit).evades_in && ai_state(unit) == type(unit).evades_in;
  }
  /// Whether an immunity stops a blow before any roll. `skill` is null for a plain one.
  [[nodiscard, gnu::always_inline]] bool is_immune_to_blow(UnitId unit,
                                                           const SkillDef* skill) const {
    return (has_states(unit) || type(unit).immunities.elements != 0) && has_immunity(unit, skill);
  }
  /// Whether a blow could do it no damage, by an immunity or a resistance.
  [[nodiscard]] bool is_proof_against(UnitId unit, const SkillDef& skill) const {
    return is_immune_to_blow(unit, &skill) || stat(unit, resistance_to(skill.element)) >= certain;
  }
  /// Its type's own skill of this name, or else the scenario's, or else null.
  [[nodiscard, gnu::always_inline]] const SkillDef* skill(UnitId unit, Symbol name) const {
    for (const SkillDef& own : type(unit).own_skills) {
      if (own.name == name) return &own;
    }
    return scenario_.skill(name);
  }
  /// When a skill without a cast time will be ready again, if it is used now.
  [[nodiscard]] Tick ready_after_use(UnitId unit, const SkillDef& skill) const {
    return after(now_, std::max(recovery(unit, skill), skill.cooldown));
  }
  /// How long a skill keeps it from using any other, at its `action_speed_percent`.
  [[nodiscard]] Tick recovery(UnitId unit, const SkillDef& skill) const;
  [[nodiscard, gnu::always_inline]] Tick ready_at(UnitId unit,
                                                  const SkillDef& skill) const override {
    Tick ready = recovered[unit].recovered_at;
    if (forbids(unit, skill)) [[unlikely]]
      ready = std::max(ready, forbidden_until(unit, skill));
    for (const Cooldown& cooldown : timers[unit].cooldowns) {
      if (cooldown.skill == skill.name) return std::max(ready, cooldown.ready_at);
    }
    return ready;
  }
  [[nodiscard]] bool can_use(UnitId unit, const SkillDef& skill) const override {
    return vitals[unit].mana >= skill.cost && ready_at(unit, skill) <= now_;
  }

  /// Calls `visit` for each unit whose target is `unit`, in arbitrary order.
  void for_each_targeting(UnitId unit, auto&& visit) const {
    if (!links_targets()) return;
    for (UnitId at = links_[unit.raw()].first; at; at = links_[at.raw()].next) visit(at);
  }

  // Chance.

  [[nodiscard, gnu::always_inline]] Dice dice(UnitId unit, Key purpose) const override {
    return Dice(scramble(derived(unit).luck + tick_key_) ^ purpose.value);
  }
  /// How it settles ties between directions, in this life.
  [[nodiscard]] engine::Symmetry symmetry(UnitId unit) const {
    return {static_cast<std::uint8_t>(derived(unit).luck & 7U)};
  }
  /// Who goes first in a jam, in this life: the greater.
  [[nodiscard]] std::uint64_t precedence(UnitId unit) const { return derived(unit).luck; }
  /// The first tick from `from` on that is the unit's turn in a cycle of `period` ticks.
  [[nodiscard, gnu::always_inline]] Tick turn_from(UnitId unit, Tick from, Tick period) const {
    const auto cycle = static_cast<std::uint32_t>(period);
    const auto phase = static_cast<std::uint32_t>(derived(unit).luck >> 33U);
    const std::uint32_t late = (static_cast<std::uint32_t>(from) + phase) % cycle;
    return late == 0 ? from : after(from, static_cast<Tick>(cycle - late));
  }

  // Decisions that stand. These are for the engine alone, in a scenario that `uses.sleep`.

  /// On any thread, for a unit that has just decided to have this target, and to walk or to stand.
  void put_to_sleep(UnitId unit, const engine::Sleep& sleep, UnitId target, bool walks) {
    sleepers_[unit.raw()] = {sleep, news(sleep.reads, target), spot_of(unit), walks};
  }
  /// If its decision still stands, returns when it is due after this tick. Otherwise it is roused.
  [[nodiscard, gnu::always_inline]] std::optional<Tick> sleep_on(UnitId unit) {
    Sleeper& sleeper = sleepers_[unit.raw()];
    const engine::Sleep& sleep = sleeper.sleep;
    const bool stands =
        now_ < sleep.until && journey[unit].active == sleeper.walks &&
        (sleep.reads == engine::Reads::chase
             ? is_chasing_the_nearest(unit)
             : sleeper.news == news(sleep.reads, target(unit)) && sleeper.spot == spot_of(unit));
    if (!stands) {
      sleeper.sleep.until = 0;
      return std::nullopt;
    }
    const Tick turn =
        sleeper.is_in_turn ? after(now_, sleep.period) : turn_from(unit, now_ + 1, sleep.period);
    sleeper.is_in_turn = turn <= sleep.due_by;
    return std::min(turn, sleep.due_by);
  }
  /// Its next decision is a real one. Any scenario may call this and `stir`.
  void rouse(UnitId unit) {
    if (!sleepers_.empty()) sleepers_[unit.raw()].sleep.until = 0;
  }
  /// Likewise for all that read `places`.
  void stir() { ++stirs_; }

  // Changes, for the engine alone.

  void watch_minds() { minds_watched_ = true; }
  void set_time(Tick now) {
    now_ = now;
    tick_key_ = chain(0, static_cast<std::uint64_t>(now));
  }
  UnitId add_unit(const Identity& identity, std::string name);
  /// Changes a row of a `LiveTable`, outside the phases that threads share.
  [[nodiscard, gnu::always_inline]] auto edit(auto& table, UnitId unit) {
    if constexpr (std::is_same_v<decltype(table), decltype(vitals)&>) ++life_changes_;
    return table.edit(unit, keys_, live_hash_);
  }
  void set_shield(UnitId unit, std::int64_t shield) {
    ++life_changes_;
    shields.edit(unit).shield = shield;
  }
  /// The sum of the hashes of those tables' rows.
  [[nodiscard]] std::uint64_t& live_hash() { return live_hash_; }
  [[nodiscard]] Glide& glide(UnitId unit) { return motions_[unit.raw()].glide; }
  [[nodiscard]] UnitSet& edit_walkers() { return walkers_; }
  [[nodiscard]] engine::Sightings& edit_sightings() { return sightings_; }
  /// At least the units that have ground effects.
  [[nodiscard]] UnitSet& edit_ground_owners() { return ground_owners_; }
  [[nodiscard]] TileBits& edit_hazards(FactionId faction);
  /// Holds a tile for a unit that is about to enter it. Returns whether it was free.
  bool reserve(Tile tile) {
    const TileBits::Place at = held_.place(tile);
    const bool was_free = !held_.test(at);
    held_.set(at);
    return was_free;
  }
  /// Puts a living unit into the indexes at its position, or takes it out.
  void put_on_map(UnitId unit);
  void take_off_map(UnitId unit);
  /// Moves a unit that is on the map. If it is solid, no other may hold the new tile.
  [[gnu::always_inline]] void relocate(UnitId unit, Point to) {
    ++departures_;
    const Tile from = tile(unit);
    const Tile at = tile_of(to);
    edit(place, unit)->position = to;
    presence_[unit.raw()].x = static_cast<std::int16_t>(at.x);
    presence_[unit.raw()].y = static_cast<std::int16_t>(at.y);
    if (solid(unit)) {
      held_.reset(from);
      held_.set(at);
    }
    grid_.move(unit, from, at);
    roster_.put(unit, at);
    if (grid_.has_few() && map().sight_table() != nullptr) map().sight_table()->prefetch(map(), at);
  }
  /// Likewise, to where it need not be able to walk.
  void teleport(UnitId unit, Point to);
  /// Whether it keeps a list of those that target each unit. If so, `relink` must follow a change.
  [[nodiscard]] bool links_targets() const { return !links_.empty(); }
  void relink(UnitId unit, UnitId old, UnitId target);
  void set_status(UnitId unit, Status status);
  /// Works out again what follows from a unit's lives and states.
  void refresh(UnitId unit);
  /// Likewise, when only its haste has changed. Both end its glide, which was at the old pace.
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
  /// The units with one target form a list.
  struct Links {
    UnitId first;
    UnitId previous;
    UnitId next;
  };

  struct Sleeper {
    engine::Sleep sleep;
    std::uint64_t news = 0;
    std::uint32_t spot = 0;
    bool walks = false;
    bool is_in_turn = false;  ///< Whether it is known to be due at one of its turns.
  };

  /// A number that changes with anything that a decision has read.
  [[nodiscard]] std::uint64_t news(engine::Reads reads, UnitId target) const {
    if (reads == engine::Reads::target)
      return std::bit_cast<std::uint64_t>(presence_[target.raw()]);
    return departures_ + stirs_ + (reads == engine::Reads::lives ? life_changes_ : 0);
  }
  [[nodiscard]] bool is_chasing_the_nearest(UnitId unit) const {
    const Goal& goal = journey[unit].goal;
    return goal.follow == target(unit) && !within(tile(unit), tile(goal.follow), goal.reach) &&
           !has_islanders_ && roster_.is_kept() &&
           roster_.nearest(tile(unit), enemies_of(unit)) == goal.follow;
  }
  [[nodiscard]] std::uint32_t spot_of(UnitId unit) const {
    return std::bit_cast<std::array<std::uint32_t, 2>>(presence_[unit.raw()])[0];
  }
  [[nodiscard]] const Derived& derived(UnitId unit) const { return bodies_[unit.raw()].derived; }
  [[nodiscard]] std::int64_t modified_stat(UnitId unit, Stat stat) const;
  [[nodiscard]] bool has_immunity(UnitId unit, const SkillDef* skill) const;
  [[nodiscard]] Tick forbidden_until(UnitId unit, const SkillDef& skill) const;
  void make_room();

  const Scenario& scenario_;
  std::uint64_t seed_;
  bool minds_watched_ = false;
  bool has_squads_ = false;
  bool has_islanders_ = false;  // Whether any unit has been outside the map's largest region.
  bool vast_;
  Tick now_ = 0;
  Tick latest_exit_ = 0;  // No unit was taken off the map later.
  std::uint32_t stunned_ = 0;
  std::uint64_t tick_key_ = 0;
  std::uint64_t departures_ = 0;
  std::uint64_t stirs_ = 0;
  std::uint64_t life_changes_ = 0;
  std::uint64_t live_hash_ = 0;
  NameKeys keys_;

  // All by `UnitId::raw()`.
  std::span<const Identity> identities_;  // The scenario's own, until there is a summon.
  BigVector<Body> bodies_;
  BigVector<Motion> motions_;
  BigVector<Course> courses_;
  BigVector<Badge> badges_;
  BigVector<Presence> presence_;
  BigVector<Links> links_;
  BigVector<Sleeper> sleepers_;

  UnitSet walkers_;

  BigVector<Identity> own_identities_;
  BigVector<std::uint64_t> own_keys_;
  std::vector<std::string> summon_names_;
  TileBits held_;
  Grid grid_;
  engine::Roster roster_;
  std::unique_ptr<Grid> corpses_;
  std::map<UnitId, std::vector<UnitId>> summons_;
  engine::Sightings sightings_;
  UnitSet ground_owners_;
  std::vector<std::unique_ptr<TileBits>> hazards_;  // By faction.
};

[[nodiscard]] inline const World& behind(const facade::World& world) {
  return static_cast<const World&>(world);
}

}  // namespace skirmish
