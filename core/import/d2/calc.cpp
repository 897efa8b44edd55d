#include "core/import/d2/calc.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace skirmish::d2 {

class Calc::Parser {
 public:
  Parser(Calc& calc, std::string_view text) : calc_(calc), rest_(text) {}

  void parse() {
    choice();
    if (!trim(rest_).empty()) fail("an operator");
  }

 private:
  struct Operator {
    std::string_view sign;
    Op op;
    int binding;
  };
  static constexpr std::array<Operator, 11> operators{{{"<=", Op::at_most, 0},
                                                       {">=", Op::at_least, 0},
                                                       {"==", Op::equal, 0},
                                                       {"!=", Op::unequal, 0},
                                                       {"<", Op::less, 0},
                                                       {">", Op::greater, 0},
                                                       {"+", Op::add, 1},
                                                       {"-", Op::subtract, 1},
                                                       {"*", Op::multiply, 2},
                                                       {"/", Op::divide, 2},
                                                       {"^", Op::power, 3}}};
  static constexpr int tightest = 3;

  [[noreturn]] void fail(std::string_view expected) const {
    const std::string_view found = trim(rest_);
    throw CalcError(fmt::format("expected {} {}", expected,
                                found.empty() ? "at its end" : "at " + quote(found.substr(0, 20))));
  }

  bool take(std::string_view sign) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(sign)) return false;
    rest_.remove_prefix(sign.size());
    return true;
  }

  void expect(std::string_view sign) {
    if (!take(sign)) fail(quote(sign));
  }

  void close() {
    if (trim(rest_).empty()) {
      calc_.unclosed_ = true;
    } else {
      expect(")");
    }
  }

  std::string word() {
    rest_ = trim(rest_);
    std::string text = lowercase(rest_);
    text.resize(
        std::min(text.size(), text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_")));
    if (text.empty()) fail("a number or a name");
    rest_.remove_prefix(text.size());
    return text;
  }

  std::size_t add(Node node) {
    calc_.nodes_.push_back(node);
    return calc_.nodes_.size() - 1;
  }

  std::size_t choice() {
    const std::size_t test = chain(0);
    if (!take("?")) return test;
    const std::size_t yes = choice();
    expect(":");
    return add({Op::choose, test, yes, choice()});
  }

  std::size_t chain(int binding) {
    const auto operand = [&] { return binding == tightest ? term() : chain(binding + 1); };
    for (std::size_t left = operand();;) {
      const auto* next = std::find_if(operators.begin(), operators.end(), [&](const Operator& o) {
        return o.binding == binding && take(o.sign);
      });
      if (next == operators.end()) return left;
      left = add({next->op, left, operand()});
    }
  }

  std::size_t term() {
    if (take("-")) return add({Op::subtract, add({}), term()});
    if (take("+")) return term();
    if (take("(")) {
      const std::size_t inner = choice();
      close();
      return inner;
    }
    const std::string name = word();
    if (name[0] <= '9') {
      const auto number = parse_integer(name);
      if (!number || *number > limits::amount)
        throw CalcError(quote(name) + " is not a 32-bit number");
      return add({Op::number, static_cast<std::size_t>(*number)});
    }
    if (!take("(")) return refer({"", "", {name}});
    if (name != "min" && name != "max" && name != "rand") return quoted_call(name);
    const std::size_t first = choice();
    expect(",");
    const std::size_t second = choice();
    close();
    return add({name == "min" ? Op::min : name == "max" ? Op::max : Op::rand, first, second});
  }

  std::size_t quoted_call(const std::string& function) {
    expect("'");
    // A name may hold an apostrophe of its own.
    const std::size_t end = std::min({rest_.find("'."), rest_.find("',"), rest_.find("')")});
    if (end == std::string_view::npos) fail("a name in single quotes and then a dot");
    Reference reference{function, std::string(rest_.substr(0, end)), {}};
    rest_.remove_prefix(end + 1);
    while (take(".") || take(",")) reference.names.push_back(word());
    close();
    return refer(std::move(reference));
  }

  std::size_t refer(Reference reference) {
    calc_.references_.push_back(std::move(reference));
    return add({Op::reference, calc_.references_.size() - 1});
  }

  Calc& calc_;
  std::string_view rest_;
};

Calc::Calc(std::string_view text) {
  if (text.size() > limits::formula_length) {
    throw CalcError(fmt::format("it is longer than {} characters", limits::formula_length));
  }
  Parser(*this, text).parse();
}

bool Calc::has_rand() const {
  return std::any_of(nodes_.begin(), nodes_.end(),
                     [](const Node& node) { return node.op == Op::rand; });
}

std::int32_t Calc::evaluate(std::size_t node, const Lookup& lookup) const {
  const auto [op, a, b, c] = nodes_[node];
  if (op == Op::number) return static_cast<std::int32_t>(a);
  if (op == Op::reference) return lookup(references_[a]);
  const std::int32_t left = evaluate(a, lookup);
  if (op == Op::choose) return evaluate(left != 0 ? b : c, lookup);
  return static_cast<std::int32_t>(combine(op, left, evaluate(b, lookup)));
}

std::int64_t Calc::combine(Op op, std::int64_t a, std::int64_t b) {
  const auto truth = [](bool holds) { return holds ? 1 : 0; };
  switch (op) {
    case Op::add:
      return a + b;
    case Op::subtract:
      return a - b;
    case Op::multiply:
      return a * b;
    case Op::divide:
      return b == 0 ? 0 : a / b;
    case Op::less:
      return truth(a < b);
    case Op::at_most:
      return truth(a <= b);
    case Op::greater:
      return truth(a > b);
    case Op::at_least:
      return truth(a >= b);
    case Op::equal:
      return truth(a == b);
    case Op::unequal:
      return truth(a != b);
    case Op::min:
      return std::min(a, b);
    case Op::max:
      return std::max(a, b);
    case Op::rand:
      return (a + b) / 2;
    default:
      break;
  }
  std::uint32_t power = 1;
  for (auto base = static_cast<std::uint32_t>(a); b > 0; b /= 2, base *= base) {
    if (b % 2 == 1) power *= base;
  }
  return power;
}

}  // namespace skirmish::d2
