#pragma once

#include <functional>
#include <memory>
#include <ostream>
#include <string>

#include "core/document/value.hpp"

namespace skirmish {

enum class JsonStyle : std::uint8_t {
  one_line,
  indented,
  in_page,  ///< One line, in which no text can end a script element or begin a comment.
};

/// `file` names the text in errors. Its values have no lines.
[[nodiscard]] Value parse_json(const std::string& text, const std::string& file);

/// Keys keep their order, and a value of kind `none` is null. JavaScript rounds integers beyond
/// 2^53, so a key that holds one is followed by KEY_text, with the same value in strings.
[[nodiscard]] std::string print_json(const Value& value, JsonStyle style);

/// Appends a decimal as `print_json` writes it.
void append_json_decimal(std::string& text, double value);

/// Writes what `print_json` would, a piece at a time, for a document too large to hold.
/// Within an array, keys are left empty.
class JsonWriter {
 public:
  /// Its lines are indented to stand within `depth` tables and arrays of a larger document.
  JsonWriter(std::ostream& out, JsonStyle style, std::size_t depth = 0);
  JsonWriter(const JsonWriter&) = delete;
  JsonWriter& operator=(const JsonWriter&) = delete;
  ~JsonWriter();

  void begin_table(const std::string& key = "") { begin(key, false); }
  void begin_array(const std::string& key = "") { begin(key, true); }
  void end();
  /// Each of a table's values, under its key.
  void put_all(const Value& table);
  void put_item(const Value& value);
  /// Lets `print` write a value itself, in the same style and at this depth.
  void put_printed(const std::string& key, const std::function<void(std::ostream&)>& print);

 private:
  struct Impl;

  void begin(const std::string& key, bool is_array);

  std::unique_ptr<Impl> impl_;
};

}  // namespace skirmish
