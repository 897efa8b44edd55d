#include <utility>

#include "core/models/pet/decision.hpp"
#include "core/models/pet/pulses.hpp"
#include "core/scenario/vocabulary.hpp"
#include "core/sim/stage.hpp"

namespace skirmish::pet {
namespace {

/// Combat, if it is on its leash and out of town; else following; else nothing.
void update(const Decision& decision) {
  constexpr std::int64_t idle_frames = 15;
  Mind& mind = decision.mind;
  mind.chosen = {};
  mind.rating = 0;
  mind.aim = AimRule::none;
  if (decision.config.uses.animations) decision.tables.swings.edit(decision.self) = {};
  if (decision.type_config.trap) return work_trap(decision, *decision.type_config.trap);
  if (std::exchange(mind.left_behind, false) && decision.boss) return come_along(decision);
  const bool generic = decision.type_config.generic;
  const bool strayed =
      generic && decision.boss &&
      decision.beyond(decision.world.tile(decision.boss), decision.params.leash_distance);
  const bool blind = decision.config.uses.tables &&
                     decision.world.strength(decision.self, decision.config.ailments.blind) != 0;
  if (strayed || decision.world.map().safe(decision.here)) {
    decision.intent.target = {};
    mind.persisted_skill = {};
    mind.target_updates = mind.repeats = 0;
  } else if (blind) {
    if (fight_blindly(decision)) return;
  } else if (generic ? fight(decision) : fight_simply(decision)) {
    return;
  }
  if (generic && !blind && follow(decision)) return;
  decision.intent.halt();
  decision.settle(generic ? decision.config.reasons.idle : decision.config.reasons.simple_idle,
                  decision.config.states.idle,
                  decision.world.scenario().ticks_for(idle_frames * frame_ms));
}

class PetBrain final : public Brain {
 public:
  explicit PetBrain(const Config& config) : config_(config) {}

  std::vector<AnyTable*> tables() override {
    std::vector<AnyTable*> all{&minds_};
    if (config_.uses.animations) all.push_back(&tables_.swings);
    if (config_.uses.traps) all.push_back(&tables_.traps);
    if (config_.uses.missiles) all.push_back(&tables_.flights);
    return all;
  }

  void enter(facade::Listener& listener, UnitId unit, Entry /*entry*/) override {
    Mind& mind = minds_.edit(unit) = {};
    mind.aura = config_.type_config(listener.world().type_id(unit))->first_aura;
    if (config_.uses.animations) tables_.swings.edit(unit) = {};
    if (config_.uses.traps) tables_.traps.edit(unit) = {};
    listener.measure(unit, config_.meters.first_attack.start(listener.world().now()));
  }

  void exit(facade::Listener& listener, UnitId unit) override {
    const World& world = behind(listener).world();
    const TypeConfig& type_config = *config_.type_config(world.type_id(unit));
    if (type_config.death_burst && world.hp(unit) == 0) {
      tables_.flights.edit(unit).shots.push_back(
          shot_of(world, type_config.missile(type_config.death_burst), world.tile(unit), {}));
    }
    if (!minds_[unit].has_attacked)
      listener.measure(unit, config_.meters.first_attack.stop(listener.world().now()));
  }

  // A pet may be woken between updates: by its swing, a teleport or the end of a stun.
  void think(facade::Thinker& handle, std::span<const UnitId> units) override {
    Thinker& thinker = behind(handle);
    const World& world = thinker.world();
    thread_local SwarmChanges swarms;
    UnitId squad;
    for (const UnitId unit : units) {
      if (std::exchange(squad, world.identity(unit).squad) != world.identity(unit).squad)
        swarms.clear();
      const TypeConfig& type_config = *config_.type_config(world.type_id(unit));
      const UnitId boss = boss_of(world, unit);
      Mind& mind = minds_.edit(unit);
      const Decision decision{config_,
                              thinker,
                              world,
                              unit,
                              world.tile(unit),
                              type_config,
                              type_config.params,
                              world.alive(boss) ? boss : UnitId(),
                              mind,
                              thinker.begin(unit),
                              swarms,
                              tables_};
      if (config_.uses.animations) continue_swing(decision);
      const bool boss_has_died = boss && !decision.boss && world.life[boss].lives > 0;
      const bool is_lost = mind.left_behind && !type_config.lineage.comes_along;
      if ((type_config.goes_with_boss && boss_has_died) || is_lost) {
        thinker.emit({.kind = EffectKind::dismiss, .target = unit});
      } else if (mind.update_at <= world.now()) {
        update(decision);
      }
      if (type_config.swarms()) {
        swarms.add(world.target(unit), -1);
        swarms.add(decision.intent.target, 1);
      }
      decision.intent.think_at = mind.update_at;
      if (config_.uses.animations && tables_.swings[unit].skill)
        decision.intent.think_at = std::min(mind.update_at, tables_.swings[unit].acts_at);
    }
  }

  [[nodiscard]] EveryTick every_tick() const override {
    return {.advance = config_.uses.auras || config_.uses.missiles || config_.uses.poison,
            .notify = true};
  }
  [[nodiscard]] std::uint32_t events_heard() const override {
    return event_mask(vocabulary::teleport) |
           (config_.uses.animations ? event_mask(vocabulary::state_on) : 0);
  }

  void advance(facade::Stage& handle) override {
    Stage& stage = behind(handle);
    if (config_.uses.missiles) flyer_.fly(config_, stage, tables_.flights);
    if (config_.uses.poison) drain_poisoned(config_, stage);
    if (!config_.uses.auras) return;
    minds_.for_each_row([&](UnitId unit) {
      const Mind& mind = minds_[unit];
      if (mind.aura && mind.pulse_at <= stage.world().now() && stage.world().alive(unit))
        minds_.edit(unit).pulse_at = pulse_aura(config_, stage, unit, mind.aura);
    });
  }

  void notify(facade::Listener& handle, std::span<const Notice> notices) override {
    Listener& listener = behind(handle);
    const World& world = listener.world();
    for (const Notice& notice : notices) {
      if (!world.alive(notice.unit)) continue;
      if (notice.kind == NoticeKind::target_lost) {
        Mind& mind = minds_.edit(notice.unit);
        mind.target_updates = 0;
        mind.persisted_skill = {};
        if (world.ai_state(notice.unit) != config_.states.reposition) continue;
      }
      minds_.edit(notice.unit).update_at = world.now() + 1;
      listener.wake(notice.unit);
    }
    if (config_.uses.animations) break_off_swings(listener);
    if (!world.has_squads()) return;
    for (const Event& event : listener.events()) {
      if (event.kind == vocabulary::teleport) remember_warp(listener, event.unit);
    }
    measure_distances(listener);
  }

 private:
  /// A unit that reels from a blow, blocks one or is frozen decides anew when that is over.
  void break_off_swings(const Listener& listener) {
    const World& world = listener.world();
    const auto& ailments = config_.ailments;
    for (const Event& event : listener.events()) {
      const bool breaks = event.detail == ailments.hit_recovery ||
                          event.detail == ailments.blocking || event.detail == ailments.frozen;
      if (event.kind != vocabulary::state_on || !breaks ||
          config_.type_config(world.type_id(event.target)) == nullptr)
        continue;
      tables_.swings.edit(event.target) = {};
      minds_.edit(event.target).update_at = world.now() + 1;
    }
  }

  void remember_warp(Listener& listener, UnitId boss) {
    constexpr int furthest = 40;
    const World& world = listener.world();
    for_each_pet(config_, world, boss, [&](UnitId pet) {
      const TypeConfig* type_config = config_.type_config(world.type_id(pet));
      if (type_config == nullptr || boss_of(world, pet) != boss) return;
      Mind& mind = minds_.edit(pet);
      mind.boss_warped = true;
      mind.boss_warp = world.tile(boss);
      const bool is_lost = type_config->lineage.is_left &&
                           !within(world.tile(pet), world.tile(boss), furthest * one_tile);
      if (!type_config->lineage.comes_along && !is_lost) return;
      mind.left_behind = true;
      mind.update_at = world.now() + 1;
      listener.wake(pet);
    });
  }

  void measure_distances(Listener& listener) {
    const World& world = listener.world();
    const auto measure = [&](UnitId pet) {
      if (!world.alive(pet) || config_.type_config(world.type_id(pet)) == nullptr) return;
      const UnitId boss = boss_of(world, pet);
      if (!world.alive(boss)) return;
      const std::int64_t gap = squared_distance(world.tile(pet), world.tile(boss));
      listener.measure(pet, config_.meters.boss_distance.sample(whole_root(gap * 1'000'000)));
    };
    for (const auto& [boss, pets] : config_.pets) std::for_each(pets.begin(), pets.end(), measure);
    for (std::size_t raw = world.scenario().identities.size(); raw <= world.unit_count(); ++raw)
      measure(UnitId::from_raw(raw));
  }

  const Config& config_;
  engine::UncheckedTable<Mind> minds_{Aspect::mind, "pet.", {"skill", "rating", "aim"}};
  MechanicTables tables_;
  Flyer flyer_;
};

}  // namespace

std::unique_ptr<Brain> start_brain(const Config& config) {
  return std::make_unique<PetBrain>(config);
}

}  // namespace skirmish::pet
