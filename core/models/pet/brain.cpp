#include <utility>

#include "core/models/pet/decision.hpp"
#include "core/scenario/vocabulary.hpp"
#include "core/sim/ai/listener.hpp"

namespace skirmish::pet {
namespace {

/// Combat, if it is on its leash and out of town; else following; else nothing.
void update(const Decision& decision) {
  constexpr std::int64_t idle_frames = 15;
  Mind& mind = decision.mind;
  mind.chosen = {};
  mind.rating = 0;
  mind.aim = AimRule::none;
  if (std::exchange(mind.left_behind, false) && decision.boss) return come_along(decision);
  const bool generic = decision.type_config.generic;
  const bool strayed =
      generic && decision.boss &&
      decision.beyond(decision.world.tile(decision.boss), decision.params.leash_distance);
  if (strayed || decision.world.map().safe(decision.here)) {
    decision.intent.target = {};
    mind.persisted_skill = {};
    mind.target_updates = mind.repeats = 0;
  } else if (generic ? fight(decision) : fight_simply(decision)) {
    return;
  }
  if (generic && follow(decision)) return;
  decision.intent.halt();
  decision.settle(generic ? decision.config.reasons.idle : decision.config.reasons.simple_idle,
                  decision.config.states.idle,
                  decision.world.scenario().ticks_for(idle_frames * frame_ms));
}

void pulse_aura(const Decision& decision) {
  const World& world = decision.world;
  const PetSkill& aura = *decision.type_config.pet_skill(decision.mind.aura);
  const SkillDef& skill = aura.skill;
  const auto apply = [&](Symbol state, UnitId unit) {
    if (state) decision.thinker.emit(state_effect(state, after(aura.period, 1), unit));
  };
  decision.mind.pulse_at = after(world.now(), aura.period);
  if (skill.is_hostile() || aura.own_state != skill.state) apply(aura.own_state, decision.self);
  if (skill.is_hostile() && world.map().safe(decision.here)) return;
  const FactionFilter& side =
      skill.is_hostile() ? world.enemies_of(decision.self) : world.friends_of(decision.self);
  for (const UnitId unit : decision.thinker.in_range(decision.here, skill.radius, side)) {
    if (!(skill.is_hostile() && world.map().safe(world.tile(unit)))) apply(skill.state, unit);
  }
}

class PetBrain final : public Brain {
 public:
  explicit PetBrain(const Config& config) : config_(config) {}

  std::vector<AnyTable*> tables() override { return {&minds_}; }

  void enter(facade::Listener& listener, UnitId unit, Entry /*entry*/) override {
    minds_.edit(unit) = {};
    listener.measure(unit, config_.meters.first_attack.start(listener.world().now()));
  }

  void exit(facade::Listener& listener, UnitId unit) override {
    if (!minds_[unit].has_attacked)
      listener.measure(unit, config_.meters.first_attack.stop(listener.world().now()));
  }

  // A pet may be woken between updates: by its aura, a teleport or the end of a stun.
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
                              swarms};
      const bool boss_has_died = boss && !decision.boss && world.life[boss].lives > 0;
      if (type_config.goes_with_boss && boss_has_died) {
        thinker.emit({.kind = EffectKind::dismiss, .target = unit});
      } else if (mind.update_at <= world.now()) {
        update(decision);
      }
      if (mind.aura && mind.pulse_at <= world.now()) pulse_aura(decision);
      if (type_config.swarms()) {
        swarms.add(world.target(unit), -1);
        swarms.add(decision.intent.target, 1);
      }
      decision.intent.think_at = std::min(mind.update_at, mind.aura ? mind.pulse_at : never);
    }
  }

  [[nodiscard]] EveryTick every_tick() const override { return {.advance = false, .notify = true}; }
  [[nodiscard]] std::uint32_t events_heard() const override {
    return event_mask(vocabulary::teleport);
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
    if (!world.has_squads()) return;
    for (const Event& event : listener.events()) {
      if (event.kind == vocabulary::teleport) remember_warp(listener, event.unit);
    }
    measure_distances(listener);
  }

 private:
  void remember_warp(Listener& listener, UnitId boss) {
    const World& world = listener.world();
    for_each_pet(config_, world, boss, [&](UnitId pet) {
      const TypeConfig* type_config = config_.type_config(world.type_id(pet));
      if (type_config == nullptr || boss_of(world, pet) != boss) return;
      Mind& mind = minds_.edit(pet);
      mind.boss_warped = true;
      mind.boss_warp = world.tile(boss);
      if (!type_config->lineage.comes_along) return;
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
};

}  // namespace

std::unique_ptr<Brain> start_brain(const Config& config) {
  return std::make_unique<PetBrain>(config);
}

}  // namespace skirmish::pet
