#pragma once

#include <string>
#include <unordered_map>

#include "core/models/lua/closure_code.hpp"
#include "core/models/lua/shared_names.hpp"
#include "core/state/datum.hpp"

// Memory that holds more than plain data: instances, functions, and tables that lead back to
// themselves. Its words are still a datum, so all that shows a datum can show it:
//
//   { "@class" = "@Dog", owner = "@memory.master", bark = { "@function" = "script:bark", n = 3 } }
//
// Each text with an "@" has a `Mark` in its entry's decimal, which tells it from the script's own.
// Tables and closures are numbered within each key of memory in the order in which they are
// written, and one that comes again is written as its number. Keys with plain data come first.
namespace skirmish::lua {

enum class Mark : std::uint8_t {
  none,
  root,            ///< On the first entry of a key that holds objects, unless that has another.
  shared,          ///< "@Dog": something that was made at load, by its name.
  again,           ///< "@memory.pack#2": a table or closure that was written before.
  class_key,       ///< "@class": the first key of an instance. Its value is the metatable.
  indexed_key,     ///< Likewise, where a thought has written `Class.__index = Class`.
  function_key,    ///< "@function": the first key of a closure. Its upvalues follow, by name.
  nil,             ///< "@nil": the value of an upvalue.
  upvalue_again,   ///< "@memory.pack#2.count": an upvalue that an earlier closure has too.
  shared_upvalue,  ///< "@2": an upvalue made at load. The first of its name in a file is left out.
};

/// Whether a key's words need an `ObjectReader`.
[[nodiscard]] inline bool holds_objects(WordSpan words) {
  const datum::Entry first = datum::take(words);
  return first.kind != datum::Kind::decimal && first.decimal != 0;
}

/// All that a sandbox needs to write and read objects. It takes a while to make.
struct ObjectNames {
  SharedNames shared;
  ClosureCode closures;
};

/// Writes the keys of one unit's memory.
class ObjectWriter {
 public:
  /// For the script's first memory, what only that leads to is copied. Otherwise all that was made
  /// at load is shared.
  ObjectWriter(Sandbox& box, const ObjectNames& names, bool is_first_memory)
      : box_(box), state_(box.state()), names_(names), is_first_memory_(is_first_memory) {}

  /// Notes the tables in the plain data on top of the stack, so that objects can refer to them.
  void number_data(const std::string& key);
  /// The words of the value on top of the stack. Throws as `put_data` does.
  [[nodiscard]] Words write(const std::string& key);

 private:
  /// What surrounds a value.
  enum class Within : std::uint8_t {
    data,    ///< Only plain data, which is copied wherever it comes.
    tables,  ///< No instance or closure. Plain data that was made at load is copied.
    object,
  };
  struct Label {
    const std::string* key;
    std::size_t number;

    [[nodiscard]] std::string text() const;
  };

  void begin(const std::string& key);
  void put(int depth, Within within);
  void put_table(int depth, Within within);
  void put_closure(int depth);
  void put_marked(Mark mark, std::string_view name);
  [[nodiscard]] const SharedNames::Thing* find_shared(const void* address) const;

  Sandbox& box_;
  lua_State* state_;
  const ObjectNames& names_;
  bool is_first_memory_;
  Words out_;
  Label last_{};
  std::unordered_map<const void*, Label> written_;  // Tables and closures; and upvalues' closures.
};

/// Reads the keys of one unit's memory, in the order in which they were written.
class ObjectReader {
 public:
  /// It keeps a table on the stack.
  ObjectReader(Sandbox& box, const ObjectNames& names);

  /// Pushes a key's value. The words may be a replay's, so this throws if they make no sense.
  void push(const std::string& key, WordSpan words);

 private:
  void push_next(int depth);
  void push_table(const datum::Entry& entry, int depth);
  void push_closure(std::int64_t upvalues, int depth);
  void set_class(bool is_indexed, int depth);
  void set_upvalue(int index, const std::string& name, int depth);
  void push_again(std::string_view label);
  /// Of the function on top of the stack.
  [[nodiscard]] int upvalue_index(std::string_view name) const;
  void note_top();
  [[nodiscard]] Mark next_mark() const;
  /// Without the "@", if it has a mark.
  std::string take_name();

  Sandbox& box_;
  lua_State* state_;
  const ObjectNames& names_;
  int made_;  // The slot of the list of the tables and closures that it has made.
  lua_Integer count_ = 0;
  std::map<std::string, lua_Integer, std::less<>> counts_before_;  // By key.
  WordSpan in_;
};

}  // namespace skirmish::lua
