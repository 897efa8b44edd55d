#pragma once

#include "core/models/hate/hate_list.hpp"
#include "core/sim/ai/thinker.hpp"

namespace skirmish::hate {

enum class Mode : std::uint8_t { stay, stroll, fight, flee, go_home };
constexpr std::array<std::string_view, 5> choices(Mode /*tag*/) {
  return {"stay", "stroll", "fight", "flee", "go_home"};
}

/// How the tank of the present fight has fared.
enum class Hold : std::uint8_t { none, awaited, held, lost };
constexpr std::array<std::string_view, 4> choices(Hold /*tag*/) {
  return {"none", "awaited", "held", "lost"};
}

struct alignas(32) Mind {
  Mode mode = Mode::stay;
  Hold hold = Hold::none;
  bool called = false;  ///< Its list began with a companion's call.
  bool escape_due = false;
  std::uint8_t windows_spent = 0;  ///< Of the two in which it may escape.
  Kind kind = Kind::beast;
  Sex sex = Sex::none;
  /// Above 0 since a chase failed. At peace, the looks until it searches for a way again, plus 1.
  std::uint8_t doubt = 0;
  Tick until = 0;  ///< The end of its stay or its flight, or its next refresh.
  Tile centre;     ///< Of its area.
  Tile home;       ///< Where the fight found it.
  UnitId pursuer;  ///< Whom it flees from.

  static void fields(auto& self, auto&& field) {
    field("mode", self.mode);
    field("hold", self.hold);
    field("called", self.called);
    field("escape_due", self.escape_due);
    field("windows_spent", self.windows_spent);
    field("kind", self.kind);
    field("sex", self.sex);
    field("doubt", self.doubt);
    field("until", self.until);
    field("centre", self.centre);
    field("home", self.home);
    field("pursuer", self.pursuer);
  }

  /// While it flees or walks home, nothing adds to its list.
  [[nodiscard]] bool heeds() const { return mode <= Mode::fight; }
};

/// One monster's turn of thought.
class Decision {
 public:
  [[gnu::always_inline]] Decision(const Config& config, Thinker& thinker, UnitId self, Mind& mind,
                                  engine::UncheckedTable<HateList>& lists)
      : config_(config),
        thinker_(thinker),
        world_(thinker.world()),
        self_(self),
        here_(world_.tile(self)),
        type_config_(config.type_configs[world_.type_id(self)]),
        mind_(mind),
        lists_(lists),
        list_(lists.edit(self)),
        intent_(thinker.begin(self)) {}

  [[gnu::always_inline]] void think() {
    if (mind_.mode == Mode::fight) return fight({});
    if (mind_.mode == Mode::flee) return flee(config_.reasons.flee);
    if (mind_.mode == Mode::go_home) return walk_home();
    keep_peace();
  }

 private:
  // peace.cpp
  void keep_peace();
  [[nodiscard]] UnitId reachable_intruder();
  /// The nearest enemy in its alert range that it could fight. `hated` is on its list, or none.
  [[nodiscard, gnu::always_inline]] UnitId intruder(UnitId hated = {}) {
    return nearest_that(thinker_, here_, type_config_.alert_range, world_.enemies_of(self_),
                        type_config_.alert_needs_sight, [&](UnitId enemy) SKIRMISH_INLINE_LAMBDA {
                          return enemy == hated
                                     ? is_within_reach(world_, type_config_, self_, enemy)
                                     : could_fight(enemy);
                        });
  }
  [[nodiscard, gnu::always_inline]] bool could_fight(UnitId enemy) const {
    return can_be_hated(world_, enemy, mind_.centre, type_config_.chase_range) &&
           is_within_reach(world_, type_config_, self_, enemy);
  }
  [[nodiscard]] std::optional<Tile> next_stay_point(Dice& dice) const;
  void begin_stay(Symbol reason);
  void give_up(Symbol reason);
  void clear_the_fight();
  void walk_home();

  // help.cpp
  bool joins_a_friend();
  /// Whom a friend is fighting, if anyone.
  [[nodiscard]] UnitId enemy_of(UnitId fighter) const;
  /// The nearest in range whose target it could fight, and if given, whom a rule would heal.
  [[nodiscard]] UnitId fighting_friend(Distance range, bool needs_sight, const SkillRule* heal);

  // fight.cpp
  void begin_fight(Symbol reason);
  void fight(Symbol reason);
  void watch_out();
  [[nodiscard]] bool is_held_up();
  [[nodiscard]] bool lingers();
  [[nodiscard]] Reach reach() {
    return {thinker_, type_config_, self_, mind_.centre, mind_.doubt > 0};
  }
  [[nodiscard]] CastPlan choose_skill(UnitId target);
  void act(Symbol reason);
  [[nodiscard]] bool holds_its_range();
  void get_past_bodies();
  void strike_in_passing();
  void aim_at(UnitId target);
  void end_fight();

  // escape.cpp
  bool escapes();
  void flee(Symbol reason);
  [[nodiscard]] UnitId nearest_companion(Tile threat);
  [[nodiscard]] std::optional<Tile> step_away(Tile threat, UnitId companion) const;
  void call_help();

  [[gnu::always_inline]] void add_hate(UnitId enemy, std::int64_t amount) {
    list_.make_ready_for(world_, enemy);
    list_.add(enemy, amount);
  }
  void enter_mode(Mode mode, Symbol reason);
  [[nodiscard]] Distance area_radius() const {
    return type_config_.area_radius ? *type_config_.area_radius : area().radius;
  }
  [[nodiscard]] bool in_area(Tile tile) const { return within(mind_.centre, tile, area_radius()); }
  [[nodiscard]] const Area& area() const { return config_.area_of(world_, self_); }
  [[nodiscard, gnu::always_inline]] Tick next_look() const {
    return world_.turn_from(self_, world_.now() + 1, type_config_.look);
  }

  const Config& config_;
  Thinker& thinker_;
  const World& world_;
  UnitId self_;
  Tile here_;
  const TypeConfig& type_config_;
  Mind& mind_;
  const engine::UncheckedTable<HateList>& lists_;
  HateList& list_;
  Intent& intent_;
};

/// Gives `measure` the readings that stop the clocks of a fight.
void stop_clocks(const Config& config, const World& world, const Mind& mind, UnitId target,
                 auto&& measure) {
  if (mind.hold == Hold::held) measure(config.meters.first_pull.stop(world.now()));
  if (!target) return;
  measure(config.meters.fight_time.stop(world.now()));
  measure(config.share_of(world, target).stop(world.now()));
}

}  // namespace skirmish::hate
