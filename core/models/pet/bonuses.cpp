#include "core/models/pet/bonuses.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/models/pet/layout.hpp"

namespace skirmish::pet {
namespace {

struct Counterpart {
  Stat stat;
  bool of_own_value = false;
};

const std::map<std::string, Counterpart>& counterparts() {
  static const std::map<std::string, Counterpart> all{
      {"velocitypercent", {Stat::speed_percent}},
      {"attackrate", {Stat::action_speed_percent}},
      {"item_fasterattackrate", {Stat::action_speed_percent}},
      {"tohit", {Stat::attack_rate}},
      {"item_tohit_percent", {Stat::attack_rate, true}},
      {"progressive_tohit", {Stat::attack_rate, true}},
      {"armorclass", {Stat::defence_rate}},
      {"skill_armor_percent", {Stat::defence_rate, true}},
      {"item_armor_percent", {Stat::defence_rate, true}},
      {"armor_override_percent", {Stat::defence_rate, true}},
      {"damagepercent", {Stat::damage_percent}},
      {"item_normaldamage", {Stat::attack}},
      {"normal_damage_reduction", {Stat::defence}},
      {"magic_damage_reduction", {Stat::magic_defence}},
      {"toblock", {Stat::block}},
      {"passive_critical_strike", {Stat::critical}},
      {"damageresist", {Stat::resist_physical}},
      {"magicresist", {Stat::resist_magic}},
      {"fireresist", {Stat::resist_fire}},
      {"coldresist", {Stat::resist_cold}},
      {"lightresist", {Stat::resist_lightning}},
      {"poisonresist", {Stat::resist_poison}},
  };
  return all;
}

bool is_for_life(const std::string& name) {
  const bool mastery = name.starts_with("passive_") && name.ends_with("_mastery");
  return mastery || name == "maxhp" || name == "item_maxhp_percent" || name == "item_crushingblow";
}

void take_stats(Bonuses& bonuses, const LearnedSkill& skill, const std::string& names,
                const std::string& formulas, int count) {
  for (int i = 1; i <= count; ++i) {
    const std::string name = lowercase(skill.row().text(names + std::to_string(i)));
    // The last only paces animations that are not simulated.
    if (name.empty() || name == "other_animrate") continue;
    constexpr std::int64_t most = 100'000'000;
    const std::int64_t value =
        std::clamp<std::int64_t>(skill.calc(formulas + std::to_string(i)), -most, most);
    bonuses.stats[name] += static_cast<int>(value);
    const auto found = counterparts().find(name);
    if (found == counterparts().end()) continue;
    const auto [stat, of_own_value] = found->second;
    if (of_own_value) {
      bonuses.percent[stat] += value;
    } else {
      bonuses.add[stat] += value * stat_info[static_cast<std::size_t>(stat)].scale;
    }
  }
}

}  // namespace

void Bonuses::take_aura_stats(const LearnedSkill& skill) {
  take_stats(*this, skill, "aurastat", "aurastatcalc", d2::aura_stats);
}

void Bonuses::take_passive_stats(const LearnedSkill& skill) {
  take_stats(*this, skill, "passivestat", "passivecalc", d2::passive_stats);
}

std::vector<std::string> Bonuses::lacking(bool for_life) const {
  std::vector<std::string> names;
  for (const auto& [name, value] : stats) {
    if (value != 0 && !counterparts().contains(name) && !(for_life && is_for_life(name)))
      names.push_back(name);
  }
  return names;
}

void Bonuses::bestow(UnitType& type, Caster& caster) const {
  for (std::size_t i = 0; i < stat_info.size(); ++i) {
    const auto stat = static_cast<Stat>(i);
    const StatInfo& info = stat_info[i];
    std::int64_t value = type.stats[stat] + add[stat];
    if (percent[stat] != 0) value = percent_of(value, 100 + percent[stat]);
    type.stats[stat] = std::clamp(value, info.low * info.scale, info.high * info.scale);
  }
  for (const auto& [name, value] : stats) {
    caster.stats[name] = static_cast<int>(
        std::clamp(std::int64_t{caster.stats[name]} + value, -limits::amount, limits::amount));
  }
  const auto own = [&](const char* name) { return stats.contains(name) ? stats.at(name) : 0; };
  type.hp = std::max<std::int64_t>(
      percent_of(type.hp + own("maxhp") / 256, std::int64_t{100} + own("item_maxhp_percent")), 1);
}

}  // namespace skirmish::pet
