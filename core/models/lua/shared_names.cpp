#include "core/models/lua/shared_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/encoding.hpp"
#include "core/models/lua/keys.hpp"

namespace skirmish::lua {
namespace {

/// In the registry: the list of all that has a name.
constexpr const char* named_things = "named";

/// As Lua would write it, for the key on top of the stack.
std::string name_of_entry(lua_State* state, const std::string& table) {
  switch (lua_type(state, -1)) {
    case LUA_TSTRING:
      return (table == "_G" ? "" : table + ".") + to_utf8(text_at(state, -1));
    case LUA_TNUMBER:
      return lua_isinteger(state, -1) != 0 ? fmt::format("{}[{}]", table, lua_tointeger(state, -1))
                                           : fmt::format("{}[{}]", table, lua_tonumber(state, -1));
    case LUA_TBOOLEAN:
      return fmt::format("{}[{}]", table, lua_toboolean(state, -1) != 0);
    default:
      return table + "[?]";
  }
}

}  // namespace

SharedNames::SharedNames(Sandbox& box, const std::vector<Root>& roots, const void* first_memory)
    : box_(box), state_(box.state()), first_memory_(first_memory), things_(1) {
  lua_newtable(state_);
  lua_setfield(state_, LUA_REGISTRYINDEX, named_things);
  for (const Root& root : roots) {
    lua_pushvalue(state_, root.slot);
    meet(0, root.name);
  }
  lua_getfield(state_, library_slot, "globals");
  meet(0, "_G");
  lua_getfield(state_, library_slot, "modules");
  box_.thaw_top();
  for (const Key& label : sorted_keys(state_)) {
    label.push(state_);
    lua_rawget(state_, -2);
    meet(0, std::string(label.text.substr(0, label.text.rfind(".lua"))));
  }
  lua_pop(state_, 1);
  explore_all();

  // What else leads to a thing names it, rather than the first memory.
  if (const auto memory = by_address_.find(std::exchange(first_memory_, nullptr));
      memory != by_address_.end()) {
    push_thing(memory->second);
    explore_table(memory->second);
    lua_pop(state_, 1);
    things_[memory->second].holds.clear();
    explore_all();
  }
  // A class is shared even if only the first memory has an instance of it.
  const std::set<std::size_t> metatables(classes_.begin(), classes_.end());
  for (const auto& [table, part] : class_parts_) {
    if (metatables.contains(part)) share_from(table);
  }
  for (const std::size_t metatable : metatables) share_from(metatable);
  share_from(0);
}

std::size_t SharedNames::add(const void* address) {
  by_address_[address] = things_.size();
  things_.emplace_back();
  return things_.size() - 1;
}

void SharedNames::meet(std::size_t holder, const std::string& name, std::string_view file) {
  constexpr std::size_t longest = 100;
  if (!lua_istable(state_, -1) && !lua_isfunction(state_, -1)) return lua_pop(state_, 1);
  const void* const address = lua_topointer(state_, -1);
  if (!by_address_.contains(address)) {
    const std::size_t thing = add(address);
    std::string usual = name.size() <= longest ? name : luaL_typename(state_, -1);
    if (by_name_.contains(usual) && !file.empty()) usual = fmt::format("{}:{}", file, usual);
    std::string own = usual;
    while (!by_name_.try_emplace(own, thing).second)
      own = fmt::format("{}~{}", usual, ++repeats_[usual] + 1);
    things_[thing].name = std::move(own);
    lua_getfield(state_, LUA_REGISTRYINDEX, named_things);
    lua_pushvalue(state_, -2);
    lua_rawseti(state_, -2, static_cast<lua_Integer>(thing));
    lua_pop(state_, 1);
  }
  things_[holder].holds.push_back(by_address_.at(address));
  lua_pop(state_, 1);
}

void SharedNames::explore_all() {
  for (; explored_ < things_.size(); ++explored_) {
    push_thing(explored_);
    if (lua_isfunction(state_, -1)) explore_function(explored_);
    if (lua_istable(state_, -1) && lua_topointer(state_, -1) != first_memory_)
      explore_table(explored_);
    lua_pop(state_, 1);
  }
}

void SharedNames::explore_table(std::size_t table) {
  const std::string name = things_[table].name;
  if (!box_.is_frozen(-1)) return;  // It is the table that serves as each unit's memory.
  lua_pushvalue(state_, -1);
  box_.thaw_top();
  for (const Key& key : sorted_keys(state_, Unordered::skip)) {
    key.push(state_);
    const std::string entry = name_of_entry(state_, name);
    lua_pushvalue(state_, -1);
    meet(table, "a key of " + name);
    const bool is_table = lua_rawget(state_, -2) == LUA_TTABLE;
    meet(table, entry);
    if (is_table && key.text.starts_with("__"))
      class_parts_.emplace_back(table, things_[table].holds.back());
  }
  lua_pop(state_, 1);
  if (!box_.push_class_of_top()) return;
  meet(table, "getmetatable(" + name + ")");
  classes_.push_back(things_[table].holds.back());
}

void SharedNames::explore_function(std::size_t function) {
  const LoadedFiles::File* const file = box_.files.file_on_top(state_);
  if (file == nullptr) return;
  int index = 0;
  for (const char* const name : upvalue_names_on_top(state_)) {
    const void* const address = lua_upvalueid(state_, -1, ++index);
    if (by_address_.contains(address)) {
      things_[function].holds.push_back(by_address_.at(address));
      continue;
    }
    const std::size_t upvalue = add(address);
    std::vector<std::size_t>& namesakes = upvalues_[{file, name}];
    things_[upvalue] = {
        .name = name, .function = function, .index = index, .namesakes = namesakes.size()};
    namesakes.push_back(upvalue);
    things_[function].holds.push_back(upvalue);
    lua_getupvalue(state_, -1, index);
    // Every function may have these two, so no unit needs a copy. No memory may name a checkpoint.
    const bool is_checkpoint = Sandbox::is_checkpoint(state_, -1);
    if (is_checkpoint || std::string_view(name) == "_ENV") things_[0].holds.push_back(upvalue);
    is_checkpoint ? lua_pop(state_, 1) : meet(upvalue, name, file->label);
  }
}

void SharedNames::share_from(std::size_t start) {
  for (std::vector<std::size_t> waiting{start}; !waiting.empty();) {
    Thing& thing = things_[waiting.back()];
    waiting.pop_back();
    if (std::exchange(thing.is_of_first_memory, false))
      waiting.insert(waiting.end(), thing.holds.begin(), thing.holds.end());
  }
}

// An upvalue is nil.
void SharedNames::push_thing(std::size_t thing) const {
  lua_getfield(state_, LUA_REGISTRYINDEX, named_things);
  lua_rawgeti(state_, -1, static_cast<lua_Integer>(thing));
  lua_remove(state_, -2);
}

const SharedNames::Thing* SharedNames::find(const void* address) const {
  const auto found = by_address_.find(address);
  return found != by_address_.end() ? &things_[found->second] : nullptr;
}

bool SharedNames::push(const std::string& name) const {
  const auto found = by_name_.find(name);
  if (found != by_name_.end()) push_thing(found->second);
  return found != by_name_.end();
}

bool SharedNames::join_upvalue(int index, const std::string& name, std::size_t namesakes) const {
  const auto found = upvalues_.find({box_.files.file_on_top(state_), name});
  if (found == upvalues_.end() || namesakes >= found->second.size()) return false;
  const Thing& upvalue = things_[found->second[namesakes]];
  push_thing(upvalue.function);
  lua_upvaluejoin(state_, -2, index, -1, upvalue.index);
  lua_pop(state_, 1);
  return true;
}

}  // namespace skirmish::lua
