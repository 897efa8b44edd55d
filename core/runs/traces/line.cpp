#include "core/runs/traces/line.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/replay/traced.hpp"

namespace skirmish::traces {

using datum::Kind;

/// Has the methods that nlohmann's event parser calls.
class Line::Builder {
 public:
  Builder(Line& line, std::string_view json) : line_(line), json_(json) {}

  bool null() {
    if (!line_.open_.empty()) return put(Kind::none);
    begin_value();
    return end_value();
  }
  bool boolean(bool flag) { return put(Kind::flag, flag ? 1 : 0); }
  bool number_integer(std::int64_t number) { return put(Kind::integer, number); }

  /// One that no signed number holds keeps its digits as text.
  bool number_unsigned(std::uint64_t number) {
    const auto as_signed = static_cast<std::int64_t>(number);
    return as_signed >= 0 ? number_integer(as_signed) : string(std::to_string(number));
  }

  bool number_float(double number, const std::string& /*written*/) {
    constexpr double exact = 0x1p53;
    if (number == std::floor(number) && std::abs(number) <= exact)
      return number_integer(static_cast<std::int64_t>(number));
    begin_value();
    datum::put_decimal(line_.words_, number);
    return end_value();
  }

  bool string(const std::string& text) {
    begin_value();
    if (line_.open_.empty()) item().text = text;
    datum::put_text(line_.words_, text);
    return end_value();
  }

  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }

  bool start_object(std::size_t /*size*/) {
    if (!std::exchange(has_begun_, true)) return true;
    if (!is_at_mind()) return open(Kind::map);
    --line_.count_;
    in_mind_ = true;
    return true;
  }

  bool key(const std::string& name) {
    if (!line_.open_.empty()) {
      line_.keys_.push_back(line_.words_.size());
      datum::put_text(line_.words_, name);
      return true;
    }
    if (!in_mind_ && name.starts_with(replay::mind_prefix))
      throw InputError(quote(name) + R"( can't be a key; write "mind": { ... })");
    if (line_.count_ == line_.items_.size()) line_.items_.emplace_back();
    Item& next = line_.items_[line_.count_];
    next.key.assign(in_mind_ && name != "reason" ? replay::mind_prefix : "").append(name);
    next.begin = next.end = line_.words_.size();
    next.text.clear();
    if (line_.count_ == most_keys) throw InputError(fmt::format("it has over {} keys", most_keys));
    if (line_.find(next.key) != nullptr) throw InputError(quote(name) + " is given twice");
    ++line_.count_;
    return true;
  }

  bool end_object() {
    if (line_.open_.empty()) {
      in_mind_ = false;
      return true;
    }
    sort_keys();
    return end_array();
  }

  bool start_array(std::size_t /*size*/) { return open(Kind::list); }
  bool end_array() {
    line_.open_.pop_back();
    return end_value();
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const std::exception& /*error*/) {
    constexpr std::size_t shown = 30;
    if (position > json_.size() && has_begun_)
      throw InputError("the line is cut off before its JSON ends");
    if (!has_begun_) refuse_line();
    const std::size_t from = position - std::min(position, shown);
    throw InputError(fmt::format("this is not JSON, at column {}: {}", position,
                                 quote(to_utf8(json_.substr(from, position - from + 2)))));
  }

 private:
  static constexpr std::size_t most_keys = 1000;

  Item& item() { return line_.items_[line_.count_ - 1]; }
  bool is_at_mind() { return line_.open_.empty() && !in_mind_ && item().key == "mind"; }

  [[noreturn]] void refuse_line() const {
    constexpr std::size_t shown = 40;
    if (json_.find('\0') != std::string_view::npos)
      throw InputError("this is UTF-16 or no text at all; a trace is UTF-8");
    throw InputError(fmt::format(
        "each line must be one JSON object, but this is {}; send other output to standard error",
        quote(to_utf8(json_.substr(0, shown)))));
  }

  void begin_value() {
    if (!has_begun_) refuse_line();
    if (is_at_mind()) throw InputError(R"("mind" must be an object)");
    if (!line_.open_.empty()) ++line_.words_[line_.open_.back() + 1];
  }

  bool end_value() {
    if (line_.open_.empty()) item().end = line_.words_.size();
    return true;
  }

  bool put(Kind kind, std::int64_t number = 0) {
    begin_value();
    datum::put(line_.words_, kind, number);
    return end_value();
  }

  bool open(Kind kind) {
    begin_value();
    if (line_.open_.size() == datum::deepest)
      throw InputError(fmt::format("a value is nested over {} deep", datum::deepest));
    line_.open_.push_back(line_.words_.size());
    datum::put(line_.words_, kind);
    return true;
  }

  void sort_keys() {
    Words& words = line_.words_;
    std::map<std::string, Words> pairs;
    for (std::int64_t left = words[line_.open_.back() + 1]; left > 0; --left) {
      const WordSpan pair = WordSpan(words).subspan(line_.keys_.back());
      WordSpan rest = pair;
      const std::int64_t length = datum::take(rest).number;
      const std::string name = datum::take_text(rest, length);
      if (!pairs.try_emplace(name, pair.begin(), pair.end()).second)
        throw InputError(quote(name) + " is given twice");
      words.resize(line_.keys_.back());
      line_.keys_.pop_back();
    }
    for (const auto& [name, pair] : pairs) words.insert(words.end(), pair.begin(), pair.end());
  }

  Line& line_;
  std::string_view json_;
  bool has_begun_ = false;
  bool in_mind_ = false;
};

void Line::parse(std::string_view json) {
  count_ = 0;
  words_.clear();
  open_.clear();
  keys_.clear();
  Builder builder(*this, json);
  nlohmann::json::sax_parse(json.begin(), json.end(), &builder);
  // The parser takes that for the end of its input.
  if (json.find('\0') != std::string_view::npos) throw InputError("the line holds a zero byte");
}

const Line::Item* Line::find(std::string_view key) const {
  for (const Item& item : items()) {
    if (item.key == key) return &item;
  }
  return nullptr;
}

}  // namespace skirmish::traces
