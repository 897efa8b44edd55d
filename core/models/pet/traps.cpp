#include <algorithm>

#include "core/models/pet/targets.hpp"

// The AIs of the Assassin's traps and of the hydra.
namespace skirmish::pet {
namespace {

bool is_spent(const Decision& decision, const Trap& trap) {
  const World& world = decision.world;
  const bool boss_is_in_town = decision.boss && world.map().safe(world.tile(decision.boss));
  if (trap.shots)
    return boss_is_in_town || decision.tables.traps[decision.self].shots_fired >= *trap.shots;
  return world.now() - world.life[decision.self].born > trap.lifetime;
}

void stand_by(const Decision& decision, Tick wait) {
  decision.intent.target = {};
  decision.intent.halt();
  decision.settle(decision.config.reasons.simple_idle, decision.config.states.idle, wait);
}

void shoot(const Decision& decision, const PetSkill& pet_skill, UnitId enemy, const Mark& mark) {
  ++decision.tables.traps.edit(decision.self).shots_fired;
  decision.intent.target = enemy;
  decision.mind.chosen = pet_skill.skill.name;
  begin_action(decision, pet_skill, mark, decision.config.reasons.simple_attack);
}

/// The nearest to the enemy, of those that are near enough to it.
UnitId corpse_beside(const Decision& decision, UnitId enemy, int gap) {
  constexpr int search = 10;
  thread_local QueryBuffer buffer;
  const World& world = decision.world;
  const Tile there = world.tile(enemy);
  const int radius = std::min(gap, search);
  Targets::Enemy best{radius * radius, {}};
  for (const UnitId corpse :
       world.corpses().query(there, radius, world.enemies_of(decision.self), buffer))
    best = std::min(best, Targets::Enemy{squared_distance(there, world.tile(corpse)), corpse});
  return best.unit;
}

/// It goes to and fro between where it was set down and where the nearest enemy then stood.
void shuttle(const Decision& decision, UnitId enemy) {
  TrapMind& mind = decision.tables.traps.edit(decision.self);
  if (mind.shots_fired == 0) {
    if (!enemy) return stand_by(decision, ticks_of(decision.world.scenario(), 3));
    mind = {1, decision.here, decision.world.tile(enemy)};
    const PetSkill& blade = decision.type_config.pet_skills[0];
    begin_action(decision, blade, {enemy, {}, mind.to}, decision.config.reasons.simple_attack);
  }
  if (decision.here == mind.to) std::swap(mind.from, mind.to);
  decision.walk(decision.config.reasons.simple_chase, decision.config.states.fight,
                {.to = centre(mind.to)});
}

}  // namespace

void work_trap(const Decision& decision, const Trap& trap) {
  const World& world = decision.world;
  const std::vector<PetSkill>& pet_skills = decision.type_config.pet_skills;
  if (is_spent(decision, trap)) {
    decision.thinker.emit({.kind = EffectKind::dismiss, .target = decision.self});
    return stand_by(decision, 1);
  }
  Targets targets(decision, {});
  const UnitId enemy = targets.enemies().empty() ? UnitId() : targets.enemies().front().unit;
  if (trap.kind == Trap::Kind::blade) return shuttle(decision, enemy);
  if (!enemy) return stand_by(decision, trap.idle);

  if (trap.kind == Trap::Kind::death_sentry) {
    if (const UnitId corpse = corpse_beside(decision, enemy, trap.corpse_gap))
      return shoot(decision, pet_skills[0], enemy, {{}, corpse, world.tile(corpse)});
  }
  const Tile there = world.tile(enemy);
  if (decision.gap(there) >= trap.range * trap.range) return stand_by(decision, trap.idle);
  Dice dice = world.dice(decision.self, "trap");
  if (decision.thinker.roll(dice, certain, "shoot") >= trap.chance)
    return stand_by(decision, trap.stall);
  shoot(decision, pet_skills.back(), enemy, {enemy, {}, there});
}

}  // namespace skirmish::pet
