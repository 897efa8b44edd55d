#include "core/models/pet/formula.hpp"

#include <algorithm>

#include "core/models/pet/exchange.hpp"
#include "core/scenario/vocabulary.hpp"

namespace skirmish::pet {
namespace {

using Means = Damage::Means;

/// `attack` and `defence` have all their bonuses.
bool lands(const World& world, const Blow& blow, std::int64_t attack, std::int64_t defence,
           Dice& dice) {
  if (attack == 0) return true;
  const std::int64_t own = std::max(world.type(blow.attacker).level, 1);
  const std::int64_t other = std::max(world.type(blow.victim).level, 1);
  const std::int64_t chance = 100 * attack / (attack + defence) * 2 * own / (own + other);
  return dice.below(100) < std::clamp<std::int64_t>(chance, 5, 95);
}

/// The percentages of a unit's type and of its states add up, and raise its flat bonuses too.
bool lands(const Exchange& exchange) {
  const auto& [config, world, blow, pet_skill, damage, attacker, victim, dice] = exchange;
  const std::int64_t rate = world.stat(attacker.unit, Stat::attack_rate) -
                            attacker.profile.attack_from_percent +
                            (damage != nullptr ? damage->to_hit : 0);
  if (rate <= 0) return true;
  const std::int64_t armour =
      world.stat(victim.unit, Stat::defence_rate) - victim.profile.defence_from_percent;
  const std::int64_t defence =
      percent_of(std::max<std::int64_t>(armour, 0), 100 + victim.traits[Trait::defence_percent]);
  const std::int64_t attack = percent_of(rate, 100 + attacker.traits[Trait::attack_percent]);
  return lands(world, blow, std::max<std::int64_t>(attack, 1),
               percent_of(defence, 100 + victim.traits[Trait::defence_override]), dice);
}

/// How the victim escapes a blow that would land. None if it doesn't.
Symbol escape_from(const Exchange& exchange) {
  const auto& [config, world, blow, pet_skill, damage, attacker, victim, dice] = exchange;
  const auto passes = [&roller = dice](std::int64_t chance) {
    return roller.passes(static_cast<Chance>(chance));
  };
  const bool is_weapon = damage->weapon_share > 0 && damage->means <= Means::missile;
  const bool is_missile = damage->means == Means::missile;
  if (is_weapon && !passes(world.stat(attacker.unit, Stat::hit))) return vocabulary::miss;
  if (is_weapon && passes(world.stat(victim.unit, Stat::dodge))) return vocabulary::dodge;
  const bool is_physical = std::ranges::any_of(damage->blasts, [](const Blast& blast) {
    return blast.element == Element::physical && blast.amount.high > 0;
  });
  if ((is_weapon || (is_missile && is_physical)) && passes(world.stat(victim.unit, Stat::block)))
    return vocabulary::block;
  const Trait standing = is_missile ? Trait::avoid : Trait::dodge;
  const Trait skill = world.is_walking(victim.unit) ? Trait::evade : standing;
  return (is_weapon || is_missile) && passes(chance_of(victim.traits[skill])) ? vocabulary::dodge
                                                                              : Symbol();
}

void add_blast(Harm& harm, const Blast& blast, Dice& dice) {
  if (!dice.passes(blast.chance)) return;
  harm[blast.element] += dice.between(blast.amount.low, blast.amount.high);
  const auto lengthen = [&](std::int64_t& frames) {
    frames = std::max<std::int64_t>(frames, blast.frames);
  };
  if (blast.hold != Blast::Hold::none)
    return lengthen(blast.hold == Blast::Hold::stun ? harm.stun : harm.freeze);
  if (blast.element == Element::cold) harm.chill += blast.frames;
  if (blast.element == Element::poison) lengthen(harm.poisoning);
}

/// What the attacker's charges add to a finishing blow.
struct Release {
  std::int64_t percent = 0;
  std::int64_t steal = 0;
};

Release release_charges(const World& world, const TypeConfig& type_config, UnitId attacker,
                        Harm* harm, Dice& dice) {
  Release release;
  for (const PetSkill& pet_skill : type_config.pet_skills) {
    if (!pet_skill.charge) continue;
    const std::int64_t count = world.strength(attacker, pet_skill.charge->state);
    if (count == 0) continue;
    release.percent += count * pet_skill.charge->percent;
    release.steal += count * pet_skill.charge->steal;
    if (pet_skill.charge->blast && harm != nullptr)
      add_blast(*harm, *pet_skill.charge->blast, dice);
  }
  return release;
}

/// Adds the blow as it leaves the attacker, and returns whether it is critical.
bool roll_damage(const Exchange& exchange, const Release& release, Harm& harm) {
  const auto& [config, world, blow, pet_skill, damage, attacker, victim, dice] = exchange;
  std::int64_t own = damage->is_given ? blow.damage.low * fine : 0;
  const std::int64_t percent =
      world.stat(attacker.unit, Stat::damage_percent) / 100 + release.percent;
  bool critical = false;
  if (damage->weapon_share > 0) {
    own =
        weapon_damage(*damage, dice.between(damage->weapon.low * fine, damage->weapon.high * fine),
                      world.stat(attacker.unit, Stat::attack), percent);
    critical = dice.passes(chance_of(attacker.traits[Trait::critical_strike]));
    if (critical) own *= 2;
    for (const Element element : all_elements) {
      if (attacker.traits(Elemental::most, element) > 0)
        add_blast(harm, added_blast(attacker.traits, element, damage->weapon_share), dice);
    }
  }
  const std::int64_t converted = fine_percent_of(own, damage->converted_percent);
  harm[Element::physical] += own - converted;
  harm[damage->element] += converted;
  for (const Blast& blast : damage->blasts)
    add_blast(harm, own_blast(*damage, blast, percent), dice);
  if (damage->means == Means::field ||
      !dice.passes(static_cast<Chance>(world.stat(attacker.unit, Stat::critical))))
    return critical;
  for (std::int64_t& part : harm.parts)
    part = fine_percent_of(part, world.stat(attacker.unit, Stat::critical_damage) / 100);
  return true;
}

/// The percentage of a blow that counts between these two.
int percent_between(const World& world, const Blow& blow, const Profile& attacker,
                    const Profile& victim) {
  const DifficultyRules& rules = attacker.rules;
  if (attacker.mercenary) {
    if (victim.stated_player) return rules.mercenary_on_player;
    if (victim.mercenary) return rules.mercenary_on_mercenary;
    return victim.is_boss() ? rules.mercenary_on_boss : 100;
  }
  if (victim.stated_player && (attacker.summoned || world.master(blow.attacker)))
    return rules.pet_on_player;
  if (!attacker.prime_evil) return 100;
  if (victim.mercenary) return rules.prime_evil_on_mercenary;
  if (victim.summoned || world.master(blow.victim)) return rules.prime_evil_on_pet;
  return victim.elite == Elite::player ? rules.prime_evil_on_player : 100;
}

/// In whole percent, from -100 to 100. Nothing pierces a monster's immunity.
std::int64_t resistance_in(const Exchange& exchange, Element element) {
  const Party& victim = exchange.victim;
  std::int64_t percent = exchange.world.stat(victim.unit, resistance_to(element)) / 100;
  if (percent < 100) percent -= exchange.attacker.traits(Elemental::pierce, element);
  const std::int64_t most =
      victim.profile.mercenary ? most_resistance(victim.traits, element) : 100;
  return std::max<std::int64_t>(std::min(percent, most), -100);
}

/// Lessens each part to what the victim feels. Returns false if it is immune to all of them.
bool meet_defences(const Exchange& exchange, Harm& harm) {
  constexpr std::int64_t most_absorbed = 40;
  const Party& victim = exchange.victim;
  const bool is_harmless = harm.total() == 0;
  bool is_felt = harm.stun > 0;
  for (const Element element : all_elements) {
    std::int64_t& part = harm[element];
    if (part == 0) continue;
    const std::int64_t resistance = resistance_in(exchange, element);
    is_felt |= resistance < 100;
    const Stat reduction = element == Element::physical ? Stat::defence : Stat::magic_defence;
    if (element != Element::poison)
      part -= exchange.world.stat(victim.unit, reduction) * fine *
              exchange.damage->reduction_share / 1024;
    part = fine_percent_of(part, 100 - resistance);
    const std::int64_t absorbed =
        fine_percent_of(part, std::min(victim.traits(Elemental::absorb, element), most_absorbed));
    part -= absorbed;
    harm.absorbed += absorbed;
  }
  if (harm.chill > 0 || harm.freeze > 0) {
    const std::int64_t felt = 100 - resistance_in(exchange, Element::cold);
    harm.chill = percent_of(harm.chill, felt);
    harm.freeze = percent_of(harm.freeze, felt);
  }
  const int penalty = victim.profile.mercenary || victim.profile.stated_player
                          ? victim.profile.rules.resist_penalty
                          : 0;
  const std::int64_t longer =
      exchange.attacker.traits(Elemental::pierce, Element::poison) - penalty;
  harm.poisoning = percent_of(harm.poisoning, 100 + std::min<std::int64_t>(longer, 100));
  return is_felt || is_harmless;
}

/// What a crushing blow takes, on top of its damage.
std::int64_t crushed_life(const Exchange& exchange) {
  const Party& victim = exchange.victim;
  const bool is_person = victim.profile.elite == Elite::player || victim.profile.mercenary;
  const std::int64_t of_monster = victim.profile.elite >= Elite::super_unique ? 8 : 4;
  const std::int64_t divisor =
      (is_person ? 10 : of_monster) * (exchange.means() == Means::melee ? 1 : 2);
  const std::int64_t resistance =
      std::clamp<std::int64_t>(exchange.world.stat(victim.unit, Stat::resist_physical), 0, certain);
  return exchange.world.hp(victim.unit) / divisor * (certain - resistance) / certain;
}

/// The percentage of an aura's damage that reaches the victim.
std::int64_t percent_by_distance(const Exchange& exchange) {
  const World& world = exchange.world;
  const std::int64_t radius = std::max(exchange.pet_skill->skill.radius, one_tile);
  const std::int64_t gap = length_of(centre(world.tile(exchange.victim.unit)) -
                                     centre(world.tile(exchange.attacker.unit)));
  return 100 +
         exchange.damage->closeness_percent * std::max<std::int64_t>(radius - gap, 0) / radius;
}

BlowResult table_blow(const Exchange& exchange, const Release& release, Harm& harm) {
  const auto& [config, world, blow, pet_skill, damage, attacker, victim, dice] = exchange;
  if (const Symbol escape = escape_from(exchange)) return {escape};
  const bool critical = roll_damage(exchange, release, harm);
  std::int64_t percent = percent_between(world, blow, attacker.profile, victim.profile);
  if (damage->closeness_percent > 0) percent = percent_of(percent, percent_by_distance(exchange));
  for (std::int64_t& part : harm.parts) part = fine_percent_of(part, percent);
  if (!meet_defences(exchange, harm)) return {vocabulary::immune};
  BlowResult result{vocabulary::hit, points_of(harm.total(), victim.traits, dice), critical};
  if (damage->weapon_share > 0 && dice.passes(chance_of(attacker.traits[Trait::crushing_blow])))
    result.damage += crushed_life(exchange);
  if (pet_skill->aura) result.state = Symbol();  // The pulse gives that, hit or miss.
  return result;
}

BlowResult scenario_blow(const Config& config, const World& world, const Blow& blow,
                         const Release& release, Dice dice) {
  const int percent = percent_between(world, blow, config.profiles[world.type_id(blow.attacker)],
                                      config.profiles[world.type_id(blow.victim)]);
  if (percent == 100 && release.percent == 0) return standard_formula().decide(world, blow, dice);
  const auto raised = [&](std::int64_t amount) {
    return percent_of(percent_of(amount, 100 + release.percent), percent);
  };
  Blow charged = blow;
  charged.damage = {raised(blow.damage.low), raised(blow.damage.high)};
  return standard_formula().decide(world, charged, dice);
}

/// For a fight that has the game's tables, or a mode attack.
BlowResult exchange_blow(const Exchange& exchange, Release& release) {
  const auto& [config, world, blow, pet_skill, damage, attacker, victim, dice] = exchange;
  Harm harm;
  BlowResult result{vocabulary::miss};
  if (!(damage != nullptr ? damage->can_miss : exchange.has_weapon()) || lands(exchange)) {
    if (pet_skill != nullptr && pet_skill->finishing)
      release = release_charges(world, *attacker.type_config, attacker.unit, &harm, dice);
    if (damage != nullptr) {
      result = table_blow(exchange, release, harm);
    } else {
      result = scenario_blow(config, world, blow, release, dice.fork(0));
      harm = {};
      harm[blow.element] = result.damage * fine;
      result.damage = points_of(harm.total(), victim.traits, dice);
    }
  }
  if (config.uses.tables) add_sequels(exchange, harm, result);
  return result;
}

}  // namespace

BlowResult D2Formula::decide(const facade::World& handle, const Blow& blow, Dice dice) const {
  const World& world = behind(handle);
  const TypeConfig* type_config = config_.type_config(world.type_id(blow.attacker));
  const PetSkill* pet_skill = type_config != nullptr && blow.skill != nullptr
                                  ? type_config->pet_skill(blow.skill->name)
                                  : nullptr;
  const Damage* damage = pet_skill != nullptr && pet_skill->damage ? &*pet_skill->damage : nullptr;
  Release release;
  BlowResult result;
  if (config_.uses.tables || damage != nullptr) {
    result = exchange_blow({config_,
                            world,
                            blow,
                            pet_skill,
                            damage,
                            {config_, world, blow.attacker},
                            {config_, world, blow.victim},
                            dice},
                           release);
  } else {
    if (blow.element == Element::physical &&
        !lands(world, blow, world.stat(blow.attacker, Stat::attack_rate),
               world.stat(blow.victim, Stat::defence_rate), dice))
      return {vocabulary::miss};
    if (pet_skill != nullptr && pet_skill->finishing)
      release = release_charges(world, *type_config, blow.attacker, nullptr, dice);
    result = scenario_blow(config_, world, blow, release, dice);
  }

  const Profile& victim = config_.profiles[world.type_id(blow.victim)];
  if (blow.skill == nullptr) return result;
  if (blow.skill->state && victim.is_unique() && world.scenario().state(blow.skill->state).stun &&
      !dice.passes(stun_chance(victim)))
    result.state = Symbol();
  const std::int64_t steal = release.steal + blow.skill->steal;
  result.steal = steal != 0 ? static_cast<Chance>(percent_of(steal, victim.drain)) : 0;
  return result;
}

}  // namespace skirmish::pet
