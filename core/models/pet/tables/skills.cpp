#include "core/models/pet/tables/skills.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/document/record.hpp"
#include "core/models/pet/tables/missiles.hpp"
#include "core/models/pet/tables/routines.hpp"

namespace skirmish::pet {
namespace {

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

/// Whether a skill's routine is simulated when the skill is used as this kind.
bool suits(int function, const PetSkill& pet_skill) {
  if (function == routine::none) return true;
  if (pet_skill.type == AiType::aura) return is_aura_routine(function);
  switch (pet_skill.skill.kind) {
    case SkillKind::buff:
      return is_among(function, {routine::self_buff, routine::enchant, routine::fenris_rage});
    case SkillKind::debuff:
      return is_among(function, {routine::curse, routine::inner_sight, routine::health_link});
    case SkillKind::teleport:
      return is_among(function, {routine::teleport, routine::monster_teleport});
    case SkillKind::summon:
      return true;  // The type that it calls is made by that routine, and says what it lacks.
    case SkillKind::heal:
      return false;
    default:
      return is_firing_routine(function) ||
             is_among(function, {routine::attack, routine::bash, routine::jab, routine::frenzy,
                                 routine::monster_frenzy, routine::charge_up,
                                 routine::corpse_explosion, routine::static_field}) ||
             (function == routine::cleave && pet_skill.skill.shape == SkillDef::Shape::cone) ||
             (function == routine::blade_sentinel && pet_skill.volley && pet_skill.flight == 0);
  }
}

/// Whether the game lets it act at each event of its animation, and not just at the first.
bool acts_at_every_event(const LearnedSkill* skill, const std::string& mode,
                         const PetSkill& pet_skill) {
  if (pet_skill.volley) return !is_sequence(mode);
  if (!pet_skill.skill.is_attack() || pet_skill.skill.radius > 0) return false;
  return skill == nullptr ||
         is_among(skill->row()["srvdofunc"],
                  {routine::attack, routine::jab, routine::frenzy, routine::monster_frenzy});
}

/// The column of monstats.txt that names the missile of a mode.
std::string mode_missile_column(const std::string& mode) {
  return mode == "SC" ? "MissC" : "Miss" + mode;
}

}  // namespace

bool suits_mode_attack(AiType type) {
  return !is_never_used(type) && type != AiType::buff && type != AiType::debuff &&
         type != AiType::aura;
}

void note_lacking(const std::vector<std::string>& stats, std::vector<std::string>& shortfalls) {
  if (stats.empty()) return;
  const std::string words = fmt::format("it leaves out the {} {}",
                                        stats.size() == 1 ? "stat" : "stats", join(stats, ", "));
  if (std::ranges::count(shortfalls, words) == 0) shortfalls.push_back(words);
}

void warn_of_shortfalls(Rows& rows, const Row& row, const std::vector<std::string>& shortfalls) {
  if (shortfalls.empty()) return;
  rows.warn(row.where(), approximated,
            fmt::format("{} is approximated: {}", quote(row.name()), join(shortfalls, "; ")));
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

bool MoveMaker::is_armed(const std::string& mode) const {
  const Damage damage = blow(mode, columns_for(mode), whole_weapon, Damage::Means::missile);
  return damage.weapon.high > 0 || !damage.blasts.empty() ||
         (body_.monster && body_.monster->row().has(mode_missile_column(mode)));
}

PetSkill MoveMaker::from_mode(const std::string& mode, AiType type) {
  PetSkill pet_skill = blank("mode_attack", type);
  pet_skill.mode_attack = true;
  if (type == AiType::summon)
    pet_skill.skill.kind = SkillKind::ranged;  // A mode has nothing to call.
  if (type == AiType::steal) pet_skill.skill.steal = certain;
  shortfalls_.clear();
  const Row row = body_.monster ? body_.monster->row() : Row();
  const std::string name = pet_skill.skill.is_attack() ? row.text(mode_missile_column(mode)) : "";
  const Row missile = rows_.find("missiles", name);
  if (!name.empty() && !missile)
    shortfalls_.push_back(
        fmt::format("missiles has no row {}, so its mode attack arrives at once", quote(name)));
  const int level = 1 + config_.profiles[body_.type].rules.skill_bonus;
  const LearnedSkill shooter(rows_, {}, {level, level}, caster_);
  if (!missile || !add_volley(shooter, missile, mode, pet_skill)) {
    const bool is_melee = pet_skill.skill.kind == SkillKind::melee;
    Damage damage = blow(mode, columns_for(mode), whole_weapon,
                         is_melee ? Damage::Means::melee : Damage::Means::missile);
    if (damage.weapon.high == 0 && damage.blasts.empty()) {
      if (const auto payload = payload_of(rows_, shooter, missile))
        add_own_damage(*payload, damage);
    }
    set_damage(std::move(damage), pet_skill);
    if (is_shot(type)) add_plain_flight(shooter, missile, pet_skill);
  }
  add_animation(nullptr, mode, pet_skill);
  if (row) warn_of_shortfalls(rows_, row, shortfalls_);
  return pet_skill;
}

PetSkill MoveMaker::from_skill(const LearnedSkill& skill, AiType type, std::string mode) {
  const Row& row = skill.row();
  PetSkill pet_skill = blank(row.name(), type, row.where());
  pet_skill.required_level = std::clamp(row["reqlevel"], 0, 32'767);
  pet_skill.level = skill.level();
  pet_skill.bonus = std::clamp(row["aibonus"], -32'768, 32'767);
  if (is_never_used(type)) return pet_skill;
  declare_ailments(setup_, config_);
  rows_.involve(row, type == AiType::summon ? Rows::Part::some : Rows::Part::whole);
  pet_skill.resisted_by = element_named(row.text("EType"));
  pet_skill.target_corpse = row["TargetCorpse"] != 0;
  pet_skill.target_ally = row["TargetAlly"] != 0;
  pet_skill.target_pet = row["TargetPet"] != 0;
  pet_skill.finishing = row["finishing"] != 0;
  pet_skill.repeat = row["repeat"] != 0;
  pet_skill.needs_sight = row["LineOfSight"] != 0;
  if (!body_.has_charges) rows_.pass_over(row, "prgchargesconsumed");
  if (mode.empty()) mode = row.text("monanim");
  if (mode.empty() || lowercase(mode) == "xx") mode = "A1";

  shortfalls_.clear();
  SkillDef& def = pet_skill.skill;
  if (def.is_attack()) {
    add_attack(skill, mode, pet_skill);
  } else if (type == AiType::aura) {
    add_aura(skill, pet_skill);
  } else if (type == AiType::buff) {
    add_buff(skill, pet_skill);
  } else if (type == AiType::debuff) {
    add_debuff(skill, pet_skill);
  } else if (type == AiType::heal) {
    const std::int64_t least = std::max(skill.calc("calc1"), 0);
    def.amount = {least, std::max<std::int64_t>(least, skill.calc("calc2"))};
  }
  if (type != AiType::aura) add_animation(&skill, mode, pet_skill);
  note_routines(skill, pet_skill);
  warn_of_shortfalls(rows_, row, shortfalls_);
  return pet_skill;
}

void MoveMaker::note_routines(const LearnedSkill& skill, const PetSkill& pet_skill) {
  const int start = skill.row()["srvstfunc"];
  const int function = skill.row()["srvdofunc"];
  if (!suits(function, pet_skill)) {
    shortfalls_.insert(shortfalls_.begin(), fmt::format("{} acts as a plain {} skill",
                                                        describe_routine("srvdofunc", function),
                                                        word_for(pet_skill.type)));
  } else if (!is_simulated_start(start)) {
    shortfalls_.push_back(describe_routine("srvstfunc", start) + " is left out");
  }
}

void MoveMaker::add_animation(const LearnedSkill* skill, const std::string& mode,
                              PetSkill& pet_skill) {
  const Row row = skill != nullptr ? skill->row() : Row();
  const int function = row["srvdofunc"];
  const bool streams =
      pet_skill.volley && is_among(function, {routine::inferno, routine::monster_inferno});
  const bool is_hastened =
      is_among(row["srvstfunc"], {start_routine::bash, start_routine::double_swing}) ||
      function == routine::cleave;
  const int haste =
      skill != nullptr && is_hastened ? std::clamp(skill->calc("calc3"), -90, 1000) : 0;
  if (type_config_.trap && type_config_.trap->kind == Trap::Kind::blade) return;

  std::optional<Animation> animation;
  if (!body_.looks.code.empty()) {
    animation = find_animation(rows_, body_.looks, mode);
    const std::string name = quote(body_.looks.name_of(mode));
    if (!animation) {
      shortfalls_.push_back(
          fmt::format(R"(the animation {} is not known, so it takes "animation_ms")", name));
    } else if (animation->events.empty()) {
      shortfalls_.push_back(fmt::format(
          "the animation {} has no frame at which to act, so it acts at the last", name));
      animation->events = {animation->frames - 1};
    }
  }
  if (!animation && !streams) {
    SkillDef& def = pet_skill.skill;
    def.recovery =
        static_cast<Tick>((std::int64_t{def.recovery} * 100 + 99 + haste) / (100 + haste));
    if (def.is_attack() &&
        is_among(function, {routine::frenzy, routine::monster_frenzy, routine::jab}))
      def.hits = 2;
    return;
  }
  if (!animation) animation = Animation{.events = {0}};
  if (!acts_at_every_event(skill, mode, pet_skill)) animation->events.resize(1);
  if (skill != nullptr && streams) {
    const int period = function == routine::inferno ? 2 : skill->calc("calc3");
    const int tail = body_.monster ? body_.monster->body()["InfernoLen"] : 0;
    animation->stream = {std::clamp(skill->calc("calc2"), 1, 10'000), std::clamp(period, 1, 10'000),
                         std::clamp(tail, 1, 255)};
  }
  const std::string lower = lowercase(mode);
  if (lower != "a1" && lower != "a2" && (lower == "sc" || row["UseAttackRate"] == 0))
    animation->pace = lower == "sc" ? Animation::Pace::cast : Animation::Pace::other;
  animation->rate_bonus = haste;
  pet_skill.animation = std::move(animation);
  pet_skill.skill.recovery = 0;
  config_.uses.animations = true;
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
  if (pet_skill.type == AiType::aura) {
    pet_skill.aura = {frames(aura_frames)};
    config_.uses.auras = true;
  }
  if (!skill.is_attack()) return pet_skill;
  pet_skill.resisted_by = skill.element;
  pet_skill.finishing = use["finishing"].flag(false);
  if (const Input percent = use["charge_percent"]) {
    StateDef& state = state_named(setup_, setup_.scenario().symbols.name(skill.name));
    state.stacks = most_charges;
    pet_skill.charge = {.state = state.name, .percent = percent.small(modest), .blast = {}};
    pet_skill.skill.after_hit.push_back(state_effect(state.name, never));
  }
  return pet_skill;
}

}  // namespace skirmish::pet
