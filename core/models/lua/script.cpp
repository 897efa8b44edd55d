#include "core/models/lua/script.hpp"

#include <fmt/core.h>

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/document/datum_value.hpp"
#include "core/models/lua/host.hpp"
#include "core/models/lua/keys.hpp"
#include "core/models/lua/memories.hpp"
#include "core/models/lua/objects.hpp"
#include "core/models/lua/values.hpp"
#include "core/sim/ai/agent.hpp"
#include "core/sim/world/world.hpp"

namespace skirmish::lua {
namespace {

// What an interpreter keeps on its stack. The keys of the memory come last.
enum : int {
  module_slot = first_free_slot,
  think_slot,
  params_slot,
  me_slot,
  memory_slot,
  first_key_slot
};

[[noreturn]] void blame(const Script& script, int line, const std::string& cause) {
  throw InputError(Location::in(script.source.name).at(line), cause);
}

int push_field(lua_State* state, int table, const char* name) {
  lua_pushstring(state, name);
  return lua_rawget(state, table);
}

/// Leaves the script's table and its `think` on the stack.
std::unique_ptr<Sandbox> open(const Script& script, FindSource find, Counting counting) {
  try {
    auto box = std::make_unique<Sandbox>(script.source, std::move(find), counting);
    if (!lua_istable(box->state(), module_slot) ||
        push_field(box->state(), module_slot, "think") != LUA_TFUNCTION)
      blame(script, 0, R"(the script must end by returning a table with a function "think")");
    return box;
  } catch (const Fault& fault) {
    throw InputError(fault.where, fault.what());
  }
}

FindSource finder_of_modules(const Script& script) {
  return [&script](const std::string& key) {
    const auto found = script.modules.find(key);
    return found != script.modules.end() ? &found->second : nullptr;
  };
}

/// Pushes the script's `memory`, which is frozen, or nil.
void push_first_memory(const Sandbox& box) {
  lua_pushvalue(box.state(), module_slot);
  box.thaw_top();
  push_field(box.state(), lua_gettop(box.state()), "memory");
  lua_remove(box.state(), -2);
}

/// A key that was nil when `think` began, or that the script has not declared.
int add_to_memory(lua_State* state) {
  Sandbox& box = Sandbox::of(state);
  const std::string key =
      lua_type(state, 2) == LUA_TSTRING ? std::string(text_at(state, 2)) : luaL_typename(state, 2);
  const std::vector<std::string> names = names_of(box.script->memory, &MemoryField::name);
  if (lua_type(state, 2) == LUA_TSTRING && std::ranges::count(names, key) > 0) {
    lua_rawset(state, 1);
    return 0;
  }
  const std::optional<std::string> meant = closest(key, names);
  box.halt(fmt::format("the script's memory has no {}; {}", quote(key),
                       meant ? "did you mean " + quote(*meant) + "?"
                             : "declare it there, as false if it starts with nothing"));
  return 0;
}

void push_memory_and_keys(lua_State* state, const Script& script) {
  const auto keys = static_cast<int>(script.memory.size());
  if (lua_checkstack(state, 2 * keys + Sandbox::room) == 0) throw std::bad_alloc();
  lua_createtable(state, 0, keys);
  lua_newtable(state);
  lua_pushcfunction(state, guarded<add_to_memory>);
  lua_setfield(state, -2, "__newindex");
  lua_pushboolean(state, 0);
  lua_setfield(state, -2, "__metatable");
  lua_setmetatable(state, -2);
  for (const MemoryField& field : script.memory) push_text(state, field.name);
}

/// No value is a lone entry of this kind.
constexpr datum::Scalar nothing_held = datum::scalar(datum::Kind::bytes, -1);

[[gnu::always_inline]] inline bool is_equal(WordSpan words, const datum::Scalar& scalar) {
  return words.size() == scalar.size() && words[1] == scalar[1] && words[0] == scalar[0] &&
         words[2] == scalar[2] && words[3] == scalar[3];
}

/// Calls `visit` with each key of the table on top of the stack, while its value is on top.
void for_each_named(lua_State* state, const Script& script, const std::string& table,
                    auto&& visit) {
  for (const Key& key : sorted_keys(state)) {
    key.push(state);
    if (lua_type(state, -1) != LUA_TSTRING)
      blame(script, 0, "the keys of " + table + " must be names");
    lua_rawget(state, -2);
    try {
      visit(to_utf8(key.text));
    } catch (const InputError&) {
      throw;
    } catch (const std::runtime_error& error) {
      blame(script, 0, fmt::format("{} in {} {}", quote(to_utf8(key.text)), table, error.what()));
    }
    lua_pop(state, 1);
  }
}

/// Onto the table on top of the stack. Tables merge key by key, and anything else is replaced.
void lay_over(lua_State* state, const Value& table) {
  luaL_checkstack(state, 4, nullptr);
  for (const Value& entry : table.children()) {
    if (push_field(state, lua_gettop(state), entry.key().c_str()) == LUA_TTABLE &&
        entry.is(Value::Kind::table)) {
      lay_over(state, entry);
      lua_pop(state, 1);
      continue;
    }
    lua_pop(state, 1);
    push_text(state, entry.key());
    push_value(state, entry);
    lua_rawset(state, -3);
  }
}

}  // namespace

Declarations read_declarations(const Script& script, FindSource find) {
  static const std::vector<std::string> known =
      words("params memory reasons ai_states messages meters");
  const std::unique_ptr<Sandbox> box = open(script, std::move(find), Counting::from_the_start);
  lua_State* const state = box->state();
  Declarations declared;
  for (const TreeNode& node : box->nodes) declared.nodes.emplace_back(node.path, node.where);
  lua_pushvalue(state, module_slot);
  for_each_named(state, script, "the script's table", [&](const std::string& name) {
    if (std::ranges::count(known, name) == 0) {
      if (const auto meant = closest(name, known); meant && lua_istable(state, -1))
        blame(
            script, 0,
            fmt::format("the script's table has {}; did you mean {}?", quote(name), quote(*meant)));
      return;
    }
    if (!lua_istable(state, -1)) throw std::runtime_error("must be a table");
    Words value;
    if (name != "memory") {
      if (!put_data(state, value))
        throw std::runtime_error(
            "holds a function, a table with a metatable, or itself; it can hold numbers, flags, "
            "text, and tables of those");
      declared.table.set(name, datum::value_of(value, {}));
      return;
    }
    for_each_named(state, script, "memory", [&](const std::string& key) {
      if (!put_data(state, declared.memory.emplace_back(MemoryField{key, 0, {}}).first_value))
        declared.starts_with_objects = true;
    });
  });
  return declared;
}

Interpreter::Interpreter(const Script& script, Counting counting)
    : script_(script),
      box_(open(script, finder_of_modules(script), counting)),
      held_(script.memory.size(), nothing_held) {
  lua_State* const state = box_->state();
  if (push_field(state, module_slot, "params") != LUA_TTABLE) {
    lua_pop(state, 1);
    lua_newtable(state);
  }
  lay_over(state, script.params);
  bind_units(state);

  lua_newtable(state);
  for (const int slot : {module_slot, params_slot}) {
    lua_pushvalue(state, slot);
    lua_rawseti(state, -2, slot);
  }
  box_->freeze();
  lua_settop(state, me_slot);
  push_memory_and_keys(state, script);
  box_->script = &script;
  box_->births.keep_all();
}

Interpreter::~Interpreter() = default;

// Checkpoints gain nothing where the hook must watch upvalues. And a function that is at one of
// Lua's own limits, such as that on upvalues, may have no room for them.
std::unique_ptr<Interpreter> Interpreter::for_script(const Script& script) {
  try {
    auto quick = std::make_unique<Interpreter>(script, Counting::once_it_is_long);
    if (!quick->box_->watches_upvalues()) return quick;
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a true error comes again below.
  }
  return std::make_unique<Interpreter>(script, Counting::from_the_start);
}

void Interpreter::think(Agent& agent, Thinker& thinker, Memories& memories) {
  lua_State* const state = box_->state();
  box_->agent = &agent;
  box_->thinker = agent.self();
  box_->turn = &thinker;
  recall(agent.self(), memories);
  for (const int slot : {think_slot, me_slot, memory_slot, params_slot}) lua_pushvalue(state, slot);
  try {
    box_->call(3, 0);
  } catch (const Fault& fault) {
    throw InputError(fault.where, fault.what());
  }
  save(agent, memories);
  box_->end_thought();
}

void Interpreter::recall(UnitId unit, const Memories& memories) {
  lua_State* const state = box_->state();
  for (std::size_t i = 0; i < held_.size(); ++i) {
    WordSpan value = memories.table.get(unit, script_.memory[i].field);
    if (is_equal(value, held_[i])) continue;
    lua_pushvalue(state, first_key_slot + static_cast<int>(i));
    if (WordSpan first = value; !push_scalar(state, datum::take(first))) {
      if (holds_objects(value)) {
        lua_pop(state, 1);
        return recall_objects(unit, memories);
      }
      take_data(state, value);
    }
    lua_rawset(state, memory_slot);
  }
}

void Interpreter::recall_objects(UnitId unit, const Memories& memories) {
  lua_State* const state = box_->state();
  ObjectReader reader(*box_, object_names());
  for (const bool with_objects : {false, true}) {
    for (std::size_t i = 0; i < held_.size(); ++i) {
      const MemoryField& field = script_.memory[i];
      const WordSpan value = memories.table.get(unit, field.field);
      if (holds_objects(value) != with_objects) continue;
      lua_pushvalue(state, first_key_slot + static_cast<int>(i));
      try {
        reader.push(field.name, value);
      } catch (const std::runtime_error& error) {
        blame(script_, 0, fmt::format("memory.{} {}", field.name, error.what()));
      }
      lua_rawset(state, memory_slot);
    }
  }
  lua_pop(state, 1);
}

void Interpreter::save(const Agent& agent, Memories& memories) {
  lua_State* const state = box_->state();
  const UnitId self = agent.self();
  const int end_of_keys = first_key_slot + static_cast<int>(held_.size());
  const auto keep = [&](const MemoryField& field, WordSpan words) {
    memories.save(self, field.field, words, behind(agent.world()).unit_count());
  };
  for (std::size_t i = 0; i < held_.size(); ++i) {
    const MemoryField& field = script_.memory[i];
    lua_pushvalue(state, first_key_slot + static_cast<int>(i));
    const int type = lua_rawget(state, memory_slot);
    if (const std::optional<datum::Scalar> scalar = scalar_on_top(state, type)) {
      if (!is_equal(memories.table.get(self, field.field), *scalar)) keep(field, *scalar);
      // A unit has another form in its own thoughts than in others'.
      held_[i] = type == LUA_TBOOLEAN || type == LUA_TNUMBER ? *scalar : nothing_held;
      continue;
    }
    held_[i] = nothing_held;
    write_data(field) ? keep(field, words_) : keys_with_objects_.push_back(i);
  }
  lua_settop(state, end_of_keys - 1);
  if (keys_with_objects_.empty()) return;
  const std::vector<Words> values = write_objects(memory_slot, false);
  for (const std::size_t i : keys_with_objects_) keep(script_.memory[i], values[i]);
  keys_with_objects_.clear();
}

std::vector<Words> Interpreter::first_memory() {
  lua_State* const state = box_->state();
  push_first_memory(*box_);
  box_->thaw_top();
  const int table = lua_gettop(state);
  std::vector<Words> values(held_.size());
  for (std::size_t i = 0; i < held_.size(); ++i, lua_pop(state, 1)) {
    push_field(state, table, script_.memory[i].name.c_str());
    if (!write_data(script_.memory[i])) keys_with_objects_.push_back(i);
    values[i] = words_;
  }
  std::vector<Words> objects = write_objects(table, true);
  for (const std::size_t i : keys_with_objects_) values[i] = std::move(objects[i]);
  keys_with_objects_.clear();
  lua_pop(state, 1);
  return values;
}

std::vector<Words> Interpreter::write_objects(int table, bool is_first_memory) {
  lua_State* const state = box_->state();
  ObjectWriter writer(*box_, object_names(), is_first_memory);
  std::vector<Words> values(held_.size());
  for (const bool with_objects : {false, true}) {
    for (std::size_t i = 0; i < held_.size(); ++i) {
      if (std::ranges::binary_search(keys_with_objects_, i) != with_objects) continue;
      const MemoryField& field = script_.memory[i];
      lua_pushvalue(state, first_key_slot + static_cast<int>(i));
      lua_rawget(state, table);
      try {
        with_objects ? (void)(values[i] = writer.write(field.name))
                     : writer.number_data(field.name);
      } catch (const std::runtime_error& error) {
        refuse_to_keep(field, error.what());
      }
      lua_pop(state, 1);
    }
  }
  return values;
}

bool Interpreter::write_data(const MemoryField& field) {
  words_.clear();
  try {
    return put_data(box_->state(), words_);
  } catch (const std::runtime_error& error) {
    refuse_to_keep(field, error.what());
  }
}

void Interpreter::refuse_to_keep(const MemoryField& field, const char* why) const {
  if (box_->agent == nullptr)
    blame(script_, 0, fmt::format("{} in memory {}", quote(field.name), why));
  lua_State* const state = box_->state();
  lua_Debug think;
  lua_pushvalue(state, think_slot);
  const LoadedFiles::File* const file = box_->files.file_on_top(state);
  lua_getinfo(state, ">S", &think);
  const std::string cause = fmt::format("when think ends, memory.{} {}", field.name, why);
  if (file == nullptr || file->is_built_in) blame(script_, 0, cause);
  throw InputError(Location::in(file->source->name).at(think.lastlinedefined), cause);
}

const ObjectNames& Interpreter::object_names() {
  if (object_names_) return *object_names_;
  push_first_memory(*box_);
  const void* const first_memory = lua_topointer(box_->state(), -1);
  lua_pop(box_->state(), 1);
  object_names_ = std::make_unique<ObjectNames>(
      ObjectNames{{*box_,
                   {{"script", module_slot}, {"params", params_slot}, {"memory", memory_slot}},
                   first_memory},
                  ClosureCode(box_->files)});
  return *object_names_;
}

std::unique_ptr<Interpreter> InterpreterPool::take() {
  if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
    std::unique_ptr<Interpreter> last = std::move(idle_.back());
    idle_.pop_back();
    return last;
  }
  return Interpreter::for_script(script_);
}

void InterpreterPool::give_back(std::unique_ptr<Interpreter> interpreter) {
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(interpreter));
}

}  // namespace skirmish::lua
