/** By file in core: an expression that stands there once, and what it becomes. */
export const faults = {
  "models/automata/decision.hpp": [
    ["squared_gap >= range * range", "squared_gap > range * range"],
    ["squared_gap < (range + 1) * (range + 1)", "squared_gap < range * range"],
  ],
  "models/automata/transitions.cpp": [
    ["world.hp(decision.self) <= rule.value", "world.hp(decision.self) < rule.value"],
    ["decision.aggro >= rule.value", "decision.aggro > rule.value"],
    ["decision.aggro <= rule.value", "decision.aggro >= rule.value"],
    ["weaker(other, weakest)", "weaker(weakest, other)"],
  ],
  "models/automata/aggro.cpp": [
    ["slot.value > most", "slot.value >= most"],
    ["axis_distance(here, there) <= range", "axis_distance(here, there) < range"],
  ],
  "models/automata/brain.cpp": [
    ["now + rule->delay", "now"],
    ["event.value / heal_divisor", "event.value / damage_divisor"],
  ],
  "models/hate/hate_list.cpp": [
    ["key() < other.key()", "other.key() < key()"],
    ["world.hp(unit)", "-world.hp(unit)"],
    ["world.type(unit).level", "-world.type(unit).level"],
    [
      "Wide{-challenger->minus_hate} * 100 > Wide{-held->minus_hate} * margin",
      "Wide{-challenger->minus_hate} * 100 >= Wide{-held->minus_hate} * margin",
    ],
    ["in_melee ? type_config.melee_margin : type_config.ranged_margin", "type_config.melee_margin"],
  ],
  "models/hate/brain.cpp": [
    ["life <= most * windows[i].high", "life < most * windows[i].high"],
    ["life < most * windows[i].low", "false"],
    ["whole / std::ssize(haters)", "whole"],
  ],
  "models/hate/escape.cpp": [
    ["offset.x * away.x + offset.y * away.y >= 0", "offset.x * away.x + offset.y * away.y <= 0"],
  ],
  "models/hate/fight.cpp": [["mind_.until <= world_.now()", "mind_.until < world_.now()"]],
  "models/pet/follow.cpp": [
    [
      "decision_.beyond(boss_at_, params.warp_distance)",
      "decision_.beyond(boss_at_, params.warp_distance - 1)",
    ],
    ["!same_room", "false"],
    [
      "!decision_.beyond(boss_at_, push_distance)",
      "!decision_.beyond(boss_at_, push_distance - 1)",
    ],
    [
      "decision_.gap(square) < decision_.gap(*best)",
      "decision_.gap(square) > decision_.gap(*best)",
    ],
  ],
  "models/pet/combat.cpp": [
    ["option.focus ? target_persistence : 0", "option.focus ? target_persistence - 1 : 0"],
    ["repeats <= most_repeats", "repeats < most_repeats"],
    ["gap >= least * least", "gap >= (least - 1) * (least - 1)"],
    [
      "decision_.params.choose_type == Params::roll",
      "decision_.params.choose_type != Params::roll",
    ],
    ["(ticket -= weight(option)) <= 0", "(ticket -= weight(option)) < 0"],
    ["!decision_.can_reach(there)", "false"],
  ],
  "models/tactics/turn.cpp": [
    [
      "std::tuple(a.immune, -a.hate, a.steps, a.unit) <\n           std::tuple(b.immune, -b.hate, b.steps, b.unit)",
      "std::tuple(a.immune, -a.hate, b.steps, a.unit) < std::tuple(b.immune, -b.hate, a.steps, b.unit)",
    ],
    ["hates_[enemy].hate", "-hates_[enemy].hate"],
    [
      "world_.hp(self_) * 100 >= world_.type(self_).hp * type_config_.heal_below",
      "world_.hp(self_) * 100 > world_.type(self_).hp * type_config_.heal_below",
    ],
    ["std::min(gaps.first, gap)", "-gap"],
    ["way >= 0 && way <= type_config_.awareness", "true"],
    ["world_.strength(self_, buff->state) != 0", "false"],
    ["round_units ? &world_.held_tiles() : nullptr", "nullptr"],
  ],
  "models/tactics/attack.cpp": [
    [
      "tie_rank(stand.steps, symmetry(attack.aim)) > tie_rank(best.steps, symmetry(best.aim))",
      "true",
    ],
    ["attack.hate += target.hate", "attack.hate = target.hate"],
    [
      "skill_reaches(world, skill, stand.tile, attack.aim)",
      "within(stand.tile, attack.aim, skill.range)",
    ],
  ],
  "models/bot/senses.cpp": [
    ["faces(world_.position(unit), own_.view)", "true"],
    ["gap * health", "gap + health"],
    ["best.offer(enemy, rating_of(enemy))", "best.offer(enemy, 0)"],
    ["missile.heading.along(offset) <= missile.left + body_radius", "true"],
    ["missile.heading.along(at - missile.at) > 0", "true"],
    ["std::numeric_limits<int>::max() - squared_gap", "squared_gap"],
  ],
  "models/bot/moves.cpp": [
    [
      "world_.hp(self_) * 100 >= world_.type(self_).hp * own_.self_preservation",
      "world_.hp(self_) * 100 > world_.type(self_).hp * own_.self_preservation",
    ],
  ],
  "models/bot/dodge.cpp": [["aside > 0", "aside < 0"]],
  "models/bot/impact.cpp": [["unit == owner", "false"]],
  "models/bot/decision.cpp": [["gap < weapon.min_range", "false"]],
  "models/automata/default_ai.cpp": [
    ["nature.attack_type >= blasts_at_times ? 2 : 0", "0"],
    ["nearer_than(instinct_.home, tile, leash + 1)", "true"],
    ["nature_.attack_type == blasts_always", "false"],
    ["world.hp(self) >= world.type(self).hp / 2", "true"],
    ["nature_.conduct == Conduct::passive", "false"],
  ],
  "sim/combat/area.cpp": [
    ["along >= 0", "true"],
    ["is_within(2 * aside, skill.width)", "is_within(aside, skill.width)"],
    ["is_in_cone(skill, along, aside)", "true"],
    ["skill.friendly_fire || unit == target", "unit == target"],
  ],
  "sim/combat/casts.cpp": [
    ["lock > 0", "false"],
    [
      "after(cast.lands_at, world.recovery(caster, *world.skill(caster, cast.skill)))",
      "cast.lands_at",
    ],
  ],
  "sim/combat/ground_effects.cpp": [
    ["now == effect.landed_at", "false"],
    [
      "now - effect.landed_at >= world_.skill(owner, effect.skill)->lifetime",
      "now - effect.landed_at > world_.skill(owner, effect.skill)->lifetime",
    ],
    ["world_.type(unit).avoids_ground", "false"],
  ],
  "sim/combat/projectiles.cpp": [
    ["skill.homing && missile.aimed_at", "false"],
    ["gap <= missile.speed", "gap <= 2 * missile.speed"],
    ["clear < missile.length", "false"],
  ],
  "sim/combat/status_effects.cpp": [
    ["states[index].strength + effect.amount", "effect.amount"],
    ["world_.wards_off(unit, state.name)", "false"],
    ["state.stun || state.fear || state.silence", "state.stun"],
    ["absorb.left == 0", "false"],
    ["active.state != effect.name", "true"],
    ["fright.walked", "false"],
  ],
  "sim/combat/blows.cpp": [
    ["!is_melee", "false"],
    ["damage - by_states", "damage"],
    ["skill.knockback > 0", "false"],
  ],
  "sim/combat/shields.cpp": [
    ["shield.delay > 0", "false"],
    ["before == shield.full", "true"],
  ],
  "sim/combat/shoves.cpp": [
    ["repeat == 0", "true"],
    ["!world_.held(next)", "true"],
  ],
  "models/script/script.cpp": [["rules.first(listed)", "rules"]],
  "models/script/fighter.cpp": [
    ["!target && type_config_.watches", "false"],
    ["in_range(there, range_) || type_config_.watches", "in_range(there, range_)"],
    ["rule.skill->cost > world_.mana(self_)", "rule.skill->cost >= world_.mana(self_)"],
  ],
  "sim/ai/fear.cpp": [["!map.safe(tile)", "true"]],
  "sim/ai/skill_priorities.cpp": [
    ["std::ranges::count(fight.spent, place) > 0", "false"],
    ["ms <= *rule.fight_ms_above", "ms < *rule.fight_ms_above"],
  ],
  "sim/script_runner.cpp": [
    ["life < most * *trigger.hp_below", "life <= most * *trigger.hp_below"],
    ["after(world_.now() + 1, order.tick)", "after(world_.now() + 1, 0)"],
    ["(edit_progress(trigger).events += count) >= when.count", "true"],
  ],
  "models/pet/formula.cpp": [
    ["element != Element::poison", "false"],
    ["percent < 100", "false"],
    ["blast.element == Element::poison", "false"],
    ["rate <= 0", "false"],
    ["attacker.traits(Elemental::most, element) > 0", "false"],
  ],
  "models/pet/flights.cpp": [
    ["kind.brood == MissileKind::Brood::wake", "true"],
    ["(age - 1) % kind.trail_period == 0", "true"],
    ["size == 0", "false"],
    ["respite.until > stage.world().now()", "false"],
  ],
  "models/pet/sequels.cpp": [
    ["profile.cold_effect == 0", "false"],
    ["harm_.poisoning > 0", "true"],
    ["attacker_.unit == victim_.unit", "false"],
    ["attacker_.type_config == nullptr", "false"],
    ["world_.strength(victim_.unit, ailments_.frozen) == 0", "true"],
  ],
  "models/pet/traps.cpp": [
    ["decision.gap(there) >= trap.range * trap.range", "false"],
    ["decision.here == mind.to", "false"],
  ],
  "models/pet/pulses.cpp": [
    ["amount > 0", "false"],
    ["profile.cold_effect < 0", "true"],
  ],
  "models/pet/actions.cpp": [
    ["skill.kind == SkillKind::summon", "false"],
    ["swing.acts_at < world.now()", "false"],
    ["skill.kind == SkillKind::teleport", "false"],
  ],
  "models/automata/attacks.cpp": [
    ["place >= std::ssize(type_config.spells)", "false"],
    ["decision.type_config.own_attack == OwnAttack::hit", "false"],
  ],
  "models/automata/routines.cpp": [
    ["element->type != SkillEffect::damage", "false"],
    ["progress_.check_at < progress_.skill_at", "false"],
    ["progress.check_at >= progress.skill_at", "false"],
    ["progress_.phase == 0", "false"],
  ],
  "models/automata/skills.cpp": [
    ["skill.scope == Scope::circle", "false"],
    ["skill.scope == Scope::one", "false"],
    ["skill.target_type == aims_at_caster", "true"],
  ],
  "sim/ai/conditions.cpp": [
    ["std::ranges::count(world.type(unit).tags, tag) == 0", "true"],
    ["world.strength(unit, has_state) == 0", "true"],
    ["conditions.lacks_state == conditions.has_state", "false"],
  ],
  "sim/combat/resolver.cpp": [
    ["effect.amount <= 0", "false"],
    ["world_.now() >= regenerates_at_", "false"],
  ],
  "scenario/load/layers.cpp": [
    ["twin == items.begin() + lower", "false"],
    ["std::ssize(open_) > limits::nesting", "false"],
  ],
  "scenario/load/cell_numbers.cpp": [
    ["with_point != number_with(',', cell).has_value()", "false"],
    ["stated_ != 0", "false"],
  ],
  "scenario/load/tiled/tiled.cpp": [
    ["grid_.shape() == Grid::Shape::hexagonal", "false"],
    ["std::ranges::count(layers_, '#', &MapLayer::paint) > 0", "false"],
  ],
  "runs/tournaments/standings.cpp": [
    ["outcome == Outcome::timeout", "false"],
    ["gap.interval.low >= -even_within", "true"],
    ["chance <= alpha / left", "false"],
  ],
};
