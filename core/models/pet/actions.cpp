#include <algorithm>

#include "core/models/pet/targets.hpp"

// From the choice of a skill to its effects.
namespace skirmish::pet {
namespace {

/// Shows and pays for a skill whose effects the model makes itself.
void announce(const Decision& decision, const SkillDef& skill, UnitId target) {
  decision.thinker.act(skill.name, target);
  decision.thinker.emit({.kind = EffectKind::pay, .target = decision.self, .name = skill.name});
}

void strike(const Decision& decision, Symbol skill, UnitId victim, std::int64_t amount = 0) {
  decision.thinker.emit(
      {.kind = EffectKind::strike, .target = victim, .name = skill, .amount = amount});
}

void equip_aura(const Decision& decision, Symbol skill, const Aura& aura) {
  const Tick now = decision.world.now();
  const Tick period = aura.period;
  decision.mind.aura = skill;
  decision.mind.pulse_at = aura.at_once ? now : after(now, (period - now % period) % period);
}

void fire(const Decision& decision, const Volley& volley, Tile at) {
  static constexpr std::array<Tile, 4> ways{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}}};
  const World& world = decision.world;
  Dice for_life(world.precedence(decision.self));
  const auto which = static_cast<std::size_t>(for_life.below(std::ssize(volley.kinds)));
  const MissileKind& kind = decision.type_config.missile(volley.kinds[which]);
  auto& shots = decision.tables.flights.edit(decision.self).shots;
  for (std::size_t i = 0; i < static_cast<std::size_t>(volley.count); ++i) {
    shots.push_back(volley.starts_at_target
                        ? shot_of(world, kind, at, ways[i % ways.size()])
                        : shot_of(world, kind, decision.here, at - decision.here));
  }
  decision.thinker.measure(world.scenario().metrics.meters.projectiles.add(volley.count));
}

/// A caster of a lower level than the corpse's does that much less.
void explode_corpse(const Decision& decision, const SkillDef& skill, const Explosion& explosion,
                    UnitId corpse) {
  const World& world = decision.world;
  const std::int64_t life = decision.profile(corpse).base_life;
  Dice dice = world.dice(decision.self, "explosion");
  std::int64_t amount = dice.between(percent_of(life, explosion.percent.low),
                                     percent_of(life, explosion.percent.high));
  const int own = world.type(decision.self).level;
  if (const int other = world.type(corpse).level; own < other) amount = amount * own / other;
  const std::int64_t outer = percent_of(amount, explosion.element_percent);
  const Tile at = world.tile(corpse);
  for (const UnitId victim :
       decision.thinker.in_range_and_sight(at, skill.radius, world.enemies_of(decision.self))) {
    const bool is_inner = within(at, world.tile(victim), explosion.inner);
    if (const std::int64_t its = is_inner ? amount : outer; its > 0)
      strike(decision, is_inner ? skill.name : explosion.outer_blow, victim, its);
  }
}

/// It never takes the last point, and gains nothing from a resistance below 0.
void spread_field(const Decision& decision, const PetSkill& pet_skill, const Field& field) {
  const World& world = decision.world;
  const int floor = decision.profile(decision.self).rules.static_field_floor;
  for (const UnitId victim : decision.thinker.in_range(decision.here, pet_skill.skill.radius,
                                                       world.enemies_of(decision.self))) {
    const std::int64_t life = world.hp(victim);
    if (life <= percent_of(world.type(victim).hp, floor) ||
        pet_skill.filter.spares(decision.profile(victim)) ||
        (pet_skill.filter.needs_sight && !world.sees(decision.here, world.tile(victim))))
      continue;
    const std::int64_t weakness = std::clamp<std::int64_t>(
        -world.stat(victim, resistance_to(pet_skill.skill.element)), 0, certain);
    const std::int64_t amount =
        std::max(std::min(percent_of(life, field.percent), life - 1), field.least);
    if (const std::int64_t dealt = amount * certain / (certain + weakness); dealt > 0)
      strike(decision, pet_skill.skill.name, victim, dealt);
  }
}

/// Links the enemies nearest to the mark as well, while it can hold more.
void spread_link(const Decision& decision, const SkillDef& skill, const Link& link,
                 const Mark& mark) {
  const World& world = decision.world;
  std::vector<Targets::Enemy> others;
  for (const UnitId enemy :
       decision.thinker.in_range(mark.at, link.radius, world.enemies_of(decision.self))) {
    if (enemy != mark.unit && is_fair_game(decision, enemy) &&
        world.strength(enemy, skill.state) == 0)
      others.push_back({squared_distance(mark.at, world.tile(enemy)), enemy});
  }
  std::sort(others.begin(), others.end());
  const std::ptrdiff_t room = link.most - std::ssize(world.bearers_of(skill.state, decision.self));
  const std::ptrdiff_t more = std::min<std::ptrdiff_t>(link.at_once, room) - 1;
  others.resize(static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(more, 0, std::ssize(others))));
  for (const Targets::Enemy& other : others)
    decision.thinker.emit(state_effect(skill.state, skill.state_duration, other.unit));
}

/// A blow in melee still lands on a target that has stepped a little out of reach.
bool has_got_away(const Decision& decision, const PetSkill& pet_skill, const Mark& mark) {
  constexpr Distance leeway = 2 * one_tile;
  const SkillDef& skill = pet_skill.skill;
  return skill.kind == SkillKind::melee && skill.radius == 0 &&
         pet_skill.type != AiType::move_attack &&
         !within(decision.here, mark.at, skill.range + leeway);
}

void first_act(const Decision& decision, const PetSkill& pet_skill, const Mark& mark) {
  const SkillDef& skill = pet_skill.skill;
  Thinker& thinker = decision.thinker;
  const Tile here = decision.here;
  if (mark.corpse)
    thinker.emit({.kind = EffectKind::consume, .target = mark.corpse, .name = skill.name});
  if (pet_skill.aura) {
    announce(decision, skill, {});
    equip_aura(decision, skill.name, *pet_skill.aura);
  } else if (pet_skill.volley) {
    announce(decision, skill, mark.unit);
    fire(decision, *pet_skill.volley, mark.at);
  } else if (pet_skill.explosion) {
    announce(decision, skill, {});
    explode_corpse(decision, skill, *pet_skill.explosion, mark.corpse);
  } else if (pet_skill.field) {
    announce(decision, skill, {});
    spread_field(decision, pet_skill, *pet_skill.field);
  } else if (skill.kind == SkillKind::teleport) {
    const bool too_far = !within(here, mark.at, skill.range);
    thinker.use(skill, {},
                too_far ? here + stretched(mark.at - here, skill.range / one_tile) : mark.at);
  } else if (skill.kind == SkillKind::summon) {
    const bool in_line = decision.world.in_range_and_sight(here, mark.at, skill.range);
    thinker.use(skill, {}, in_line ? mark.at : here);
  } else if (pet_skill.around_self) {
    thinker.use(skill, {}, here);
  } else {
    const bool misses = pet_skill.animation && has_got_away(decision, pet_skill, mark);
    thinker.use(skill, misses ? UnitId() : mark.unit, mark.at);
  }
  if (pet_skill.link) spread_link(decision, skill, *pet_skill.link, mark);
  if (pet_skill.type == AiType::move_attack) {
    thinker.emit(
        {.kind = EffectKind::teleport, .target = decision.self, .name = skill.name, .at = mark.at});
  }
}

/// The enemy at hand that comes after `unit` in spawn order, or else the first.
UnitId next_at_hand(const Decision& decision, const SkillDef& skill, UnitId unit) {
  std::pair<bool, UnitId> best{true, unit};
  for (const UnitId enemy : decision.thinker.in_range(decision.here, skill.range + one_tile,
                                                      decision.world.enemies_of(decision.self))) {
    if (is_fair_game(decision, enemy)) best = std::min(best, {enemy <= unit, enemy});
  }
  return best.second;
}

/// Only a skill that fires missiles or strikes one unit acts more than once.
void later_act(const Decision& decision, const PetSkill& pet_skill, Mark mark, int acts_done) {
  if (pet_skill.volley) return fire(decision, *pet_skill.volley, mark.at);
  if (!mark.unit) return;
  if (pet_skill.alternates && acts_done % 2 == 1) {
    mark.unit = next_at_hand(decision, pet_skill.skill, mark.unit);
    mark.at = decision.world.tile(mark.unit);
  }
  if (!has_got_away(decision, pet_skill, mark)) strike(decision, pet_skill.skill.name, mark.unit);
}

/// In percent. Cold slows all but a cast.
std::int64_t rate_for(const Decision& decision, Animation::Pace pace) {
  if (pace == Animation::Pace::attack)
    return decision.world.stat(decision.self, Stat::action_speed_percent) / 100;
  const Traits traits = traits_of(decision.config, decision.world, decision.self);
  return 100 + traits[pace == Animation::Pace::cast ? Trait::cast_rate : Trait::other_rate];
}

/// Returns how long the action takes.
Tick begin_swing(const Decision& decision, Symbol skill, const Animation& animation,
                 const Mark& mark) {
  const World& world = decision.world;
  const int speed = animation.speed_at(rate_for(decision, animation.pace));
  const Tick wait = ticks_of(world.scenario(), animation.time_of_act(0, speed).value_or(0));
  decision.tables.swings.edit(decision.self) = {skill, mark, world.now(),
                                                speed, 0,    after(world.now(), wait)};
  continue_swing(decision);
  return ticks_of(world.scenario(), animation.length(speed));
}

}  // namespace

void begin_action(const Decision& decision, const PetSkill& pet_skill, const Mark& mark,
                  Symbol reason) {
  const World& world = decision.world;
  if (pet_skill.on_start) {
    Effect state = *pet_skill.on_start;
    state.target = decision.self;
    decision.thinker.emit(state);
  }
  if (!pet_skill.animation) first_act(decision, pet_skill, mark);
  const Tick length = pet_skill.animation
                          ? begin_swing(decision, pet_skill.skill.name, *pet_skill.animation, mark)
                          : world.recovery(decision.self, pet_skill.skill);
  decision.intent.halt();
  decision.settle(reason, decision.config.states.fight, after(length, decision.type_config.delay));
  if (pet_skill.skill.is_hostile() && !decision.mind.has_attacked) {
    decision.mind.has_attacked = true;
    decision.thinker.measure(decision.config.meters.first_attack.stop(world.now()));
  }
}

void continue_swing(const Decision& decision) {
  const World& world = decision.world;
  const auto is_due = [&](const Swing& swing) {
    return swing.skill && swing.acts_at <= world.now();
  };
  if (!is_due(decision.tables.swings[decision.self])) return;
  Swing& swing = decision.tables.swings.edit(decision.self);
  if (swing.acts_at < world.now()) swing = {};  // A stun has kept it from acting.
  while (is_due(swing)) {
    const PetSkill& pet_skill = *decision.type_config.pet_skill(swing.skill);
    Mark& mark = swing.mark;
    if (!world.alive(mark.unit)) mark.unit = {};
    if (mark.unit && pet_skill.skill.kind != SkillKind::teleport) mark.at = world.tile(mark.unit);
    swing.acts_done == 0 ? first_act(decision, pet_skill, mark)
                         : later_act(decision, pet_skill, mark, swing.acts_done);
    const std::optional<int> next =
        pet_skill.animation ? pet_skill.animation->time_of_act(++swing.acts_done, swing.speed)
                            : std::nullopt;
    swing.acts_at = after(swing.began, ticks_of(world.scenario(), next.value_or(0)));
    if (!next) swing = {};
  }
}

}  // namespace skirmish::pet
