#include "core/models/pet/tables/bonuses.hpp"

#include <algorithm>
#include <variant>

#include "core/base/text.hpp"

namespace skirmish::pet {
namespace {

/// The rules that make a type read it by its name.
struct ReadByName {};
struct WithoutEffect {};
using OfElement = std::pair<Elemental, Element>;
using Counterpart = std::variant<Stat, Trait, OfElement, ReadByName, WithoutEffect>;

std::map<std::string, Counterpart> list_counterparts() {
  std::map<std::string, Counterpart> all{
      {"velocitypercent", Stat::speed_percent},
      {"attackrate", Stat::action_speed_percent},
      {"item_fasterattackrate", Stat::action_speed_percent},
      {"tohit", Stat::attack_rate},
      {"armorclass", Stat::defence_rate},
      {"damagepercent", Stat::damage_percent},
      {"item_normaldamage", Stat::attack},
      {"normal_damage_reduction", Stat::defence},
      {"magic_damage_reduction", Stat::magic_defence},
      {"toblock", Stat::block},
      {"damageresist", Stat::resist_physical},
      {"item_tohit_percent", Trait::attack_percent},
      {"progressive_tohit", Trait::attack_percent},
      {"skill_armor_percent", Trait::defence_percent},
      {"item_armor_percent", Trait::defence_percent},
      {"armor_override_percent", Trait::defence_override},
      {"item_fastercastrate", Trait::cast_rate},
      {"other_animrate", Trait::other_rate},
      {"item_maxhp_percent", Trait::life_percent},
      {"passive_critical_strike", Trait::critical_strike},
      {"item_crushingblow", Trait::crushing_blow},
      {"passive_dodge", Trait::dodge},
      {"passive_avoid", Trait::avoid},
      {"passive_evade", Trait::evade},
      {"item_slow", Trait::slow},
      {"item_stupidity", Trait::blinding},
      {"item_knockback", Trait::knockback},
      {"item_attackertakesdamage", Trait::thorns},
      {"thorns_percent", Trait::thorns_percent},
      {"coldlength", OfElement{Elemental::frames, Element::cold}},
      {"poisonlength", OfElement{Elemental::frames, Element::poison}},
      {"fade", WithoutEffect{}},
  };
  for (const char* name : {"maxhp", "strength", "dexterity", "mindamage", "maxdamage"})
    all.emplace(name, ReadByName{});
  // Masteries and pierces spell the elements in a way of their own.
  for (const auto& [element, name, in_passives] : {std::tuple(Element::magic, "magic", "mag"),
                                                   {Element::fire, "fire", "fire"},
                                                   {Element::cold, "cold", "cold"},
                                                   {Element::lightning, "light", "ltng"},
                                                   {Element::poison, "poison", "pois"}}) {
    const std::string word = name;
    const std::string passive = std::string("passive_") + in_passives;
    all.emplace(word + "resist", resistance_to(element));
    all.emplace("max" + word + "resist", OfElement{Elemental::most_resistance, element});
    all.emplace(word + "mindam", OfElement{Elemental::least, element});
    all.emplace(word + "maxdam", OfElement{Elemental::most, element});
    all.emplace(passive + "_mastery", OfElement{Elemental::mastery, element});
    all.emplace(passive + "_pierce", OfElement{Elemental::pierce, element});
    if (element != Element::poison)
      all.emplace("item_absorb" + word + "_percent", OfElement{Elemental::absorb, element});
  }
  return all;
}

const std::map<std::string, Counterpart>& counterparts() {
  static const std::map<std::string, Counterpart> all = list_counterparts();
  return all;
}

template <class Kind>
const Kind* counterpart_of(const std::string& name) {
  const auto found = counterparts().find(name);
  return found != counterparts().end() ? std::get_if<Kind>(&found->second) : nullptr;
}

/// These shape a type's moves as it is loaded.
bool is_for_life(const std::string& name) {
  return counterpart_of<ReadByName>(name) != nullptr || name.ends_with("_mastery") ||
         name == "item_stupidity" || name == "item_knockback";
}

/// The speed that items give has diminishing returns.
std::int64_t in_effect(const std::string& name, std::int64_t value) {
  return name.starts_with("item_faster") && value > 0 ? 120 * value / (120 + value) : value;
}

void take_stats(Bonuses& bonuses, const LearnedSkill& skill, const std::string& names,
                const std::string& formulas, int count) {
  for (int i = 1; i <= count; ++i) {
    const std::string name = lowercase(skill.row().text(names + std::to_string(i)));
    if (!name.empty()) bonuses.add(name, skill.calc(formulas + std::to_string(i)));
  }
}

}  // namespace

void Bonuses::add(const std::string& name, std::int64_t value) {
  int& sum = stats[name];
  sum = static_cast<int>(std::clamp(sum + value, -limits::amount, limits::amount));
}

void Bonuses::add_to(Caster& caster) const {
  Bonuses sum{std::move(caster.stats)};
  for (const auto& [name, value] : stats) sum.add(name, value);
  caster.stats = std::move(sum.stats);
}

void Bonuses::take_aura_stats(const LearnedSkill& skill) {
  take_stats(*this, skill, "aurastat", "aurastatcalc", d2::aura_stats);
}

void Bonuses::take_passive_stats(const LearnedSkill& skill) {
  take_stats(*this, skill, "passivestat", "passivecalc", d2::passive_stats);
}

int Bonuses::operator[](const std::string& name) const {
  const auto found = stats.find(name);
  return found != stats.end() ? found->second : 0;
}

Stats Bonuses::engine_stats() const {
  Stats sum;
  for (const auto& [name, value] : stats) {
    if (const Stat* stat = counterpart_of<Stat>(name))
      sum[*stat] += in_effect(name, value) * stat_info[static_cast<std::size_t>(*stat)].scale;
  }
  return sum;
}

Traits Bonuses::traits() const {
  Traits sum;
  for (const auto& [name, value] : stats) {
    if (const auto* trait = counterpart_of<Trait>(name)) sum[*trait] += in_effect(name, value);
    if (const auto* trait = counterpart_of<OfElement>(name))
      sum(trait->first, trait->second) += value;
  }
  return sum;
}

std::vector<std::string> Bonuses::lacking(bool for_life) const {
  std::vector<std::string> names;
  for (const auto& [name, value] : stats) {
    if (value != 0 && (!counterparts().contains(name) || (!for_life && is_for_life(name))))
      names.push_back(name);
  }
  return names;
}

std::vector<std::string> simulated_stats() {
  return names_of(counterparts(), [](const auto& entry) { return entry.first; });
}

}  // namespace skirmish::pet
