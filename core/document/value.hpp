#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.hpp"

namespace skirmish {

namespace engine {
class Memos;
}

/// A node of a document: a scalar, an array or a table, with the place that it came from.
/// Tables keep their keys in the order in which they were added.
class Value {
 public:
  enum class Kind : std::uint8_t { none, boolean, integer, decimal, text, array, table };

  Value() = default;
  Value(const Value& other);
  Value(Value&&) noexcept = default;
  Value& operator=(const Value& other);
  Value& operator=(Value&&) noexcept = default;
  ~Value() = default;

  [[nodiscard]] static Value boolean(bool value, Location where = {});
  [[nodiscard]] static Value integer(std::int64_t value, Location where = {});
  /// From 2^63 on, `as_integer` gives its bits, and `as_text` its digits.
  [[nodiscard]] static Value natural(std::uint64_t value, Location where = {});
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
  [[nodiscard]] const std::vector<Value>& children() const;
  [[nodiscard]] Value& child(std::size_t index);
  Value& append(Value item);
  void erase_item(std::size_t index);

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
  void set_where(Location where) { where_ = std::move(where); }
  void set_key_where(Location where) { key_where_ = std::move(where); }

  /// Lets copies share its tables and arrays, so that a copy costs next to nothing, on any thread.
  /// A value that is then edited first takes its own copy of those on the way to the edit.
  /// References to its children must not be used to edit it afterwards.
  void freeze();
  /// What has been worked out from its children. Null unless it is a frozen table or array.
  [[nodiscard]] engine::Memos* memos() const;

  /// Compares contents: not locations, the order of keys, or 4 against 4.0.
  [[nodiscard]] bool operator==(const Value& other) const;

 private:
  struct Children;

  Value(Kind kind, Location where) : kind_(kind), where_(std::move(where)) {}

  /// Its children, which no other value shares.
  Children& own_children();

  Kind kind_ = Kind::none;
  std::int64_t integer_ = 0;
  double decimal_ = 0;
  std::string text_;
  std::string key_;
  Location where_;
  Location key_where_;
  std::shared_ptr<Children> children_;  // Last, so that a value can be replaced by its child.
};

/// One value on one line.
[[nodiscard]] std::string print_inline(const Value& value);

}  // namespace skirmish
