#pragma once

#include "core/models/pet/config.hpp"
#include "core/models/pet/flights.hpp"
#include "core/sim/ai/thinker.hpp"

namespace skirmish::pet {

/// Why a skill was aimed where it was.
enum class AimRule : std::uint8_t {
  none,
  persisted,
  boss_target,
  high_priority,
  sweet_spot,
  unswarmed,
  nearest,
  fullest_chunk,
  near_boss,
  corpse,
  ally,
  random_square
};
constexpr std::array<std::string_view, 12> choices(AimRule /*tag*/) {
  return {"none",       "persisted", "boss_target", "high_priority",
          "sweet_spot", "unswarmed", "nearest",     "fullest_chunk",
          "near_boss",  "corpse",    "ally",        "random_square"};
}

struct Mind {
  Tick update_at = 0;
  Symbol chosen;  ///< The skill of its latest decision, with the two fields that follow.
  std::int32_t rating = 0;
  AimRule aim = AimRule::none;
  std::int32_t target_updates = 0;  ///< How many more its target persists for.
  Symbol persisted_skill;
  std::int32_t repeats = 0;
  Symbol aura;  ///< The skill on its right hand.
  Tick pulse_at = 0;
  bool boss_warped = false;
  Tile boss_warp;
  bool has_attacked = false;
  bool left_behind = false;  ///< By its boss's teleport, which takes it along or ends it.

  static void fields(auto& self, auto&& field) {
    field("update_at", self.update_at);
    field("skill", self.chosen);
    field("rating", self.rating);
    field("aim", self.aim);
    field("target_updates", self.target_updates);
    field("persisted_skill", self.persisted_skill);
    field("repeats", self.repeats);
    field("aura", self.aura);
    field("pulse_at", self.pulse_at);
    field("boss_warped", self.boss_warped);
    field("boss_warp", self.boss_warp);
    field("has_attacked", self.has_attacked);
    field("left_behind", self.left_behind);
  }
};

/// Where a skill is to go.
struct Mark {
  UnitId unit = {};
  UnitId corpse = {};  ///< That it uses up.
  Tile at = {};

  static void fields(auto& self, auto&& field) {
    field("unit", self.unit);
    field("corpse", self.corpse);
    field("at", self.at);
  }
};

/// An action whose skill has yet to act.
struct Swing {
  Symbol skill;
  Mark mark;
  Tick began = 0;
  std::int32_t speed = 0;
  std::int32_t acts_done = 0;
  Tick acts_at = 0;

  static void fields(auto& self, auto&& field) {
    field("skill", self.skill);
    field("mark", self.mark);
    field("began", self.began);
    field("speed", self.speed);
    field("acts_done", self.acts_done);
    field("acts_at", self.acts_at);
  }
};

struct TrapMind {
  std::int32_t shots_fired = 0;
  Tile from;  ///< The ends of a blade's way.
  Tile to;

  static void fields(auto& self, auto&& field) {
    field("shots_fired", self.shots_fired);
    field("from", self.from);
    field("to", self.to);
  }
};

/// A run has each of these only if its `Config` uses the mechanic.
struct MechanicTables {
  engine::UncheckedTable<Swing> swings{Aspect::mind, "pet.swing."};
  engine::UncheckedTable<TrapMind> traps{Aspect::mind, "pet.trap."};
  FlightTable flights{Aspect::behaviour, "pet."};
};

/// Its boss, alive or not. What a pet summons belongs to the pet's boss, if it has one.
[[nodiscard]] UnitId boss_of(const World& world, UnitId unit);

/// Calls `visit` for each living pet of `boss`, and for all that they have summoned.
void for_each_pet(const Config& config, const World& world, UnitId boss, auto&& visit) {
  const auto with_summons = [&](auto&& again, UnitId unit) -> void {
    if (unit != boss && world.alive(unit)) visit(unit);
    for (const UnitId summon : world.summons_of(unit)) again(again, summon);
  };
  if (const auto listed = config.pets.find(boss); listed != config.pets.end()) {
    for (const UnitId pet : listed->second) with_summons(with_summons, pet);
  }
  with_summons(with_summons, boss);
}

/// How many swarming pets of the squad have taken each target in this tick, less those that have
/// dropped it.
class SwarmChanges {
 public:
  void add(UnitId target, int change) {
    if (target.raw() >= counts_.size()) counts_.resize(target.raw() + 1);
    counts_[target.raw()] += change;
    touched_.push_back(target);
  }
  [[nodiscard]] int operator[](UnitId target) const {
    return target.raw() < counts_.size() ? counts_[target.raw()] : 0;
  }
  void clear() {
    for (const UnitId target : touched_) counts_[target.raw()] = 0;
    touched_.clear();
  }

 private:
  std::vector<int> counts_;
  std::vector<UnitId> touched_;
};

/// One unit's AI update: what its parts share.
struct Decision {
  const Config& config;
  Thinker& thinker;
  const World& world;
  UnitId self;
  Tile here;
  const TypeConfig& type_config;
  const Params& params;
  UnitId boss;  ///< None unless it is alive.
  Mind& mind;
  Intent& intent;
  const SwarmChanges& swarms;
  MechanicTables& tables;

  /// The AI compares squared distances.
  [[nodiscard]] int gap(Tile there) const { return squared_distance(here, there); }
  [[nodiscard]] bool beyond(Tile there, int squares) const {
    return gap(there) > squares * squares;
  }
  [[nodiscard]] const Profile& profile(UnitId unit) const {
    return config.profiles[world.type_id(unit)];
  }
  [[nodiscard]] bool life_under(UnitId unit, int percent) const {
    return world.hp(unit) * 100 < world.type(unit).hp * percent;
  }

  [[nodiscard]] bool can_reach(Tile there) const {
    return world.type(self).speed > 0 && world.map().connected(here, there);
  }
  [[nodiscard]] bool can_move_to(Tile there) const {
    return there != here && world.is_free(there) && can_reach(there);
  }
  /// A square that it can move to, about `squares` further from `there`.
  [[nodiscard]] std::optional<Tile> away_from(Tile there, int squares) const;

  /// Sets the reason and the AI state, and schedules the next update.
  void settle(Symbol reason, Symbol state, Tick wait) const {
    intent.reason = reason;
    intent.ai_state = state;
    mind.update_at = after(world.now(), std::max(wait, 1));
  }
  /// Sets off, until the path ends or for two seconds.
  void walk(Symbol reason, Symbol state, const Goal& goal) const {
    intent.walk(goal);
    settle(reason, state, two_seconds());
  }
  [[nodiscard]] Tick two_seconds() const { return world.scenario().ticks_for(2000); }
};

/// Each of these returns whether the pet acted.
bool follow(const Decision& decision);
bool fight(const Decision& decision);
/// For a monster with another AI.
bool fight_simply(const Decision& decision);
/// For a monster that has been blinded, whatever its AI.
bool fight_blindly(const Decision& decision);
/// The whole update of a summon whose type has a `trap`.
void work_trap(const Decision& decision, const Trap& trap);
/// Joins a boss who has teleported.
void come_along(const Decision& decision);

/// Begins to use a skill, and schedules the next update for when the unit has rested from it.
void begin_action(const Decision& decision, const PetSkill& pet_skill, const Mark& mark,
                  Symbol reason);
/// Lets the skill of the unit's swing act, if that is due.
void continue_swing(const Decision& decision);

}  // namespace skirmish::pet
