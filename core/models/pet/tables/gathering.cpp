#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/models/pet/tables/dead_ends.hpp"
#include "core/models/pet/tables/elites.hpp"
#include "core/models/pet/tables/missiles.hpp"
#include "core/models/pet/tables/summoning.hpp"
#include "core/models/pet/tables/type_builder.hpp"

// Which moves a type has, by its AI.
namespace skirmish::pet {
namespace {

/// Empty if it is gathered.
std::string why_not_gathered(const KnownSkill& known, const Params& params) {
  if (known.level < 1) return "its level is 0";
  if (static_cast<int>(known.source) <= params.gather_type) return "";
  return known.source == KnownSkill::Source::item
             ? R"("gather_type" (aip3) leaves out the skills of items)"
             : only_monstats_skills;
}

}  // namespace

void TypeBuilder::gather_moves(const Recipe& recipe, const Input* use) {
  TypeConfig& type_config = type_config_of(recipe);
  MoveMaker maker(setup_, rows_, config_, recipe);
  const std::optional<Monster>& monster = recipe.body.monster;
  if (type_config.generic) {
    setup_.scenario().types[recipe.body.type].rates_skills = true;
    gather_for_pet(recipe, maker);
    gather_from_scenario(recipe, maker, use);
  } else if (monster) {
    if (const auto kind = trap_kind(monster->row()))
      gather_for_trap(*monster, *kind, recipe, maker);
    if (!type_config.trap) gather_for_simple_fighter(*monster, recipe, maker);
  }
  for (const KnownSkill& known : recipe.skills) {
    if (known.is_inborn_aura()) add_inborn_aura(known, recipe, maker);
  }
  if (monster && lowercase(monster->row().name()) == "firegolem")
    maker.add_death_burst(recipe.summoning);
  if (type_config.generic) warn_of_dead_ends(recipe);

  UnitType& type = setup_.scenario().types[recipe.body.type];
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
    config_.uses.corpses |= pet_skill.target_corpse;
  }
  for (const PetSkill& pet_skill : type_config.unrated) type.own_skills.push_back(pet_skill.skill);
}

void TypeBuilder::add_inborn_aura(const KnownSkill& known, const Recipe& recipe, MoveMaker& maker) {
  TypeConfig& type_config = type_config_of(recipe);
  type_config.first_aura = setup_.scenario().symbols.intern(known.row.name());
  if (type_config.pet_skill(type_config.first_aura) != nullptr) return;
  PetSkill aura = maker.from_skill(learned(known, recipe), AiType::aura, known.mode);
  type_config.unrated.push_back(std::move(aura));
}

void TypeBuilder::gather_for_trap(const Monster& monster, Trap::Kind kind, const Recipe& recipe,
                                  MoveMaker& maker) {
  const auto skill_in = [&](const char* column) {
    const std::string name = lowercase(monster.row().text(column));
    return std::ranges::find_if(recipe.skills, [&](const KnownSkill& known) {
      return lowercase(known.row.name()) == name && known.level > 0;
    });
  };
  const bool explodes = kind == Trap::Kind::death_sentry;
  const auto first = skill_in("Skill1");
  const auto shot = skill_in(explodes ? "Skill2" : "Skill1");
  if (first == recipe.skills.end() || shot == recipe.skills.end()) return;
  const LearnedSkill skill = learned(*first, recipe);
  const auto frames = [&](std::int64_t count) { return ticks_of(setup_.scenario(), count); };
  TypeConfig& type_config = type_config_of(recipe);
  Trap& trap = type_config.trap.emplace(Trap{kind});
  config_.uses.traps = true;
  if (kind == Trap::Kind::hydra) {
    trap = {.kind = kind,
            .range = 25,
            .chance = chance_of(60),
            .stall = frames(10),
            .idle = frames(10)};
    if (const std::optional<LearnedSkill>& summoning = recipe.summoning)
      trap.lifetime = frames(summoning->row().has("calc1") ? summoning->calc("calc1")
                                                           : summoning->term("ln12"));
  } else if (kind == Trap::Kind::blade) {
    trap.lifetime = frames(skill.calc("calc4"));
  } else {
    trap.shots = skill.calc("calc4");
    trap.range = std::clamp(monster.cell("aip4"), 0, limits::map_side);
    trap.chance = chance_of(monster.cell(explodes ? "aip3" : "aip1"));
    trap.stall = frames(monster.cell("aip2"));
    trap.idle = explodes ? trap.stall : frames(monster.cell("aip3"));
  }
  if (explodes) {
    trap.corpse_gap = std::max(skill.term("ln34") / 2, 0);
    type_config.pet_skills.push_back(maker.from_skill(skill, AiType::area_ranged, "S2"));
    type_config.pet_skills.back().target_corpse = true;
  }
  type_config.pet_skills.push_back(
      maker.from_skill(learned(*shot, recipe), AiType::ranged, shot->mode));
}

void TypeBuilder::gather_for_pet(const Recipe& recipe, MoveMaker& maker) {
  TypeConfig& type_config = type_config_of(recipe);
  const Params& params = type_config.params;
  if (const auto type = static_cast<AiType>(params.mode_attack_type); suits_mode_attack(type)) {
    const std::string mode(mode_codes[static_cast<std::size_t>(params.mode_attack_mode)]);
    type_config.pet_skills.push_back(maker.from_mode(mode, type));
    const bool adds_damage = std::ranges::any_of(all_elements, [&](Element element) {
      return config_.profiles[recipe.body.type].traits(Elemental::most, element) > 0;
    });
    if (!maker.is_armed(mode) && !adds_damage && type != AiType::teleport) {
      const UnitType& own = setup_.scenario().types[recipe.body.type];
      rows_.warn(own.where, "mode-attack",
                 fmt::format("the mode attack of {} has no damage", quote(own.name)));
    }
  }
  for (const KnownSkill& known : recipe.skills) {
    const std::string why = why_not_gathered(known, params);
    if (known.is_inborn_aura() &&
        (!why.empty() || known.row["aitype"] != static_cast<int>(AiType::aura)))
      continue;
    if (!why.empty()) {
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
    if (cell == 0 && config_.profiles[recipe.body.type].mercenary && known.row["passive"] == 0)
      rows_.warn(
          known.row.where(), approximated,
          fmt::format("{} has no aitype, so the mercenary never uses it", quote(known.row.name())));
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
      !fault.empty() && type.damage.high == 0 && !type_config.first_aura &&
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
    if (pet_skills.empty() && maker.is_armed(mode))
      pet_skills.push_back(maker.from_mode(mode, shoots ? AiType::ranged : AiType::melee));
  }
  for (const KnownSkill& known : recipe.skills) {
    const LearnedSkill skill = learned(known, recipe);
    if (pet_skills.empty() && known.row["aura"] == 0 && damage_source(rows_, skill).has_damage()) {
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
  begin(recipe, type, *caller.formula).generic = has_generic_ai(row);
  config_.profiles[recipe.body.type].elite = natural_rank(row);
  take_monster(monster, recipe, type);
  pet_skill.skill.summon_cap = take_summoning(skill, recipe, type);
  settle(recipe, type);
  pet_skill.skill.summon = setup_.add_type(std::move(type), row.where());
  finish(recipe, nullptr);
}

}  // namespace skirmish::pet
