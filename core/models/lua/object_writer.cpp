#include <fmt/core.h>

#include "core/models/lua/keys.hpp"
#include "core/models/lua/objects.hpp"
#include "core/models/lua/values.hpp"

namespace skirmish::lua {
namespace {

constexpr std::size_t number_word = 1;
constexpr std::size_t mark_word = 2;

std::int64_t word_of_mark(Mark mark) { return fields::word_of(static_cast<double>(mark)); }

}  // namespace

std::string ObjectWriter::Label::text() const {
  return number == 1 ? "memory." + *key : fmt::format("memory.{}#{}", *key, number);
}

void ObjectWriter::begin(const std::string& key) {
  out_.clear();
  last_ = {&key, 0};
}

void ObjectWriter::number_data(const std::string& key) {
  begin(key);
  if (lua_istable(state_, -1)) put(0, Within::data);
}

Words ObjectWriter::write(const std::string& key) {
  begin(key);
  put(0, Within::tables);
  if (out_[mark_word] == 0) out_[mark_word] = word_of_mark(Mark::root);
  return out_;
}

const SharedNames::Thing* ObjectWriter::find_shared(const void* address) const {
  const SharedNames::Thing* const thing = names_.shared.find(address);
  return thing != nullptr && is_first_memory_ && thing->is_of_first_memory ? nullptr : thing;
}

void ObjectWriter::put(int depth, Within within) {
  require_room(out_);
  const int type = lua_type(state_, -1);
  if (type == LUA_TNIL) return put_marked(Mark::nil, "nil");
  if (type != LUA_TTABLE && type != LUA_TFUNCTION) return (void)put_data(state_, out_);

  const void* const address = lua_topointer(state_, -1);
  const SharedNames::Thing* const shared = find_shared(address);
  if (shared != nullptr && within == Within::tables) {
    if (Words copy; put_data(state_, copy, depth)) within = Within::data;
  }
  if (within != Within::data) {
    if (shared != nullptr) return put_marked(Mark::shared, shared->name);
    if (const auto earlier = written_.find(address); earlier != written_.end())
      return put_marked(Mark::again, earlier->second.text());
  }
  if (depth == datum::deepest)
    throw std::runtime_error(fmt::format(
        "holds tables over {} deep; keep a long chain of tables as a list", datum::deepest));
  ++last_.number;
  written_.try_emplace(address, last_);
  type == LUA_TTABLE ? put_table(depth, within) : put_closure(depth);
}

void ObjectWriter::put_table(int depth, Within within) {
  lua_pushvalue(state_, -1);
  box_.thaw_top();
  const std::vector<Key> keys = sorted_keys(state_);
  lua_pushvalue(state_, -2);
  const bool is_instance = box_.push_class_of_top();
  const bool is_list = !is_instance && are_keys_of_a_list(keys);
  datum::put(out_, is_list ? datum::Kind::list : datum::Kind::map,
             std::ssize(keys) + (is_instance ? 1 : 0));
  if (is_instance) {
    within = Within::object;
    const bool is_indexed = box_.passing_writes.has_indexed(lua_topointer(state_, -1));
    put_marked(is_indexed ? Mark::indexed_key : Mark::class_key, "class");
    put(depth + 1, within);
    box_.thaw_top();
    if (has_finalizer(state_)) throw std::runtime_error("holds a table whose metatable has __gc");
    lua_pop(state_, 1);
  }
  lua_pop(state_, 1);
  for (const Key& key : keys) {
    key.push(state_);
    if (!is_list) put(depth + 1, Within::object);
    lua_rawget(state_, -2);
    put(depth + 1, within);
    lua_pop(state_, 1);
  }
  lua_pop(state_, 1);
}

void ObjectWriter::put_closure(int depth) {
  const std::string* const code = names_.closures.name_on_top(state_);
  if (code == nullptr)
    throw std::runtime_error(
        "holds an iterator or a unit's method, which can't be saved; keep a list, or a function "
        "of your own that calls the method");
  const Label own = last_;
  const std::size_t head = out_.size();
  datum::put(out_, datum::Kind::map, 1);
  put_marked(Mark::function_key, "function");
  datum::put_text(out_, *code);
  int index = 0;
  for (const char* const name : upvalue_names_on_top(state_)) {
    const void* const address = lua_upvalueid(state_, -1, ++index);
    const SharedNames::Thing* const shared = find_shared(address);
    if (shared != nullptr && shared->namesakes == 0) continue;
    ++out_[head + number_word];
    datum::put_text(out_, name);
    if (shared != nullptr) {
      put_marked(Mark::shared_upvalue, std::to_string(shared->namesakes + 1));
    } else if (const auto [first, is_new] = written_.try_emplace(address, own); is_new) {
      lua_getupvalue(state_, -1, index);
      put(depth + 1, Within::object);
      lua_pop(state_, 1);
    } else {
      put_marked(Mark::upvalue_again, first->second.text() + "." + name);
    }
  }
}

void ObjectWriter::put_marked(Mark mark, std::string_view name) {
  const std::size_t head = out_.size();
  datum::put_text(out_, std::string("@").append(name));
  out_[head + mark_word] = word_of_mark(mark);
}

}  // namespace skirmish::lua
