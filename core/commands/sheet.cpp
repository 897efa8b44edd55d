#include "core/commands/sheet.hpp"

#include "core/base/text.hpp"
#include "core/runs/run.hpp"
#include "core/scenario/load/imports.hpp"
#include "core/scenario/load/row_account.hpp"

namespace skirmish {
namespace {

Value pair_of(Range range) {
  return list_of(std::vector{Value::integer(range.low), Value::integer(range.high)});
}

/// To a hundredth.
Value tiles_of(Distance distance) {
  return Value::scaled((std::int64_t{distance} * 100 + half_tile) / one_tile, 100);
}

void add_skill(const Scenario& scenario, const SkillDef& skill, Value& skills) {
  Value& entry = skills.table_at(scenario.symbols.name(skill.name));
  entry.set("kind", Value::text(word_for(skill.kind)));
  if (skill.amount.high > 0) entry.set(skill.heals() ? "healing" : "damage", pair_of(skill.amount));
  if (skill.amount.high > 0 && !skill.heals())
    entry.set("element", Value::text(word_for(skill.element)));
  if (skill.hits > 1) entry.set("hits", Value::integer(skill.hits));
  for (const engine::Bonus& bonus : skill.bonuses)
    entry.table_at("bonus").set(scenario.symbols.name(bonus.tag), Value::integer(bonus.damage));
  if (skill.knockback > 0) entry.set("knockback", Value::integer(skill.knockback));
  if (const engine::Channel& channel = skill.channel; channel.ticks > 0) {
    entry.set("channel_ms", Value::integer(channel.ms));
    entry.set("pulse_ms", Value::integer(channel.pulse_ms));
  }
  entry.set("range", tiles_of(skill.range));
  if (skill.cooldown > 0)
    entry.set("cooldown_ms", Value::integer(std::int64_t{skill.cooldown} * scenario.tick_ms));
}

Value sheet_of(const Scenario& scenario, TypeId id) {
  const UnitType& type = scenario.types[id];
  Value sheet = record(
      {{"name", Value::text(type.name)}, {"model", Value::text(scenario.model_names[type.model])}});
  Value stats = record({{"level", Value::integer(type.level)},
                        {"hp", Value::integer(type.hp)},
                        {"speed", tiles_of(type.speed)}});
  for (const auto& [name, rate] :
       {std::pair("hp_regen", type.hp_regen),
        {"mana", type.mana},
        {"mana_regen", type.mana_regen},
        {"shield", type.shield.full},
        {"shield_regen", type.shield.regen},
        {"shield_delay_ms", std::int64_t{type.shield.delay} * scenario.tick_ms}}) {
    if (rate != 0) stats.set(name, Value::scaled(rate.thousandths, engine::Rate::scale));
  }
  if (type.shield.defence) stats.set("shield_defence", Value::integer(*type.shield.defence));
  if (!type.tags.empty())
    stats.set("tags", list_of(type.tags,
                              [&](Symbol tag) { return Value::text(scenario.symbols.name(tag)); }));
  if (type.damage.high > 0) stats.set("damage", pair_of(type.damage));
  for (std::size_t i = 0; i < stat_info.size(); ++i) {
    const StatInfo& info = stat_info[i];
    const std::int64_t value = type.stats[static_cast<Stat>(i)];
    if (value != info.fallback * info.scale)
      stats.set(std::string(info.name), Value::scaled(value, info.scale));
  }
  sheet.set("stats", std::move(stats));
  sheet.table_at("ai");
  for (const Symbol name : type.skills)
    add_skill(scenario, *scenario.skill(name), sheet.table_at("skills"));
  for (const SkillDef& skill : type.own_skills)
    add_skill(scenario, skill, sheet.table_at("skills"));
  scenario.models[type.model]->describe(scenario, id, sheet);

  Value skills = Value::array();
  for (const Value& skill : sheet.table_at("skills").children()) {
    Value& entry = skills.append(record({{"name", Value::text(skill.key())}}));
    for (const Value& cell : skill.children()) entry.set(cell.key(), cell);
  }
  sheet.set("skills", std::move(skills));
  return sheet;
}

void add_cells(const std::vector<RowAccounts::Row>& rows, bool lists_them, Value& result) {
  using Row = RowAccounts::Row;
  constexpr std::array<std::pair<const char*, std::vector<std::string> Row::*>, 3> fates{
      {{"read", &Row::read},
       {"without_effect", &Row::without_effect},
       {"reported", &Row::reported}}};
  Value counts = record({{"rows", Value::integer(std::ssize(rows))}});
  for (const auto& [key, columns] : fates) {
    std::int64_t count = 0;
    for (const Row& row : rows) count += std::ssize(row.*columns);
    counts.set(key, Value::integer(count));
  }
  result.set("cells", std::move(counts));
  if (!lists_them) return;
  result.set("rows", list_of(rows, [&](const Row& row) {
               Value entry = record({{"name", Value::text(row.name)},
                                     {"file", Value::text(row.where.file ? *row.where.file : "")},
                                     {"line", Value::integer(row.where.line)}});
               for (const auto& [key, columns] : fates) entry.set(key, list_of(row.*columns));
               return entry;
             }));
}

}  // namespace

void list_skill_use(const Scenario& scenario, const SkillUse& use, Value& list) {
  for (std::size_t id = 0; id < scenario.types.size(); ++id) {
    const UnitType& type = scenario.types[id];
    if (!type.rates_skills) continue;
    auto tallies = use.types.contains(type.name) ? use.types.at(type.name)
                                                 : std::map<std::string, SkillTally>();
    Value sheet = sheet_of(scenario, static_cast<TypeId>(id));
    for (const Value& skill : sheet.find("skills")->children()) {
      const std::string& name = skill.find("name")->as_text();
      Value& entry = list.append(record({{"scenario", Value::text(scenario.name)},
                                         {"type", Value::text(type.name)},
                                         {"skill", Value::text(name)}}));
      for (const char* key : {"gathered", "note"}) {
        if (const Value* cell = skill.find(key)) entry.set(key, *cell);
      }
      const Value tally = tallies[name].to_value();
      for (const Value& cell : tally.children()) entry.set(cell.key(), cell);
    }
  }
}

Value commands::sheet(const SheetRequest& request, const Context& context) {
  Warnings warnings;
  RowAccounts accounts;
  const auto scenario = load_scenario(
      load_document(request.path.value_or(""), request.encoding.with(request.overrides),
                    context.registry, warnings),
      context.registry, warnings);
  context.warn(warnings);
  Value sheets = Value::array();
  std::vector<std::string> names;
  for (const UnitType& type : scenario->types) {
    if (type.prop) continue;
    names.push_back(type.name);
    if (request.type.value_or(type.name) == type.name)
      sheets.append(sheet_of(*scenario, static_cast<TypeId>(&type - scenario->types.data())));
  }
  if (request.type && sheets.children().empty())
    throw InputError("the scenario has no type " + quote(*request.type) +
                     suggestion(*request.type, names));
  Value result =
      record({{"types", sheets}, {"approximations", list_of(approximations_in(warnings))}});
  add_cells(accounts.rows, request.cells, result);
  return result;
}

}  // namespace skirmish
