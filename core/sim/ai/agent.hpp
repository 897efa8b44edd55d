#pragma once

#include <functional>

#include "core/sim/facade.hpp"

namespace skirmish {

/// One unit in the middle of a decision: what it can see, and what it can do.
///
/// The world stands still while units think, so every answer is as of the end of the tick before,
/// and no unit sees what another has decided in this tick. Distances are whole tiles, and times are
/// milliseconds. Every function that takes a unit also takes a dead one, and the none unit,
/// `UnitId()`.
class Agent {
 public:
  /// The attacks of one unit on this one, since it last thought.
  struct Attack {
    UnitId by;
    std::int64_t damage = 0;  ///< In all, absorbed or not. It is 0 if every attack failed.

    static void fields(auto& self, auto&& field) {
      field("by", self.by);
      field("damage", self.damage);
    }
  };

  /// What another unit gave to `tell`.
  struct Message {
    UnitId from;
    Symbol word;
    UnitId about;
    std::int32_t number = 0;

    static void fields(auto& self, auto&& field) {
      field("from", self.from);
      field("word", self.word);
      field("about", self.about);
      field("number", self.number);
    }
  };

  /// A hostile projectile in flight.
  struct Projectile {
    UnitId owner;
    const SkillDef* skill = nullptr;
    UnitId aimed_at;  ///< None if it was aimed at the ground.
    Tile at;          ///< Where it is now.
    Tile bound_for;   ///< Where its target is if it is homing, and otherwise where its way ends.
  };

  /// A ground effect of any side.
  struct Ground {
    UnitId owner;
    const SkillDef* skill = nullptr;
    Tile at;  ///< Where it was aimed.
    std::int64_t ms_left = 0;
    bool harmful = false;  ///< To this unit.
  };

  /// What has reached a unit since it last thought.
  struct Inbox {
    std::vector<Attack> attacks;
    std::vector<Message> messages;

    static void fields(auto& self, auto&& field) {
      field("attacks", self.attacks);
      field("messages", self.messages);
    }
  };

  /// Begins the unit's decision. Unless that says otherwise, the unit thinks again after `period`
  /// ticks.
  Agent(facade::Thinker& thinker, UnitId self, Tick period, const Inbox& inbox);

  // Itself.

  [[nodiscard]] UnitId self() const { return intent_.unit; }
  /// Its target, as this decision has left it so far. None if that is not alive.
  [[nodiscard]] UnitId target() const;
  /// The time since the run began.
  [[nodiscard]] std::int64_t now_ms() const;
  /// Whether it has the mana, the skill's cooldown is over, no silence forbids it, and it has used
  /// no skill in this decision.
  [[nodiscard]] bool is_ready(const SkillDef& skill) const;
  /// The time until its cooldowns and any silence let it use the skill, or 0.
  [[nodiscard]] std::int64_t ms_until_ready(const SkillDef& skill) const;
  /// Who has attacked it since it last thought, each once, in the order of their first attacks.
  /// They may be dead by now.
  [[nodiscard]] std::span<const Attack> attackers() const { return inbox_.attacks; }
  /// What it has been told since it last thought, the oldest first.
  [[nodiscard]] std::span<const Message> messages() const { return inbox_.messages; }

  // Any unit.

  [[nodiscard]] bool alive(UnitId unit) const;
  /// The name of its type in the scenario, or empty for the none unit.
  [[nodiscard]] std::string_view type_name(UnitId unit) const;
  /// Where it stands, or where it last stood. The none unit is at [0, 0].
  [[nodiscard]] Tile tile(UnitId unit) const;
  /// Its life in whole percent, rounded down. `hp` gives it in points.
  [[nodiscard]] int life(UnitId unit) const;
  [[nodiscard]] std::int64_t hp(UnitId unit) const;
  [[nodiscard]] std::int64_t max_hp(UnitId unit) const;
  [[nodiscard]] std::int64_t mana(UnitId unit) const;
  [[nodiscard]] std::int64_t max_mana(UnitId unit) const;
  [[nodiscard]] std::int64_t shield(UnitId unit) const;
  [[nodiscard]] std::int64_t max_shield(UnitId unit) const;
  /// How much more damage its states with `absorb` will take.
  [[nodiscard]] std::int64_t absorb_left(UnitId unit) const;
  /// The part of a melee blow that it returns, in whole percent.
  [[nodiscard]] int reflect_percent(UnitId unit) const;
  /// Whether its type has the tag. Throws if no type of the scenario has.
  [[nodiscard]] bool has_tag(UnitId unit, std::string_view tag) const;
  /// What each hit of the skill adds to its damage, for the unit's tags.
  [[nodiscard]] std::int64_t bonus_against(UnitId unit, const SkillDef& skill) const;
  [[nodiscard]] bool is_stunned(UnitId unit) const;
  [[nodiscard]] bool is_afraid(UnitId unit) const;
  [[nodiscard]] bool is_silenced(UnitId unit) const;
  /// Whether it is stunned or afraid by a state that damage would break.
  [[nodiscard]] bool is_asleep(UnitId unit) const;
  /// Whether its cast has come to the part in which it pulses.
  [[nodiscard]] bool is_channelling(UnitId unit) const;
  /// Whether it bears a buff or debuff, which `Setup::state` names. Throws for any other symbol.
  [[nodiscard]] bool has_state(UnitId unit, Symbol state) const;
  /// How many stacks of the state it bears: 1 for one that does not stack, and 0 if it lacks it.
  [[nodiscard]] int stacks(UnitId unit, Symbol state) const;
  /// Whether a skill can do nothing to it: an attack no damage, and any other not give its state.
  [[nodiscard]] bool is_immune(UnitId unit, const SkillDef& skill) const;
  /// The skill that it is casting, or null.
  [[nodiscard]] const SkillDef* casting(UnitId unit) const;
  /// The time until its cast lands or its channel ends, or 0.
  [[nodiscard]] std::int64_t cast_ms_left(UnitId unit) const;
  /// Its living target, or none.
  [[nodiscard]] UnitId target_of(UnitId unit) const;
  /// What `set_ai_state` last gave it. For this unit, that includes the present decision.
  [[nodiscard]] Symbol ai_state_of(UnitId unit) const;
  [[nodiscard]] bool is_walking(UnitId unit) const;
  /// Whether this unit's faction attacks the other's.
  [[nodiscard]] bool is_enemy(UnitId unit) const;
  /// Whether the two come from one `[[spawn]]`.
  [[nodiscard]] bool is_of_my_spawn(UnitId unit) const;
  /// The unit that summoned it, or none.
  [[nodiscard]] UnitId owner_of(UnitId unit) const;

  // The surroundings.

  /// In a straight line, rounded down.
  [[nodiscard]] int distance_to(UnitId unit) const;
  [[nodiscard]] int distance_to_tile(Tile place) const;
  /// Whether the unit is alive, with no wall between the two, at any distance.
  [[nodiscard]] bool sees(UnitId unit) const;
  /// Whether the unit is alive, in sight, and within the skill's range.
  [[nodiscard]] bool in_range(const SkillDef& skill, UnitId unit) const;
  /// Whether the tile is on the map, holds no wall and no solid unit, and is not walled off from
  /// this unit.
  [[nodiscard]] bool can_walk_to(Tile place) const;
  /// The living enemies within `range` and in sight, the nearest first and then in spawn order.
  [[nodiscard]] std::vector<UnitId> enemies(int range);
  /// Likewise its friends, without itself.
  [[nodiscard]] std::vector<UnitId> friends(int range);
  /// The units that a skill with a radius would affect if this unit aimed it at a tile now, in
  /// spawn order. With `friendly_fire`, friends are among them.
  [[nodiscard]] std::vector<UnitId> affected_by(const SkillDef& skill, Tile place);
  /// The hostile projectiles within `range` that others have fired, the nearest first.
  [[nodiscard]] std::vector<Projectile> projectiles(int range) const;
  /// The ground effects that were aimed within `range`, by their owners' spawn order and age.
  [[nodiscard]] std::vector<Ground> grounds(int range) const;
  /// Whether a ground effect would harm this unit's faction on a tile.
  [[nodiscard]] bool is_hazard(Tile place) const;
  /// Everything else, to read. It counts in ticks and in fixed point: see <skirmish/model.hpp>.
  [[nodiscard]] const facade::World& world() const { return world_; }

  // Choosing. `explain` shows every roll and every candidate.

  /// A number from 0 to `sides` - 1. It depends only on the seed, the unit, the tick, the purpose
  /// and how often this decision has rolled for that purpose.
  std::int64_t roll(std::string_view purpose, std::int64_t sides);
  /// True with a chance of `percent`, which counts to a hundredth of a percent.
  bool roll_percent(std::string_view purpose, double percent);
  /// The unit whose terms add up to most, and of equals the earliest. None if there are no units.
  UnitId best_of(const std::vector<UnitId>& units,
                 const std::function<std::vector<Term>(UnitId)>& rate);

  /// Has `explain` show this text with the decision.
  void remark(const std::string& text) {
    if (Deliberation* trace = thinker_.trace())
      trace->candidates.push_back({.choice = "remark", .name = text});
  }

  // Acting. What a decision leaves alone goes on as before. Of several calls that move it, the last
  // counts.

  /// Names this decision, with a reason from `Setup::reason`. Without one, the unit has only looked
  /// round.
  void because(Symbol reason) { intent_.reason = reason; }
  /// Enters an AI state from `Setup::ai_state`, which lasts until it enters another. Throws for any
  /// other symbol.
  void set_ai_state(Symbol state);
  /// Takes a target, or none, without acting on it.
  void set_target(UnitId unit) { intent_.target = alive(unit) ? unit : UnitId(); }

  /// Takes the enemy as its target, and uses the first attack in its type's `skills` that is ready
  /// and in range. If there is none, it closes in or waits. With no living enemy, this is `stand`.
  /// Call it in each thought, as it attacks once at most.
  void attack(UnitId enemy);
  /// Uses the skill on a unit, if it `is_ready` and `in_range`, and returns whether it did. Its
  /// target and its walk stay as they are. The unit may be of any side.
  bool use(const SkillDef& skill, UnitId on);
  /// Likewise at the ground. Throws unless the skill has a `radius`, summons or teleports.
  bool use_at(const SkillDef& skill, Tile place);

  /// Breaks off its own cast, if it has one. Without this, a walk waits until the cast is over.
  void stop_casting();

  /// If it stands in a hazard and there is a way out, stops casting, walks to the nearest tile
  /// outside, and returns true. It keeps its target.
  bool step_out();
  /// Walks to a tile, or as near as it can get, and keeps its target.
  void move_to(Tile place);
  /// Walks until it is within `range` of a living unit and sees it, and keeps its target.
  void follow(UnitId unit, int range);
  /// Runs up to `range` in a straight line, to where it is farthest from the unit, and keeps its
  /// target. If it is cornered, or there is no such unit, it halts and returns false.
  bool flee_from(UnitId unit, int range);
  /// Stops walking, and keeps its target.
  void halt() { intent_.halt(); }
  /// As `move_to`, but it drops its target.
  void walk_to(Tile place);
  /// As `halt`, but it drops its target.
  void stand();

  /// Sends a word from `Setup::message`, with a unit and a number if those are of use. The hearer
  /// thinks in the next tick, and finds it in `messages`. Returns false if it is not alive, or its
  /// type has not declared the word.
  bool tell(UnitId hearer, Symbol word, UnitId about = {}, std::int32_t number = 0);
  /// Tells each friend within `range`, through walls too. Returns how many will hear it.
  int tell_friends(int range, Symbol word, UnitId about = {}, std::int32_t number = 0);

  /// Replaces `period_ms` for once. An attack, a message, the loss of its target or the end of a
  /// walk still wakes it sooner.
  void think_again_in(std::int64_t ms);
  /// Counts toward a metric from `Setup::meter`.
  void measure(const Reading& reading) { thinker_.measure(reading); }

 private:
  /// The engine's own world and thinker, whose types this header can't name.
  [[nodiscard]] const auto& arena() const;
  [[nodiscard]] auto& thinker() const;
  std::vector<UnitId> look(int range, const FactionFilter& wanted);

  facade::Thinker& thinker_;
  const facade::World& world_;
  Intent& intent_;
  const Inbox& inbox_;
  std::vector<std::uint64_t> purposes_;  // Of its rolls so far.
};

}  // namespace skirmish
