#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.hpp"

namespace skirmish {

/// A node of a document: a scalar, an array or a table, with the place that it came from.
/// Tables keep their keys in the order in which they were added.
class Value {
 public:
  enum class Kind : std::uint8_t { none, boolean, integer, decimal, text, array, table };

  Value() = default;
  [[nodiscard]] static Value boolean(bool value, Location where = {});
  [[nodiscard]] static Value integer(std::int64_t value, Location where = {});
  [[nodiscard]] static Value decimal(double value, Location where = {});
  /// `value` divided by `scale`: an integer if the scale is 1, else a decimal.
  [[nodiscard]] static Value scaled(std::int64_t value, std::int64_t scale);
  [[nodiscard]] static Value text(std::string value, Location where = {});
  [[nodiscard]] static Value array(Location where = {});
  [[nodiscard]] static Value table(Location where = {});

  /// A table whose keys are data, and not the names of a record's parts.
  [[nodiscard]] static Value map() {
    Value value = table();
    value.integer_ = 1;
    return value;
  }
  [[nodiscard]] bool is_map() const { return kind_ == Kind::table && integer_ != 0; }

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is(Kind kind) const { return kind_ == kind; }

  [[nodiscard]] bool as_boolean() const { return integer_ != 0; }
  [[nodiscard]] std::int64_t as_integer() const { return integer_; }
  /// An integer or a decimal.
  [[nodiscard]] double as_decimal() const;
  [[nodiscard]] const std::string& as_text() const { return text_; }

  /// An array's items, or a table's values.
  [[nodiscard]] const std::vector<Value>& children() const { return children_; }
  [[nodiscard]] Value& child(std::size_t index) { return children_[index]; }
  Value& append(Value item);
  void erase_item(std::size_t index) {
    children_.erase(children_.begin() + static_cast<std::ptrdiff_t>(index));
  }

  /// Its key, if it is in a table.
  [[nodiscard]] const std::string& key() const { return key_; }
  [[nodiscard]] const Value* find(std::string_view key) const;
  [[nodiscard]] Value* find(std::string_view key);
  /// Adds or replaces.
  Value& set(std::string key, Value value);
  /// The value under `key`, made an empty table if there is none.
  Value& table_at(const std::string& key, const Location& where = {});
  void erase(std::string_view key);

  /// Where the value stands, and where its key does.
  [[nodiscard]] const Location& where() const { return where_; }
  [[nodiscard]] const Location& key_where() const { return key_where_.file ? key_where_ : where_; }
  void set_key_where(Location where) { key_where_ = std::move(where); }

  /// For rows and cells of a game's tables: whether a rule has looked at it while the scenario
  /// loaded.
  [[nodiscard]] bool was_read() const { return was_read_; }
  void mark_read() const { was_read_ = true; }

  /// Compares contents: not locations, the order of keys, or 4 against 4.0.
  [[nodiscard]] bool operator==(const Value& other) const;

 private:
  Value(Kind kind, Location where) : kind_(kind), where_(std::move(where)) {}

  Kind kind_ = Kind::none;
  mutable bool was_read_ = false;
  std::int64_t integer_ = 0;
  double decimal_ = 0;
  std::string text_;
  std::string key_;
  std::vector<Value> children_;
  std::map<std::string, std::size_t, std::less<>> index_;
  Location where_;
  Location key_where_;
};

/// One value on one line.
[[nodiscard]] std::string print_inline(const Value& value);

}  // namespace skirmish
