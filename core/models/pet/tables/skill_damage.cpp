#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/models/pet/tables/missiles.hpp"
#include "core/models/pet/tables/routines.hpp"
#include "core/models/pet/tables/skills.hpp"

// The damage of a move.
namespace skirmish::pet {

// A table without animations says little of its modes, so there A1 stands in for one that is empty.
std::string MoveMaker::columns_for(const std::string& mode) const {
  const std::string lower = lowercase(mode);
  std::string columns = lower == "a2" ? "A2" : "A1";
  if (lower == "s1" || lower == "sc" || lower == "bl") columns = "S1";
  const bool stands_in = body_.monster && !body_.monster->row().has("Code") &&
                         body_.monster->damage_of(columns).high == 0;
  return stands_in ? "A1" : columns;
}

Damage MoveMaker::blow(const std::string& mode, const std::string& columns, int share,
                       Damage::Means means) const {
  const bool in_melee = means == Damage::Means::melee;
  Damage damage{.means = means,
                .weapon = body_.damage,
                .weapon_share = share,
                .percent = in_melee ? body_.melee_percent : body_.missile_percent,
                .can_miss = true};
  if (!body_.monster) return damage;
  const Monster& monster = *body_.monster;
  const Range own = monster.damage_of(columns);
  damage.weapon.low = std::clamp<std::int64_t>(damage.weapon.low + own.low, 0, limits::amount);
  damage.weapon.high = std::clamp(damage.weapon.high + own.high, damage.weapon.low, limits::amount);
  if (const int flat = caster_.stat("item_normaldamage"); in_melee && monster.row().has("Code")) {
    // A blow in melee is at least 1 to 2.
    damage.weapon.low = std::max(damage.weapon.low, std::int64_t{1} - flat);
    damage.weapon.high = std::max(damage.weapon.high, std::int64_t{2} - flat);
  }
  if (monster.attack_rate(columns) > 0)
    damage.to_hit = monster.attack_rate(columns) - monster.attack_rate("A1");
  damage.hit_class = monster.body()["HitClass"];
  const Traits& traits = config_.profiles[body_.type].traits;
  damage.blasts = monster.blasts(is_sequence(mode) ? "SQ" : mode);
  for (Blast& blast : damage.blasts) {
    for (std::int64_t* end : {&blast.amount.low, &blast.amount.high})
      *end = fine_percent_of(*end * share / whole_weapon,
                             100 + traits(Elemental::mastery, blast.element));
  }
  return damage;
}

void MoveMaker::add_own_damage(const LearnedSkill& source, Damage& damage) {
  if (const Range own = source.physical(); own.high > 0) damage.blasts.push_back({own});
  const Range own = source.elemental();
  if (source.row()["progressive"] != 0) return;
  const std::string type = source.row().text("EType");
  const std::optional<Blast> blast = blast_of(type, own, source.length());
  if (!blast && own.high > 0)
    shortfalls_.push_back(fmt::format("it leaves out its damage of the type {}", quote(type)));
  if (blast && (blast->amount.high > 0 || blast->frames > 0)) damage.blasts.push_back(*blast);
}

void MoveMaker::take_results(int flags, Damage& damage) {
  constexpr int hit = 1;
  constexpr int get_hit = 4;
  constexpr int knockback = 8;
  constexpr int soft_hit = 0x4000;  // It only shows.
  damage.staggers |= (flags & get_hit) != 0;
  if ((flags & knockback) != 0) damage.knockback = certain;
  if (const int rest = flags & ~(hit | get_hit | knockback | soft_hit); rest != 0)
    shortfalls_.push_back(fmt::format(
        "it leaves out the ResultFlags {}, which decide how the victim takes the blow", rest));
}

// The standard rules know only one amount and one element, so they get a summary.
void MoveMaker::set_damage(Damage damage, PetSkill& pet_skill) {
  constexpr int knockback_squares = 3;
  SkillDef& def = pet_skill.skill;
  const DamageSpan span = span_of(damage, Stats::defaults(), {});
  def.amount = {std::min(span.at_once.low + span.poison.low, limits::amount),
                std::min(span.at_once.high + span.poison.high, limits::amount)};
  def.element = damage.is_given ? damage.element : span.element;
  if (damage.knockback > 0 || (damage.weapon_share > 0 && caster_.stat("item_knockback") > 0))
    def.knockback = knockback_squares;
  config_.uses.poison |= span.poison_frames > 0;
  pet_skill.damage = std::move(damage);
}

Symbol MoveMaker::add_blow(const std::string& name, AiType type, Damage damage) {
  PetSkill blow;
  blow.type = type;
  blow.skill.name = setup_.scenario().symbols.intern(name);
  blow.skill.kind = SkillKind::ranged;
  blow.skill.range = anywhere;
  set_damage(std::move(damage), blow);
  return type_config_.unrated.emplace_back(std::move(blow)).skill.name;
}

void MoveMaker::add_attack(const LearnedSkill& skill, const std::string& mode,
                           PetSkill& pet_skill) {
  const Row& row = skill.row();
  const int function = row["srvdofunc"];
  if (function == routine::corpse_explosion) return add_explosion(skill, pet_skill);
  if (function == routine::static_field) return add_field(skill, pet_skill);

  const bool is_blade = type_config_.trap && type_config_.trap->kind == Trap::Kind::blade;
  const bool by_routine = is_firing_routine(function) || is_blade;
  const char* column = by_routine ? "srvmissilea" : missile_column(row);
  const bool is_fired = by_routine || row.has("srvmissile");
  const std::string name =
      column != nullptr && (is_fired || is_shot(pet_skill.type)) ? row.text(column) : "";
  const Row missile = rows_.find("missiles", name);
  if (!name.empty() && !missile)
    shortfalls_.push_back(
        fmt::format("missiles has no row {}, so the skill arrives at once", quote(name)));
  if (missile && is_fired && add_volley(skill, missile, mode, pet_skill)) return;
  add_direct_damage(skill, mode, pet_skill);
  add_hit_states(skill, pet_skill);
  add_plain_flight(skill, missile, pet_skill);
}

void MoveMaker::add_direct_damage(const LearnedSkill& skill, const std::string& mode,
                                  PetSkill& pet_skill) {
  const Row& row = skill.row();
  const int function = row["srvdofunc"];
  SkillDef& def = pet_skill.skill;
  Damage damage;
  if (def.kind != SkillKind::melee)
    damage.means = def.kind == SkillKind::area ? Damage::Means::burst : Damage::Means::missile;
  const LearnedSkill source = damage_source(rows_, skill);
  if (source.weapon_share() > 0 || row["Kick"] != 0) {
    damage = blow(mode, columns_for(function == routine::jab ? "S1" : mode),
                  source.weapon_share() > 0 ? source.weapon_share() : whole_weapon, damage.means);
    damage.to_hit += skill.to_hit();
    damage.can_miss = row["alwayshit"] == 0;
  }
  if (row["HitClass"] != 0) damage.hit_class = row["HitClass"];
  take_results(row["ResultFlags"], damage);
  damage.element = pet_skill.resisted_by.value_or(Element::physical);
  if (row["progressive"] == 0 && pet_skill.type == AiType::steal) {
    def.steal = chance_of(skill.calc("calc1"));
  } else if (row["progressive"] == 0 && damage.weapon_share > 0 &&
             is_among(function, {routine::none, routine::bash, routine::jab, routine::frenzy,
                                 routine::monster_frenzy, routine::cleave})) {
    damage.percent = static_cast<int>(
        std::min(std::int64_t{damage.percent} + skill.calc("calc1"), limits::amount));
    damage.converted_percent = std::clamp(skill.calc("calc4"), 0, 100);
  }
  add_own_damage(source, damage);
  if (function == routine::cleave && def.kind == SkillKind::melee && skill.calc("calc6") > 0) {
    damage.flat = skill.calc("calc2");
    add_arc(skill, def);
  } else if (function == routine::cleave) {
    def.radius = 2 * one_tile;
  }
  if (pet_skill.type == AiType::area_ranged) {
    const int radius = skill.calc(row.cell("aurarangecalc") != nullptr ? "aurarangecalc" : "calc1");
    def.radius = squares(radius > 0 ? radius : 4);
  }
  if (damage.is_empty()) shortfalls_.emplace_back("the tables give it no damage");
  set_damage(std::move(damage), pet_skill);
}

// The arc is `calc5` of a circle's `calc6` slices. `calc7` lengthens it.
void MoveMaker::add_arc(const LearnedSkill& skill, SkillDef& def) const {
  constexpr std::int64_t half_turn = 32'768;
  const int slices = skill.calc("calc6");
  def.shape = SkillDef::Shape::cone;
  def.half_angle = engine::heading_of(
      static_cast<engine::Angle>(half_turn * std::clamp(skill.calc("calc5"), 1, slices) / slices));
  def.radius = body_.reach + squares(skill.calc("calc7"));
}

// `aurarangecalc` is in half squares.
void MoveMaker::add_explosion(const LearnedSkill& skill, PetSkill& pet_skill) {
  const int reach = std::clamp(skill.calc("aurarangecalc"), 0, 128);
  const int least = skill.calc("calc1");
  Damage damage{.means = Damage::Means::burst,
                .converted_percent = 100,
                .element = pet_skill.resisted_by.value_or(Element::physical),
                .is_given = true,
                .staggers = false};
  take_results(skill.row()["ResultFlags"], damage);
  const int converted = std::clamp(skill.calc("calc3"), 0, 100);
  pet_skill.explosion = {{least, std::max(least, skill.calc("calc2"))},
                         converted,
                         squares(reach / 2),
                         add_blow(skill.row().name() + ".edge", pet_skill.type, damage)};
  damage.converted_percent = converted;
  set_damage(std::move(damage), pet_skill);
  pet_skill.skill.radius = squares((reach + 1) / 2);
  pet_skill.target_corpse = pet_skill.needs_corpse = true;
}

void MoveMaker::add_field(const LearnedSkill& skill, PetSkill& pet_skill) {
  pet_skill.field = {skill.calc("calc1"), skill.calc("calc2") / fine};
  pet_skill.filter = filter_of(skill.row());
  pet_skill.skill.range = pet_skill.skill.radius = squares(skill.calc("aurarangecalc"));
  set_damage({.means = Damage::Means::field,
              .converted_percent = 100,
              .element = pet_skill.resisted_by.value_or(Element::physical),
              .is_given = true,
              .staggers = false},
             pet_skill);
}

// Resurrected's skill has the figures that the older game's code fixes.
void MoveMaker::add_death_burst(const std::optional<LearnedSkill>& summoning) {
  const auto figure = [&](const char* column, int fixed) {
    return summoning && summoning->row().has("calc4") ? std::max(summoning->calc(column), 0)
                                                      : fixed;
  };
  const std::int64_t physical = figure("calc2", 100) * fine;
  const std::int64_t fire = figure("calc3", 100) * fine;
  MissileKind kind;
  kind.meets_units = false;
  kind.burst = squares(figure("calc4", 6));
  kind.name = kind.blow =
      add_blow("death_burst", AiType::area_ranged,
               {.means = Damage::Means::field,
                .blasts = {{{physical, physical}}, {{fire, fire}, Element::fire}},
                .staggers = false});
  type_config_.death_burst = type_config_.missiles.emplace_back(kind).name;
  config_.uses.missiles = true;
}

}  // namespace skirmish::pet
