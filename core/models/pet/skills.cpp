#include "core/models/pet/skills.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/document/record.hpp"
#include "core/models/pet/missiles.hpp"

namespace skirmish::pet {
namespace {

// Values of `srvdofunc`, the game's routine for a skill.
constexpr int plain_attack = 1;
constexpr int bash = 2;
constexpr int frenzy = 9;
constexpr int self_buff = 18;
constexpr int teleport = 27;
constexpr int curse = 30;
constexpr int raise = 31;
constexpr int charge_up = 34;
constexpr int summon_golem = 56;
constexpr int friendly_aura = 65;
constexpr int hostile_aura = 66;
constexpr int freezing_aura = 81;
constexpr int health_link = 162;
constexpr int cleave = 164;

constexpr Distance anywhere = 2 * limits::map_side * one_tile;
constexpr int aura_frames = 50;

bool is_among(int value, std::initializer_list<int> values) {
  return std::find(values.begin(), values.end(), value) != values.end();
}

SkillKind kind_for(AiType type) {
  switch (type) {
    case AiType::ranged:
      return SkillKind::ranged;
    case AiType::area_ranged:
      return SkillKind::area;
    case AiType::heal:
      return SkillKind::heal;
    case AiType::buff:
    case AiType::aura:
      return SkillKind::buff;
    case AiType::debuff:
      return SkillKind::debuff;
    case AiType::summon:
      return SkillKind::summon;
    case AiType::teleport:
      return SkillKind::teleport;
    default:
      return SkillKind::melee;
  }
}

bool is_cleave(const LearnedSkill& skill, const PetSkill& pet_skill) {
  return skill.row()["srvdofunc"] == cleave && pet_skill.skill.kind == SkillKind::melee &&
         skill.calc("calc6") > 0;
}

Distance squares(int count) { return std::clamp(count, 0, 64) * one_tile; }

/// What the standard rules, which know one amount and one element, make of a blow.
void summarise(const Damage& damage, SkillDef& skill) {
  const auto share = [&](std::int64_t weapon) {
    const std::int64_t raised =
        percent_of(weapon * damage.weapon_share / 128, std::int64_t{100} + damage.percent);
    return std::clamp<std::int64_t>(raised + damage.flat, 0, limits::amount);
  };
  skill.amount = {share(damage.weapon.low), share(damage.weapon.high)};
  std::int64_t greatest = skill.amount.high;
  for (const Blast& blast : damage.blasts) {
    const Range part{blast.amount.low * blast.chance / certain,
                     blast.amount.high * blast.chance / certain};
    skill.amount = {std::min(skill.amount.low + part.low, limits::amount),
                    std::min(skill.amount.high + part.high, limits::amount)};
    if (part.high > greatest) skill.element = blast.element;
    greatest = std::max(greatest, part.high);
  }
}

}  // namespace

bool suits_mode_attack(AiType type) {
  return !is_never_used(type) && type != AiType::buff && type != AiType::debuff &&
         type != AiType::aura;
}

void warn_of_shortfalls(Rows& rows, const Row& skill, const std::vector<std::string>& shortfalls) {
  if (shortfalls.empty()) return;
  rows.warn_once(
      skill, fmt::format("{} is approximated: {}", quote(skill.name()), join(shortfalls, "; ")));
}

Tick MoveMaker::frames(std::int64_t count) const {
  return setup_.scenario().ticks_for(std::max<std::int64_t>(count, 0) * frame_ms);
}

Tick MoveMaker::state_length(const LearnedSkill& skill) const {
  return skill.row().cell("auralencalc") != nullptr ? frames(skill.calc("auralencalc")) : never;
}

PetSkill MoveMaker::blank(const std::string& name, AiType type, const Location& where) {
  PetSkill pet_skill;
  pet_skill.type = type;
  pet_skill.needs_sight = false;
  pet_skill.skill.name = setup_.action(name, where);
  pet_skill.skill.kind = kind_for(type);
  pet_skill.skill.range = pet_skill.skill.kind == SkillKind::melee ? body_.reach : anywhere;
  pet_skill.skill.recovery = body_.animation;
  return pet_skill;
}

Damage MoveMaker::blow(const std::string& mode) const {
  if (!body_.monster) return {.weapon = body_.damage, .weapon_share = 128, .blasts = {}};
  Damage damage = body_.monster->blow(mode);
  damage.weapon = {std::min(damage.weapon.low + body_.granted.weapon.low, limits::amount),
                   std::min(damage.weapon.high + body_.granted.weapon.high, limits::amount)};
  damage.blasts.insert(damage.blasts.end(), body_.granted.blasts.begin(),
                       body_.granted.blasts.end());
  return damage;
}

PetSkill MoveMaker::from_mode(const std::string& mode, AiType type) {
  PetSkill pet_skill = blank("mode_attack", type);
  pet_skill.mode_attack = true;
  pet_skill.damage = blow(mode);
  const Row missile =
      body_.monster ? rows_.find("missiles", body_.monster->row().text("Miss" + mode)) : Row();
  if (pet_skill.damage->weapon.high == 0 && pet_skill.damage->blasts.empty()) {
    const Caster nobody;
    if (const auto payload = payload_of(rows_, {rows_, missile, {1, 1}, nobody}, missile))
      add_own_damage(*payload, *pet_skill.damage);
  }
  summarise(*pet_skill.damage, pet_skill.skill);
  if (is_shot(type)) add_flight(missile, 1, pet_skill);
  if (type == AiType::summon)
    pet_skill.skill.kind = SkillKind::ranged;  // A mode has nothing to call.
  if (type == AiType::steal) pet_skill.skill.steal = certain;
  return pet_skill;
}

PetSkill MoveMaker::from_skill(const LearnedSkill& skill, AiType type, const std::string& mode) {
  const Row& row = skill.row();
  PetSkill pet_skill = blank(row.name(), type, row.where());
  pet_skill.required_level = std::clamp(row["reqlevel"], 0, 32'767);
  pet_skill.level = skill.level();
  pet_skill.bonus = std::clamp(row["aibonus"], -32'768, 32'767);
  if (is_never_used(type)) return pet_skill;
  pet_skill.resisted_by = element_named(row.text("EType"));
  pet_skill.target_corpse = row["TargetCorpse"] != 0;
  pet_skill.target_ally = row["TargetAlly"] != 0;
  pet_skill.target_pet = row["TargetPet"] != 0;
  pet_skill.finishing = row["finishing"] != 0;
  pet_skill.repeat = row["repeat"] != 0;

  shortfalls_.clear();
  note_function(skill, pet_skill);
  add_missile(skill, pet_skill);
  SkillDef& def = pet_skill.skill;
  if (def.is_attack()) {
    add_damage(skill, mode, pet_skill);
    add_hit_states(skill, pet_skill);
  } else if (type == AiType::aura) {
    add_aura(skill, pet_skill);
  } else if (type == AiType::buff || type == AiType::debuff) {
    def.state = state_from(skill, type == AiType::buff ? "aurastate" : "auratargetstate", true);
    def.state_duration = state_length(skill);
    if (type == AiType::debuff && is_among(row["srvdofunc"], {0, curse}))
      def.radius = squares(skill.calc("aurarangecalc"));
    if (!def.state) {
      shortfalls_.emplace_back("it names no state, so it is cast again and again for nothing");
    } else if (type == AiType::debuff && row["srvdofunc"] == health_link) {
      add_link(skill, pet_skill);
    }
  } else if (type == AiType::heal) {
    const std::int64_t least = std::max(skill.calc("calc1"), 0);
    def.amount = {least, std::max<std::int64_t>(least, skill.calc("calc2"))};
  }
  if (type != AiType::summon) warn_of_shortfalls(rows_, row, shortfalls_);
  return pet_skill;
}

void MoveMaker::note_function(const LearnedSkill& skill, const PetSkill& pet_skill) {
  const int function = skill.row()["srvdofunc"];
  if (!is_among(function, {0, plain_attack, bash, frenzy, self_buff, teleport, curse, raise,
                           charge_up, summon_golem, friendly_aura, hostile_aura}) &&
      !(function == health_link && pet_skill.type == AiType::debuff) &&
      !is_cleave(skill, pet_skill)) {
    shortfalls_.push_back(
        fmt::format("srvdofunc {} acts as a plain {} skill", function, word_for(pet_skill.type)));
  }
}

void MoveMaker::add_missile(const LearnedSkill& skill, PetSkill& pet_skill) {
  const char* column = missile_column(skill.row());
  if (column == nullptr) return;
  if (is_shot(pet_skill.type)) {
    add_flight(rows_.follow(skill.row(), column, "missiles", "the missile arrives at once"),
               skill.level(), pet_skill);
  } else if (skill.row().cell("srvmissile") != nullptr) {
    shortfalls_.emplace_back("its missile arrives at once");
  }
}

void MoveMaker::add_flight(const Row& missile, int level, PetSkill& pet_skill) {
  const Flight flight = flight_of(missile, level);
  if (flight.speed == 0) return;
  Scenario& scenario = setup_.scenario();
  const std::int64_t speed = std::int64_t{flight.speed} * scenario.tick_ms / frame_ms;
  pet_skill.skill.speed = static_cast<Distance>(std::clamp<std::int64_t>(speed, 1, squares(64)));
  pet_skill.skill.homing = false;
  pet_skill.skill.girth = flight.girth;
  pet_skill.flight = std::max(flight.range, one_tile);
  scenario.uses.projectiles = true;
}

void MoveMaker::add_own_damage(const LearnedSkill& source, Damage& damage) {
  if (const Range own = source.physical(); own.high > 0) damage.blasts.push_back({own});
  const std::optional<Element> element = element_named(source.row().text("EType"));
  if (const Range own = source.elemental();
      own.high > 0 && element && source.row()["progressive"] == 0) {
    damage.blasts.push_back({own, *element});
    if (element == Element::poison) shortfalls_.emplace_back("its poison hurts all at once");
  }
}

void MoveMaker::add_damage(const LearnedSkill& skill, const std::string& mode,
                           PetSkill& pet_skill) {
  const Row& row = skill.row();
  const int function = row["srvdofunc"];
  Damage damage;
  const LearnedSkill source = damage_source(rows_, skill);
  if (source.weapon_share() > 0 || row["Kick"] != 0) {
    damage = blow(mode);
    if (source.weapon_share() > 0) damage.weapon_share = source.weapon_share();
    damage.to_hit_percent = skill.to_hit();
  }
  damage.element = pet_skill.resisted_by.value_or(Element::physical);
  if (row["progressive"] == 0 && pet_skill.type == AiType::steal) {
    pet_skill.skill.steal = chance_of(skill.calc("calc1"));
  } else if (row["progressive"] == 0 && damage.weapon_share > 0 &&
             is_among(function, {0, bash, frenzy, cleave})) {
    damage.percent = skill.calc("calc1");
    damage.converted_percent = std::clamp(skill.calc("calc4"), 0, 100);
  }
  add_own_damage(source, damage);
  if (is_cleave(skill, pet_skill)) {
    damage.flat = skill.calc("calc2");
    add_arc(skill, pet_skill.skill);
  } else if (function == cleave) {
    pet_skill.skill.radius = 2 * one_tile;
  }
  if (pet_skill.type == AiType::area_ranged) {
    const int radius = skill.calc(row.cell("aurarangecalc") != nullptr ? "aurarangecalc" : "calc1");
    pet_skill.skill.radius = squares(radius > 0 ? radius : 4);
  }
  summarise(damage, pet_skill.skill);
  if (pet_skill.skill.amount.high == 0) shortfalls_.emplace_back("the tables give it no damage");
  pet_skill.damage = std::move(damage);
}

// The arc is `calc5` of a circle's `calc6` slices. `calc7` lengthens it, and `calc3` speeds it up.
void MoveMaker::add_arc(const LearnedSkill& skill, SkillDef& def) const {
  constexpr std::int64_t half_turn = 32'768;
  const int slices = skill.calc("calc6");
  def.shape = SkillDef::Shape::cone;
  def.half_angle = engine::heading_of(
      static_cast<engine::Angle>(half_turn * std::clamp(skill.calc("calc5"), 1, slices) / slices));
  def.radius = body_.reach + squares(skill.calc("calc7"));
  const std::int64_t speed = 100 + std::clamp(skill.calc("calc3"), -90, 1000);
  def.recovery = static_cast<Tick>((std::int64_t{def.recovery} * 100 + speed - 1) / speed);
}

void MoveMaker::add_link(const LearnedSkill& skill, PetSkill& pet_skill) {
  pet_skill.link = {std::max(skill.calc("calc3"), 1), std::max(skill.calc("calc2"), 1),
                    squares(skill.calc("aurarangecalc"))};
  for (StateVariant& variant : setup_.edit_state(pet_skill.skill.state).variants) {
    if (variant.source == body_.type) variant.shared_damage = chance_of(skill.calc("calc1"));
  }
  setup_.scenario().uses.links = true;
}

void MoveMaker::add_hit_states(const LearnedSkill& skill, PetSkill& pet_skill) {
  if (skill.row()["progressive"] != 0) return add_charge(skill, pet_skill);
  SkillDef& def = pet_skill.skill;
  const std::string element = lowercase(skill.row().text("EType"));
  if (element == "stun" && skill.length() > 0) {
    constexpr int longest = 250;
    def.state = stunned();
    def.state_duration = frames(std::min(skill.length(), longest));
  } else if ((element == "frze" || element == "cold") && skill.length() > 0) {
    def.state = element == "frze" ? stunned() : chilled();
    def.state_duration = frames(skill.length());
    if (element == "frze") pet_skill.chill = chilled();
  } else {
    def.state = state_from(skill, "auratargetstate", true);
    def.state_duration = state_length(skill);
  }
  if (const Symbol own =
          state_from(skill, "aurastate", skill.row().cell("auratargetstate") == nullptr)) {
    def.after_hit.push_back(state_effect(own, state_length(skill)));
  }
}

void MoveMaker::add_charge(const LearnedSkill& skill, PetSkill& pet_skill) {
  constexpr int adds_damage = 1;
  constexpr int adds_steal = 2;
  const Row& row = skill.row();
  Charge& charge = pet_skill.charge.emplace();
  charge.state = state_from(skill, "aurastate", true);
  if (!charge.state) charge.state = state_named(row.name()).name;
  setup_.edit_state(charge.state).stacks = most_charges;
  pet_skill.skill.after_hit.push_back(state_effect(charge.state, state_length(skill)));
  if (row["prgdam"] == adds_damage) charge.percent = skill.calc("calc1");
  if (row["prgdam"] == adds_steal) charge.steal = chance_of(skill.calc("calc1"));
  if (const Range own = skill.elemental(); own.high > 0 && pet_skill.damage)
    charge.blast = {own, pet_skill.damage->element};
}

void MoveMaker::add_aura(const LearnedSkill& skill, PetSkill& pet_skill) {
  SkillDef& def = pet_skill.skill;
  if (is_among(skill.row()["srvdofunc"], {hostile_aura, freezing_aura}))
    def.kind = SkillKind::debuff;
  def.radius = squares(skill.calc("aurarangecalc"));
  def.state = state_from(skill, "auratargetstate", true);
  pet_skill.own_state = state_from(skill, "aurastate", !def.state);
  const int period = skill.calc("perdelay");
  pet_skill.period = frames(period > 0 ? period : aura_frames);
  if (skill.elemental().high > 0) shortfalls_.emplace_back("its damage is left out");
}

Symbol MoveMaker::state_from(const LearnedSkill& skill, const std::string& column,
                             bool with_stats) {
  if (skill.row().text(column).empty()) return {};
  const Row row = rows_.follow(skill.row(), column, "states", "the state has no group");
  StateDef& state = state_named(row ? row.name() : lowercase(skill.row().text(column)));
  if (row["group"] != 0)
    state.group = setup_.scenario().symbols.intern(fmt::format("d2.group.{}", row["group"]));
  if (!with_stats) return state.name;
  if (std::ranges::count(state.variants, body_.type, &StateVariant::source) > 0) {
    shortfalls_.emplace_back("its state has the stats of an earlier skill that gives the same one");
    return state.name;
  }
  Bonuses bonuses;
  bonuses.take_aura_stats(skill);
  state.variants.push_back({body_.type, bonuses.add, bonuses.percent, column == "auratargetstate"});
  if (const std::vector<std::string> lacking = bonuses.lacking(false); !lacking.empty()) {
    shortfalls_.push_back("it leaves out " + join(lacking, ", "));
  }
  return state.name;
}

Symbol MoveMaker::stunned() {
  StateDef& state = state_named("stunned");
  state.stun = true;
  return state.name;
}

Symbol MoveMaker::chilled() {
  StateDef& state = state_named("cold");
  state.modify[Stat::speed_percent] = state.modify[Stat::action_speed_percent] = -certain / 2;
  return state.name;
}

StateDef& MoveMaker::state_named(const std::string& name) {
  return setup_.edit_state(setup_.scenario().symbols.intern("d2." + name));
}

PetSkill MoveMaker::from_scenario(const SkillDef& skill, TableReader& use) {
  constexpr std::array<AiType, choices(SkillKind{}).size()> by_kind{
      AiType::melee,  AiType::ranged, AiType::area_ranged, AiType::heal,   AiType::buff,
      AiType::debuff, AiType::summon, AiType::teleport,    AiType::ranged, AiType::area_ranged};
  constexpr Range modest{0, 32'767};
  PetSkill pet_skill;
  pet_skill.skill = skill;
  pet_skill.skill.recovery = std::max(skill.recovery, body_.animation);
  const Input type = use["aitype"];
  // A ground effect is rated as the kind of skill that each of its pulses is.
  SkillKind kind = skill.kind;
  const SkillKind on_state = skill.for_friends ? SkillKind::buff : SkillKind::debuff;
  if (kind == SkillKind::ground && !skill.is_attack())
    kind = skill.heals() ? SkillKind::heal : on_state;
  pet_skill.type = type.choice<AiType>(skill.steal > 0 && kind == SkillKind::melee
                                           ? AiType::steal
                                           : by_kind[static_cast<std::size_t>(kind)]);
  const SkillKind needed = kind_for(pet_skill.type);
  const bool fits = needed == kind ||
                    (needed <= SkillKind::area && (skill.is_attack() || kind == SkillKind::hate)) ||
                    (pet_skill.type == AiType::aura && skill.kind == SkillKind::debuff);
  if (!fits && !is_never_used(pet_skill.type)) {
    type.fail(fmt::format("a {} skill can't have the aitype {}", word_for(skill.kind),
                          quote(type.text())));
  }
  pet_skill.level = use["level"].small({1, modest.high}, 1);
  pet_skill.required_level = use["required_level"].small(modest, 0);
  pet_skill.bonus = use["bonus"].small({-modest.high, modest.high}, 0);
  pet_skill.target_corpse = use["target_corpse"].flag(false);
  if (pet_skill.type == AiType::buff || pet_skill.type == AiType::heal)
    pet_skill.target_ally = use["target_ally"].flag(false);
  if (pet_skill.type == AiType::buff) pet_skill.target_pet = use["target_pet"].flag(false);
  pet_skill.repeat = use["repeat"].flag(false);
  pet_skill.period = frames(aura_frames);
  if (!skill.is_attack()) return pet_skill;
  pet_skill.resisted_by = skill.element;
  pet_skill.finishing = use["finishing"].flag(false);
  if (const Input percent = use["charge_percent"]) {
    StateDef& state = state_named(setup_.scenario().symbols.name(skill.name));
    state.stacks = most_charges;
    pet_skill.charge = {.state = state.name, .percent = percent.small(modest), .blast = {}};
    pet_skill.skill.after_hit.push_back(state_effect(state.name, never));
  }
  return pet_skill;
}

}  // namespace skirmish::pet
