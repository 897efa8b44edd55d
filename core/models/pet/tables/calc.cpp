#include "core/models/pet/tables/calc.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace skirmish::d2 {

enum class Calc::Op : std::uint8_t {
  number,
  name,
  word,  // What a table function is given.
  look_up,
  stop,
  parenthesis,
  min,
  max,
  rand,
  less,
  at_most,
  greater,
  at_least,
  equal,
  unequal,
  add,
  subtract,
  multiply,
  divide,
  power,
  negate,
  choose,
};

namespace {

using Op = Calc::Op;
using Step = Calc::Step;

/// How tightly an operator binds. What opens a parenthesis has 0.
int rank_of(Op op) {
  if (op < Op::less) return 0;
  if (op <= Op::unequal) return 1;
  if (op <= Op::subtract) return 2;
  if (op <= Op::divide) return 3;
  return 4 + static_cast<int>(op) - static_cast<int>(Op::power);
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// How many values a function takes, or nothing if there is no such function.
std::optional<Step> function_named(const std::string& name) {
  if (name == "min") return Step{Op::min, 2, name};
  if (name == "max") return Step{Op::max, 2, name};
  if (name == "rand") return Step{Op::rand, 2, name};
  if (name == "sklvl") return Step{Op::look_up, 3, name};
  if (name == "cond") return Step{Op::look_up, 1, name};
  if (name == "skill" || name == "sksrc" || name == "miss" || name == "stat")
    return Step{Op::look_up, 2, name};
  return std::nullopt;
}

/// Puts a formula's operators after their operands.
class Compiler {
 public:
  Compiler(std::string_view text, std::vector<Step>& steps, std::vector<std::string>& quirks)
      : rest_(text), steps_(steps), quirks_(quirks) {}

  void compile() {
    while (skip_spaces() && read_token()) {
    }
    if (!rest_.empty()) remark("ends for the game before " + quote(rest_.substr(0, 20)));
    flush(1);
    if (!waiting_.empty()) return stop_short();
    if (values_ == 0) throw CalcError("it has no value");
    if (values_ > 1) remark("has values with no operator between them, and the last one counts");
  }

 private:
  struct Waiting {
    Step step;
    int values_before = 0;
  };

  void remark(const std::string& quirk) {
    if (std::ranges::count(quirks_, quirk) == 0) quirks_.push_back(quirk);
  }

  bool skip_spaces() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n\""), rest_.size()));
    return !rest_.empty();
  }

  bool take(std::string_view sign) {
    if (!rest_.starts_with(sign)) return false;
    rest_.remove_prefix(sign.size());
    return true;
  }

  /// False at what ends the formula.
  bool read_token() {
    static constexpr std::array<std::pair<std::string_view, Op>, 12> operators{
        {{"<=", Op::at_most},
         {">=", Op::at_least},
         {"==", Op::equal},
         {"!=", Op::unequal},
         {"<", Op::less},
         {">", Op::greater},
         {"+", Op::add},
         {"-", Op::subtract},
         {"*", Op::multiply},
         {"/", Op::divide},
         {"^", Op::power},
         {"?", Op::choose}}};
    for (const auto& [sign, op] : operators) {
      if (!take(sign)) continue;
      read_operator(op == Op::subtract && !after_value_ ? Op::negate : op, sign);
      return true;
    }
    if (is_digit(rest_[0])) {
      read_number();
    } else if (is_letter(rest_[0])) {
      read_word();
    } else if (take("'")) {
      read_quoted();
    } else if (take("(")) {
      wait({Op::parenthesis});
    } else if (take(")")) {
      close();
    } else if (take(",") || (in_look_up() && take("."))) {
      flush(1);
    } else {
      return take(":");
    }
    return true;
  }

  void read_operator(Op op, std::string_view sign) {
    const int pending = waiting_.empty() ? 0 : rank_of(waiting_.back().step.op);
    if (pending > 0 && (op == Op::choose || pending == rank_of(Op::choose)))
      remark(R"(has a "?" beside another operator, and the game works out the "?" first)");
    flush(rank_of(op));
    const int operands = op == Op::choose ? 3 : 2;
    wait({op, op == Op::negate ? 1 : operands, std::string(sign)});
    if (op <= Op::divide) after_value_ = false;
  }

  void read_number() {
    std::uint32_t number = 0;
    bool wraps = false;
    for (; !rest_.empty() && is_digit(rest_[0]); rest_.remove_prefix(1)) {
      const std::uint64_t longer =
          std::uint64_t{number} * 10 + static_cast<unsigned>(rest_[0] - '0');
      wraps |= longer > static_cast<std::uint64_t>(limits::amount);
      number = static_cast<std::uint32_t>(longer);
    }
    if (wraps) remark("has a number too large for 32 bits, which wraps round");
    add_value({Op::number, static_cast<std::int32_t>(number)});
  }

  void read_word() {
    const auto* end =
        std::ranges::find_if(rest_, [](char c) { return !is_letter(c) && !is_digit(c); });
    const std::string word(rest_.begin(), end);
    rest_.remove_prefix(word.size());
    const std::optional<Step> function = function_named(lowercase(word));
    if (function && skip_spaces() && take("(")) {
      wait(*function);
      after_value_ = true;
    } else {
      add_word(word);
    }
  }

  void read_quoted() {
    // A name may hold an apostrophe of its own.
    std::size_t end = std::min({rest_.find("'."), rest_.find("',"), rest_.find("')")});
    if (end == std::string_view::npos) end = std::min(rest_.find('\''), rest_.size());
    add_word(std::string(rest_.substr(0, end)));
    rest_.remove_prefix(std::min(end + 1, rest_.size()));
  }

  void add_word(const std::string& word) {
    constexpr std::size_t significant = 4;
    if (in_look_up() && (values_ == innermost()->values_before || innermost()->step.word == "cond"))
      return add_value({Op::word, 0, word});
    const std::string name = lowercase(word).substr(0, significant);
    if (word.size() > significant)
      remark(fmt::format("has {}, which the game reads as {}", quote(word), quote(name)));
    add_value({in_look_up() ? Op::word : Op::name, 0, name});
  }

  void add_value(Step step) {
    steps_.push_back(std::move(step));
    ++values_;
    after_value_ = true;
  }

  void wait(Step step) {
    constexpr std::size_t most = 64;
    if (waiting_.size() == most) throw CalcError("it is nested too deep");
    waiting_.push_back({std::move(step), values_});
  }

  /// The parenthesis or function that is open, or null.
  [[nodiscard]] const Waiting* innermost() const {
    const auto open = std::find_if(waiting_.rbegin(), waiting_.rend(),
                                   [](const Waiting& one) { return rank_of(one.step.op) == 0; });
    return open != waiting_.rend() ? &*open : nullptr;
  }
  [[nodiscard]] bool in_look_up() const {
    return innermost() != nullptr && innermost()->step.op == Op::look_up;
  }

  void emit(Step step) {
    if (values_ < step.number) throw CalcError(quote(step.word) + " lacks a value");
    values_ -= step.number - 1;
    steps_.push_back(std::move(step));
  }

  void flush(int least_rank) {
    for (; !waiting_.empty() && rank_of(waiting_.back().step.op) >= least_rank; waiting_.pop_back())
      emit(waiting_.back().step);
  }

  void close() {
    flush(1);
    if (waiting_.empty()) throw CalcError("it has a \")\" too many");
    auto [step, values_before] = waiting_.back();
    waiting_.pop_back();
    if (step.word == "cond") step.number = std::max(values_ - values_before, 1);
    if (step.op != Op::parenthesis) emit(step);
  }

  void stop_short() {
    const bool harmless = std::ranges::all_of(
        waiting_, [](const Waiting& one) { return one.step.op == Op::parenthesis; });
    remark(harmless ? "lacks a \")\", which is taken to stand at its end"
                    : "lacks a \")\", so the game drops all that stands before the \"(\"");
    if (values_ == 0) throw CalcError("it has no value");
    steps_.push_back({Op::stop});
  }

  std::string_view rest_;
  std::vector<Step>& steps_;
  std::vector<std::string>& quirks_;
  std::vector<Waiting> waiting_;
  int values_ = 0;  // On the stack once the steps so far have run.
  bool after_value_ = false;
};

std::int64_t raised(std::int64_t number, std::int64_t exponent) {
  std::uint32_t power = 1;
  for (auto base = static_cast<std::uint32_t>(number); exponent > 0; exponent /= 2, base *= base) {
    if (exponent % 2 == 1) power *= base;
  }
  return power;
}

std::int64_t combine(Op op, std::int64_t a, std::int64_t b) {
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
      return raised(a, b);
  }
}

/// `values` are numbers and words.
std::int64_t apply(const Step& step, std::span<const Step> values, const Calc::Lookup& lookup) {
  if (step.op == Op::negate) return -std::int64_t{values[0].number};
  if (step.op == Op::choose) return values[values[0].number != 0 ? 1 : 2].number;
  if (step.op != Op::look_up) return combine(step.op, values[0].number, values[1].number);
  const auto text_of = [](const Step& value) {
    return value.op == Op::word ? value.word : std::to_string(value.number);
  };
  Reference reference{step.word, text_of(values[0]), values[0].op != Op::word, {}};
  for (const Step& value : values.subspan(1)) reference.names.push_back(lowercase(text_of(value)));
  return lookup(reference);
}

}  // namespace

Calc::Calc(std::string_view text) {
  if (text.size() > limits::formula_length) {
    throw CalcError(fmt::format("it is longer than {} characters", limits::formula_length));
  }
  Compiler(text, steps_, quirks_).compile();
}

bool Calc::has_rand() const { return std::ranges::count(steps_, Op::rand, &Step::op) > 0; }

std::int32_t Calc::evaluate(const Lookup& lookup) const {
  std::vector<Step> stack;
  for (const Step& step : steps_) {
    if (step.op == Op::stop) break;
    if (step.op == Op::name) {
      stack.push_back({Op::number, lookup({"", "", false, {step.word}})});
    } else if (step.op <= Op::word) {
      stack.push_back(step);
    } else {
      const auto count = static_cast<std::size_t>(step.number);
      const std::int64_t value = apply(step, std::span(stack).last(count), lookup);
      stack.erase(stack.end() - step.number, stack.end());
      stack.push_back({Op::number, static_cast<std::int32_t>(value)});
    }
  }
  return stack.back().number;
}

}  // namespace skirmish::d2
