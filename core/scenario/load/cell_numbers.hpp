#pragma once

#include <optional>
#include <string>

#include "core/document/value.hpp"

namespace skirmish {

/// Reads and writes the numbers of one spreadsheet, whose decimal mark goes by its locale.
class CellNumbers {
 public:
  /// `separator` is the one between its cells. `stated` is the decimal mark, or 0 if the cells must
  /// show it.
  CellNumbers(char separator, char stated) : separator_(separator), stated_(stated) {}

  /// Notes what a cell shows of the decimal mark. All cells pass through this before any is read.
  void learn(std::string_view cell);
  /// Nothing if it is no number. Throws if it could be either of two.
  [[nodiscard]] std::optional<Value> read(std::string_view cell, const Location& where) const;
  /// So that this spreadsheet's program and `read` both take it for that number.
  [[nodiscard]] std::string write(const Value& number) const;

 private:
  /// 0 if it is not known.
  [[nodiscard]] char mark() const;

  char separator_;
  char stated_;
  bool has_points_ = false;  // Numbers that can be read only with a decimal point.
  bool has_commas_ = false;
};

}  // namespace skirmish
