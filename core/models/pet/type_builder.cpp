#include "core/models/pet/type_builder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/models/pet/caster.hpp"
#include "core/models/pet/dead_ends.hpp"
#include "core/models/pet/layout.hpp"
#include "core/models/pet/missiles.hpp"
#include "core/sim/world/event.hpp"

namespace skirmish::pet {
namespace {

using Source = KnownSkill::Source;

constexpr int highest_level = 10'000;
constexpr std::int64_t unsettled = -1;  // Regeneration follows from life, which a type may yet set.
constexpr int pet_reach = 4;  // However long its arms, a pet walks up to a target beyond this.

/// Empty if it is gathered.
std::string why_not_gathered(const KnownSkill& known, const Params& params) {
  if (known.level < 1) return "its level is 0";
  if (static_cast<int>(known.source) <= params.gather_type) return "";
  return known.source == Source::item ? R"("gather_type" (aip3) leaves out the skills of items)"
                                      : only_monstats_skills;
}

void take_bonuses(Rows& rows, const LearnedSkill& skill, const Bonuses& bonuses, Caster& caster,
                  UnitType& type) {
  bonuses.bestow(type, caster);
  if (const std::vector<std::string> lacking = bonuses.lacking(true); !lacking.empty()) {
    warn_of_shortfalls(rows, skill.row(), {"it leaves out " + join(lacking, ", ")});
  }
}

}  // namespace

KnownSkill& Recipe::learn(const Row& row, Source source) {
  for (KnownSkill& known : skills) {
    if (known.row.name() == row.name()) return known;
  }
  return skills.emplace_back(KnownSkill{row, source});
}

TypeConfig& TypeBuilder::begin(TypeId id, UnitType& type, const Formula& formula) {
  constexpr std::int64_t usual_delay = 15;
  type.formula = &formula;
  type.hears = notice_mask(NoticeKind::target_lost, NoticeKind::walk_ended);
  config_.type_configs.resize(id + 1U);
  config_.profiles.resize(id + 1U);
  config_.profiles[id] = {Elite::normal, 10};
  TypeConfig& type_config = *(config_.type_configs[id] = std::make_unique<TypeConfig>());
  type_config.delay = setup_.scenario().ticks_for(usual_delay * frame_ms);
  type_config.lineage.monster = setup_.scenario().symbols.intern(type.name);
  return type_config;
}

void TypeBuilder::take_monster(const Monster& monster, Recipe& recipe, UnitType& type) {
  const Row& row = monster.row();
  TypeConfig& type_config = type_config_of(recipe);
  recipe.body.monster = monster;
  recipe.body.reach =
      std::min(monster.reach(), type_config.generic ? pet_reach : limits::map_side) * one_tile;
  recipe.caster.level = monster.level();
  monster.describe(setup_.scenario(), type, type_config, config_.profiles[recipe.body.type]);
  type_config.lineage.monster = setup_.scenario().symbols.intern("d2." + row.name());
  if (!monster.is_attackable() && rows_.uses("monstats2", "isAtt")) {
    config_.profiles[recipe.body.type].attackable = false;
    for (std::size_t i = 0; i < choices(Element{}).size(); ++i)
      type.stats[resistance_to(static_cast<Element>(i))] = std::int64_t{10} * certain;
  } else if (!type.states_hp && !setup_.is_stored) {
    monster.require_life();
  }
  type_config.needs_sight = !type_config.generic;
  if (type_config.generic && has_generic_ai(row)) type_config.params = params_of(row, rows_);
  for (int i = 1; i <= d2::monster_skills; ++i) {
    const Row skill =
        rows_.follow(row, fmt::format("Skill{}", i), "skills", "the monster goes without it");
    if (!skill) continue;
    KnownSkill& known = recipe.learn(skill, Source::monstats);
    known.level = std::min(row[fmt::format("Sk{}lvl", i)], highest_level);
    const std::string mode = lowercase(row.text(fmt::format("Sk{}mode", i)));
    if (mode == "a2" && monster.blow("A2").weapon.high > 0) known.mode = "A2";
    if (mode == "s1" && monster.blow("S1").weapon.high > 0) known.mode = "S1";
  }
}

Lineage TypeBuilder::lineage_of(const Row& summoning_skill) {
  Symbols& symbols = setup_.scenario().symbols;
  const std::string name = lowercase(summoning_skill.text("pettype"));
  const Row monster = rows_.find("monstats", summoning_skill.text("summon"));
  const Row kind = rows_.follow(summoning_skill, "pettype", "pettype", "the pet type has no pool");
  return {monster ? symbols.intern("d2." + monster.name()) : Symbol(),
          name.empty() || name == "none" ? Symbol() : symbols.intern("d2.pettype." + name),
          kind["pool"], kind["warp"] != 0};
}

int TypeBuilder::take_summoning(const LearnedSkill& skill, const Monster& monster, Recipe& recipe,
                                UnitType& type) {
  const Row& row = skill.row();
  type_config_of(recipe).lineage = lineage_of(row);
  type.hp = std::max<std::int64_t>(percent_of(type.hp, std::int64_t{100} + skill.calc("calc1")), 1);
  config_.profiles[recipe.body.type].summoned = true;
  type.stats[Stat::block] = monster.block(shield_chance(skill));
  if (gains_from_level(skill)) monster.add_level_bonus(rows_, type);
  Bonuses bonuses;
  bonuses.take_aura_stats(skill);
  bonuses.take_passive_stats(skill);
  take_bonuses(rows_, skill, bonuses, recipe.caster, type);
  for (int i = 1; i <= d2::summon_skills; ++i) {
    const Row taught =
        rows_.follow(row, fmt::format("sumskill{}", i), "skills", "the pet goes without it");
    if (!taught) continue;
    KnownSkill& known = recipe.learn(taught, Source::other);
    known.level = std::min(skill.calc(fmt::format("sumsk{}calc", i)), highest_level);
    if (!is_for_synergy(row, i)) known.taught_at = row.where(fmt::format("sumskill{}", i));
  }
  if (row.cell("petmax") != nullptr) return std::clamp(skill.calc("petmax"), 0, 10'000);
  return std::clamp(rows_.find("pettype", row.text("pettype"))["basemax"], 1, 10'000);
}

LearnedSkill TypeBuilder::learned(const KnownSkill& known, const Recipe& recipe) {
  return {rows_, known.row, recipe.caster.level_of(known.row.name()), recipe.caster};
}

void TypeBuilder::settle_skills(Recipe& recipe, UnitType& type) {
  const bool with_items = type_config_of(recipe).params.allow_skill_bonuses != 0;
  for (const KnownSkill& known : recipe.skills) {
    const int level = std::max(known.level, 0);
    const int bonus = with_items && level > 0 ? known.item_bonus + recipe.item_bonus : 0;
    recipe.caster.skills[lowercase(known.row.name())] = {level + bonus,
                                                         known.source == Source::item ? 0 : level};
  }
  for (const KnownSkill& known : recipe.skills) {
    if (known.row["passive"] == 0 || known.level < 1) continue;
    Bonuses bonuses;
    bonuses.take_passive_stats(learned(known, recipe));
    take_bonuses(rows_, learned(known, recipe), bonuses, recipe.caster, type);
  }
  type_config_of(recipe).crushing_blow = chance_of(recipe.caster.stat("item_crushingblow"));
  if (!recipe.body.monster) return;
  type.hp_regen = unsettled;
  take_skill_damage(*recipe.body.monster, recipe);
}

// The boss's level in the skill counts, and the boss's synergies.
void TypeBuilder::take_skill_damage(const Monster& monster, Recipe& recipe) {
  const Row row =
      rows_.follow(monster.row(), "SkillDamage", "skills", "the monster goes without that damage");
  if (!row) return;
  const Caster& master = recipe.caster.boss != nullptr ? *recipe.caster.boss : recipe.caster;
  SkillLevel level = master.level_of(row.name());
  if (level.total < 1) level = {1, 1};
  const LearnedSkill skill(rows_, row, level, master);
  recipe.body.granted.weapon = skill.physical();
  const std::optional<Element> element = element_named(row.text("EType"));
  if (const Range own = skill.elemental(); own.high > 0 && element)
    recipe.body.granted.blasts.push_back({own, *element});
}

void TypeBuilder::gather_moves(const Recipe& recipe, const Input* use) {
  TypeConfig& type_config = type_config_of(recipe);
  MoveMaker maker(setup_, rows_, recipe.body);
  if (type_config.generic) {
    setup_.scenario().types[recipe.body.type].rates_skills = true;
    gather_for_pet(recipe, maker);
    gather_from_scenario(recipe, maker, use);
    warn_of_dead_ends(recipe);
  } else if (recipe.body.monster) {
    gather_for_simple_fighter(*recipe.body.monster, recipe, maker);
  }

  UnitType& type = setup_.scenario().types[recipe.body.type];
  if (recipe.body.monster && type.hp_regen == unsettled) {
    // DamageRegen is in 4096ths of its life a frame.
    const int regen = std::clamp(recipe.body.monster->row()["DamageRegen"], 0, 4096);
    type.hp_regen = std::min(type.hp * regen * (1000 / frame_ms) / 4096, limits::amount);
  }
  for (PetSkill& pet_skill : type_config.pet_skills) {
    if (type_config.pet_skill(pet_skill.skill.name) != &pet_skill) {
      throw InputError(type.where,
                       fmt::format("{} has two skills called {}", quote(type.name),
                                   quote(setup_.scenario().symbols.name(pet_skill.skill.name))));
    }
    for (const PetSkill& other : type_config.pet_skills) {
      if (pet_skill.finishing && other.charge)
        pet_skill.skill.after_hit.push_back(
            {.kind = EffectKind::lift, .name = other.charge->state});
    }
    type.own_skills.push_back(pet_skill.skill);
    type.actions.push_back(pet_skill.skill.name);
    type.uses_corpses |= pet_skill.target_corpse;
  }
}

void TypeBuilder::gather_for_pet(const Recipe& recipe, MoveMaker& maker) {
  TypeConfig& type_config = type_config_of(recipe);
  const Params& params = type_config.params;
  if (const auto type = static_cast<AiType>(params.mode_attack_type); suits_mode_attack(type)) {
    type_config.pet_skills.push_back(maker.from_mode(
        std::string(mode_codes[static_cast<std::size_t>(params.mode_attack_mode)]), type));
    if (type_config.pet_skills.back().skill.amount.high == 0 && type != AiType::teleport) {
      const UnitType& own = setup_.scenario().types[recipe.body.type];
      rows_.warn(own.where, "mode-attack",
                 fmt::format("the mode attack of {} has no damage", quote(own.name)));
    }
  }
  for (const KnownSkill& known : recipe.skills) {
    if (const std::string why = why_not_gathered(known, params); !why.empty()) {
      const std::string& name = known.row.name();
      type_config.left_out.push_back({name, recipe.caster.level_of(name).total, why});
      if (known.taught_at && known.level > 0 && known.row["passive"] == 0)
        rows_.warn(*known.taught_at, "not-gathered", quote(name) + " is not gathered, as " + why);
      continue;
    }
    const int cell = known.row["aitype"];
    const bool exists = cell >= 0 && cell < std::ssize(choices(AiType{}));
    if (!exists)
      rows_.warn(known.row.where("aitype"), "no-aitype",
                 fmt::format("there is no aitype {}, so the skill is never used", cell));
    const AiType type = exists ? static_cast<AiType>(cell) : AiType::none;
    // The first skill has no aitype in the stock tables, but is the last resort of a roll.
    const bool is_attack = known.row.name() == rows_.at("skills", 0).name();
    if (is_attack) type_config.attack = type_config.pet_skills.size();
    const LearnedSkill skill = learned(known, recipe);
    PetSkill pet_skill = maker.from_skill(
        skill, is_attack && type == AiType::none ? AiType::melee : type, known.mode);
    pet_skill.type = type;
    if (type == AiType::summon) add_summoned_type(skill, recipe, pet_skill);
    type_config.pet_skills.push_back(std::move(pet_skill));
  }
}

void TypeBuilder::warn_of_dead_ends(const Recipe& recipe) {
  const TypeConfig& type_config = type_config_of(recipe);
  const Params& params = type_config.params;
  const UnitType& type = setup_.scenario().types[recipe.body.type];
  const auto warn = [&](const std::string& fault) {
    rows_.warn(type.where, "dead-end", quote(type.name) + " " + fault);
  };
  for (const std::string& fault :
       recipe.has_boss ? leash_faults(params) : std::vector<std::string>())
    warn(fault);
  const auto is_idle = [](const PetSkill& pet_skill) { return is_never_used(pet_skill.type); };
  if (const std::string fault = fight_fault(params, type_config.attack.has_value());
      !fault.empty() && type.damage.high == 0 &&
      std::ranges::all_of(type_config.pet_skills, is_idle))
    warn(fault);
  if (params.melee_min > params.melee_max)
    warn(
        "has a melee_min (aip5) above its melee_max (aip5(N)), so no target is in that sweet spot");
  for (const PetSkill& pet_skill : type_config.pet_skills) {
    const std::string name = quote(setup_.scenario().symbols.name(pet_skill.skill.name));
    const int most = std::min(params.ranged_max, pet_skill.skill.range / one_tile);
    if (pet_skill.flight > 0 && pet_skill.flight / one_tile < most) {
      warn(fmt::format(
          "uses {} from up to {} squares, its ranged_max (aip6(N)), but the missile flies only {}",
          name, most, pet_skill.flight / one_tile));
    }
    if (is_shot(pet_skill.type) && most < std::max(params.ranged_min, 1)) {
      warn(fmt::format(
          "will reposition for ever instead of using {}: its ranged_min (aip6) is {}, and its "
          "ranged_max (aip6(N)) or the skill's range is {}",
          name, params.ranged_min, most));
    }
  }
  if (type.damage.high > 0 &&
      (type_config.pet_skills.empty() || !type_config.pet_skills[0].mode_attack)) {
    warn(R"(has "damage", but no "mode_attack_type" that would deal it)");
  }
}

void TypeBuilder::gather_for_simple_fighter(const Monster& monster, const Recipe& recipe,
                                            MoveMaker& maker) {
  constexpr Distance shot = 15 * one_tile;
  std::vector<PetSkill>& pet_skills = type_config_of(recipe).pet_skills;
  const bool shoots = monster.row()["rangedtype"] != 0;
  for (const char* mode : {"A1", "A2", "S1"}) {
    PetSkill pet_skill = maker.from_mode(mode, shoots ? AiType::ranged : AiType::melee);
    if (pet_skills.empty() && pet_skill.skill.amount.high > 0)
      pet_skills.push_back(std::move(pet_skill));
  }
  for (const KnownSkill& known : recipe.skills) {
    const LearnedSkill skill = learned(known, recipe);
    if (pet_skills.empty() && damage_source(rows_, skill).has_damage()) {
      pet_skills.push_back(maker.from_skill(skill, AiType::ranged, known.mode));
    }
  }
  if (!pet_skills.empty() && pet_skills[0].type == AiType::ranged)
    pet_skills[0].skill.range =
        pet_skills[0].flight > 0 ? std::clamp(pet_skills[0].flight, one_tile, shot) : shot;
}

void TypeBuilder::gather_from_scenario(const Recipe& recipe, MoveMaker& maker, const Input* use) {
  if (use == nullptr) return;
  const Scenario& scenario = setup_.scenario();
  TableReader uses(*use, "among the type's \"skills\"");
  for (const Symbol name : scenario.types[recipe.body.type].skills) {
    TableReader table(uses[scenario.symbols.name(name)], "for a pet's skill");
    PetSkill pet_skill = maker.from_scenario(*scenario.skill(name), table);
    table.finish();
    if (pet_skill.skill.kind == SkillKind::summon) {
      const TypeConfig* called = config_.type_config(pet_skill.skill.summon);
      pet_skill.summons = called != nullptr ? called->lineage : Lineage{};
    }
    type_config_of(recipe).pet_skills.push_back(std::move(pet_skill));
  }
  uses.finish();
}

void TypeBuilder::add_summoned_type(const LearnedSkill& skill, const Recipe& parent,
                                    PetSkill& pet_skill) {
  constexpr int most_generations = 3;
  const Row row = rows_.follow(skill.row(), "summon", "monstats", "the skill is never used");
  pet_skill.summons = lineage_of(skill.row());
  pet_skill.skill.summon = parent.body.type;  // Until there is a type to call, with a cap above 0.
  pet_skill.skill.summon_cap = 0;
  if (!row || pet_skill.summons.monster == type_config_of(parent).lineage.monster) return;
  if (parent.generation >= most_generations) {
    return warn_of_shortfalls(
        rows_, skill.row(),
        {fmt::format("summons of the {}rd generation call no more", most_generations)});
  }

  const UnitType& caller = setup_.scenario().types[parent.body.type];
  UnitType type = setup_.blank_type(caller.name + "." + skill.row().name());
  Recipe recipe;
  recipe.body.type = static_cast<TypeId>(setup_.scenario().types.size());
  recipe.body.animation = parent.body.animation;
  recipe.game = parent.game;
  recipe.caster.boss = &parent.caster;
  recipe.generation = parent.generation + 1;
  recipe.has_boss = true;
  const Monster monster(rows_, row, parent.game, summon_level(skill, parent.caster.level));
  begin(recipe.body.type, type, *caller.formula).generic = has_generic_ai(row);
  take_monster(monster, recipe, type);
  pet_skill.skill.summon_cap = take_summoning(skill, monster, recipe, type);
  settle_skills(recipe, type);
  pet_skill.skill.summon = setup_.add_type(std::move(type), row.where());
  gather_moves(recipe, nullptr);
}

}  // namespace skirmish::pet
