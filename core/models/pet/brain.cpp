#include "core/models/pet/brain.hpp"

#include <utility>

#include "core/models/pet/decision.hpp"
#include "core/scenario/vocabulary.hpp"
#include "core/sim/tick/tick_state.hpp"

namespace skirmish::pet {
namespace {

/// Combat, if it is on its leash and out of town; else following; else nothing.
void update(const Turn& turn) {
  constexpr std::int64_t idle_frames = 15;
  Mind& mind = turn.mind;
  mind.chosen = {};
  mind.rating = 0;
  mind.aim = AimRule::none;
  const bool strayed = turn.breed.generic && turn.boss &&
                       turn.beyond(turn.world.tile(turn.boss), turn.params.leash_distance);
  if (strayed || turn.world.map().safe(turn.here)) {
    turn.intent.target = {};
    mind.persisted_skill = {};
    mind.target_updates = mind.repeats = 0;
  } else if (turn.breed.generic ? fight(turn) : fight_simply(turn)) {
    return;
  }
  if (turn.breed.generic && follow(turn)) return;
  turn.intent.halt();
  turn.settle(turn.breed.generic ? turn.kennel.reasons.idle : turn.kennel.reasons.simple_idle,
              turn.kennel.states.idle, turn.world.scenario().ticks_for(idle_frames * frame_ms));
}

void pulse_aura(const Turn& turn) {
  const World& world = turn.world;
  const Move& aura = *turn.breed.move(turn.mind.aura);
  const SkillDef& skill = aura.skill;
  const auto apply = [&](Symbol state, UnitId unit) {
    if (!state) return;
    turn.thinker.emit({.kind = EffectKind::state,
                       .target = unit,
                       .name = state,
                       .amount = 1,
                       .duration = after(aura.period, 1)});
  };
  turn.mind.pulse_at = after(world.now(), aura.period);
  if (skill.is_hostile() || aura.own_state != skill.state) apply(aura.own_state, turn.self);
  if (skill.is_hostile() && world.map().safe(turn.here)) return;
  const FactionFilter& side =
      skill.is_hostile() ? world.enemies_of(turn.self) : world.friends_of(turn.self);
  for (const UnitId unit : turn.thinker.near(turn.here, skill.radius / one_tile, side)) {
    const Tile there = world.tile(unit);
    if (within(turn.here, there, skill.radius) && !(skill.is_hostile() && world.map().safe(there)))
      apply(skill.state, unit);
  }
}

class PetBrain final : public Brain {
 public:
  explicit PetBrain(const Kennel& kennel) : kennel_(kennel) {}

  std::vector<AnyTable*> tables() override { return {&minds_}; }

  void enter(Listener& listener, UnitId unit, Entry /*entry*/) override {
    minds_.edit(unit) = {};
    listener.measure(unit, kennel_.meters.first_attack.start(listener.world().now()));
  }

  void exit(Listener& listener, UnitId unit) override {
    if (!minds_[unit].has_attacked)
      listener.measure(unit, kennel_.meters.first_attack.stop(listener.world().now()));
  }

  // A pet may be woken between updates: by its aura, a teleport or the end of a stun.
  void think(Thinker& thinker, std::span<const UnitId> units) override {
    const World& world = thinker.world();
    thread_local SwarmChanges swarms;
    UnitId squad;
    for (const UnitId unit : units) {
      if (std::exchange(squad, world.identity(unit).squad) != world.identity(unit).squad)
        swarms.clear();
      const Breed& breed = *kennel_.breed(world.type_id(unit));
      const UnitId boss = boss_of(kennel_, world, unit);
      Mind& mind = minds_.edit(unit);
      const Turn turn{kennel_,
                      thinker,
                      world,
                      unit,
                      world.tile(unit),
                      breed,
                      breed.params,
                      world.alive(boss) ? boss : UnitId(),
                      mind,
                      thinker.begin(unit),
                      swarms};
      if (mind.update_at <= world.now()) update(turn);
      if (mind.aura && mind.pulse_at <= world.now()) pulse_aura(turn);
      if (breed.swarms()) {
        swarms.add(world.doing[unit].target, -1);
        swarms.add(turn.intent.target, 1);
      }
      turn.intent.think_at = std::min(mind.update_at, mind.aura ? mind.pulse_at : never);
    }
  }

  [[nodiscard]] std::uint32_t events_heard() const override {
    return event_mask(vocabulary::teleport);
  }

  void notify(Listener& listener, std::span<const Notice> notices) override {
    const World& world = listener.world();
    for (const Notice& notice : notices) {
      if (!world.alive(notice.unit)) continue;
      if (notice.kind == NoticeKind::target_lost) {
        Mind& mind = minds_.edit(notice.unit);
        mind.target_updates = 0;
        mind.persisted_skill = {};
        if (world.thought[notice.unit].ai_state != kennel_.states.reposition) continue;
      }
      minds_.edit(notice.unit).update_at = world.now() + 1;
      listener.wake(notice.unit);
    }
    if (!world.has_squads()) return;
    for (const Event& event : listener.events()) {
      if (event.kind == vocabulary::teleport) remember_warp(world, event.unit);
    }
    measure_distances(listener);
  }

 private:
  [[nodiscard]] bool is_pet_of(const World& world, UnitId unit, UnitId boss) const {
    return kennel_.breed(world.type_id(unit)) != nullptr && boss_of(kennel_, world, unit) == boss;
  }

  void remember_warp(const World& world, UnitId boss) {
    for_each_pet(kennel_, world, boss, [&](UnitId pet) {
      if (!is_pet_of(world, pet, boss)) return;
      Mind& mind = minds_.edit(pet);
      mind.boss_warped = true;
      mind.boss_warp = world.tile(boss);
    });
  }

  void measure_distances(Listener& listener) {
    const World& world = listener.world();
    const auto measure = [&](UnitId pet) {
      if (!world.alive(pet) || kennel_.breed(world.type_id(pet)) == nullptr) return;
      const UnitId boss = boss_of(kennel_, world, pet);
      if (!world.alive(boss)) return;
      const std::int64_t gap = squared_distance(world.tile(pet), world.tile(boss));
      listener.measure(pet, kennel_.meters.boss_distance.sample(whole_root(gap * 1'000'000)));
    };
    for (const auto& [boss, pets] : kennel_.pets) std::for_each(pets.begin(), pets.end(), measure);
    for (std::size_t raw = kennel_.bosses.size(); raw <= world.unit_count(); ++raw)
      measure(UnitId::from_raw(raw));
  }

  const Kennel& kennel_;
  Table<Mind> minds_{Aspect::mind, "pet.", {"skill", "rating", "aim"}};
};

}  // namespace

std::unique_ptr<Brain> start_brain(const Kennel& kennel) {
  return std::make_unique<PetBrain>(kennel);
}

}  // namespace skirmish::pet
