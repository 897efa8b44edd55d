#include "core/models/automata/decision.hpp"

namespace skirmish::automata {
namespace {

constexpr int blast_range = 6;
constexpr int blast_scatter = 4;

void attack(Monster& monster) {
  if (!monster.target) return;
  if (monster.runs(Evaluator::webzen) ? !monster.breed.skills.empty()
                                      : has_skill(monster, first_attack)) {
    Dice dice = monster.world.dice(monster.self, "plain_hit");
    if (monster.thinker.roll(dice, 4, "0 for a plain hit") != 0)
      return use_skill(monster, first_attack, monster.target);
  }
  const Symbol action = monster.bestiary.actions.attack;
  monster.thinker.act(action, monster.target);
  monster.thinker.emit({.kind = EffectKind::strike, .target = monster.target, .name = action});
}

void area_attack(Monster& monster, Tile aim) {
  Dice dice = monster.world.dice(monster.self, "scatter");
  for (int* axis : {&aim.x, &aim.y}) {
    const auto shift = static_cast<int>(dice.between(0, blast_scatter));
    *axis += dice.below(2) == 0 ? shift : -shift;
  }
  const Symbol action = monster.bestiary.actions.area_attack;
  monster.thinker.act(action, {});
  for (const UnitId victim :
       monster.thinker.near(aim, blast_range, monster.world.enemies_of(monster.self))) {
    if (nearer_than(aim, monster.world.tile(victim), blast_range)) {
      monster.thinker.emit({.kind = EffectKind::strike, .target = victim, .name = action});
    }
  }
}

/// Rolls for skill types 0, 1 and 2 in turn, but only for those that the monster has. Webzen rolls
/// once, and gives each type a band.
void attack_by_pattern(Monster& monster, const AiElement& element) {
  Dice dice = monster.world.dice(monster.self, "pattern");
  const auto roll = [&] { return monster.thinker.roll(dice, 100, "attack pattern"); };
  const bool banded = monster.runs(Evaluator::webzen);
  std::int64_t left = banded ? roll() : 0;
  for (const auto& [type, rate] :
       {std::pair(first_attack, element.target_type), std::pair(second_attack, element.x),
        std::pair(third_attack, element.y)}) {
    left -= rate;
    if (banded ? left < 0 : has_skill(monster, type) && roll() < rate)
      return use_skill(monster, type, monster.target);
  }
}

void become_immune(Monster& monster, const AiElement& element) {
  constexpr int default_seconds = 10;
  monster.thinker.act(monster.bestiary.actions.immunity, {});
  const bool swapped = monster.runs(Evaluator::webzen);
  for (const auto& [state, seconds] :
       {std::pair(monster.bestiary.immune_physical, swapped ? element.y : element.x),
        std::pair(monster.bestiary.immune_magic, swapped ? element.x : element.y)}) {
    const std::int64_t ms = std::int64_t{seconds < 1 ? default_seconds : seconds} * 1000;
    monster.thinker.emit({.kind = EffectKind::state,
                          .target = monster.self,
                          .name = state,
                          .amount = 1,
                          .duration = monster.world.scenario().ticks_for(ms)});
  }
}

void heal_self(Monster& monster) {
  if (!monster.runs(Evaluator::webzen)) return use_skill(monster, healing, monster.self);
  monster.thinker.emit(
      {.kind = EffectKind::swell, .target = monster.self, .amount = 20, .percent = true});
}

void call_reinforcements(Monster& monster) {
  if (!has_skill(monster, summoning)) return;
  monster.thinker.act(monster.bestiary.actions.reinforce, {});
  for (const UnitId unit : monster.breed.reinforcements) {
    monster.thinker.emit({.kind = EffectKind::spawn, .target = unit});
  }
}

void teleport(Monster& monster, Tile to) {
  const Symbol action = monster.bestiary.actions.teleport;
  monster.thinker.act(action, {});
  monster.thinker.emit(
      {.kind = EffectKind::teleport, .target = monster.self, .name = action, .at = to});
  monster.intent.target = {};
  monster.intent.halt();
}

void change_ai(Monster& monster, int group_number, int slot) {
  const auto group = monster.bestiary.groups.find(group_number);
  if (group == monster.bestiary.groups.end()) return;
  for (const UnitId member : group->second.members) {
    monster.thinker.emit({.kind = EffectKind::message,
                          .target = member,
                          .name = monster.bestiary.events.ai_change,
                          .amount = slot});
  }
}

}  // namespace

void perform(Monster& monster, const AiElement& element, const Rule& rule) {
  switch (element.type) {
    case ElementType::idle:
      return;
    case ElementType::move:
    case ElementType::move_to:
    case ElementType::group_move:
      return walk(monster, element, rule);
    case ElementType::attack:
      return attack(monster);
    case ElementType::area_attack:
      return area_attack(monster, {element.x, element.y});
    case ElementType::special_attack:
      return use_skill(monster, third_attack, monster.target);
    case ElementType::heal_self:
      return heal_self(monster);
    case ElementType::heal_group:
      return use_skill(monster, healing, group_heal_candidate(monster, rule.value));
    case ElementType::flee:
      return flee(monster);
    case ElementType::heal_ally:
      if (monster.runs(Evaluator::webzen)) return;
      return use_skill(monster, healing, support_candidate(monster, rule.value));
    case ElementType::summon_member:
      return use_skill(monster, summoning, summon_candidate(monster));
    case ElementType::immunity:
      return become_immune(monster, element);
    case ElementType::reinforce:
      return call_reinforcements(monster);
    case ElementType::teleport:
      return teleport(monster, {element.x, element.y});
    case ElementType::attack_pattern:
      return attack_by_pattern(monster, element);
    case ElementType::change_ai:
      return change_ai(monster, element.target_type, element.x);
  }
}

}  // namespace skirmish::automata
