#include <algorithm>

#include "core/models/automata/decision.hpp"

namespace skirmish::automata {
namespace {

constexpr int blast_scatter = 4;

void attack(Decision& decision) {
  if (!decision.target) return;
  if (decision.type_config.has_attack_skills()) return attack_with_skills(decision);
  attack_without_skills(decision, decision.runs(Evaluator::webzen) ? 2 : 1);
}

void area_attack(Decision& decision, Tile aim) {
  Dice dice = decision.world.dice(decision.self, "scatter");
  for (int* axis : {&aim.x, &aim.y}) {
    const auto shift = static_cast<int>(dice.between(0, blast_scatter));
    *axis += dice.below(2) == 0 ? shift : -shift;
  }
  blast(decision, aim);
}

/// Rolls for skill types 0, 1 and 2 in turn, but only for those that the monster has. Webzen rolls
/// once, and gives each type a band.
void attack_by_pattern(Decision& decision, const AiElement& element) {
  Dice dice = decision.world.dice(decision.self, "pattern");
  const auto roll = [&] { return decision.thinker.roll(dice, 100, "attack pattern"); };
  const bool banded = decision.runs(Evaluator::webzen);
  std::int64_t left = banded ? roll() : 0;
  for (const auto& [type, rate] :
       {std::pair(first_attack, element.target_type), std::pair(second_attack, element.x),
        std::pair(third_attack, element.y)}) {
    left -= rate;
    if (banded ? left < 0 : has_skill(decision, type) && roll() < rate)
      return use_skill(decision, type, decision.target);
  }
}

void become_immune(Decision& decision, const AiElement& element) {
  constexpr int default_seconds = 10;
  decision.thinker.act(decision.config.actions.immunity, {});
  const bool swapped = decision.runs(Evaluator::webzen);
  for (const auto& [state, seconds] :
       {std::pair(decision.type_config.immunities[0], swapped ? element.y : element.x),
        std::pair(decision.type_config.immunities[1], swapped ? element.x : element.y)}) {
    const std::int64_t ms = std::int64_t{seconds < 1 ? default_seconds : seconds} * 1000;
    decision.thinker.emit({.kind = EffectKind::state,
                           .target = decision.self,
                           .name = state,
                           .amount = 1,
                           .duration = decision.world.scenario().ticks_for(ms)});
  }
}

void heal_self(Decision& decision) {
  if (!decision.runs(Evaluator::webzen)) return use_skill_on_ally(decision, healing, decision.self);
  decision.thinker.emit(
      {.kind = EffectKind::swell, .target = decision.self, .amount = 20, .percent = true});
}

void call_reinforcements(Decision& decision) {
  if (!has_skill(decision, summoning)) return;
  decision.thinker.act(decision.config.actions.reinforce, {});
  for (const std::vector<UnitId>& copies : decision.type_config.reinforcements) {
    const auto spare =
        std::ranges::find_if(copies, [&](UnitId unit) { return !decision.world.alive(unit); });
    decision.thinker.emit(
        {.kind = EffectKind::spawn, .target = spare != copies.end() ? *spare : copies.front()});
  }
}

/// Attacks are not, as a plain hit takes the place of their skills.
bool is_a_spell(ElementType type) {
  return type == ElementType::heal_self || type == ElementType::heal_group ||
         type == ElementType::heal_ally || type == ElementType::summon_member ||
         type == ElementType::immunity || type == ElementType::reinforce ||
         type == ElementType::teleport;
}

void change_ai(Decision& decision, int group_number, int slot) {
  const auto group = decision.config.groups.find(group_number);
  if (group == decision.config.groups.end()) return;
  for (const UnitId member : group->second.members) {
    decision.thinker.emit({.kind = EffectKind::message,
                           .target = member,
                           .name = decision.config.events.ai_change,
                           .amount = slot});
  }
}

}  // namespace

void attack_with_skills(Decision& decision) {
  Dice dice = decision.world.dice(decision.self, "plain_hit");
  if (decision.thinker.roll(dice, 4, "0 for a plain hit") == 0) return strike(decision, 1);
  use_skill(decision, first_attack, decision.target);
}

void perform(Decision& decision, const AiElement& element, const Rule& rule) {
  if (decision.world.silenced(decision.self) && is_a_spell(element.type)) return;
  switch (element.type) {
    case ElementType::idle:
      return;
    case ElementType::move:
    case ElementType::move_to:
    case ElementType::group_move:
      return walk(decision, element, rule);
    case ElementType::attack:
      return attack(decision);
    case ElementType::area_attack:
      return area_attack(decision, {element.x, element.y});
    case ElementType::special_attack:
      return use_skill(decision, third_attack, decision.target);
    case ElementType::heal_self:
      return heal_self(decision);
    case ElementType::heal_group:
      return use_skill_on_ally(decision, healing, group_heal_candidate(decision, rule.value));
    case ElementType::flee:
      return flee(decision);
    case ElementType::heal_ally:
      if (decision.runs(Evaluator::webzen)) return;
      return use_skill_on_ally(decision, healing, support_candidate(decision, rule.value));
    case ElementType::summon_member:
      return use_skill_on_ally(decision, summoning, summon_candidate(decision));
    case ElementType::immunity:
      return become_immune(decision, element);
    case ElementType::reinforce:
      return call_reinforcements(decision);
    case ElementType::teleport:
      decision.thinker.act(decision.config.actions.teleport, {});
      return teleport(decision, {element.x, element.y}, decision.config.actions.teleport);
    case ElementType::attack_pattern:
      return attack_by_pattern(decision, element);
    case ElementType::change_ai:
      return change_ai(decision, element.target_type, element.x);
  }
}

}  // namespace skirmish::automata
