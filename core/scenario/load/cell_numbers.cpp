#include "core/scenario/load/cell_numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.hpp"

namespace skirmish {
namespace {

bool is_digits(std::string_view text) {
  return text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// With a plain minus, without a percent sign, and with "_" for each space or apostrophe, which
/// only ever part thousands.
std::string plain_signs(std::string_view cell) {
  constexpr std::array<std::pair<std::string_view, const char*>, 7> signs{{{"\u2212", "-"},
                                                                           {"\u00a0", "_"},
                                                                           {"\u202f", "_"},
                                                                           {"\u2009", "_"},
                                                                           {"\u2019", "_"},
                                                                           {"'", "_"},
                                                                           {" ", "_"}}};
  std::string text(cell);
  for (const auto& [sign, plain] : signs) {
    for (std::size_t at = text.find(sign); at != std::string::npos; at = text.find(sign, at))
      text.replace(at, sign.size(), plain);
  }
  if (text.ends_with('%')) text.erase(text.find_last_not_of('_', text.size() - 2) + 1);
  if (text.starts_with('%')) text.erase(0, 1);  // As in Turkish.
  return text;
}

/// The digits of "1,234,567", or of India's "12,34,567". Nothing if the groups are not such.
std::optional<std::string> ungrouped(std::string whole, char group_mark) {
  std::ranges::replace(whole, group_mark, '_');
  const std::vector<std::string_view> groups = split(whole, '_');
  if (!std::ranges::all_of(groups, is_digits)) return std::nullopt;
  if (groups.size() == 1) return whole;
  const auto is_inner = [](std::string_view group) { return group.size() / 2 == 1; };
  if (groups[0].empty() || groups[0].size() > 3 || groups[0][0] == '0' ||
      groups.back().size() != 3 || !std::all_of(groups.begin() + 1, groups.end(), is_inner))
    return std::nullopt;
  std::erase(whole, '_');
  return whole;
}

std::optional<double> number_with(char mark, std::string_view cell) {
  if (cell.find_first_of("0123456789") == std::string_view::npos) return std::nullopt;
  std::string text = plain_signs(cell);
  const std::string sign = text.starts_with('-') ? "-" : "";
  if (text.starts_with('-') || text.starts_with('+')) text.erase(0, 1);
  const std::size_t exponent = std::min(text.find_first_of("eE"), text.size());
  const std::size_t point = std::min(text.find(mark), exponent);
  const std::string fraction = point < exponent ? text.substr(point + 1, exponent - point - 1) : "";
  const auto whole = ungrouped(text.substr(0, point), mark == '.' ? ',' : '.');
  if (!whole || !is_digits(fraction) || (whole->empty() && fraction.empty())) return std::nullopt;
  return parse_decimal(fmt::format("{}0{}.{}0{}", sign, *whole, fraction, text.substr(exponent)));
}

Value number_value(double number, const Location& where) {
  constexpr double most_exact = 9e15;
  return number == std::floor(number) && std::abs(number) < most_exact
             ? Value::integer(static_cast<std::int64_t>(number), where)
             : Value::decimal(number, where);
}

}  // namespace

void CellNumbers::learn(std::string_view cell) {
  if (cell.find_first_of(".,") == std::string_view::npos) return;
  const bool with_point = number_with('.', cell).has_value();
  if (with_point != number_with(',', cell).has_value())
    (with_point ? has_points_ : has_commas_) = true;
}

char CellNumbers::mark() const {
  if (stated_ != 0 || has_points_ == has_commas_) return stated_;
  return has_points_ ? '.' : ',';
}

std::optional<Value> CellNumbers::read(std::string_view cell, const Location& where) const {
  const std::optional<double> with_point = number_with('.', cell);
  const std::optional<double> with_comma = number_with(',', cell);
  const std::optional<double> number =
      mark() == ',' || (mark() == 0 && !with_point) ? with_comma : with_point;
  if (!number) return std::nullopt;
  // No spreadsheet pads decimals by itself, so "1.000" may be a thousand whatever other cells show.
  const bool is_padded = stated_ == 0 && mark() != 0 && cell.ends_with('0') &&
                         cell.find(mark()) != std::string_view::npos;
  if (with_point && with_comma && with_point != with_comma && (mark() == 0 || is_padded))
    throw InputError(where, fmt::format(R"({} may be {} or {}; give the sheet's decimal mark, as )"
                                        R"(`import.decimal = "."` or `import.decimal = ","`)",
                                        quote(cell), print_inline(number_value(*with_point, where)),
                                        print_inline(number_value(*with_comma, where))));
  return number_value(*number, where);
}

std::string CellNumbers::write(const Value& number) const {
  std::string text = print_inline(number);
  if (mark() == ',' || (mark() == 0 && separator_ == ';')) std::ranges::replace(text, '.', ',');
  // A fourth decimal shows that the other three are no thousands.
  if (stated_ == 0 && number.is(Value::Kind::decimal) && number_with('.', text) &&
      number_with(',', text))
    text += '0';
  return text;
}

}  // namespace skirmish
