#include "core/models/pet/formula.hpp"

#include <algorithm>

#include "core/models/pet/caster.hpp"
#include "core/scenario/vocabulary.hpp"
#include "core/sim/world/world.hpp"

namespace skirmish::pet {
namespace {

bool lands(const World& world, const Blow& blow, const Damage* damage, Dice& dice) {
  std::int64_t attack = world.stat(blow.attacker, Stat::attack_rate);
  if (damage != nullptr)
    attack = percent_of(attack + damage->to_hit, std::int64_t{100} + damage->to_hit_percent);
  if (attack == 0) return true;
  const std::int64_t defence = world.stat(blow.victim, Stat::defence_rate);
  const std::int64_t own = std::max(world.type(blow.attacker).level, 1);
  const std::int64_t other = std::max(world.type(blow.victim).level, 1);
  const std::int64_t chance = 100 * attack / (attack + defence) * 2 * own / (own + other);
  return dice.below(100) < std::clamp<std::int64_t>(chance, 5, 95);
}

/// The damage of a blow, element by element.
class Parts {
 public:
  void add(Element element, std::int64_t amount) {
    amounts_[static_cast<std::size_t>(element)] += amount;
  }
  void add(const Blast& blast, Dice& dice) {
    if (dice.passes(blast.chance))
      add(blast.element, dice.between(blast.amount.low, blast.amount.high));
  }

  void scale(int percent) {
    for (std::int64_t& amount : amounts_) amount = percent_of(amount, percent);
  }

  [[nodiscard]] BlowResult against(const World& world, UnitId victim) const {
    std::int64_t total = 0;
    bool any = false;
    bool any_felt = false;
    for (std::size_t i = 0; i < amounts_.size(); ++i) {
      if (amounts_[i] == 0) continue;
      const std::int64_t resistance = world.stat(victim, resistance_to(static_cast<Element>(i)));
      any = true;
      if (resistance >= certain) continue;
      any_felt = true;
      const std::int64_t left =
          amounts_[i] - world.stat(victim, i == 0 ? Stat::defence : Stat::magic_defence);
      total += std::max<std::int64_t>(left, 0) * (certain - resistance) / certain;
    }
    if (any && !any_felt) return {vocabulary::immune};
    return {vocabulary::hit, std::max<std::int64_t>(total, any ? 1 : 0)};
  }

 private:
  std::array<std::int64_t, choices(Element{}).size()> amounts_{};
};

/// What the attacker's charges add to a finishing blow.
struct Release {
  std::int64_t percent = 0;
  std::int64_t steal = 0;
  Parts parts;
};

Release release_charges(const World& world, const TypeConfig& type_config, UnitId attacker,
                        Dice& dice) {
  Release release;
  for (const PetSkill& pet_skill : type_config.pet_skills) {
    if (!pet_skill.charge) continue;
    const std::int64_t count = world.strength(attacker, pet_skill.charge->state);
    if (count == 0) continue;
    release.percent += count * pet_skill.charge->percent;
    release.steal += count * pet_skill.charge->steal;
    if (pet_skill.charge->blast) release.parts.add(*pet_skill.charge->blast, dice);
  }
  return release;
}

BlowResult table_blow(const World& world, const Blow& blow, const Damage& damage, Release release,
                      int percent, Dice& dice) {
  const auto attacker = [&](Stat stat) { return world.stat(blow.attacker, stat); };
  const auto passes = [&](std::int64_t chance) { return dice.passes(static_cast<Chance>(chance)); };
  bool critical = false;
  if (damage.weapon_share > 0) {
    if (!passes(attacker(Stat::hit))) return {vocabulary::miss};
    if (passes(world.stat(blow.victim, Stat::dodge))) return {vocabulary::dodge};
    if (passes(world.stat(blow.victim, Stat::block))) return {vocabulary::block};
    std::int64_t weapon =
        dice.between(damage.weapon.low, damage.weapon.high) + attacker(Stat::attack);
    weapon = percent_of(weapon * damage.weapon_share / 128,
                        attacker(Stat::damage_percent) / 100 + damage.percent + release.percent);
    weapon = std::max<std::int64_t>(weapon + damage.flat, 0);
    critical = passes(attacker(Stat::critical));
    if (critical) weapon = percent_of(weapon, attacker(Stat::critical_damage) / 100);
    const std::int64_t converted = percent_of(weapon, damage.converted_percent);
    release.parts.add(Element::physical, weapon - converted);
    release.parts.add(damage.element, converted);
  } else if (blow.skill->speed > 0 &&
             std::ranges::count(damage.blasts, Element::physical, &Blast::element) > 0 &&
             passes(world.stat(blow.victim, Stat::block))) {
    return {vocabulary::block};
  }
  for (const Blast& blast : damage.blasts) release.parts.add(blast, dice);
  release.parts.scale(percent);
  BlowResult result = release.parts.against(world, blow.victim);
  result.critical = critical;
  return result;
}

/// What a crushing blow takes, on top of its damage.
std::int64_t crushed_life(const World& world, UnitId victim, Elite elite) {
  const std::int64_t of_monster = elite >= Elite::super_unique ? 8 : 4;
  const std::int64_t divisor = elite == Elite::player ? 10 : of_monster;
  const std::int64_t resistance =
      std::clamp<std::int64_t>(world.stat(victim, Stat::resist_physical), 0, certain);
  return world.hp(victim) / divisor * (certain - resistance) / certain;
}

/// What is left of a stun or a freeze on a victim of this rank. A boss is immune to stun itself.
Symbol stun_on(Elite elite, Symbol stun, Symbol chill, Dice& dice) {
  constexpr Chance on_a_unique = certain / 10;
  if (chill) return elite == Elite::normal ? stun : chill;
  const bool is_unique = elite >= Elite::champion && elite <= Elite::super_unique;
  return is_unique && !dice.passes(on_a_unique) ? Symbol() : stun;
}

}  // namespace

BlowResult D2Formula::decide(const facade::World& handle, const Blow& blow, Dice dice) const {
  const World& world = behind(handle);
  const TypeConfig* type_config = config_.type_config(world.type_id(blow.attacker));
  const PetSkill* pet_skill = type_config != nullptr && blow.skill != nullptr
                                  ? type_config->pet_skill(blow.skill->name)
                                  : nullptr;
  const Damage* damage = pet_skill != nullptr && pet_skill->damage ? &*pet_skill->damage : nullptr;
  const bool is_spell =
      damage != nullptr ? damage->weapon_share == 0 : blow.element != Element::physical;
  if (!is_spell && !lands(world, blow, damage, dice)) return {vocabulary::miss};

  const Release release = pet_skill != nullptr && pet_skill->finishing
                              ? release_charges(world, *type_config, blow.attacker, dice)
                              : Release{};
  const Profile& victim = config_.profiles[world.type_id(blow.victim)];
  const bool smites = config_.profiles[world.type_id(blow.attacker)].prime_evil &&
                      (victim.summoned || world.master(blow.victim));
  const int percent = smites ? 400 : 100;
  const auto raised = [&](std::int64_t amount) {
    return percent_of(percent_of(amount, 100 + release.percent), percent);
  };
  Blow charged = blow;
  charged.damage = {raised(blow.damage.low), raised(blow.damage.high)};
  BlowResult result = damage != nullptr ? table_blow(world, blow, *damage, release, percent, dice)
                                        : standard_formula().decide(world, charged, dice);
  if (damage != nullptr && !is_spell && result.event == vocabulary::hit &&
      blow.skill->kind == SkillKind::melee && type_config->crushing_blow > 0 &&
      dice.passes(type_config->crushing_blow)) {
    result.damage += crushed_life(world, blow.victim, victim.elite);
  }
  if (blow.skill != nullptr && blow.skill->state && world.scenario().state(blow.skill->state).stun)
    result.state = stun_on(victim.elite, blow.skill->state,
                           pet_skill != nullptr ? pet_skill->chill : Symbol(), dice);
  const std::int64_t steal = release.steal + (blow.skill != nullptr ? blow.skill->steal : 0);
  result.steal = steal != 0 ? static_cast<Chance>(percent_of(steal, victim.drain)) : 0;
  return result;
}

}  // namespace skirmish::pet
