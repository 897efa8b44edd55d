#include <algorithm>

#include "core/base/wide.hpp"
#include "core/models/hate/decision.hpp"
#include "core/scenario/vocabulary.hpp"
#include "core/sim/ai/listener.hpp"
#include "core/sim/ai/look_ahead.hpp"

namespace skirmish::hate {
namespace {

/// The skill of this kind by which a unit gives a state, if any.
const SkillDef* skill_giving(const World& world, UnitId unit, SkillKind kind, Symbol state) {
  const auto gives = [&](const SkillDef& skill) {
    const bool of_kind = skill.kind == SkillKind::ground && skill.amount.high == 0
                             ? skill.for_friends == (kind == SkillKind::buff)
                             : skill.kind == kind;
    return of_kind && skill.state == state;
  };
  if (const SkillDef* latest = world.skill(unit, world.action(unit));
      latest != nullptr && gives(*latest))
    return latest;
  for (const SkillDef& skill : world.type(unit).own_skills) {
    if (gives(skill)) return &skill;
  }
  for (const Symbol name : world.type(unit).skills) {
    if (const SkillDef* skill = world.skill(unit, name); gives(*skill)) return skill;
  }
  return nullptr;
}

bool taunts(const World& world, const SkillDef& skill, UnitId monster) {
  return skill.taunt > 0 && !world.is_immune(monster, &engine::Immunities::taunt);
}

/// Whether damage comes from a state or from the ground, so that its source may be long gone.
bool is_lingering(const World& world, Symbol cause, const SkillDef* skill) {
  return world.scenario().state_number[cause] != 0 ||
         (skill != nullptr && skill->kind == SkillKind::ground);
}

/// Whether an `immune` event is about a state, and not a blow.
bool has_warded_off(const World& world, const Event& event) {
  return world.scenario().state_number[event.detail] != 0 &&
         world.wards_off(event.target, event.detail);
}

class HateBrain final : public Brain {
 public:
  explicit HateBrain(const Config& config) : config_(config) {}

  std::vector<AnyTable*> tables() override { return {&minds_, &lists_}; }
  [[nodiscard]] EveryTick every_tick() const override {
    return {.advance = false, .notify = config_.any_decays};
  }
  [[nodiscard]] std::uint32_t events_heard() const override {
    return event_mask(vocabulary::heal, vocabulary::state_on, vocabulary::immune) |
           (config_.any_turns_from_controlled ? event_mask(vocabulary::state_off) : 0) |
           (config_.has_calls_to_all ? event_mask(vocabulary::cast, vocabulary::cast_done) : 0);
  }

  void enter(facade::Listener& listener, UnitId unit, Entry /*entry*/) override {
    const World& world = behind(listener).world();
    const TypeConfig& type_config = type_config_of(world, unit);
    const Tile middle = config_.area_of(world, unit).centre.value_or(world.tile(unit));
    minds_.edit(unit) = {.kind = type_config.kind,
                         .sex = type_config.sex,
                         .centre = middle,
                         .home = middle,
                         .pursuer = {}};
  }

  void exit(facade::Listener& listener, UnitId unit) override {
    const World& world = behind(listener).world();
    stop_clocks(config_, world, minds_[unit], world.target(unit),
                [&](const Reading& reading) { behind(listener).measure(unit, reading); });
    lists_.edit(unit).clear();
  }

  void think(facade::Thinker& handle, std::span<const UnitId> units) override {
    Thinker& thinker = behind(handle);
    const Tick now = thinker.world().now();
    for_each_thinking(
        thinker, units, Look::for_the_nearest, std::tie(minds_, lists_, thinker.world().journey),
        [&](UnitId unit) { return std::tie(lists_[unit].entries); },
        [&](UnitId unit) { return minds_[unit].until <= now; },
        [&](UnitId unit) { Decision(config_, thinker, unit, minds_.edit(unit), lists_).think(); });
  }

  void notify(facade::Listener& handle, std::span<const Notice> notices) override {
    Listener& listener = behind(handle);
    for_each_notice(
        listener.world(), notices, Hearing::both_parties, std::tie(minds_, lists_),
        [&](UnitId unit) { return std::tie(lists_[unit].entries); },
        [&](const Notice& notice) { hear(listener, notice); });
    for (const Event& event : listener.events()) {
      if (event.kind == vocabulary::heal) see_heal(listener, event);
      if (event.kind == vocabulary::state_on) see_state(listener, event);
      if (event.kind == vocabulary::immune && has_warded_off(listener.world(), event))
        see_debuff(listener, event);
      if (event.kind == vocabulary::cast || event.kind == vocabulary::cast_done)
        see_cast(listener, event);
      if (config_.any_turns_from_controlled &&
          (event.kind == vocabulary::state_on || event.kind == vocabulary::state_off))
        see_control(listener, event);
    }
    // Noting an event would have ended the life of that list.
    for (const auto& [monster, to, hate] : std::exchange(transfers_, {}))
      listener.note(monster, config_.events.transfer, to, hate);
    if (config_.any_decays) decay(listener.world());
  }

 private:
  [[nodiscard]] const TypeConfig& type_config_of(const World& world, UnitId unit) const {
    return *config_.of(world.type_id(unit));
  }

  /// The monster's list, ready for a change to the entry of `other`; or null if it takes none.
  HateList* open_list(Listener& listener, UnitId monster, UnitId other) {
    const World& world = listener.world();
    const Mind& mind = minds_[monster];
    if (!mind.heeds() || !world.alive_since(world.now()).contain(other) ||
        world.friends_of(monster).contains(world.faction(other)))
      return nullptr;
    HateList& list = lists_.edit(monster);
    list.make_ready_for(world, other);
    if (mind.mode != Mode::fight) listener.wake(monster);
    return &list;
  }

  /// Whoever goes for a monster brings its summoner or boss onto the list, with the least hate.
  void list_masters(Listener& listener, UnitId monster, UnitId other) {
    const World& world = listener.world();
    for (UnitId master = world.master(other); master; master = world.master(master)) {
      if (!can_be_hated(world, master, minds_[monster].centre,
                        type_config_of(world, monster).chase_range))
        continue;
      if (HateList* list = open_list(listener, monster, master)) list->add(master, 0);
    }
  }

  void refresh_at_once(Listener& listener, UnitId monster) {
    if (minds_[monster].mode == Mode::fight) minds_.edit(monster).until = 0;
    listener.wake(monster);
  }

  void hear(Listener& listener, const Notice& notice) {
    if (!listener.world().alive(notice.unit)) return;
    if (notice.kind == NoticeKind::attacked) return hear_attack(listener, notice);
    if (notice.kind == NoticeKind::message) return hear_message(listener, notice);
    listener.wake(notice.unit);
  }

  void hear_attack(Listener& listener, const Notice& notice) {
    const World& world = listener.world();
    const TypeConfig& type_config = type_config_of(world, notice.unit);
    if (notice.amount > 0 && type_config.escape_rate > 0) check_windows(listener, notice.unit);
    const SkillDef* skill = world.skill(notice.other, notice.name);
    // Or each pulse of a poison would begin a fight that ends at once.
    if (minds_[notice.unit].mode != Mode::fight && is_lingering(world, notice.name, skill) &&
        !can_be_hated(world, notice.other, minds_[notice.unit].centre, type_config.chase_range))
      return;
    HateList* list = open_list(listener, notice.unit, notice.other);
    list_masters(listener, notice.unit, notice.other);
    if (list == nullptr) return;
    const Wide for_damage = Wide{notice.amount} * type_config.damage_hate *
                            (skill != nullptr ? skill->hate_percent : 100) / 10'000;
    list->add(notice.other,
              std::max<std::int64_t>(static_cast<std::int64_t>(for_damage) +
                                         (skill != nullptr ? skill->hate.value_or(0) : 0),
                                     1));
    if (skill == nullptr || !taunts(world, *skill, notice.unit)) return;
    list->taunt(notice.other, after(world.now() + 1, skill->taunt));
    refresh_at_once(listener, notice.unit);
  }

  /// A window is spent once life is in it or below, and is rolled only if life is in it.
  void check_windows(Listener& listener, UnitId monster) {
    constexpr std::array<Range, 2> windows{{{15, 20}, {5, 10}}};
    const std::int64_t life = listener.world().hp(monster) * 100;
    const std::int64_t most = listener.world().type(monster).hp;
    for (std::size_t i = minds_[monster].windows_spent;
         i < windows.size() && life <= most * windows[i].high; ++i) {
      Mind& mind = minds_.edit(monster);
      mind.windows_spent = static_cast<std::uint8_t>(i + 1);
      if (life < most * windows[i].low || !mind.heeds()) continue;
      mind.escape_due = true;
      listener.wake(monster);
    }
  }

  void hear_message(Listener& listener, const Notice& notice) {
    const World& world = listener.world();
    if (notice.name == config_.events.call &&
        world.friends_of(notice.other).contains(world.faction(notice.unit))) {
      const UnitId enemy = UnitId::from_raw(static_cast<std::size_t>(notice.amount));
      const TypeConfig& type_config = type_config_of(world, notice.unit);
      if (!can_be_hated(world, enemy, minds_[notice.unit].centre, type_config.chase_range)) return;
      HateList* list = open_list(listener, notice.unit, enemy);
      if (list == nullptr || list->lists(enemy)) return;
      if (list->entries.empty() && minds_[notice.unit].mode != Mode::fight)
        minds_.edit(notice.unit).called = true;
      list->add(enemy, type_config.initial_hate);
    } else if (const SkillDef* skill = world.skill(notice.other, notice.name);
               skill != nullptr && skill->kind == SkillKind::hate) {
      apply_hate_skill(listener, notice.unit, notice.other, *skill);
    }
  }

  void apply_hate_skill(Listener& listener, UnitId monster, UnitId caster, const SkillDef& skill) {
    HateList* list = open_list(listener, monster, caster);
    if (list == nullptr) return;
    list->scale(caster, skill.hate_percent);
    if (taunts(listener.world(), skill, monster))
      list->taunt(caster, after(listener.world().now() + 1, skill.taunt));
    if (skill.hate && (*skill.hate > 0 || list->lists(caster))) list->add(caster, *skill.hate);
    if (list->lists(caster)) list_masters(listener, monster, caster);
    refresh_at_once(listener, monster);
  }

  /// The monsters whose lists have the unit. None of them is more than three chase ranges from it.
  std::span<const UnitId> haters_of(Listener& listener, UnitId unit) {
    const World& world = listener.world();
    haters_.clear();
    for (const UnitId other :
         listener.near(world.tile(unit), std::min(3 * config_.widest_chase, limits::map_side),
                       world.scenario().factions.everyone())) {
      if (config_.of(world.type_id(other)) != nullptr && lists_[other].lists(unit) &&
          world.alive_since(lists_[other].checked_at).contain(unit))
        haters_.push_back(other);
    }
    return haters_;
  }

  /// Splits the hate for helping a unit among the monsters that list it.
  void share_assist(Listener& listener, const Event& event, auto&& hate_for) {
    const World& world = listener.world();
    const std::span<const UnitId> haters = haters_of(listener, event.target);
    for (const UnitId monster : haters) {
      const TypeConfig& type_config = type_config_of(world, monster);
      const std::int64_t whole = hate_for(type_config);
      if (whole == 0 ||
          !can_be_hated(world, event.unit, minds_[monster].centre, type_config.chase_range))
        continue;
      if (HateList* list = open_list(listener, monster, event.unit))
        list->add(event.unit, std::max<std::int64_t>(whole / std::ssize(haters), 1));
    }
  }

  void see_heal(Listener& listener, const Event& event) {
    const SkillDef* skill = listener.world().skill(event.unit, event.detail);
    if (event.value == 0 || event.detail == config_.events.reset ||
        (skill != nullptr && skill->is_attack()))
      return;
    share_assist(listener, event, [&](const TypeConfig& type_config) {
      const Wide scaled = Wide{event.value} * type_config.assist_hate *
                          (skill != nullptr ? skill->hate_percent : 100);
      return static_cast<std::int64_t>(std::max<Wide>(scaled / 10'000, scaled > 0 ? 1 : 0)) +
             (skill != nullptr ? skill->hate.value_or(0) : 0);
    });
  }

  void see_state(Listener& listener, const Event& event) {
    const World& world = listener.world();
    if (const SkillDef* buff = skill_giving(world, event.unit, SkillKind::buff, event.detail)) {
      share_assist(listener, event, [&](const TypeConfig& type_config) {
        return buff->hate.value_or(type_config.buff_hate);
      });
    }
    see_debuff(listener, event);
  }

  void see_debuff(Listener& listener, const Event& event) {
    const World& world = listener.world();
    const SkillDef* debuff = skill_giving(world, event.unit, SkillKind::debuff, event.detail);
    if (debuff == nullptr || !world.alive(event.target) ||
        config_.of(world.type_id(event.target)) == nullptr)
      return;
    if (HateList* list = open_list(listener, event.target, event.unit)) {
      list->add(event.unit,
                std::max<std::int64_t>(
                    debuff->hate.value_or(type_config_of(world, event.target).buff_hate), 1));
    }
    list_masters(listener, event.target, event.unit);
  }

  void see_cast(Listener& listener, const Event& event) {
    const SkillDef* skill = listener.world().skill(event.unit, event.detail);
    if (skill == nullptr || (!skill->all_haters && skill->transfer_percent == 0) ||
        (skill->cast_time > 0 && event.kind == vocabulary::cast))
      return;
    for (const UnitId monster : haters_of(listener, event.unit)) {
      if (skill->all_haters) {
        apply_hate_skill(listener, monster, event.unit, *skill);
      } else {
        transfer(listener, monster, event, skill->transfer_percent);
      }
    }
  }

  void transfer(Listener& listener, UnitId monster, const Event& cast, int percent) {
    const World& world = listener.world();
    if (cast.target == cast.unit || !can_be_hated(world, cast.target, minds_[monster].centre,
                                                  type_config_of(world, monster).chase_range))
      return;
    HateList* list = open_list(listener, monster, cast.target);
    if (list == nullptr) return;
    const std::int64_t moved = list->transfer(cast.unit, cast.target, percent);
    listener.measure(monster, config_.meters.transferred.add(moved));
    transfers_.emplace_back(monster, cast.target, moved);
    refresh_at_once(listener, monster);
  }

  /// Those that turn from a stunned or afraid unit choose again when that begins or ends.
  void see_control(Listener& listener, const Event& event) {
    const World& world = listener.world();
    const StateDef& state = world.scenario().state(event.detail);
    if (!state.stun && !state.fear) return;
    for (const UnitId monster :
         haters_of(listener, event.kind == vocabulary::state_on ? event.target : event.unit)) {
      if (type_config_of(world, monster).turns_from_controlled) refresh_at_once(listener, monster);
    }
  }

  /// At each whole second, as regeneration is added.
  void decay(const World& world) {
    const std::int64_t start_ms = std::int64_t{world.now()} * world.scenario().tick_ms;
    const std::int64_t seconds = (start_ms + world.scenario().tick_ms) / 1000 - start_ms / 1000;
    for (std::size_t i = 0; seconds > 0 && i < world.unit_count(); ++i) {
      const UnitId unit = UnitId::at(i);
      const TypeConfig* type_config = config_.of(world.type_id(unit));
      if (type_config == nullptr || lists_[unit].entries.empty()) continue;
      for (std::int64_t second = 0; second < seconds; ++second)
        lists_.edit(unit).decay(type_config->decay_share, type_config->decay);
    }
  }

  const Config& config_;
  engine::UncheckedTable<Mind> minds_{Aspect::mind, "hate."};
  engine::UncheckedTable<HateList> lists_{Aspect::mind, "hate.", {"list"}};
  std::vector<UnitId> haters_;
  std::vector<std::tuple<UnitId, UnitId, std::int64_t>>
      transfers_;  // Of this tick: who hates whom more, by how much.
};

}  // namespace

std::unique_ptr<Brain> start_brain(const Config& config) {
  return std::make_unique<HateBrain>(config);
}

}  // namespace skirmish::hate
