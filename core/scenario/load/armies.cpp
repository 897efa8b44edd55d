#include "core/scenario/load/armies.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/document/reader.hpp"
#include "core/scenario/load/inheritance.hpp"

namespace skirmish {
namespace {

/// Points what an AI says of spawns at those of the two armies.
struct SpawnNamer {
  const Value& document;
  const Army& own;
  const Army& foes;

  /// Gives `type` the `ai` of `whole`, if any name in that changes.
  void rename(const Value& whole, Value& type) const {
    const Value* ai = whole.find("ai");
    if (ai == nullptr) return;
    Value renamed = *ai;
    rename_in(renamed, "");
    if (renamed != *ai) type.set("ai", std::move(renamed));
  }

  void rename_in(Value& value, const std::string& key) const {
    for (std::size_t i = 0; i < value.children().size(); ++i)
      rename_in(value.child(i), value.is(Value::Kind::table) ? value.children()[i].key() : key);
    const bool is_of_foes = key == "tank" || key == "focus";
    if (!value.is(Value::Kind::text) ||
        (!is_of_foes && !fits_any(key, words("on boss adds hands wave reinforcements"))))
      return;
    const std::string text = value.as_text();
    const std::string name = text.substr(0, text.find('#'));
    if (is_taken(name, key)) return;
    for (const Army* army : {is_of_foes ? &foes : &own, is_of_foes ? &own : &foes}) {
      if (!army->names.contains(name)) continue;
      Value holder = Value::table();  // It gives the new value the old one's key.
      value = holder.set(
          value.key(), Value::text(army->names.at(name) + text.substr(name.size()), value.where()));
      return;
    }
  }

  /// By one of the scenario's own spawns, or by what else the key can name.
  [[nodiscard]] bool is_taken(const std::string& name, const std::string& key) const {
    const Value* spawns = document.find("spawn");
    const auto has_it = [&](const Value& spawn) {
      return spawn.find("name") != nullptr && spawn.find("name")->as_text() == name;
    };
    return (spawns != nullptr && std::ranges::any_of(spawns->children(), has_it)) ||
           (key == "focus" && document.find("types")->find(name) != nullptr) ||
           (key == "on" && fits_any(name, words("target self ally")));
  }
};

/// A spawn whose AI is not quite that of its type gets a type of its own, which counts as the
/// other.
void split_off_type(Value& spawn, const SpawnNamer& namer, Value& document) {
  const Value base = *spawn.find("type");
  Value* types = document.find("types");
  if (types == nullptr || types->find(base.as_text()) == nullptr) return;
  Value type = Value::table(spawn.where());
  type.set("like", base);
  for (const char* key : ai_keys) {
    if (const Value* given = spawn.find(key)) type.set(key, *given);
    spawn.erase(key);
  }
  const Value whole = with_inherited(*types, type);
  namer.rename(whole, type);
  if (type.children().size() == 1) return;
  if (whole.find("counts_as") == nullptr) type.set("counts_as", base);
  const std::string name = spawn.find("name")->as_text();
  if (types->find(name) != nullptr)
    throw InputError(base.where(), "the type " + quote(name) + " is in the way of this entrant's");
  types->set(name, std::move(type));
  spawn.set("type", Value::text(name, base.where()));
}

}  // namespace

// Dice go by units' names, so these have nothing of the entrant's own name.
Army Army::of(const std::vector<Value>& units, const Value& side) {
  Army army;
  std::map<std::string, int> times_named;
  for (const Value& unit : units) {
    Value& spawn = army.spawns.emplace_back(Value::table(unit.where()));
    overlay(spawn, side);
    overlay(spawn, unit);
    const Input own(*unit.find(unit.find("name") != nullptr ? "name" : "type"));
    std::string name = side.find("faction")->as_text() + '_' + own.text();
    if (const int times = ++times_named[name]; times > 1) name += '_' + std::to_string(times);
    army.names.emplace(own.text(), name);
    spawn.set("name", Value::text(name, own.where()));
  }
  return army;
}

void add_armies(std::array<Army, 2> armies, Value& document) {
  for (std::size_t i = 0; i < armies.size(); ++i) {
    for (Value& spawn : armies.at(i).spawns)
      split_off_type(spawn, {document, armies.at(i), armies.at(1 - i)}, document);
  }
  // A type that was split stays in the fight if an AI names it, and must not name missing spawns.
  for (std::size_t i = 0; i < armies.size(); ++i) {
    for (const Value& spawn : armies.at(i).spawns) {
      Value* types = document.find("types");
      const Value* own = types != nullptr ? types->find(spawn.find("name")->as_text()) : nullptr;
      if (own == nullptr || own->find("like") == nullptr) continue;
      Value& base = *types->find(own->find("like")->as_text());
      SpawnNamer{document, armies.at(i), armies.at(1 - i)}.rename(with_inherited(*types, base),
                                                                  base);
    }
  }
  if (document.find("spawn") == nullptr)
    document.set("spawn", Value::array(armies[0].spawns[0].where()));
  (void)Input(*document.find("spawn")).items();
  for (Army& army : armies) {
    for (Value& spawn : army.spawns) document.find("spawn")->append(std::move(spawn));
  }
}

}  // namespace skirmish
