#include <algorithm>

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/models/lua/objects.hpp"
#include "core/models/lua/values.hpp"

namespace skirmish::lua {
namespace {

[[noreturn]] void refuse_as_foreign(std::string_view what) {
  throw std::runtime_error("holds " + quote(to_utf8(what)) +
                           ", which this script can't have saved");
}

}  // namespace

ObjectReader::ObjectReader(Sandbox& box, const ObjectNames& names)
    : box_(box), state_(box.state()), names_(names), made_(lua_gettop(state_) + 1) {
  lua_newtable(state_);
}

void ObjectReader::push(const std::string& key, WordSpan words) {
  counts_before_["memory." + key] = count_;
  in_ = words;
  push_next(0);
}

Mark ObjectReader::next_mark() const {
  WordSpan rest = in_;
  const datum::Entry entry = datum::take(rest);
  const bool is_mark = entry.kind == datum::Kind::text && entry.decimal >= 0 &&
                       entry.decimal <= static_cast<double>(Mark::shared_upvalue);
  return is_mark ? static_cast<Mark>(static_cast<int>(entry.decimal)) : Mark::none;
}

std::string ObjectReader::take_name() {
  const bool is_marked = next_mark() != Mark::none;
  const std::int64_t length = datum::take(in_).number;
  return datum::take_text(in_, length).erase(0, is_marked ? 1 : 0);
}

void ObjectReader::push_next(int depth) {
  if (const Mark mark = next_mark(); mark != Mark::none) {
    const std::string name = take_name();
    if (mark == Mark::nil) return lua_pushnil(state_);
    if (mark == Mark::again) return push_again(name);
    if (mark != Mark::shared || !names_.shared.push(name)) refuse_as_foreign(name);
    return;
  }
  WordSpan rest = in_;
  const datum::Entry entry = datum::take(rest);
  if (entry.kind != datum::Kind::list && entry.kind != datum::Kind::map)
    return take_data(state_, in_);
  in_ = rest;
  if (depth >= datum::deepest || entry.number < 0 ||
      entry.number > std::ssize(in_) / std::int64_t{datum::entry_words})
    refuse_as_foreign("a table");
  if (entry.kind == datum::Kind::map && next_mark() == Mark::function_key)
    return push_closure(entry.number - 1, depth);
  push_table(entry, depth);
}

void ObjectReader::push_table(const datum::Entry& entry, int depth) {
  const bool is_list = entry.kind == datum::Kind::list;
  const auto count = static_cast<int>(entry.number);
  lua_createtable(state_, is_list ? count : 0, is_list ? 0 : count);
  note_top();
  for (int i = 1; i <= count; ++i) {
    if (const Mark mark = next_mark(); mark == Mark::class_key || mark == Mark::indexed_key) {
      set_class(mark == Mark::indexed_key, depth);
      continue;
    }
    is_list ? lua_pushinteger(state_, i) : push_next(depth + 1);
    push_next(depth + 1);
    lua_isnil(state_, -2) ? lua_pop(state_, 2) : lua_rawset(state_, -3);
  }
}

void ObjectReader::set_class(bool is_indexed, int depth) {
  const std::string key = take_name();
  push_next(depth + 1);
  if (!lua_istable(state_, -1)) refuse_as_foreign(key);
  if (is_indexed) box_.passing_writes.index_class(state_);
  box_.thaw_top();
  if (has_finalizer(state_)) refuse_as_foreign(key);
  lua_setmetatable(state_, -2);
}

void ObjectReader::push_closure(std::int64_t upvalues, int depth) {
  take_name();
  const std::string code = take_name();
  if (!names_.closures.push(state_, code)) refuse_as_foreign(code);
  note_top();
  // Which upvalues are left out shows only at the end, as those that have not been named.
  const std::vector<const char*> names = upvalue_names_on_top(state_);
  std::vector<bool> is_named(names.size() + 1);
  for (; upvalues > 0; --upvalues) {
    const std::string name = take_name();
    const int index = upvalue_index(name);
    if (is_named[static_cast<std::size_t>(index)] || names_.closures.is_checkpoint(state_, name))
      refuse_as_foreign(name);
    is_named[static_cast<std::size_t>(index)] = true;
    set_upvalue(index, name, depth);
  }
  for (int index = 1; index <= std::ssize(names); ++index) {
    const char* const name = names[static_cast<std::size_t>(index) - 1];
    if (!is_named[static_cast<std::size_t>(index)] && !names_.shared.join_upvalue(index, name, 0))
      refuse_as_foreign(name);
  }
}

void ObjectReader::set_upvalue(int index, const std::string& name, int depth) {
  const Mark mark = next_mark();
  if (mark == Mark::shared_upvalue) {
    const auto namesakes = static_cast<std::size_t>(parse_integer(take_name()).value_or(0)) - 1;
    if (!names_.shared.join_upvalue(index, name, namesakes)) refuse_as_foreign(name);
  } else if (mark == Mark::upvalue_again) {
    const std::string label = take_name();
    const LoadedFiles::File* const file = box_.files.file_on_top(state_);
    push_again(label.substr(0, label.rfind('.')));
    const int other_index = upvalue_index(name);
    if (box_.files.file_on_top(state_) != file) refuse_as_foreign(label);
    lua_upvaluejoin(state_, -2, index, -1, other_index);
    lua_pop(state_, 1);
  } else {
    push_next(depth + 1);
    lua_setupvalue(state_, -2, index);
  }
}

int ObjectReader::upvalue_index(std::string_view name) const {
  const std::vector<const char*> names = upvalue_names_on_top(state_);
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) refuse_as_foreign(name);
  return static_cast<int>(found - names.begin()) + 1;
}

void ObjectReader::push_again(std::string_view label) {
  const std::size_t sign = label.find('#');
  const auto before = counts_before_.find(label.substr(0, sign));
  const std::int64_t number =
      sign == std::string_view::npos ? 1 : parse_integer(label.substr(sign + 1)).value_or(0);
  if (before == counts_before_.end() || number < 1 || number > count_ - before->second)
    refuse_as_foreign(label);
  lua_rawgeti(state_, made_, before->second + number);
}

void ObjectReader::note_top() {
  lua_pushvalue(state_, -1);
  lua_rawseti(state_, made_, ++count_);
}

}  // namespace skirmish::lua
