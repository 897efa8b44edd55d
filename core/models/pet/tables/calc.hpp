#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

// The formula language of the `calc` columns.
namespace skirmish::d2 {

/// Why a whole formula is 0, as the end of a sentence.
class CalcError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A name whose value the tables give: `lvl`, or `skill('Bash'.lvl)`.
struct Reference {
  std::string function;            ///< Empty for a bare name.
  std::string subject;             ///< A row or a stat: its name, or its number in digits.
  bool by_number = false;          ///< As in `stat(3.accr)`.
  std::vector<std::string> names;  ///< In lower case.
};

/// A formula, read as the game reads it. That differs from C:
///
/// - Double quotes count as spaces. Any other character that has no meaning ends the formula.
/// - Only the first four characters of a name count.
/// - `?` binds tightest of all, and `:` only separates.
/// - `-` negates only at the start, or after `+ - * /` or a comparison.
/// - A parenthesis that stays open ends the formula with what it holds.
class Calc {
 public:
  /// Throws a `CalcError` if the game would reject it.
  explicit Calc(std::string_view text);

  /// Where it may not mean what its author did, each as the end of a sentence.
  [[nodiscard]] const std::vector<std::string>& quirks() const { return quirks_; }
  /// `rand` gives the middle of its range.
  [[nodiscard]] bool has_rand() const;

  using Lookup = std::function<std::int32_t(const Reference&)>;
  /// As in the game, numbers wrap at 32 bits, division truncates, and dividing by 0 gives 0.
  [[nodiscard]] std::int32_t evaluate(const Lookup& lookup) const;

  enum class Op : std::uint8_t;
  struct Step {
    Op op;
    std::int32_t number = 0;  ///< For a call, how many values it takes.
    std::string word = {};
  };

 private:
  std::vector<Step> steps_;  // Operands come before their operator.
  std::vector<std::string> quirks_;
};

}  // namespace skirmish::d2
