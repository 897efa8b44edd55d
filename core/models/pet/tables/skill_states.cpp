#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/models/pet/tables/routines.hpp"
#include "core/models/pet/tables/skills.hpp"

// The states that a move gives.
namespace skirmish::pet {
namespace {

/// What the game's code does to the bearer of a state, by its name. Null for most.
const char* coded_effect(const std::string& state) {
  static const std::map<std::string, const char*> effects{
      {"terror", "makes its bearer flee"},
      {"confuse", "makes its bearer attack at random"},
      {"attract", "turns other monsters on its bearer"},
      {"taunt", "makes its bearer come and fight in melee"},
      {"cloaked", "blinds its bearer"},
      {"dimvision", "takes only some monsters, and is shorter in the higher difficulties"},
      {"slowmissiles", "slows its bearer's missiles"},
      {"sanctuary", "lets its bearer ignore the physical resistance of the undead"}};
  const auto found = effects.find(lowercase(state));
  return found != effects.end() ? found->second : nullptr;
}

}  // namespace

StateDef& state_named(Setup& setup, const std::string& name) {
  return setup.edit_state(setup.scenario().symbols.intern("d2." + name));
}

void declare_ailments(Setup& setup, Config& config) {
  if (std::exchange(config.uses.tables, true)) return;
  const auto plain = [&](const char* name) { return state_named(setup, name).name; };
  const auto holding = [&](const char* name) {
    state_named(setup, name).stun = true;
    return plain(name);
  };
  // Its strength is the percentage by which it slows.
  const auto slowing = [&](const char* name) {
    StateDef& state = state_named(setup, name);
    state.modify[Stat::speed_percent] = state.modify[Stat::action_speed_percent] = -certain / 100;
    config.state_traits.push_back({state.name, {}, {}});
    config.state_traits.back().traits[Trait::other_rate] = -1;
    return state.name;
  };
  config.ailments = {plain("poison"),     slowing("cold"),
                     holding("frozen"),   plain("shatter"),
                     holding("stunned"),  slowing("slow"),
                     plain("dimvision"),  holding("hit_recovery"),
                     holding("blocking"), setup.scenario().symbols.intern("d2.thorns")};
  for (const Symbol state : {config.ailments.frozen, config.ailments.brittle})
    setup.edit_state(state).shatters = true;
  setup.edit_state(config.ailments.poison).stops_regeneration = true;
}

Tick MoveMaker::state_length(const LearnedSkill& skill) const {
  return skill.row().cell("auralencalc") != nullptr ? frames(skill.calc("auralencalc")) : never;
}

Symbol MoveMaker::state_from(const LearnedSkill& skill, const std::string& column) {
  const std::string name = skill.row().text(column);
  if (name.empty()) return {};
  const Row row =
      rows_.involve(rows_.follow(skill.row(), column, "states", "the state has no group"));
  if (const char* effect = coded_effect(name))
    shortfalls_.push_back(fmt::format("in the game its state {} {}", quote(name), effect));
  StateDef& state = state_named(setup_, row ? row.name() : lowercase(name));
  Symbols& symbols = setup_.scenario().symbols;
  state.stops_regeneration |= row["life"] != 0;
  if (row["curse"] != 0) state.group = symbols.intern("d2.curse");
  if (row["group"] != 0) state.group = symbols.intern(fmt::format("d2.group.{}", row["group"]));
  return state.name;
}

Symbol MoveMaker::state_with_stats(const LearnedSkill& skill, const std::string& column) {
  const Symbol state = state_from(skill, column);
  if (!state) return state;
  Bonuses bonuses;
  bonuses.take_aura_stats(skill);
  give_stats(state, bonuses, column == "auratargetstate");
  return state;
}

void MoveMaker::give_stats(Symbol state, const Bonuses& bonuses, bool is_on_others) {
  std::vector<StateVariant>& variants = setup_.edit_state(state).variants;
  if (std::ranges::count(variants, body_.type, &StateVariant::source) > 0) {
    shortfalls_.emplace_back("its state has the stats of an earlier skill that gives the same one");
    return;
  }
  variants.push_back({body_.type, bonuses.engine_stats(), {}, is_on_others});
  const Traits traits = bonuses.traits();
  if (traits != Traits{}) config_.state_traits.push_back({state, body_.type, traits});
  config_.uses.poison |= traits(Elemental::most, Element::poison) > 0;
  note_lacking(bonuses.lacking(false), shortfalls_);
}

Filter MoveMaker::filter_of(const Row& skill) {
  constexpr int undead_only = 4;
  constexpr int in_sight = 0x200;
  constexpr int no_bosses = 0x4000;
  constexpr int no_prime_evils = 0x40000;
  const int flags = skill["aurafilter"];
  if ((flags & undead_only) != 0)
    shortfalls_.emplace_back("it reaches all, though its aurafilter limits it to the undead");
  return {(flags & in_sight) != 0, (flags & no_bosses) != 0, (flags & no_prime_evils) != 0};
}

void MoveMaker::add_buff(const LearnedSkill& skill, PetSkill& pet_skill) {
  pet_skill.skill.state = state_with_stats(skill, "aurastate");
  pet_skill.skill.state_duration = state_length(skill);
  pet_skill.needs_corpse = skill.row()["srvdofunc"] == routine::fenris_rage;
  pet_skill.target_corpse |= pet_skill.needs_corpse;
  if (skill.row()["srvdofunc"] == routine::enchant && skill.row().has("Param3"))
    shortfalls_.emplace_back("it adds its whole damage to missiles, and not just Param3 percent");
  if (!pet_skill.skill.state)
    shortfalls_.emplace_back("it names no state, so it is cast again and again for nothing");
}

void MoveMaker::add_debuff(const LearnedSkill& skill, PetSkill& pet_skill) {
  const int function = skill.row()["srvdofunc"];
  SkillDef& def = pet_skill.skill;
  def.state = state_with_stats(skill, "auratargetstate");
  def.state_duration = state_length(skill);
  if (const Filter filter = filter_of(skill.row());
      filter.spares_bosses || filter.spares_prime_evils)
    shortfalls_.emplace_back("it reaches bosses, though its aurafilter spares them");
  if (is_among(function, {routine::none, routine::curse, routine::inner_sight}))
    def.radius = squares(skill.calc("aurarangecalc"));
  pet_skill.around_self = function == routine::inner_sight;
  if (pet_skill.around_self) def.range = def.radius;
  if (!def.state) {
    shortfalls_.emplace_back("it names no state, so it is cast again and again for nothing");
  } else if (function == routine::health_link) {
    add_link(skill, pet_skill);
  }
}

// Its own state only lists those that it has linked, and its event shares the damage.
void MoveMaker::add_link(const LearnedSkill& skill, PetSkill& pet_skill) {
  constexpr int share_with_linked = 38;
  const Row& row = skill.row();
  const int most = skill.calc("calc2");
  pet_skill.link = {std::max(skill.calc("calc3"), 1),
                    most > 0 ? most : std::numeric_limits<int>::max(),
                    squares(skill.calc("aurarangecalc"))};
  for (StateVariant& variant : setup_.edit_state(pet_skill.skill.state).variants) {
    if (variant.source == body_.type) variant.shared_damage = chance_of(skill.calc("calc1"));
  }
  setup_.scenario().uses.links = true;
  rows_.pass_over(row, "aurastate");
  if (row["auraeventfunc1"] == share_with_linked) (void)row.cell("auraevent1");
}

void MoveMaker::add_hit_states(const LearnedSkill& skill, PetSkill& pet_skill) {
  const Row& row = skill.row();
  if (row["progressive"] != 0) return add_charge(skill, pet_skill);
  if (is_among(row["srvdofunc"], {routine::frenzy, routine::monster_frenzy}))
    return add_frenzy(skill, pet_skill);
  SkillDef& def = pet_skill.skill;
  def.state = state_with_stats(skill, "auratargetstate");
  def.state_duration = state_length(skill);
  const Symbol own =
      def.state ? state_from(skill, "aurastate") : state_with_stats(skill, "aurastate");
  if (!own) return;
  if (row["srvstfunc"] == start_routine::berserk) {
    pet_skill.on_start = state_effect(own, frames(skill.calc("calc2")));
    return;
  }
  def.after_hit.push_back(state_effect(own, state_length(skill)));
  if (row["srvstfunc"] == start_routine::bash)
    shortfalls_.emplace_back("its own state follows a hit, and does not just last while it swings");
}

// Its stats are those of level 1 after one hit, of level 2 after two, and so on up to its own.
void MoveMaker::add_frenzy(const LearnedSkill& skill, PetSkill& pet_skill) {
  constexpr int most_stages = 99;
  const Symbol first = state_from(skill, "aurastate");
  pet_skill.alternates = skill.row()["srvdofunc"] == routine::frenzy;
  if (!first) return;
  Symbols& symbols = setup_.scenario().symbols;
  const std::string name = symbols.name(first);
  const Symbol listed = setup_.edit_state(first).group;
  const Symbol group = listed ? listed : first;
  for (int stage = 1; stage <= std::min(skill.level(), most_stages); ++stage) {
    const Symbol state = stage == 1 ? first : symbols.intern(fmt::format("{}.{}", name, stage));
    setup_.edit_state(state).group = group;
    Bonuses bonuses;
    bonuses.take_aura_stats({rows_, skill.row(), {stage, stage}, caster_});
    give_stats(state, bonuses, false);
    pet_skill.frenzy.push_back(state_effect(state, state_length(skill)));
  }
}

void MoveMaker::add_charge(const LearnedSkill& skill, PetSkill& pet_skill) {
  constexpr int adds_damage = 1;
  constexpr int adds_steal = 2;
  const Row& row = skill.row();
  Charge& charge = pet_skill.charge.emplace();
  charge.state = state_with_stats(skill, "aurastate");
  if (!charge.state) charge.state = state_named(setup_, row.name()).name;
  setup_.edit_state(charge.state).stacks = most_charges;
  pet_skill.skill.after_hit.push_back(state_effect(charge.state, state_length(skill)));
  if (row["prgdam"] == adds_damage) charge.percent = skill.calc("calc1");
  if (row["prgdam"] == adds_steal) charge.steal = chance_of(skill.calc("calc1"));
  if (const Range own = skill.elemental(); own.high > 0)
    charge.blast = blast_of(row.text("EType"), own, skill.length());
  config_.uses.poison |= charge.blast && charge.blast->element == Element::poison;
}

void MoveMaker::add_aura(const LearnedSkill& skill, PetSkill& pet_skill) {
  constexpr int shortest_period = 5;
  const Row& row = skill.row();
  const bool hostile = is_among(row["srvdofunc"], {routine::hostile_aura, routine::freezing_aura});
  const bool is_marked = row["aura"] != 0;  // A table that lacks that column lacks the others too.
  const int period = skill.calc("perdelay");
  SkillDef& def = pet_skill.skill;
  Aura& aura = pet_skill.aura.emplace();
  config_.uses.auras = true;
  aura.period = frames(period > 0 || is_marked ? std::max(period, shortest_period) : aura_frames);
  aura.at_once = !is_marked || row["immediate"] != 0;
  pet_skill.filter = filter_of(row);
  def.kind = hostile ? SkillKind::debuff : SkillKind::buff;
  def.radius = squares(skill.calc("aurarangecalc"));
  def.state = state_from(skill, "auratargetstate");
  aura.own_state = state_from(skill, "aurastate");

  Bonuses bonuses;
  bonuses.take_aura_stats(skill);
  if (!hostile) aura.healing = std::max(std::exchange(bonuses.stats["hitpoints"], 0), 0);
  if (const int speed = bonuses["velocitypercent"];
      row["srvdofunc"] == routine::freezing_aura && speed < 0 &&
      std::ranges::all_of(bonuses.stats, [&](const auto& stat) { return stat.second == speed; })) {
    aura.chill = -std::max(speed, -100);
    for (auto& [name, value] : bonuses.stats) value = -1;
  }
  if (def.state || (aura.own_state && !hostile))
    give_stats(def.state ? def.state : aura.own_state, bonuses, static_cast<bool>(def.state));
  if (!hostile) {
    // What its `passivestate` gives is for one who has the skill and uses another.
    for (int i = 1; i <= d2::passive_stats && row.has("passivestate"); ++i)
      rows_.pass_over(row, fmt::format("passivestat{}", i));
    return;
  }
  Bonuses own;
  own.take_passive_stats(skill);
  if (aura.own_state && aura.own_state != def.state) give_stats(aura.own_state, own, false);
  Damage damage{.means = Damage::Means::field, .staggers = false};
  take_results(row["ResultFlags"], damage);
  add_own_damage(skill, damage);
  if (damage.is_empty()) return;
  // Only Resurrected has this rule, and only its table has a Param9.
  if (row.has("Param6") && rows_.uses("skills", "Param9"))
    damage.closeness_percent = std::clamp(row["Param6"], 0, 10'000);
  set_damage(std::move(damage), pet_skill);
}

}  // namespace skirmish::pet
