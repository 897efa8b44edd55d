#include <algorithm>
#include <utility>

#include "core/models/automata/aggro.hpp"
#include "core/models/automata/default_ai.hpp"
#include "core/models/automata/routines.hpp"
#include "core/scenario/vocabulary.hpp"
#include "core/sim/ai/listener.hpp"
#include "core/sim/ai/look_ahead.hpp"

namespace skirmish::automata {
namespace {

// What an enemy's deeds are divided by to give aggro.
constexpr int damage_divisor = 50;
constexpr int heal_divisor = 40;
constexpr int buff_divisor = 10;

struct alignas(64) Mind {
  std::int32_t unit = 0;  ///< Its base AI unit, which a schedule may override.
  State state = State::normal;
  Symbol rule;          ///< The last to fire.
  Tick refresh_at = 0;  ///< Its viewport.
  Tick refreshed_at = 0;
  Milliseconds clock = 0;       ///< An AI tick, after any that it has used.
  Milliseconds held_until = 0;  ///< By the last rule's delay.
  Milliseconds ran_before = 0;  ///< Just after its last element, or 0 if it has run none.

  /// The first AI tick from `from` on that both delays let through.
  [[nodiscard]] Milliseconds next_ai_tick(const AiUnit& ai, Milliseconds period,
                                          Milliseconds from) const {
    const Milliseconds open =
        std::max({from, held_until, ran_before == 0 ? 0 : ran_before - 1 + ai.delay});
    return open <= clock ? clock : clock + (open - clock + period - 1) / period * period;
  }

  static void fields(auto& self, auto&& field) {
    field("unit", self.unit);
    field("state", self.state);
    field("rule", self.rule);
    field("refresh_at", self.refresh_at);
    field("refreshed_at", self.refreshed_at);
    field("clock_ms", self.clock);
    field("held_until_ms", self.held_until);
    field("ran_before_ms", self.ran_before);
  }
};

class AutomataBrain final : public Brain {
 public:
  explicit AutomataBrain(const Config& config) : config_(config) {}

  std::vector<AnyTable*> tables() override {
    if (config_.has_routines) return {&minds_, &aggro_, &instincts_, &progress_};
    if (config_.has_default_ai) return {&minds_, &aggro_, &instincts_};
    return {&minds_, &aggro_};
  }
  [[nodiscard]] EveryTick every_tick() const override {
    return {.advance = false, .notify = false};
  }
  [[nodiscard]] std::uint32_t events_heard() const override {
    return event_mask(vocabulary::heal, vocabulary::state_on, vocabulary::death);
  }

  void enter(facade::Listener& listener, UnitId unit, Entry entry) override {
    const World& world = behind(listener).world();

    const TypeConfig& type_config = type_config_of(world, unit);
    Mind& mind = minds_.edit(unit);
    aggro_.edit(unit).slots.clear();
    aggro_.edit(unit).slots.reserve(type_config.params.viewport.slots);
    const bool ordered_in_advance = world.life[unit].lives == 1 && mind.unit != 0;
    if ((entry != Entry::revive || world.life[unit].lives == 1) && !ordered_in_advance)
      mind = {.unit = number_of(type_config.ai[0]), .rule = {}, .refreshed_at = mind.refreshed_at};
    mind.refresh_at = 0;
    const Scenario& scenario = world.scenario();
    mind.clock = Milliseconds{world.turn_from(unit, world.life[unit].born,
                                              scenario.ticks_for(type_config.params.period))} *
                 scenario.tick_ms;
    // The server's next check brings it back, and the one after that puts it in play.
    if (entry == Entry::respawn && type_config.regenerates)
      mind.refresh_at =
          after(next_check(world, unit, world.life[unit].born), scenario.ticks_for(1000));
    if (!config_.has_default_ai) return;
    Instinct instinct{.quarry = {}, .home = world.tile(unit), .act_at = mind.clock};
    if ((entry == Entry::respawn || entry == Entry::revive) && world.life[unit].lives > 1) {
      constexpr Milliseconds daze = 5000;
      const Milliseconds last_action = instincts_[unit].act_at - instincts_[unit].wait();
      instinct.pause = daze;
      instinct.act_at = std::max(
          {mind.clock, last_action + daze, Milliseconds{mind.refresh_at} * scenario.tick_ms});
    }
    instincts_.edit(unit) = instinct;
    if (type_config.routine != Routine::none) progress_.edit(unit) = {.check_at = mind.clock};
  }

  void exit(facade::Listener& listener, UnitId unit) override {
    if (!config_.has_routines) return;
    for (const UnitId minion : behind(listener).world().summons_of(unit)) {
      if (behind(listener).world().alive(minion)) listener.wake(minion);
    }
  }

  void order(facade::Listener& listener, UnitId unit, std::size_t order) override {
    change_ai(behind(listener), unit, order, {});
  }

  void think(facade::Thinker& thinker, std::span<const UnitId> units) override {
    for_each_thinking(
        behind(thinker), units, Look::all_round, std::tie(minds_, aggro_),
        [&](UnitId unit) { return std::tie(aggro_[unit].slots); },
        [&](UnitId unit) { think(behind(thinker), unit); });
  }

  void notify(facade::Listener& handle, std::span<const Notice> notices) override {
    Listener& listener = behind(handle);
    for (const Event& event : listener.events()) {
      if (event.kind == vocabulary::heal || event.kind == vocabulary::state_on)
        watch(listener, event);
      if (event.kind == vocabulary::death && event.target) hear_of_kill(listener, event.target);
    }
    for_each_notice(
        listener.world(), notices, Hearing::own_rows, std::tie(aggro_),
        [&](UnitId unit) { return std::tie(aggro_[unit].slots); },
        [&](const Notice& notice) {
          if (notice.kind == NoticeKind::attacked) {
            resent(listener.world(), notice);
            startle(listener.world(), notice.unit, notice.other);
          } else if (notice.kind == NoticeKind::message &&
                     notice.name == config_.events.ai_change) {
            change_ai(listener, notice.unit, static_cast<std::size_t>(notice.amount), notice.other);
          }
        });
  }

 private:
  static int number_of(const AiUnit* unit) { return unit != nullptr ? unit->number : 0; }

  [[nodiscard]] const TypeConfig& type_config_of(const World& world, UnitId unit) const {
    return config_.type_configs[world.type_id(unit)];
  }

  /// The AI unit in force. It brings `think_at` forward to the next change of a schedule.
  [[nodiscard]] const AiUnit* scheduled_unit(const TypeConfig& type_config, const Mind& mind,
                                             Tick now, Tick& think_at) const {
    const AiUnit* unit = config_.units[static_cast<std::size_t>(mind.unit)];
    for (const Schedule& schedule : type_config.schedules) {
      if (unit == nullptr || schedule.unit == nullptr) continue;
      const auto next = std::upper_bound(schedule.changes.begin(), schedule.changes.end(), now);
      if ((next - schedule.changes.begin()) % 2 == 1) unit = schedule.unit;
      if (next != schedule.changes.end()) think_at = std::min(think_at, *next);
    }
    return unit;
  }

  // A monster wakes only to refresh its viewport, when its schedule changes, and for AI ticks that
  // its delays let through: on the others it would do nothing.
  void think(Thinker& thinker, UnitId self) {
    const World& world = thinker.world();
    const Tick now = world.now();
    const TypeConfig& type_config = type_config_of(world, self);
    Mind& mind = minds_.edit(self);
    Intent& intent = thinker.begin(self);
    if (type_config.regenerates && now < mind.refresh_at && now == world.life[self].born)
      return begin_respawn(thinker, mind, intent);
    if (mind.unit == 0) [[unlikely]]
      return follow_instinct(thinker, type_config, intent);

    const bool refreshes = now >= mind.refresh_at;
    const AggroSlot* target = nullptr;
    if (refreshes) {
      Aggro& aggro = aggro_.edit(self);
      target =
          refresh_watch_list(thinker, self, type_config.params.viewport,
                             std::exchange(mind.refreshed_at, now), aggro.slots, aggro.sight_cache);
      if (!type_config.params.viewport.forgets_unseen) aggro.drop_forgotten();
      const Tick period = type_config.params.viewport_period;
      mind.refresh_at = now == mind.refresh_at && now > 0 ? after(now, period)
                                                          : world.turn_from(self, now + 1, period);
    }
    intent.think_at = mind.refresh_at;

    const AiUnit* unit = scheduled_unit(type_config, mind, now, intent.think_at);
    if (unit != nullptr && unit->automaton != nullptr) {
      // A tick serves an AI tick that falls after the one before it.
      const Milliseconds end = Milliseconds{now} * world.scenario().tick_ms;
      Milliseconds due =
          mind.next_ai_tick(*unit, type_config.params.period, end - world.scenario().tick_ms + 1);
      if (due <= end) {
        if (!refreshes || !Aggro::view_is_range(world, type_config.params))
          target = aggro_[self].choose(world, self, type_config.params, mind.refreshed_at);
        if (thinker.trace() != nullptr) [[unlikely]]
          aggro_[self].trace(world, self, type_config.params, mind.refreshed_at, *thinker.trace());
        intent.target = target != nullptr ? target->unit : UnitId();
        const Tile here = world.tile(self);
        const std::int32_t aggro = target != nullptr ? target->value : 0;
        const Reach reach =
            reach_of(intent.target, squared_distance(here, world.tile(intent.target)),
                     type_config.attack_range);
        Decision decision{config_, type_config, thinker,       world, intent,
                          self,    here,        intent.target, aggro, reach};
        run_ai_tick(decision, *unit, mind, due);
        mind.clock = due + type_config.params.period;
        due = mind.next_ai_tick(*unit, type_config.params.period, end + 1);
      }
      if (due < Milliseconds{intent.think_at} * world.scenario().tick_ms)
        intent.think_at = world.scenario().ticks_for(due);
    }
    intent.ai_state = config_.state_names[static_cast<std::size_t>(mind.state)];
  }

  /// Until its viewport is first refreshed, it does nothing and can't be hit.
  [[gnu::noinline]] void begin_respawn(Thinker& thinker, const Mind& mind, Intent& intent) const {
    thinker.emit({.kind = EffectKind::state,
                  .target = intent.unit,
                  .name = config_.absences.respawning,
                  .amount = 1,
                  .duration = mind.refresh_at - thinker.world().now()});
    intent.think_at = mind.refresh_at;
    intent.ai_state = config_.state_names[static_cast<std::size_t>(mind.state)];
  }

  /// An action comes on the first AI tick after its pause.
  [[gnu::noinline]] void follow_instinct(Thinker& thinker, const TypeConfig& type_config,
                                         Intent& intent) {
    const World& world = thinker.world();
    const Milliseconds now = Milliseconds{world.now()} * world.scenario().tick_ms;
    if (type_config.leaves_with_summoner && !world.alive(world.owner(intent.unit)))
      return thinker.emit({.kind = EffectKind::dismiss, .target = intent.unit});
    Instinct& instinct = instincts_.edit(intent.unit);
    if (instinct.act_at <= now) {
      const Tile here = world.tile(intent.unit);
      Decision decision{config_, type_config, thinker, world, intent, intent.unit, here, {}, 0, 0};
      act_on_instinct(decision, instinct);
      const Milliseconds began = std::max(instinct.act_at, now - world.scenario().tick_ms + 1);
      instinct.act_at = began + instinct.wait();
    }
    intent.think_at = world.scenario().ticks_for(instinct.act_at);
    if (type_config.routine != Routine::none) obey_event(thinker, type_config, intent, instinct);
  }

  void obey_event(Thinker& thinker, const TypeConfig& type_config, Intent& intent,
                  Instinct& instinct) {
    const World& world = thinker.world();
    const UnitId self = intent.unit;
    const Milliseconds now = Milliseconds{world.now()} * world.scenario().tick_ms;
    Progress& progress = progress_.edit(self);
    if (progress.check_at <= now) {
      progress.check_at = std::max(progress.check_at, now - world.scenario().tick_ms + 1);
      intent.target = instinct.quarry && world.alive(instinct.quarry) ? instinct.quarry : UnitId();
      Decision decision{config_, type_config,      thinker,       world, intent,
                        self,    world.tile(self), intent.target, 0,     0};
      follow_routine(decision, progress);
      instinct.quarry = intent.target;  // A skill may drop it.
      progress.check_at += event_period;
    }
    intent.think_at = std::min(intent.think_at, world.scenario().ticks_for(progress.check_at));
  }

  void startle(const World& world, UnitId unit, UnitId attacker) {
    if (!config_.has_default_ai || minds_[unit].unit != 0 || !world.alive(unit)) return;
    if (world.strength(unit, config_.absences.teleporting) == 0 &&
        world.strength(unit, config_.absences.respawning) == 0)
      feel_blow(world, type_config_of(world, unit), unit, attacker, instincts_.edit(unit));
  }

  /// A killer gives up its target, even if it has killed someone else.
  void hear_of_kill(Listener& listener, UnitId killer) {
    const World& world = listener.world();
    const TypeConfig* type_config = config_.type_config(world.type_id(killer));
    if (type_config == nullptr || !world.alive(killer)) return;
    if (minds_[killer].unit == 0) {
      feel_kill(*type_config, instincts_.edit(killer));
      listener.wake(killer);
    } else if (const UnitId target = world.doing[killer].target;
               target && world.alive(target) && type_config->params.evaluator != Evaluator::spec) {
      aggro_.edit(killer).forget(target);
    }
  }

  /// The next state's element runs if the unit has one and it passes its roll. Otherwise a server
  /// stays in its state.
  void run_ai_tick(Decision& decision, const AiUnit& unit, Mind& mind, Milliseconds now) const {
    const auto state = static_cast<std::size_t>(mind.state);
    const Rule* rule = unit.sure_rules[state][decision.reach];
    if (rule == nullptr || decision.runs(Evaluator::webzen) || decision.thinker.trace() != nullptr)
      rule = first_to_fire(decision, (*unit.automaton)[state]);
    if (rule == nullptr) {
      decision.intent.reason = config_.reasons.no_rule;
      return;
    }
    decision.intent.reason = rule->reason;
    decision.intent.rule = rule->probe;
    mind.rule = rule->name;
    mind.held_until = now + rule->delay;

    const AiElement* element = unit.elements[static_cast<std::size_t>(rule->next)];
    if (element != nullptr && element->success_rate < 99) {
      Dice dice = decision.world.dice(decision.self, "element");
      if (decision.thinker.roll(dice, 100, "SuccessRate") > element->success_rate) {
        decision.intent.reason = config_.reasons.element_failed;
        element = nullptr;
      }
    }
    if (element == nullptr && !decision.runs(Evaluator::spec)) return;
    if (decision.world.minds_watched() && rule->next != mind.state) {
      decision.thinker.note(config_.events.transition, rule->name, static_cast<int>(rule->next));
    }
    mind.state = rule->next;
    if (element == nullptr) return;
    perform(decision, *element, *rule);
    mind.ran_before = now + 1;
  }

  /// Its state, timers and aggro stay as they are.
  void change_ai(Listener& listener, UnitId unit, std::size_t slot, UnitId cause) {
    const int number = number_of(type_config_of(listener.world(), unit).ai[slot]);
    if (number == minds_[unit].unit) return;
    minds_.edit(unit).unit = number;
    listener.note(unit, config_.events.ai_change, cause, number);
    listener.wake(unit);
  }

  /// A summon's damage counts against its owner.
  void resent(const World& world, const Notice& blow) {
    if (blow.amount < damage_divisor) return;
    Aggro& aggro = aggro_.edit(blow.unit);
    const UnitId owner = world.owner(blow.other);
    AggroSlot* slot = owner ? aggro.find(owner) : nullptr;
    if (slot == nullptr) slot = aggro.find(blow.other);
    const bool halved =
        owner && type_config_of(world, blow.unit).params.evaluator == Evaluator::webzen;
    if (slot != nullptr) add_aggro(*slot, blow.amount / damage_divisor / (halved ? 2 : 1));
  }

  /// Heals and buffs raise aggro with every monster that has their caster in view.
  void watch(Listener& listener, const Event& event) {
    const World& world = listener.world();
    std::int64_t gain = event.kind == vocabulary::heal ? event.value / heal_divisor : 0;
    if (event.kind == vocabulary::state_on) {
      const Stats& modify = world.scenario().state(event.detail).modify;
      for (const Stat stat : {Stat::attack, Stat::defence}) {
        gain += std::max<std::int64_t>(modify[stat] * event.value, 0) / buff_divisor;
      }
    }
    if (gain == 0 || !world.alive(event.unit)) return;
    const FactionFilter& threats = world.scenario().factions.threats(world.faction(event.unit));
    const Tile there = world.tile(event.unit);
    for (const UnitId unit : listener.near(there, config_.widest_viewport, threats)) {
      const TypeConfig* type_config = config_.type_config(world.type_id(unit));
      if (type_config == nullptr ||
          axis_distance(world.tile(unit), there) > type_config->params.viewport.range)
        continue;
      AggroSlot* slot = aggro_.edit(unit).find(event.unit);
      if (slot != nullptr && aggro_[unit].has_in_view(event.unit)) add_aggro(*slot, gain);
    }
  }

  const Config& config_;

  engine::UncheckedTable<Mind> minds_{Aspect::mind, "automata.", {"unit", "state", "rule"}};
  engine::UncheckedTable<Aggro> aggro_{Aspect::mind, "automata.", {"aggro"}};
  engine::UncheckedTable<Instinct> instincts_{Aspect::mind, "automata.", {"mood"}};
  engine::UncheckedTable<Progress> progress_{Aspect::mind, "automata.", {"phase"}};
};

}  // namespace

std::unique_ptr<Brain> start_brain(const Config& config) {
  return std::make_unique<AutomataBrain>(config);
}

}  // namespace skirmish::automata
