#include "core/commands/registry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/base/text.hpp"
#include "core/document/edit.hpp"
#include "core/document/record.hpp"
#include "core/document/survey.hpp"
#include "core/document/toml.hpp"
#include "core/scenario/load/importer.hpp"
#include "core/scenario/scenario.hpp"

namespace skirmish {
namespace {

using Kind = Value::Kind;
using Demand = Survey::Demand;
using Form = Demand::Form;

// It has each kind of table, and each case that takes keys of its own. All tables are inline, so
// that no two values have one location. All numbers are under 100, so that a limit which comes
// from one of them can be told from a fixed one.
constexpr const char* schema_sample = R"( ticks = 9
map = { size = [20, 20], walls = [[0, 0, 1, 1]], safe = [[1, 0, 1, 1]], rooms = [[2, 0, 1, 1]], places = { p = [5, 5] } }
factions = { a = { b = "aggressive" }, b = {} }
states = { s = { pulse_heal = 1 } }
skills = { hit = { kind = "area", radius = 2, damage = 1, state = "s", bonus = { big = 1 } }, beam = { kind = "ranged", damage = 1, channel_ms = 99, pulse_ms = 9 }, pass = { kind = "hate", transfer_percent = 9 }, mend = { kind = "heal", heal = 1 }, call = { kind = "summon", summon = "man" }, goad = { kind = "hate", hate = 1 }, boon = { kind = "buff", state = "s" }, fan = { kind = "area", radius = 2, damage = 1, shape = "cone" }, ray = { kind = "area", radius = 2, damage = 1, shape = "line" }, dart = { kind = "ranged", damage = 1, speed = 9 }, pool = { kind = "ground", radius = 2, damage = 1, pulse_ms = 9, duration_ms = 99 }, mist = { kind = "ground", radius = 2, state = "s", pulse_ms = 9, duration_ms = 99 } }
types = { man = { model = "script", hp = 9, mana = 9, shield = 9, shield_regen = 1, tags = ["big"], skills = ["hit"], ai = { priorities = [{ cast = "hit" }] } }, orc = { model = "automata", hp = 9, ai = { unit = 0 } }, wolf = { model = "hate", hp = 9, mana = 9, skills = ["hit"], ai = { priorities = [{ cast = "hit" }] } }, dog = { model = "pet", hp = 9, skills = ["hit", "mend", "call", "boon"], ai = { items = {}, use = { hit = {}, mend = {}, call = {}, boon = {} } } }, imp = { model = "pet", ai = { summon = "raise", generic = true, boss = "m" } }, pawn = { model = "tactics", hp = 9, ai = {} }, marine = { model = "bot", ai = {} }, elf = { model = "lua", hp = 9, ai = { script = "s" } } }
spawn = [{ name = "m", type = "man", faction = "a", at = [5, 5], interval_ms = 9 }, { name = "g", model = "automata", group = 1, faction = "b", ai = {} }, { name = "h", model = "automata", map = 1, faction = "b" }]
script = [{ tick = 0, unit = "m", do = "set", hp = 1 }, { tick = 0, unit = "m", do = "logout" }, { tick = 0, unit = "m", do = "patrol", points = [[5, 5], [6, 6]] }, { tick = 0, unit = "m", do = "cast", skill = "hit" }, { tick = 0, unit = "g", do = "order", ai = 0 }, { when = { unit = "m", state = "s" }, unit = "m", do = "apply", state = "s" }, { when = { event = "hit" }, unit = "m", do = "remove", state = "s" }]
expect = [{ metric = "all.hits", min = 0 }, { anomaly = "any" }, { event = "hit" }, { field = "hp", unit = "m", min = 0 }, { field = "position", unit = "m", within = [0, 0, 9, 9] }, { field = "states", unit = "m", entry = "s", part = "strength", equals = 1 }, { field = "status", unit = "m", equals = "alive" }, { field = "walking", unit = "m", equals = true }]
tactics = { hate = {} }
lua = { scripts = { s = "return { think = print }" } }
bot = { weapons = { gun = { damage = 1, period_ms = 9 } }, items = { gun = { kind = "weapon", weapon = "gun", at = [7, 7] } } }
d2 = { boss = { m = {} }, targets = { man = {} }, monstats = { imp = { noRatio = 1, minHP = 9, AI = "" } }, skills = { raise = { summon = "imp", aitype = 3 } } }
mu = { automata = { 1 = { state = { 0 = { priority = { 0 = { TransitionType = 6, NextState = 0 } } } } } }, element = { 1 = { Type = 1 } }, unit = { 1 = { Automata = 1 } }, group = { 1 = { member = { 0 = { Monster = 1, StartAI = 0, X = 9, Y = 9 } } } }, rule = [{ Monster = 2, Unit = 1, Condition = 1, WaitTime = 0, ContinuanceTime = 0 }], monster = { 1 = { Level = 1, HP = 9, DamageMin = 0, DamageMax = 0, Defense = 0, AttackRate = 0, DefenseRate = 0, MoveRange = 0, AttackRange = 0, MoveSpeed = 0 } }, custom_monster = { 1 = { map = { 1 = {} } } }, skill = { 1 = {} }, skill_unit = { 1 = { TargetType = 1 } }, skill_element = { 1 = { Type = 1 } }, waypoint = [{ Map = 1, X = 1, Y = 1 }], spawn = [{ Monster = 1, Map = 1, X = 8, Y = 8 }], custom_skill = { 2 = { Skill1 = 1 } }, elite = { 2 = {} }, rates = {}, server = {} }
)";

constexpr const char* schema_of_layers = R"(
include.type = ["string", "array"]
import.properties = { types.type = ["string", "array"], skills.type = ["string", "array"], decimal.enum = [".", ","] }
types.additionalProperties.properties.like.type = "string"
skills.additionalProperties.properties.like.type = "string"
variants = { type = "object", additionalProperties.type = "object" }
[tournament]
type = "object"
additionalProperties = false
properties.army = { type = "array", items.type = "object" }
properties.entrants = { type = "object", additionalProperties.type = ["array", "object"] }
[tournament.properties.sides]
type = "array"
minItems = 2
maxItems = 2
items = { type = "object", additionalProperties = false, required = ["faction", "at"], properties = { faction.type = "string", at.type = ["string", "array"], radius.type = "number" } }
)";

Value json_of(const char* toml) { return parse_toml_value(toml, {}); }

/// All that is asked of the values at one path.
struct Shape {
  std::vector<Demand> demands;
  // "*" stands for keys that the user chooses, and "[]" for items.
  std::map<std::string, Shape> keys;
  std::map<std::string, Shape> models;  // The table `ai`, by the key `model` beside it.

  [[nodiscard]] bool has(Form form) const {
    return std::ranges::count(demands, form, &Demand::form) > 0;
  }
  [[nodiscard]] bool allows(Kind kind) const {
    return std::ranges::any_of(
        demands, [&](const Demand& d) { return d.kind == kind && d.form != Form::span; });
  }
};

class Surveyor {
 public:
  Surveyor(Value document, const Registry& registry)
      : document_(std::move(document)), registry_(registry) {}

  void add_to(Shape& shape) {
    for (const Demand& demand : demands_of(document_))
      asked_[demand.where.text()].push_back(demand);
    gather(document_, shape);
  }

 private:
  [[nodiscard]] std::vector<Demand> demands_of(const Value& document) const {
    const Survey survey;
    try {
      Warnings no_matter;
      (void)load_scenario(document, registry_, no_matter);
    } catch (const InputError&) {
      if (&document == &document_) throw;
    }
    return survey.demands;
  }

  /// A key that is read only when it is there shows its form once it is given some value.
  std::vector<Demand> try_key(Value& table, const std::string& key) const {
    const Location mark = Location::in("a trial");
    table.set(key, Value::decimal(0.5, mark));
    std::vector<Demand> demands = demands_of(Value(document_));
    table.erase(key);
    std::erase_if(demands, [&](const Demand& demand) { return demand.where.file != mark.file; });
    return demands;
  }

  void gather(Value& value, Shape& shape) {
    std::map<std::string, bool> has_form;
    for (const Demand& demand : asked_[value.where().text()]) {
      (demand.missing.empty() ? shape : shape.keys[demand.missing]).demands.push_back(demand);
      if (!demand.missing.empty()) has_form[demand.missing] |= demand.form != Form::key;
    }
    for (const auto& [key, known] : has_form) {
      if (known) continue;
      for (const Demand& demand : try_key(value, key)) shape.keys[key].demands.push_back(demand);
    }
    // The keys of a pet's `use` are its own skills' names.
    if (value.key() == "use") shape.demands = {{Form::entries}};
    const Value* model = value.find("model");
    for (std::size_t i = 0; i < value.children().size(); ++i) {
      Value& child = value.child(i);
      std::string key = shape.has(Form::entries) ? "*" : child.key();
      if (value.is(Kind::array)) key = "[]";
      gather(child,
             model != nullptr && key == "ai" ? shape.models[model->as_text()] : shape.keys[key]);
    }
  }

  Value document_;
  const Registry& registry_;
  std::map<std::string, std::vector<Demand>> asked_;
};

Value* find_table(Value& value, const Location& where) {
  if (value.is(Kind::table) && value.where() == where) return &value;
  for (std::size_t i = 0; i < value.children().size(); ++i) {
    if (Value* found = find_table(value.child(i), where)) return found;
  }
  return nullptr;
}

/// Values that may do for a key, by what was last asked of it. Its names are those of the sample.
std::vector<std::string> stand_ins(const Demand& demand) {
  if (demand.form == Form::number || demand.form == Form::span)
    return {std::to_string(demand.range.low), std::to_string(demand.range.high)};
  if (demand.form == Form::choice) return {quote(demand.names.front())};
  return {"'hit'", "'s'", "'man'", "true", "[5, 5]", "{}", "[]"};
}

/// Gives the document a value for each key that its models require. Returns false if it finds none
/// that loads.
bool fill_required_keys(Value& document, const Registry& registry) {
  constexpr int most_trials = 1000;
  std::vector<std::string> untried;
  Demand open;  // For the key that is being tried.
  for (int trial = 0; trial < most_trials; ++trial) {
    const Survey survey;
    try {
      Warnings no_matter;
      (void)load_scenario(document, registry, no_matter);
      return true;
    } catch (const InputError& error) {
      if (error.cause.starts_with("missing key") && !survey.demands.empty() &&
          !survey.demands.back().missing.empty()) {
        open = survey.demands.back();
        // A choice is asked for its text last.
        if (const Demand& earlier = survey.demands.end()[-2];
            earlier.form == Form::choice && earlier.missing == open.missing)
          open = earlier;
        untried = stand_ins(open);
      }
    }
    Value* table = find_table(document, open.where);
    if (table == nullptr || untried.empty()) return false;
    const Location mark =
        Location::in(fmt::format("{} {} {}", open.where.text(), open.missing, trial));
    table->set(open.missing, parse_toml_value(untried.front(), mark));
    untried.erase(untried.begin());
  }
  return false;
}

Value schema_of(const Shape& shape);

Value number_schema(const Shape& shape) {
  Value schema =
      json_of(shape.allows(Kind::decimal) ? "{ type = 'number' }" : "{ type = 'integer' }");
  std::optional<Range> widest;
  for (const Demand& demand : shape.demands) {
    if (demand.form != Form::number && demand.form != Form::span) continue;
    widest = {std::min(demand.range.low, widest.value_or(demand.range).low),
              std::max(demand.range.high, widest.value_or(demand.range).high)};
  }
  if (widest && widest->low <= 1) schema.set("minimum", Value::integer(widest->low));
  if (widest && widest->high >= 100) schema.set("maximum", Value::integer(widest->high));
  return schema;
}

Value text_schema(const Shape& shape) {
  Value schema = json_of("{ type = 'string' }");
  const auto choice = std::ranges::find(shape.demands, Form::choice, &Demand::form);
  if (choice != shape.demands.end()) schema.set("enum", list_of(choice->names));
  return schema;
}

Value table_schema(const Shape& shape) {
  Value schema = json_of("{ type = 'object' }");
  if (shape.has(Form::entries)) {
    if (shape.keys.contains("*")) schema.set("additionalProperties", schema_of(shape.keys.at("*")));
    return schema;
  }
  if (shape.keys.empty()) return schema;
  for (const auto& [key, inner] : shape.keys)
    schema.table_at("properties").set(key, schema_of(inner));
  schema.set("additionalProperties", Value::boolean(false));
  if (shape.models.empty()) return schema;
  schema.table_at("properties").table_at("ai");
  Value& cases = schema.set("allOf", Value::array());
  for (const auto& [model, ai] : shape.models) {
    Value& one = cases.append(json_of("{ if = { required = ['model'] } }"));
    one.table_at("if").table_at("properties").table_at("model").set("const", Value::text(model));
    Value& keys = one.table_at("then").table_at("properties").set("ai", schema_of(ai));
    if (model == "lua") keys.erase("additionalProperties");  // A script declares its own.
  }
  return schema;
}

Value schema_of(const Shape& shape) {
  Value forms = Value::array();
  if (shape.allows(Kind::boolean)) forms.append(json_of("{ type = 'boolean' }"));
  if (shape.allows(Kind::text)) forms.append(text_schema(shape));
  if (shape.has(Form::number) || shape.has(Form::span)) forms.append(number_schema(shape));
  if (shape.has(Form::closed) || shape.has(Form::entries)) forms.append(table_schema(shape));
  if (shape.has(Form::point) || shape.has(Form::span) || shape.has(Form::one_or_more) ||
      shape.allows(Kind::array)) {
    Value& array = forms.append(json_of("{ type = 'array' }"));
    const auto items = shape.keys.find("[]");
    if (items != shape.keys.end() && items->second.has(Form::closed))
      array.set("items", schema_of(items->second));
  }
  if (forms.children().empty() || (shape.has(Form::one_or_more) && !shape.has(Form::span)))
    return Value::table();
  return forms.children().size() == 1 ? forms.children()[0] : record({{"anyOf", forms}});
}

}  // namespace

Value scenario_schema(const Registry& registry) {
  Value sample = parse_toml(schema_sample, "the schema's sample");
  for (const ModelKind& kind : registry) {
    if (std::ranges::any_of(sample.table_at("types").children(), [&](const Value& type) {
          return type.find("model")->as_text() == kind.name;
        }))
      continue;
    // If no values are found that a model from outside accepts, its `ai` takes any key.
    Value trial = sample;
    Value& type = trial.table_at("types").set(
        "own-" + kind.name, parse_toml(" t = { hp = 9, ai = {} }", kind.name).children()[0]);
    type.set("model", Value::text(kind.name));
    if (fill_required_keys(trial, registry)) sample = std::move(trial);
  }
  Shape shape;
  Surveyor(std::move(sample), registry).add_to(shape);

  Value schema = json_of(
      "{ '$schema' = 'http://json-schema.org/draft-07/schema#', title = 'A Skirmish scenario', "
      "if = { required = ['spawn'], not = { required = ['include'] } }, "
      "then = { required = ['ticks', 'map', 'factions'] } }");
  const Value root = table_schema(shape);
  for (const Value& part : root.children()) schema.set(part.key(), part);
  Value& keys = schema.table_at("properties");
  // Imports are resolved before the loader sees a scenario.
  Value& imports = keys.set("import", json_of("{ type = 'object', additionalProperties = false }"));
  for (const ModelKind& kind : registry) {
    if (!kind.importer) continue;
    for (const std::string& key : kind.importer->keys())
      imports.table_at("properties").set(key, json_of("{ type = ['string', 'array'] }"));
  }
  // So are all of these.
  overlay(keys, parse_toml(schema_of_layers, "the schema of layers"));
  keys.table_at("types")
      .table_at("additionalProperties")
      .table_at("properties")
      .table_at("model")
      .set("enum", list_of(names_of(registry, &ModelKind::name)));
  return schema;
}

}  // namespace skirmish
