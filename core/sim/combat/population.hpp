#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/scenario/fight_end.hpp"
#include "core/sim/ai/brain.hpp"
#include "core/sim/ai/listener.hpp"
#include "core/sim/movement/movement.hpp"

namespace skirmish {

/// Brings units into the world and takes them out, and knows which sides are left.
class Population {
 public:
  Population(World& world, engine::TickState& tick_state, Listener& listener, Movement& movement,
             const std::vector<std::unique_ptr<Brain>>& brains);

  /// Places a unit that is not alive: near `at`, or else by its post. `cause` is who brought it.
  /// If the map has no room, it tries again in a second.
  void enter(UnitId unit, Entry entry, std::optional<Tile> at = {}, UnitId cause = {});
  /// Brings in a spawn's units at the start, or sets their times.
  void begin(const Spawn& spawn);
  /// Keeps their side in play until an order brings them in at `tick`.
  void await_spawn(std::span<const UnitId> units, Tick tick);
  void await_no_spawn();
  /// Calls units of the skill's type up to its cap, reusing the owner's dead ones.
  void summon(UnitId owner, const SkillDef& skill, Tile at);
  /// Adds an absent unit that belongs to `owner`.
  UnitId add_summon(UnitId owner, TypeId type);

  void kill(UnitId unit, UnitId killer, Symbol skill);
  void leave(UnitId unit);
  void fade(UnitId corpse);
  void take(UnitId prop);
  [[nodiscard]] Brain& brain_of(UnitId unit) const { return *brains_[world_.type(unit).model]; }
  /// Fades a corpse or respawns a unit, if that is due.
  void check_timers(UnitId unit);
  /// Counts a unit whose state was restored.
  void resume(UnitId unit);

  [[nodiscard]] std::int64_t living() const { return living_; }
  /// The living units that regain life or mana.
  [[nodiscard]] const UnitSet& regenerating() const { return regenerating_; }

  /// Whether no faction that is present, or yet to come, attacks another such faction.
  [[nodiscard]] bool fight_is_over() const { return !has_foes_ && !are_foes_in_play(); }
  /// Once the fight is over, the factions that took part and are left, joined by "+".
  [[nodiscard]] std::string winner() const;
  /// Of a fight that is over. It is undecided if no side ever entered.
  [[nodiscard]] FightEnd ending() const;

 private:
  [[nodiscard]] bool never_enters(UnitId unit) const;
  struct Side {
    std::int64_t units = 0;  // Alive, or waiting to respawn.
    Tick last_order = -1;    // To spawn any of them.
  };

  /// For consecutive units of one model.
  void add_rows(UnitId first, UnitId last);
  [[nodiscard]] std::optional<Point> find_place(UnitId unit, std::optional<Tile> at);
  [[nodiscard]] std::optional<Point> join_crowd(Tile middle, Dice dice);
  [[nodiscard]] Tile even_place(UnitId unit) const;
  void count_in(UnitId unit);
  [[nodiscard]] std::array<std::uint32_t, 2> clocks_of(UnitId unit) const;
  void remove(UnitId unit, Status status);
  void drop_guards_and_control(UnitId unit);
  void set_respawn(UnitId unit, Tick tick);
  void plan_respawn(UnitId unit);
  void count_for_side(UnitId unit, int change);
  /// Whether a faction that `counts` attacks another that does.
  [[nodiscard]] bool has_foes_among(auto&& counts) const;
  [[nodiscard]] bool are_foes_in_play() const;
  /// Whether it takes part in the fight, and has units left.
  [[nodiscard]] bool holds_the_field(FactionId faction) const;

  World& world_;
  engine::TickState& tick_state_;
  Listener& listener_;
  Movement& movement_;
  const std::vector<std::unique_ptr<Brain>>& brains_;
  std::vector<std::vector<AnyTable*>> model_tables_;
  std::vector<AnyTable*> common_tables_;
  BigVector<Side> sides_;
  bool has_foes_ = false;  // Among the sides that have `units`.
  /// How far the last search for room had to go. It holds until a tile comes free.
  struct {
    Tile middle;
    int radius = 0;
    std::uint64_t departures = 0;
  } crowd_;
  BigVector<Tick> last_due_;  // By spawn: the latest time at which one of its units is to enter.
  std::int64_t living_ = 0;
  UnitSet regenerating_;
};

}  // namespace skirmish
