#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/dice.hpp"
#include "core/base/geometry.hpp"
#include "core/document/value.hpp"

namespace skirmish {

/// Both ends are included.
struct Range {
  std::int64_t low = 0;
  std::int64_t high = 0;
};

/// One key of a table, which may be missing, or one item of an array.
///
/// Each conversion checks the type and range, and throws an `InputError` at the value's location.
/// A missing key gives the fallback, and without one is an error.
class Input {
 public:
  Input(const Value& value, std::string name)
      : value_(&value), where_(value.where()), name_(std::move(name)) {}
  /// A table's value, named by its key.
  explicit Input(const Value& value) : Input(value, value.key()) {}
  /// A key that `table`, which stands at `where`, does not have.
  Input(const Value& table, Location where, std::string name)
      : table_(&table), where_(std::move(where)), name_(std::move(name)) {}

  /// Whether the key is present.
  explicit operator bool() const { return value_ != nullptr; }
  [[nodiscard]] bool is(Value::Kind kind) const;
  [[nodiscard]] const Value& value() const;
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Location& where() const { return where_; }

  /// `true` or `false`.
  [[nodiscard]] bool flag(std::optional<bool> fallback = {}) const;
  [[nodiscard]] std::string text(std::optional<std::string> fallback = {}) const;
  /// A whole number in `range`.
  [[nodiscard]] std::int64_t integer(Range range, std::optional<std::int64_t> fallback = {}) const;
  /// As `integer`, for a range that fits an `int`.
  [[nodiscard]] int small(Range range, std::optional<int> fallback = {}) const;

  // In the user's units: the result and the fallback are as a scenario has them, and as `Agent`
  // takes them.

  /// Any number in `range`, whole or not.
  [[nodiscard]] double number(Range range, std::optional<double> fallback = {}) const;
  /// A number from 0 to 100.
  [[nodiscard]] double percent(std::optional<double> fallback = {}) const;
  /// Whole tiles, from 0 to the side of the largest map.
  [[nodiscard]] int tiles(std::optional<int> fallback = {}) const;
  /// Whole milliseconds, from 0 to 1,000,000,000.
  [[nodiscard]] std::int64_t ms(std::optional<std::int64_t> fallback = {}) const;

  // In the engine's units: the result and the fallback are in fixed point.

  /// A number in `range`, times `scale`, rounded to the nearest integer with halves away from
  /// zero. The fallback is already scaled.
  [[nodiscard]] std::int64_t scaled(Range range, std::int64_t scale,
                                    std::optional<std::int64_t> fallback = {}) const;
  /// Tiles, as 4096ths of a tile. For a default of 20 tiles, write `20 * one_tile`.
  [[nodiscard]] Distance distance(Range range, std::optional<Distance> fallback = {}) const;
  /// A percentage, as hundredths of a percent. For a default of 25%, write `2500`.
  [[nodiscard]] Chance chance(std::optional<Chance> fallback = {}) const;

  // Values with parts, and names.

  /// `[x, y]`.
  [[nodiscard]] Point point() const;
  /// `[low, high]`, or one number for both.
  [[nodiscard]] Range span(Range range, std::optional<Range> fallback = {}) const;

  /// The index of the name that it holds. `what` says what the names are, such as "skill".
  [[nodiscard]] std::size_t one_of(const std::vector<std::string>& names,
                                   std::string_view what) const;
  /// An enum that has a `choices` function.
  template <class Enum>
  [[nodiscard]] Enum choice(std::optional<Enum> fallback = {}) const {
    constexpr auto names = choices(Enum{});
    return static_cast<Enum>(
        choose({names.begin(), names.end()},
               fallback ? std::optional(static_cast<std::size_t>(*fallback)) : std::nullopt));
  }

  /// An array's items; none if the key is missing.
  [[nodiscard]] std::vector<Input> items() const;
  /// As `items`, but a lone value counts as an array of one.
  [[nodiscard]] std::vector<Input> one_or_more() const;
  /// The values of a table whose keys the user chooses; none if the key is missing.
  [[nodiscard]] std::vector<Input> entries() const;

  /// Throws an `InputError` with this cause, at the value.
  [[noreturn]] void fail(const std::string& cause) const;
  /// Fails with `"hp" must be <expected>, not <what was found>`.
  [[noreturn]] void mismatch(const std::string& expected, const std::string& stand_in = "") const;

 private:
  friend class TableReader;

  [[nodiscard]] bool holds(Value::Kind kind) const { return value_ != nullptr && value_->is(kind); }
  /// Tells the `Survey`, if there is one, what is asked of it.
  void note(const auto& make_demand) const;
  [[nodiscard]] std::size_t choose(const std::vector<std::string>& names,
                                   std::optional<std::size_t> fallback) const;
  /// The key that was probably meant to be this missing one, or null.
  [[nodiscard]] const Value* slip() const;
  const Value* value_ = nullptr;
  const Value* table_ = nullptr;
  Location where_;
  std::string name_;
};

/// A table with a fixed set of keys. It remembers which were asked for, and `finish` refuses
/// others.
class TableReader {
 public:
  /// A missing table reads as an empty one. `context` ends the sentence `unknown key "x" ...`.
  TableReader(const Input& table, std::string context);

  /// The value of a key, which becomes a known one.
  Input operator[](std::string_view key);
  /// Looks at a key without making it a known one.
  [[nodiscard]] const Value* peek(std::string_view key) const { return table_->find(key); }
  [[nodiscard]] const Location& where() const { return where_; }
  void set_context(std::string context) { context_ = std::move(context); }
  void finish() const;

 private:
  const Value* table_;
  Location where_;
  std::string context_;
  std::vector<std::string> asked_;
};

}  // namespace skirmish
