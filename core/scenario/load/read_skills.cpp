#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/scenario/load/readers.hpp"

namespace skirmish {
namespace {

constexpr Range any_range{1, limits::map_side};

enum class Affects : std::uint8_t { enemies, friends };
constexpr std::array<std::string_view, 2> choices(Affects /*tag*/) {
  return {"enemies", "friends"};
}

void read_skill_state(Setup& setup, TableReader& table, SkillDef& skill) {
  const Input name = table["state"];
  if (!name && skill.kind != SkillKind::buff && skill.kind != SkillKind::debuff) return;
  skill.state = setup.state(name);
  const Tick own = setup.scenario().state(skill.state).duration;
  skill.state_duration =
      skill.kind == SkillKind::ground ? own : setup.duration(table["duration_ms"], own);
}

void read_hate(Setup& setup, TableReader& table, SkillDef& skill) {
  const bool only_hate = skill.kind == SkillKind::hate;
  if (only_hate && table["transfer_percent"]) {
    skill.transfer_percent = table["transfer_percent"].small({1, 100});
    table.set_context(R"(for a skill with "transfer_percent")");
    return;
  }
  if (const Input hate = table["hate"])
    skill.hate = hate.integer({only_hate ? -limits::amount : 0, limits::amount});
  if (only_hate || skill.is_attack() || skill.heals()) {
    skill.hate_percent = table["hate_percent"].small({0, 100'000}, 100);
  }
  if (only_hate) skill.all_haters = table["all_haters"].flag(false);
  if (skill.is_attack() || only_hate) skill.taunt = setup.duration(table["taunt_ms"], 0);
  if (only_hate && !skill.hate && skill.hate_percent == 100 && skill.taunt == 0) {
    table["kind"].fail(
        R"(a hate skill needs "hate", "hate_percent", "taunt_ms" or "transfer_percent")");
  }
}

void read_ground(Setup& setup, TableReader& table, SkillDef& skill) {
  const Input damage = table["damage"];
  const Input heal = table["heal"];
  if (damage && heal) heal.fail(R"(a ground effect has "damage" or "heal", not both)");
  if (damage || heal) {
    skill.amount = (damage ? damage : heal).span(any_amount);
    if (skill.amount.high == 0) (damage ? damage : heal).mismatch("above 0");
    skill.for_friends = !damage;
  } else if (table["state"]) {
    skill.for_friends = table["affects"].choice<Affects>(Affects::enemies) == Affects::friends;
  } else {
    table["kind"].fail(R"(a ground effect needs "damage", "heal" or "state")");
  }
  const std::int64_t pulse_ms = table["pulse_ms"].integer({1, limits::duration_ms}, 1000);
  const Input duration = table["duration_ms"];
  skill.pulse = setup.scenario().ticks_for(pulse_ms);
  skill.lifetime = setup.period(duration);
  if (skill.lifetime < skill.pulse)
    duration.fail(fmt::format("the effect would end before its first pulse, at {} ms", pulse_ms));
}

void read_area(TableReader& table, SkillDef& skill) {
  const bool needed = skill.kind == SkillKind::area || skill.kind == SkillKind::ground;
  skill.radius = table["radius"].distance(any_range, needed ? std::nullopt : std::optional(0));
  if (const Input shape = table["shape"]) {
    skill.shape = shape.choice<SkillDef::Shape>();
    if (skill.radius == 0) shape.fail(R"(a shape needs a "radius", which is how far it reaches)");
  }
  if (skill.shape != SkillDef::Shape::circle) {
    const Input range = table["range"];
    if (!range) skill.range = skill.radius;
    if (skill.range > skill.radius)
      range.fail(R"(a cone or a line reaches only as far as its "radius")");
  }
  if (skill.shape == SkillDef::Shape::cone) {
    const std::int64_t half = table["angle"].scaled({1, 360}, 32'768, std::int64_t{90} * 32'768);
    skill.half_angle = engine::heading_of(static_cast<engine::Angle>(half / 360));
  } else if (const Input angle = table["angle"]) {
    angle.fail(R"("angle" needs shape = "cone")");
  }
  if (skill.shape == SkillDef::Shape::line) {
    skill.width = table["width"].distance(any_range, one_tile);
  } else if (const Input width = table["width"]) {
    width.fail(R"("width" needs shape = "line")");
  }
}

void read_flight(Setup& setup, TableReader& table, SkillDef& skill) {
  const Input speed = table["speed"];
  const Input homing = table["homing"];
  if (!speed) {
    if (homing) homing.fail(R"("homing" is for a projectile, which needs a "speed")");
    return;
  }
  const std::int64_t a_second = speed.distance({0, limits::tiles_per_second});
  skill.speed = static_cast<Distance>((a_second * setup.scenario().tick_ms + 999) / 1000);
  skill.homing = homing.flag(true);
  skill.girth = one_tile / 4;
  if (skill.speed > 0 && skill.shape != SkillDef::Shape::circle)
    speed.fail("a cone or a line starts at the caster, so it can't be a projectile");
  if (!skill.homing && !skill.is_hostile() && skill.radius == 0)
    homing.fail(R"(a projectile for a friend must be homing, unless it has a "radius")");
}

void read_channel(Setup& setup, TableReader& table, SkillDef& skill) {
  const Input length = table["channel_ms"];
  const Input pulse = table["pulse_ms"];
  if (!length) {
    if (pulse) pulse.fail(R"("pulse_ms" needs a "channel_ms")");
    return;
  }
  engine::Channel& channel = skill.channel;
  channel.ms = length.integer({1, limits::duration_ms});
  channel.pulse_ms = pulse.integer({1, limits::duration_ms}, 1000);
  if (channel.ms < channel.pulse_ms)
    length.fail(
        fmt::format("the channel would end before its first pulse, at {} ms", channel.pulse_ms));
  channel.ticks = setup.scenario().ticks_for(channel.ms);
  skill.cast_time += channel.ticks;
}

void read_blow(Setup& setup, TableReader& table, SkillDef& skill) {
  constexpr int most_hits = 100;
  skill.amount = table["damage"].span(any_amount);
  skill.element = table["element"].choice<Element>(Element::physical);
  skill.steal = table["steal"].chance(0);
  if (const Input lock = table["interrupt_ms"]) skill.interrupt = setup.duration(lock);
  skill.hits = table["hits"].small({1, most_hits}, 1);
  for (const Input& bonus : table["bonus"].entries())
    skill.bonuses.push_back({read_name(setup, bonus), bonus.integer(any_amount)});
}

/// For a skill that acts on the unit or the area that it is aimed at.
void read_payload(Setup& setup, TableReader& table, SkillDef& skill) {
  read_area(table, skill);
  if (skill.kind == SkillKind::heal) skill.amount = table["heal"].span(any_amount);
  if (skill.is_attack()) read_blow(setup, table, skill);
  if (skill.kind <= SkillKind::area || skill.kind == SkillKind::debuff)
    skill.knockback = table["knockback"].tiles(0);
  if (skill.kind != SkillKind::ground) read_channel(setup, table, skill);
  read_skill_state(setup, table, skill);
  read_flight(setup, table, skill);
  if (!skill.is_hostile()) return;
  const Input friendly_fire = table["friendly_fire"];
  skill.friendly_fire = friendly_fire.flag(false);
  if (skill.friendly_fire && skill.radius == 0 && skill.homing)
    friendly_fire.fail(R"(only a skill with a "radius", or with homing = false, can hit a friend)");
}

SkillDef read_skill(Setup& setup, const Input& entry, const std::vector<std::string>& type_names) {
  TableReader table(entry, "");
  SkillDef skill;
  skill.name = read_name(setup, entry);
  skill.where = entry.where();
  skill.kind = table["kind"].choice<SkillKind>();
  table.set_context(fmt::format("for a skill of kind {}", quote(table["kind"].text())));
  const bool close = skill.kind == SkillKind::melee || skill.kind == SkillKind::summon;
  skill.range = table["range"].distance(any_range, close ? one_tile + half_tile : 8 * one_tile);
  skill.cost = table["cost"].integer(any_amount, 0);
  skill.cooldown = setup.duration(table["cooldown_ms"], setup.scenario().ticks_for(1000));
  skill.recovery = setup.duration(table["recovery_ms"], 0);
  skill.cast_time = setup.duration(table["cast_ms"], 0);
  if (skill.kind == SkillKind::ground) read_ground(setup, table, skill);
  read_hate(setup, table, skill);

  if (skill.kind == SkillKind::summon) {
    constexpr Range few{1, 10'000};
    skill.summon = static_cast<TypeId>(table["summon"].one_of(type_names, "type"));
    skill.summon_count = table["count"].small(few, 1);
    skill.summon_cap = table["cap"].small(few, skill.summon_count);
  } else if (skill.kind != SkillKind::teleport && !skill.all_haters &&
             skill.transfer_percent == 0) {
    read_payload(setup, table, skill);
  }
  table.finish();
  return skill;
}

}  // namespace

void read_skills(Setup& setup, const Input& skills, const Input& types) {
  const std::vector<std::string> type_names = names_of(types.entries(), &Input::name);
  Scenario& scenario = setup.scenario();
  for (const Input& entry : skills.entries()) {
    const SkillDef& skill = scenario.skills.emplace_back(read_skill(setup, entry, type_names));
    scenario.skill_number.set(skill.name, scenario.skills.size());
    scenario.uses.casts |= skill.cast_time > 0;
    scenario.uses.projectiles |= skill.speed > 0;
    scenario.uses.grounds |= skill.kind == SkillKind::ground;
  }
}

}  // namespace skirmish
