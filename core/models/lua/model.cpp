#include "core/models/models.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/document/edit.hpp"
#include "core/models/lua/importer.hpp"
#include "core/models/lua/script.hpp"
#include "core/scenario/load/setup.hpp"
#include "core/sim/ai/brain.hpp"
#include "core/sim/ai/inboxes.hpp"
#include "core/state/datum.hpp"

namespace skirmish::lua {
namespace {

using ValueKind = Value::Kind;

const char* const brawler = R"toml(
[skills.strike]
kind = "melee"
damage = 100

[types.brawler]
model = "lua"
hp = 1000
speed = 5
skills = ["strike"]
ai.script = "brawler"

[lua.scripts]
brawler = """
local brawler = {
  params = { sight = 8 },
  memory = { grudge = false, blows = 0, roaming = false },
  reasons = { "fight", "roam" },
}

function brawler.think(me, memory, params)
  for _, attack in ipairs(me:attackers()) do
    memory.grudge, memory.blows = attack.by, memory.blows + 1
  end
  local enemy = memory.grudge
  if not (enemy and enemy.alive and me:distance_to(enemy) <= params.sight) then
    enemy, memory.grudge = me:enemies(params.sight)[1], false
  end
  if enemy then
    me:because("fight")
    memory.roaming = false
    return me:attack(enemy)
  end
  me:because("roam")
  if memory.roaming and me.walking then return end
  memory.roaming = true
  me:walk_to(me.x + math.random(-6, 6), me.y + math.random(-6, 6))
end

return brawler
"""
)toml";

/// A type's value for a parameter must be of the same kind as the script's own.
void check_param(Setup& setup, const Input& given, const Value& usual) {
  if (usual.is(ValueKind::table) && given.is(ValueKind::table)) {
    for (const Input& entry : given.entries()) {
      if (const Value* own = usual.find(entry.name())) {
        check_param(setup, entry, *own);
      } else {
        setup.warn(entry.where(), "new-key",
                   fmt::format("the script's {} has no {}, so this adds it", quote(given.name()),
                               quote(entry.name())));
      }
    }
  }
  const auto kind_of = [](const Value& value) {
    if (value.is(ValueKind::decimal)) return ValueKind::integer;
    return value.is(ValueKind::array) ? ValueKind::table : value.kind();
  };
  if (kind_of(given.value()) == kind_of(usual)) return;
  if (usual.is(ValueKind::boolean)) given.mismatch("true or false");
  if (usual.is(ValueKind::text)) given.mismatch("text");
  given.mismatch(kind_of(usual) == ValueKind::table ? "a list or a table" : "a number");
}

class LuaModel final : public Model {
 public:
  explicit LuaModel(TableReader section) {
    for (const Input& entry : section["scripts"].entries())
      sources_[entry.name()] = {entry.text(), entry.where()};
    section.finish();
  }

  void read_type(facade::Setup& setup, TypeId id, TableReader& ai, UnitType& type) override {
    const Input name = ai["script"];
    Script& script = config_.types[id].script;
    if (!sources_.contains(name.text()))
      name.fail("there is no script " + quote(name.text()) + " in [lua.scripts]");
    script.source = read_source(name.text(), sources_.at(name.text()).text);
    Declarations declared =
        read_declarations(script, [&](const std::string& key) { return add_module(script, key); });
    read_params(behind(setup), ai, declared.table.table_at("params"), script,
                config_.types[id].settings);
    declare_words(behind(setup), declared.table, script, type);
    script.memory = std::move(declared.memory);
    for (MemoryField& field : script.memory) field.field = add_field(script, field.name);
    if (declared.starts_with_objects) {
      std::vector<Words> values = Interpreter::for_script(script)->first_memory();
      for (std::size_t i = 0; i < values.size(); ++i)
        script.memory[i].first_value = std::move(values[i]);
    }
    declare_nodes(behind(setup), declared, script);
    type.thinks_while_casting = true;
    type.hears = engine::Inboxes::heard;
  }

  void describe(const facade::Scenario& /*scenario*/, TypeId type, Value& sheet) const override {
    sheet.set("ai", config_.types.at(type).settings);
  }

  [[nodiscard]] std::unique_ptr<Brain> start(const facade::World& /*world*/) const override {
    return start_brain(config_);
  }

 private:
  struct Entry {
    std::string text;
    Location where;  ///< A whole file, if it was imported.
  };

  /// Null if there is no such entry.
  const Source* add_module(Script& script, const std::string& key) const {
    if (!sources_.contains(key)) return nullptr;
    if (!script.modules.contains(key))
      script.modules.emplace(key, read_source(key, sources_.at(key).text));
    return &script.modules.at(key);
  }

  void declare_nodes(Setup& setup, const Declarations& declared, Script& script) const {
    std::vector<Probe>& probes = setup.scenario().probes;
    script.first_node_probe = static_cast<std::uint32_t>(probes.size()) + 1;
    for (const auto& [path, where] : declared.nodes) {
      const Location& origin = sources_.at(*where.file).where;
      const bool is_a_file = origin.file && origin.line == 0 && !is_from_command_line(origin);
      probes.push_back({Probe::Kind::node, path, is_a_file ? origin.at(where.line) : where});
    }
  }

  static void read_params(Setup& setup, TableReader& ai, const Value& usual, Script& script,
                          Value& settings) {
    const Location where = Location::in(script.source.name);
    if (usual.is(ValueKind::array) && !usual.children().empty())
      throw InputError(where, "params must have names, as in { sight = 8 }");
    if (usual.find("script") != nullptr)
      throw InputError(where, R"(a parameter can't be called "script")");
    settings.set("script", Value::text(script.source.name));
    for (const Value& param : usual.children()) {
      const Input given = ai[param.key()];
      if (given) check_param(setup, given, param);
      if (given) script.params.set(param.key(), given.value());
      settings.set(param.key(), param);
    }
    overlay(settings, script.params);
    const Value* period = usual.find("period_ms");
    if (period != nullptr && (!period->is(ValueKind::integer) || period->as_integer() < 1 ||
                              period->as_integer() > limits::duration_ms))
      throw InputError(where,
                       "the parameter period_ms must be a whole number of milliseconds, from 1");
    script.period = setup.period(ai["period_ms"], period != nullptr ? period->as_integer() : 200);
  }

  static std::vector<std::string> names_in(const Value& declared, const char* list,
                                           const Script& script) {
    std::vector<std::string> names;
    const Value* items = declared.find(list);
    for (const Value& item : items != nullptr ? items->children() : std::vector<Value>()) {
      if (!items->is(ValueKind::array) || !item.is(ValueKind::text))
        throw InputError(
            Location::in(script.source.name),
            fmt::format(R"({} must be a list of names, as in {{ "one", "two" }})", list));
      Setup::check_name(item.as_text(), Location::in(script.source.name));
      names.push_back(item.as_text());
    }
    return names;
  }

  static void declare_words(Setup& setup, Value& declared, Script& script, UnitType& type) {
    for (const std::string& name : names_in(declared, "reasons", script))
      script.reasons.emplace_back(name, setup.reason(name));
    for (const std::string& name : names_in(declared, "ai_states", script))
      script.ai_states.emplace_back(name, setup.ai_state(name));
    for (const std::string& name : names_in(declared, "messages", script))
      type.messages.push_back(script.messages.emplace_back(name, setup.message(name)).second);
    for (const Value& meter : declared.table_at("meters").children()) {
      if (meter.key().empty() || (meter.as_text() != "sum" && meter.as_text() != "mean"))
        throw InputError(
            Location::in(script.source.name),
            R"(each meter must be "sum" or "mean", as in meters = { panics = "sum" })");
      Setup::check_name(meter.key(), Location::in(script.source.name));
      const Measure how = meter.as_text() == "sum" ? Measure::sum : Measure::mean;
      script.meters.push_back({meter.key(), {setup.meter(meter.key(), how), how}});
    }
  }

  /// Scripts that use one name share its field.
  std::size_t add_field(const Script& script, const std::string& key) {
    Setup::check_name(key, Location::in(script.source.name));
    const std::string name = "lua." + key;
    auto field = std::ranges::find(config_.fields, name, &FieldInfo::name);
    if (field == config_.fields.end())
      field = config_.fields.insert(field, datum::field(name, Aspect::mind));
    return static_cast<std::size_t>(field - config_.fields.begin());
  }

  std::map<std::string, Entry> sources_;
  Config config_;
};

}  // namespace

ModelKind model_kind() {
  return {"lua",
          "lua",
          [](facade::Setup& /*setup*/, const Input& section) {
            return std::make_unique<LuaModel>(TableReader(section, "in [lua]"));
          },
          brawler,
          {},
          {},
          script_importer()};
}

}  // namespace skirmish::lua
