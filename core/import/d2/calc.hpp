#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

// The formula language of the `calc` columns.
namespace skirmish::d2 {

/// Why a formula can't be read or evaluated, as the end of a sentence.
class CalcError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A name whose value the tables give: `lvl`, or `skill('Bash'.lvl)`.
struct Reference {
  std::string function;            ///< Empty for a bare name.
  std::string subject;             ///< What is in quotes.
  std::vector<std::string> names;  ///< In lower case.
};

class Calc {
 public:
  /// Throws a `CalcError`.
  explicit Calc(std::string_view text);

  /// Parentheses left open, as in the stock tables, are closed at the end.
  [[nodiscard]] bool was_unclosed() const { return unclosed_; }
  /// `rand` gives the middle of its range.
  [[nodiscard]] bool has_rand() const;
  [[nodiscard]] const std::vector<Reference>& references() const { return references_; }

  using Lookup = std::function<std::int32_t(const Reference&)>;
  /// As in the game, numbers wrap at 32 bits, division truncates, and dividing by 0 gives 0.
  [[nodiscard]] std::int32_t evaluate(const Lookup& lookup) const {
    return evaluate(nodes_.size() - 1, lookup);
  }

 private:
  enum class Op : std::uint8_t {
    number,
    reference,
    choose,
    add,
    subtract,
    multiply,
    divide,
    power,
    less,
    at_most,
    greater,
    at_least,
    equal,
    unequal,
    min,
    max,
    rand,
  };
  struct Node {
    Op op = Op::number;
    std::size_t a = 0;  // Operands, or the number or reference itself.
    std::size_t b = 0;
    std::size_t c = 0;
  };
  class Parser;

  [[nodiscard]] std::int32_t evaluate(std::size_t node, const Lookup& lookup) const;
  [[nodiscard]] static std::int64_t combine(Op op, std::int64_t a, std::int64_t b);

  std::vector<Node> nodes_;  // The root is last.
  std::vector<Reference> references_;
  bool unclosed_ = false;
};

}  // namespace skirmish::d2
