#pragma once

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/replay/traced.hpp"
#include "core/runs/traces/line.hpp"

namespace skirmish::traces {

/// Fills a line with what a parser finds. Its methods return true, which tells the parser to go on.
/// The texts that it is given must last as long as the line's items do.
class Line::Builder {
 public:
  using Kind = datum::Kind;

  Builder(Line& line, std::string_view json) : line_(line), json_(json) {
    line.items_.clear();
    line.inner_decimals_.clear();
    line.words_.clear();
    line.open_.clear();
    line.keys_.clear();
    if (!line.texts_.empty()) line.texts_.clear();
  }

  /// Makes a text last.
  std::string_view keep(std::string text) { return line_.texts_.emplace_back(std::move(text)); }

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
    return as_signed >= 0 ? number_integer(as_signed) : string(keep(std::to_string(number)));
  }

  bool number_float(double number) {
    constexpr double exact = 0x1p53;
    if (!has_begun_) refuse_line();
    if (line_.keys_.empty()) {
      item().has_point = true;
    } else {
      line_.inner_decimals_.emplace_back(item().key, inner_key_);
    }
    if (number == std::floor(number) && std::abs(number) <= exact)
      return number_integer(static_cast<std::int64_t>(number));
    begin_value();
    datum::put_decimal(line_.words_, number);
    return end_value();
  }

  bool string(std::string_view text) {
    begin_value();
    if (line_.open_.empty()) item().text = text;
    datum::put_text(line_.words_, text);
    return end_value();
  }

  bool start_object() {
    if (!std::exchange(has_begun_, true)) return true;
    if (!is_at_mind()) return open(Kind::map);
    line_.items_.pop_back();
    in_mind_ = true;
    return true;
  }

  bool key(std::string_view name) {
    if (!line_.open_.empty()) {
      inner_key_ = name;
      line_.keys_.push_back(line_.words_.size());
      datum::put_text(line_.words_, name);
      return true;
    }
    if (!in_mind_ && name.starts_with(replay::mind_prefix))
      throw InputError(quote(name) + R"( can't be a key; write "mind": { ... })");
    const std::string_view key =
        in_mind_ && name != "reason" ? keep(std::string(replay::mind_prefix).append(name)) : name;
    if (line_.items_.size() == most_keys)
      throw InputError(fmt::format("it has over {} keys", most_keys));
    if (line_.find(key) != nullptr) throw InputError(quote(name) + " is given twice");
    line_.items_.push_back({key, line_.words_.size(), line_.words_.size(), {}});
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

  bool start_array() { return open(Kind::list); }
  bool end_array() {
    line_.open_.pop_back();
    return end_value();
  }

  /// `position` counts the bytes that the parser has read, and one more if it has met their end.
  [[noreturn]] void refuse_syntax(std::size_t position) const {
    constexpr std::size_t shown = 30;
    if (position > json_.size() && has_begun_)
      throw CutOff("the line is cut off before its JSON ends");
    if (!has_begun_) refuse_line();
    const std::size_t from = position - std::min(position, shown);
    throw InputError(fmt::format("this is not JSON, at column {}: {}", position,
                                 quote(to_utf8(json_.substr(from, position - from + 2)))));
  }

 private:
  static constexpr std::size_t most_keys = 1000;

  Item& item() { return line_.items_.back(); }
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
  std::string_view inner_key_;  // The latest within a map.
  bool has_begun_ = false;
  bool in_mind_ = false;
};

}  // namespace skirmish::traces
