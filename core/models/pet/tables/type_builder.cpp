#include "core/models/pet/tables/type_builder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/models/pet/tables/summoning.hpp"
#include "core/sim/world/event.hpp"

namespace skirmish::pet {
namespace {

constexpr std::int64_t unsettled = -1;  // Regeneration follows from life, which a type may yet set.
constexpr int pet_reach = 4;  // However long its arms, a pet walks up to a target beyond this.

}  // namespace

TypeConfig& TypeBuilder::begin(const Recipe& recipe, UnitType& type, const Formula& formula) {
  constexpr std::int64_t usual_delay = 15;
  const TypeId id = recipe.body.type;
  type.formula = &formula;
  type.hears = notice_mask(NoticeKind::target_lost, NoticeKind::walk_ended);
  config_.type_configs.resize(std::max<std::size_t>(config_.type_configs.size(), id + 1U));
  config_.profiles.resize(std::max<std::size_t>(config_.profiles.size(), id + 1U));
  config_.profiles[id] = {Elite::normal, 10};
  config_.profiles[id].rules = rules_of(rows_, recipe.game);
  TypeConfig& type_config = *(config_.type_configs[id] = std::make_unique<TypeConfig>());
  type_config.delay = ticks_of(setup_.scenario(), usual_delay);
  type_config.lineage.monster = setup_.scenario().symbols.intern(type.name);
  return type_config;
}

void TypeBuilder::take_monster(const Monster& monster, Recipe& recipe, UnitType& type) {
  const Row& row = monster.row();
  TypeConfig& type_config = type_config_of(recipe);
  Profile& profile = config_.profiles[recipe.body.type];
  declare_ailments(setup_, config_);
  recipe.body.monster = monster;
  recipe.body.looks = monster.looks();
  recipe.body.reach =
      std::min(monster.reach(), type_config.generic ? pet_reach : limits::map_side) * one_tile;
  recipe.caster.level = monster.level();
  monster.describe(setup_.scenario(), type, type_config, profile);
  monster.properties().add_to(recipe.caster);
  type_config.lineage.monster = setup_.scenario().symbols.intern("d2." + row.name());
  if (profile.attackable && !profile.mercenary && !type.states_hp && !setup_.is_stored)
    monster.require_life();
  type_config.needs_sight = !type_config.generic;
  if (type_config.generic && has_generic_ai(row)) type_config.params = params_of(row, rows_);
  for (int i = 1; i <= d2::monster_skills; ++i) {
    const Row skill =
        rows_.follow(row, fmt::format("Skill{}", i), "skills", "the monster goes without it");
    if (!skill) continue;
    KnownSkill& known = recipe.learn(skill, KnownSkill::Source::monstats);
    known.level = std::min(row[fmt::format("Sk{}lvl", i)], highest_skill_level);
    if (known.level > 0) known.level += profile.rules.skill_bonus;
    known.mode = row.text(fmt::format("Sk{}mode", i));
  }
}

Lineage TypeBuilder::lineage_of(const Row& summoning_skill) {
  Symbols& symbols = setup_.scenario().symbols;
  const std::string name = lowercase(summoning_skill.text("pettype"));
  const Row monster = rows_.find("monstats", summoning_skill.text("summon"));
  const Row kind = rows_.involve(
      rows_.follow(summoning_skill, "pettype", "pettype", "the pet type has no pool"));
  return {monster ? symbols.intern("d2." + monster.name()) : Symbol(),
          name.empty() || name == "none" ? Symbol() : symbols.intern("d2.pettype." + name),
          kind["pool"],
          kind["warp"] != 0,
          kind["range"] != 0,
          kind["group"]};
}

int TypeBuilder::take_summoning(const LearnedSkill& skill, Recipe& recipe, UnitType& type) {
  const Row& row = skill.row();
  type_config_of(recipe).lineage = lineage_of(row);
  config_.profiles[recipe.body.type].summoned = true;
  apply_summoning(rows_, skill, recipe, type, type_config_of(recipe));
  if (row.cell("petmax") != nullptr) return std::clamp(skill.calc("petmax"), 0, 10'000);
  return std::clamp(rows_.find("pettype", row.text("pettype"))["basemax"], 1, 10'000);
}

LearnedSkill TypeBuilder::learned(const KnownSkill& known, const Recipe& recipe) {
  return {rows_, known.row, recipe.caster.level_of(known.row.name()), recipe.caster};
}

void TypeBuilder::settle(Recipe& recipe, UnitType& type) {
  const bool with_items = type_config_of(recipe).params.allow_skill_bonuses != 0;
  for (const KnownSkill& known : recipe.skills) {
    const int level = std::max(known.level, 0);
    const int bonus = with_items && level > 0 ? known.item_bonus + recipe.item_bonus : 0;
    const bool is_of_item = known.source == KnownSkill::Source::item;
    recipe.caster.skills[lowercase(known.row.name())] = {level + bonus, is_of_item ? 0 : level};
    recipe.body.has_charges |= level > 0 && known.row["progressive"] != 0;
  }
  for (const KnownSkill& known : recipe.skills) {
    const bool is_passive =
        known.row["passive"] != 0 || (known.row.has("passivestate") && known.row["aura"] == 0);
    if (!is_passive || known.level < 1) continue;
    if (known.row["passive"] != 0) rows_.involve(known.row);
    declare_ailments(setup_, config_);
    Bonuses bonuses;
    bonuses.take_passive_stats(learned(known, recipe));
    bonuses.add_to(recipe.caster);
    std::vector<std::string> shortfalls;
    note_lacking(bonuses.lacking(true), shortfalls);
    warn_of_shortfalls(rows_, known.row, shortfalls);
  }
  if (const std::optional<Monster>& monster = recipe.body.monster) {
    type.hp_regen = unsettled;
    take_skill_damage(*monster, recipe);
    if (!type_config_of(recipe).generic && trap_kind(monster->row()) == Trap::Kind::blade)
      take_bosss_weapon(*monster, recipe);
  }
  work_out_stats(recipe, type);
}

// The boss's level in the skill counts, and the boss's synergies.
void TypeBuilder::take_skill_damage(const Monster& monster, Recipe& recipe) {
  const Row row = rows_.involve(
      rows_.follow(monster.row(), "SkillDamage", "skills", "the monster goes without that damage"),
      Rows::Part::some);
  if (!row) return;
  const Caster& master = recipe.caster.boss != nullptr ? *recipe.caster.boss : recipe.caster;
  SkillLevel level = master.level_of(row.name());
  if (level.total < 1) level = {1, 1};
  const LearnedSkill skill(rows_, row, level, master);
  Bonuses bonuses;
  bonuses.add("mindamage", skill.physical().low / fine);
  bonuses.add("maxdamage", skill.physical().high / fine);
  bonuses.add("tohit", skill.to_hit());
  bonuses.add_to(recipe.caster);
}

void TypeBuilder::take_bosss_weapon(const Monster& monster, Recipe& recipe) {
  const Caster& boss = recipe.caster.boss != nullptr ? *recipe.caster.boss : recipe.caster;
  Bonuses bonuses;
  for (const char* stat :
       {"mindamage", "maxdamage", "damagepercent", "tohit", "item_tohit_percent"})
    bonuses.add(stat, boss.stat(stat));
  bonuses.add_to(recipe.caster);
  if (boss.stats.contains("maxdamage")) return;
  warn_of_shortfalls(
      rows_, monster.row(),
      {R"(in the game it has its boss's weapon and attack rating; give the boss the )"
       R"("stats" mindamage, maxdamage and tohit)"});
}

// A point of strength adds 1% of damage. A point of dexterity adds 5 to the attack rate and a
// quarter to the defence, and 1% to the damage of a mercenary's missiles.
void TypeBuilder::work_out_stats(Recipe& recipe, UnitType& type) {
  const Bonuses bonuses{recipe.caster.stats};
  Profile& profile = config_.profiles[recipe.body.type];
  Body& body = recipe.body;
  profile.traits = bonuses.traits();
  config_.uses.poison |= profile.traits(Elemental::most, Element::poison) > 0;
  body.damage = {bonuses["mindamage"], bonuses["maxdamage"]};
  body.melee_percent = bonuses["strength"];
  body.missile_percent = profile.mercenary ? bonuses["dexterity"] : 0;

  Stats added = bonuses.engine_stats();
  body.to_hit = type.stats[Stat::attack_rate] + added[Stat::attack_rate];
  added[Stat::attack_rate] += 5 * std::int64_t{bonuses["dexterity"]};
  added[Stat::defence_rate] += bonuses["dexterity"] / 4;
  for (std::size_t i = 0; i < stat_info.size(); ++i) {
    const auto stat = static_cast<Stat>(i);
    const StatInfo& info = stat_info[i];
    type.stats[stat] =
        std::clamp(type.stats[stat] + added[stat], info.low * info.scale, info.high * info.scale);
  }
  const auto raise = [&](Stat stat, Trait percent, std::int64_t& part) {
    const std::int64_t bare = type.stats[stat];
    type.stats[stat] = percent_of(bare, 100 + profile.traits[percent]);
    part = type.stats[stat] - bare;
    return type.stats[stat];
  };
  recipe.attack_rate = raise(Stat::attack_rate, Trait::attack_percent, profile.attack_from_percent);
  recipe.defence_rate =
      raise(Stat::defence_rate, Trait::defence_percent, profile.defence_from_percent);
  for (const Element element : all_elements) {
    std::int64_t& resistance = type.stats[resistance_to(element)];
    if (profile.mercenary)
      resistance = std::min(resistance, most_resistance(profile.traits, element) * 100);
    if (!profile.attackable) resistance = std::int64_t{10} * certain;
  }
  if (type.hp == 0) return;
  const std::int64_t life =
      percent_of(type.hp + bonuses["maxhp"] / fine, std::int64_t{100} + recipe.life_percent);
  type.hp = std::max<std::int64_t>(
      percent_of(life, 100 + std::exchange(profile.traits[Trait::life_percent], 0)), 1);
}

// The game works out a whole number of 256ths a frame.
void TypeBuilder::settle_regeneration(const Monster& monster, const Recipe& recipe,
                                      UnitType& type) {
  if (type.hp_regen != unsettled) return;
  const int share = std::clamp(monster.row()["DamageRegen"], 0, 4096);
  std::int64_t a_frame = recipe.regenerates ? type.hp * fine * share / 4096 : 0;
  // A mercenary has a rate of its own, until an item changes its life.
  const bool has_more_life =
      recipe.caster.stat("maxhp") != 0 || recipe.caster.stat("item_maxhp_percent") != 0;
  if (config_.profiles[recipe.body.type].mercenary && (!has_more_life || share == 0))
    a_frame = type.hp * fine / 2000;
  type.hp_regen.thousandths = std::min(a_frame * (1000 / frame_ms) * engine::Rate::scale / fine,
                                       limits::amount * engine::Rate::scale);
}

void TypeBuilder::settle_reactions(const Monster& monster, const Recipe& recipe) {
  constexpr int dim_vision_levels = 20;
  TypeConfig& type_config = type_config_of(recipe);
  Profile& profile = config_.profiles[recipe.body.type];
  // A monster plays these at half speed, and then waits as after any action.
  const auto recovery = [&](const std::string& mode) -> Tick {
    if (monster.body()["m" + mode] == 0) return 0;
    config_.uses.animations = true;
    const std::optional<Animation> animation = recipe.body.looks.code.empty()
                                                   ? std::nullopt
                                                   : find_animation(rows_, recipe.body.looks, mode);
    return after(animation ? ticks_of(setup_.scenario(), animation->length(animation->speed_at(50)))
                           : recipe.body.animation,
                 type_config.delay);
  };
  profile.hit_recovery = recovery("GH");
  // The game's code exempts Diablo.
  if (lowercase(recipe.body.looks.code) != "di") profile.block_recovery = recovery("BL");

  if (profile.traits[Trait::blinding] == 0) return;
  const Row curse = rows_.involve(rows_.find("skills", "Dim Vision"), Rows::Part::some);
  if (!curse)
    warn_of_shortfalls(rows_, monster.row(),
                       {R"(it blinds nobody, as skills has no row "Dim Vision")"});
  for (int level = 1; curse && level <= dim_vision_levels; ++level)
    type_config.blindness.push_back(
        LearnedSkill(rows_, curse, {level, level}, recipe.caster).calc("auralencalc"));
}

void TypeBuilder::report_stand_ins(const Monster& monster, const Recipe& recipe) {
  const Row& row = monster.row();
  const TypeConfig& type_config = type_config_of(recipe);
  const Profile& profile = config_.profiles[recipe.body.type];
  if (!type_config.generic && !type_config.trap && row.has("AI") && !has_generic_ai(row)) {
    rows_.warn(
        row.where("AI"), approximated,
        fmt::format("{} has the AI {}, which is not simulated, so it simply fights with one "
                    "attack{}",
                    quote(row.name()), quote(row.text("AI")),
                    recipe.has_boss
                        ? " and does not follow; `generic = true` would give it the Generic Pet AI"
                        : ""));
  }
  if ((profile.summoned || profile.mercenary) && row["inventory"] != 0 && !recipe.has_gear) {
    rows_.warn(
        row.where("inventory"), approximated,
        fmt::format(R"({} has no items, though in the game it does; give the type what they )"
                    R"(add in "gear", or say `gear = {{}}`)",
                    quote(row.name())));
  }
}

void TypeBuilder::finish(Recipe& recipe, const Input* use) {
  UnitType& type = setup_.scenario().types[recipe.body.type];
  Profile& profile = config_.profiles[recipe.body.type];
  // A rate that the type gives is final.
  if (type.stats[Stat::attack_rate] != recipe.attack_rate) {
    profile.traits[Trait::attack_percent] = profile.attack_from_percent = 0;
    recipe.body.to_hit = type.stats[Stat::attack_rate];
  }
  if (type.stats[Stat::defence_rate] != recipe.defence_rate)
    profile.traits[Trait::defence_percent] = profile.defence_from_percent = 0;
  recipe.body.damage.low += type.damage.low;
  recipe.body.damage.high =
      std::max(recipe.body.damage.high + type.damage.high, recipe.body.damage.low);
  if (const std::optional<Monster>& monster = recipe.body.monster) {
    type.level = monster->level();
    settle_regeneration(*monster, recipe, type);
    settle_reactions(*monster, recipe);
  }
  gather_moves(recipe, use);
  if (recipe.body.monster) report_stand_ins(*recipe.body.monster, recipe);
}

}  // namespace skirmish::pet
