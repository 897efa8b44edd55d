#include <algorithm>

#include "core/models/script/fighter.hpp"
#include "core/sim/ai/hazards.hpp"
#include "core/sim/ai/listener.hpp"
#include "core/sim/ai/thinker.hpp"

namespace skirmish::script {
namespace {

struct Mind {
  Symbol order;               ///< The standing order, which outlasts casts and death.
  std::uint32_t point = 0;    ///< Of its points, the one that it is bound for.
  bool underway = false;      ///< It has set off for that point.
  std::vector<Symbol> casts;  ///< To make first, oldest first.

  static void fields(auto& self, auto&& field) {
    field("order", self.order);
    field("point", self.point);
    field("underway", self.underway);
    field("casts", self.casts);
  }
};

using Minds = engine::UncheckedTable<Mind>;

/// One unit's decision.
class Decision {
 public:
  Decision(const Config& config, Thinker& thinker, UnitId self, Minds& minds)
      : config_(config),
        thinker_(thinker),
        world_(thinker.world()),
        self_(self),
        here_(world_.tile(self)),
        type_config_(config.type_config[world_.type_id(self)]),
        minds_(minds),
        mind_(minds[self]),
        intent_(thinker.begin(self)) {}

  void decide() {
    const std::optional<Tick> since =
        type_config_.reaction != never ? engine::in_hazard_since(world_, self_) : std::nullopt;
    const Tick reacts_at = since ? after(*since, type_config_.reaction) : never;
    if (reacts_at <= world_.now() && step_out()) return;
    if (!world_.is_casting(self_)) {
      obey(!since);
    } else if (type_config_.priorities.spares_sleepers) {
      watch_cast();
    }  // The end of a cast wakes it.
    if (since)
      intent_.think_at =
          std::min(intent_.think_at, reacts_at <= world_.now() ? next_look() : reacts_at);
  }

 private:
  [[nodiscard]] Mind& edit_mind() { return minds_.edit(self_); }

  /// It breaks off a cast that has come to endanger a sleeper, unless it was told to make it or
  /// means to.
  void watch_cast() {
    const Symbol reason = world_.thought[self_].reason;
    if (reason == config_.reasons.cast || reason == config_.reasons.blocked) return;
    intent_.think_at = world_.now() + 1;
    const Command& order = config_.command(mind_.order);
    const UnitId aim = world_.cast_of(self_).target;
    const bool is_told_to = order.verb == Verb::attack && world_.control(aim).asleep &&
                            first_to_attack(order.targets) == aim;
    if (!is_told_to && Fighter(config_, thinker_, intent_).should_break_off_cast())
      thinker_.stop_casting();
  }

  bool step_out() {
    if (world_.stat(self_, Stat::speed_percent) == 0 || world_.type(self_).speed == 0) return false;
    const Journey& journey = world_.journey[self_];
    const Tile bound_for = tile_of(journey.goal.to);
    const bool underway = world_.thought[self_].reason == config_.step_out && journey.active &&
                          journey.stalls == 0 && !world_.is_hazard(self_, bound_for);
    const std::optional<Tile> out =
        underway ? bound_for
                 : engine::way_out_of_hazard(world_, self_, intent_.target, type_config_.range);
    if (!out) return false;
    thinker_.stop_casting();
    edit_mind().underway = false;
    intent_.reason = config_.step_out;
    intent_.ai_state = config_.states.move;
    intent_.think_at = next_look();
    intent_.walk({.to = centre(*out)});
    return true;
  }

  void obey(bool may_sleep) {
    if (!mind_.casts.empty()) return cast(config_.command(mind_.casts.front()));
    const Command& order = config_.command(mind_.order);
    if (order.verb == Verb::move || order.verb == Verb::patrol) return travel(order);
    if (order.verb == Verb::stop) return rest(config_.reasons.no_order);

    intent_.think_at = next_look();
    Fighter fighter(config_, thinker_, intent_);
    const UnitId target =
        order.verb == Verb::attack ? first_to_attack(order.targets) : fighter.choose_enemy();
    if (world_.scenario().uses.fight_clocks)
      thinker_.set_fighting(target || fighter.is_party_fighting());
    if (!fighter.engage(target))
      rest(order.verb == Verb::attack ? config_.reasons.target_gone : config_.reasons.no_enemy);
    if (may_sleep) fighter.sleep(order);
  }

  [[nodiscard]] Tick next_look() const {
    return world_.turn_from(self_, world_.now() + 1, type_config_.period);
  }

  [[nodiscard]] UnitId first_alive(const std::vector<UnitId>& units) const {
    const auto found = std::ranges::find_if(units, [&](UnitId u) { return world_.alive(u); });
    return found == units.end() ? UnitId() : *found;
  }

  [[nodiscard]] UnitId first_to_attack(const std::vector<UnitId>& units) const {
    if (!type_config_.priorities.spares_sleepers) return first_alive(units);
    const auto awake = std::ranges::find_if(
        units, [&](UnitId unit) { return world_.alive(unit) && !world_.control(unit).asleep; });
    return awake != units.end() ? *awake : first_alive(units);
  }

  void rest(Symbol reason) {
    intent_.reason = reason;
    intent_.ai_state = config_.states.idle;
    intent_.target = {};
    intent_.halt();
  }

  /// If others stand on a place, a walk ends at the edge of their crowd.
  [[nodiscard]] bool is_at(Tile place) const {
    return axis_distance(here_, place) <= 1 || world_.map().connected(here_, place);
  }

  void travel(const Command& order) {
    if (mind_.underway && !world_.is_walking(self_)) {
      edit_mind().underway = false;
      if (order.verb == Verb::move) {
        edit_mind().order = {};
        return rest(is_at(tile_of(order.points[0])) ? config_.reasons.arrived
                                                    : config_.reasons.blocked);
      }
      edit_mind().point = (mind_.point + 1) % static_cast<std::uint32_t>(order.points.size());
    }
    intent_.reason = order.verb == Verb::move ? config_.reasons.move : config_.reasons.patrol;
    intent_.ai_state = config_.states.move;
    intent_.target = {};
    intent_.walk({.to = order.points[mind_.point]});
    edit_mind().underway = true;
  }

  /// Goes into range, waits for the cooldown and for mana that will come, and casts once.
  void cast(const Command& order) {
    const SkillDef& skill = *order.skill;
    const auto finish = [&] {
      edit_mind().casts.erase(mind_.casts.begin());
      intent_.think_at = world_.now() + 1;
    };
    edit_mind().underway = false;
    const UnitId target =
        order.targets.empty() && order.points.empty() ? self_ : first_alive(order.targets);
    const bool starved = world_.mana(self_) < skill.cost;
    if ((!target && order.points.empty()) || (starved && world_.type(self_).mana_regen == 0)) {
      finish();
      return rest(starved ? config_.reasons.no_mana : config_.reasons.target_gone);
    }

    intent_.reason = starved ? config_.reasons.no_mana : config_.reasons.cast;
    intent_.ai_state = config_.states.cast;
    if (skill.is_hostile() && target != self_) intent_.target = target;
    const Point ground = target ? Point{} : order.points[0];
    const CastPlan plan{
        &skill, target, starved ? never : std::max(world_.ready_at(self_, skill), world_.now()),
        skill_reaches(world_, skill, here_, target ? world_.tile(target) : tile_of(ground))};
    intent_.think_at = plan.in_range && !starved ? never : next_look();
    if (cast_wait_or_chase(thinker_, intent_, plan, skill.range, ground) == CastStep::cast)
      finish();
  }

  const Config& config_;
  Thinker& thinker_;
  const World& world_;
  UnitId self_;
  Tile here_;
  const TypeConfig& type_config_;
  Minds& minds_;
  const Mind& mind_;
  Intent& intent_;
};

class ScriptBrain final : public Brain {
 public:
  explicit ScriptBrain(const Config& config) : config_(config) {}

  std::vector<AnyTable*> tables() override { return {&minds_}; }

  void enter(facade::Listener& listener, UnitId unit, Entry /*entry*/) override {
    Mind& mind = minds_.edit(unit);
    mind.underway = false;
    if (!mind.order && config_.type_config[behind(listener).world().type_id(unit)].fights) {
      mind.order = config_.fight;
    }
  }

  void order(facade::Listener& listener, UnitId unit, std::size_t order) override {
    const Symbol name = Symbol::from_raw(order);
    if (config_.command(name).verb != Verb::cast) {
      Mind& mind = minds_.edit(unit);
      mind.order = name;
      mind.point = 0;
      mind.underway = false;
      if (!name) mind.casts.clear();
    } else if (behind(listener).world().alive(unit)) {
      minds_.edit(unit).casts.push_back(name);
    }
  }

  void think(facade::Thinker& thinker, std::span<const UnitId> units) override {
    for (const UnitId unit : units) Decision(config_, behind(thinker), unit, minds_).decide();
  }

  [[nodiscard]] EveryTick every_tick() const override {
    return {.advance = false, .notify = false};
  }
  [[nodiscard]] std::uint32_t events_heard() const override { return 0; }

  void notify(facade::Listener& listener, std::span<const Notice> notices) override {
    for (const Notice& notice : notices) behind(listener).wake(notice.unit);
  }

 private:
  const Config& config_;
  Minds minds_{Aspect::mind, "script.", {"order"}};
};

}  // namespace

std::unique_ptr<Brain> start_brain(const Config& config) {
  return std::make_unique<ScriptBrain>(config);
}

}  // namespace skirmish::script
