#pragma once

#include "core/models/script/config.hpp"
#include "core/sim/ai/thinker.hpp"

namespace skirmish::script {

/// How a scripted unit fights, by its role.
class Fighter {
 public:
  Fighter(const Config& config, Thinker& thinker, Intent& intent)
      : config_(config),
        thinker_(thinker),
        world_(thinker.world()),
        intent_(intent),
        self_(intent.unit),
        here_(world_.tile(self_)),
        type_config_(config.type_config[world_.type_id(self_)]),
        range_(type_config_.range) {}

  /// Whether an enemy within the party's range has one of its friends as its target.
  [[nodiscard]] bool is_party_fighting();

  /// Its `focus` comes first. A tank takes an enemy that is loose among its friends, and a healer
  /// or damage dealer the one that its tank holds. Any other keeps its target while that is in
  /// range, and else takes the nearest that it can get at. One that it can never harm comes last,
  /// and it passes over those that are asleep while there is another to fight.
  [[nodiscard]] UnitId choose_enemy();

  /// Whether its cast would wake an enemy, while it has another to fight.
  [[nodiscard]] bool should_break_off_cast();

  /// Casts by its priorities, or goes into range. Returns false if there is nothing to do.
  bool engage(UnitId target);

  /// Once its intent is complete, lets it sleep for as long as it would only decide the same.
  void sleep(const Command& order);

 private:
  [[nodiscard]] bool in_range(Tile there, Distance range) const {
    return world_.in_range_and_sight(here_, there, range);
  }
  [[nodiscard]] bool is_living_friend(UnitId other) const {
    return world_.alive(other) && world_.friends_of(self_).contains(world_.faction(other));
  }
  [[nodiscard]] std::span<UnitId> enemies_near_party();
  [[nodiscard]] bool is_fair_game(UnitId other) const;
  [[nodiscard]] bool is_futile(UnitId other) const;
  [[nodiscard]] bool keeps_target() const;
  /// As `choose_enemy` describes, but for a sleeper in its way.
  [[nodiscard]] UnitId preferred_enemy();
  /// The enemy that its priorities ask about, which it neither targets nor follows.
  [[nodiscard]] UnitId watched_enemy();
  [[nodiscard]] UnitId focused_enemy(const Focus& focus);
  /// Whether there is an enemy that it could fight and harm, and that is not asleep.
  [[nodiscard]] bool has_a_waking_enemy();
  /// The enemy that is asleep in its way, if it has long found no way round.
  [[nodiscard]] UnitId sleeper_in_its_way();
  [[nodiscard]] int furthest_look() const;
  [[nodiscard]] UnitId nearest_enemy(bool spares_the_futile);
  void trace_enemies(std::span<UnitId> found, UnitId chosen);
  [[nodiscard]] UnitId loose_enemy();
  /// The nearest living tank among its friends, if its role follows one.
  [[nodiscard]] UnitId own_tank() const;
  bool bide(UnitId target);
  bool kite();
  bool keep_up();

  const Config& config_;
  Thinker& thinker_;
  const World& world_;
  Intent& intent_;
  UnitId self_;
  Tile here_;
  const TypeConfig& type_config_;
  Distance range_;
  bool spares_sleepers_ = false;
  bool is_barred_ = false;
  CastPlan plan_;
};

}  // namespace skirmish::script
