#include "core/report/setting.hpp"

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/record.hpp"
#include "core/document/toml.hpp"
#include "core/replay/replay.hpp"
#include "core/scenario/load/readers.hpp"

namespace skirmish::report {

Setting::Setting(const replay::Replay& replay, const Registry& registry)
    : document_(parse_toml(replay.header().scenario, path_text(replay.path()) + " (scenario)")) {
  const bool traced = replay.header().is_of_a_trace();
  if (const Value* ground = (traced ? document_.table_at("trace") : document_).find("map"))
    map_ = read_map(Input(*ground));
  try {
    if (!traced) scenario_ = replay::scenario_of(replay, registry);
  } catch (const InputError&) {
    scenario_ = nullptr;  // This program can't load it. The pages then say so, and do without.
  }
}

std::string Setting::type_text(const std::string& type, std::string_view path) const {
  const Value* value = document_.find("types");
  if (value != nullptr) value = value->find(type);
  for (const std::string_view key : split(path, '.')) {
    if (value != nullptr) value = value->find(key);
  }
  return value != nullptr ? value->as_text() : "";
}

bool Setting::has_model(std::string_view model) const {
  return scenario_ && std::ranges::any_of(scenario_->types, [&](const UnitType& type) {
           return scenario_->model_names[type.model] == model;
         });
}

std::set<std::string> Setting::empty_spawns() const {
  std::set<std::string> names;
  if (scenario_) {
    for (const Spawn& spawn : scenario_->spawns) {
      if (spawn.is_empty) names.insert(spawn.name);
    }
  } else if (const Value* spawns = document_.find("spawn")) {
    for (const Value& spawn : spawns->children()) {
      const Value* name = spawn.find("name");
      const Value* count = spawn.find("count");
      if (name != nullptr && count != nullptr && count->is(Value::Kind::integer) &&
          count->as_integer() == 0)
        names.insert(name->as_text());
    }
  }
  return names;
}

Value Setting::units_value(const std::vector<UnitRecord>& units) const {
  std::map<std::string, const UnitType*> types;
  std::map<std::string, std::string> true_types;  // By spawn.
  if (scenario_) {
    for (const UnitType& type : scenario_->types) types[type.name] = &type;
    // A replay has only the name that a type counts as, so its spawn must tell which it is.
    for (const Spawn& spawn : scenario_->spawns) {
      const UnitType& type =
          scenario_->types[scenario_->identities[spawn.units.front().raw()].type];
      if (!type.counts_as.empty()) true_types[spawn.name] = type.name;
    }
  }
  const std::vector<std::string> sides = shown_sides(units);
  const std::set<std::string> empty = empty_spawns();
  Value list = Value::array();
  for (std::size_t i = 0; i < units.size(); ++i) {
    const UnitRecord& unit = units[i];
    const std::string& key =
        !unit.owner && true_types.contains(unit.spawn) ? true_types[unit.spawn] : unit.type;
    const UnitType* type = types[key];
    const std::string written_model = type_text(key, "model");
    const bool is_pet = written_model == "pet";
    const bool is_alone = type != nullptr && type->free_for_all && !sides[i].empty();
    std::string master = is_pet ? type_text(key, "ai.boss") : "";
    if (unit.owner) master = units.at(unit.owner.index()).name;
    list.append(record(
        {{"name", Value::text(unit.name)},
         {"argument", Value::text(shell_quote(unit.name))},
         {"type", Value::text(unit.type)},
         {"model",
          Value::text(type != nullptr ? scenario_->model_names[type->model] : written_model)},
         {"side", Value::text(is_alone ? unit.name : sides[i])},
         {"alone", Value::boolean(is_alone)},
         {"standIn", Value::boolean(!unit.owner && empty.contains(unit.spawn))},
         {"role", Value::text(is_pet && !master.empty() ? "pet" : type_text(key, "ai.role"))},
         {"master", Value::text(master)},
         {"fullLife", Value::integer(type != nullptr ? type->hp : 0)},
         {"fullShield", Value::integer(type != nullptr ? type->shield.full : 0)}}));
  }
  return list;
}

std::vector<std::string> shown_sides(const std::vector<UnitRecord>& units) {
  const auto is_item = [](const UnitRecord& unit) { return unit.type.starts_with("item."); };
  std::set<std::string> factions;
  for (const UnitRecord& unit : units) {
    if (!is_item(unit)) factions.insert(unit.faction);
  }
  std::vector<std::string> sides;
  sides.reserve(units.size());
  for (const UnitRecord& unit : units) {
    const std::string& side = factions.size() > 1 ? unit.faction : unit.type;
    const std::string named = side.empty() ? "units" : side;
    sides.push_back(is_item(unit) ? "" : named);
  }
  return sides;
}

}  // namespace skirmish::report
