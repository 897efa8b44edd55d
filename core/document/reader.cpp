#include "core/document/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/encoding.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/document/survey.hpp"
#include "core/document/toml.hpp"

namespace skirmish {
namespace {

using Kind = Value::Kind;
using Demand = Survey::Demand;
using Form = Demand::Form;

thread_local Survey* current_survey = nullptr;

const Value& empty_table() {
  static const Value table = Value::table();
  return table;
}

std::string from_to(Range range) { return fmt::format("from {} to {}", range.low, range.high); }

/// A stand-in for a number, large enough that what depends on it is unlikely to fail.
std::string ample(Range range) {
  return std::to_string(std::clamp<std::int64_t>(1'000'000, range.low, range.high));
}

}  // namespace

Survey::Survey() { current_survey = this; }
Survey::~Survey() { current_survey = nullptr; }

void Input::note(const auto& make_demand) const {
  if (current_survey == nullptr || table_ == &empty_table()) return;
  Demand& demand = current_survey->demands.emplace_back(make_demand());
  demand.where = where_;
  if (!*this) demand.missing = name_;
}

bool Input::is(Kind kind) const {
  note([&] { return Demand{Form::kind, kind}; });
  return holds(kind);
}

std::size_t Input::choose(const std::vector<std::string>& names,
                          std::optional<std::size_t> fallback) const {
  note([&] { return Demand{Form::choice, Kind::text, {}, names}; });
  return !*this && fallback ? *fallback : one_of(names, name_);
}

const Value* Input::slip() const {
  for (const Value& sibling : table_->children()) {
    if (closest(sibling.key(), {name_})) return &sibling;
  }
  return nullptr;
}

const Value& Input::value() const {
  if (value_ != nullptr) return *value_;
  if (const Value* sibling = slip()) {
    throw InputError(
        sibling->key_where(),
        fmt::format("missing key {}; is {} a slip for it?", quote(name_), quote(sibling->key())),
        {name_});
  }
  fail("missing key " + quote(name_));
}

void Input::fail(const std::string& cause) const { throw InputError(where(), cause); }

void Input::mismatch(const std::string& expected, const std::string& stand_in) const {
  constexpr std::size_t longest = 60;
  if (!*this && !stand_in.empty() && slip() == nullptr)
    throw InputError(where(), "missing key " + quote(name_), {name_, stand_in});
  require_decoded(value().as_text(), where());
  std::string found = print_inline(value());
  if (holds(Kind::table)) found = "a table";
  if (holds(Kind::array) && found.size() > longest) found = "an array";
  throw InputError(where(), fmt::format("{} must be {}, not {}", quote(name_), expected, found),
                   {"", stand_in});
}

bool Input::flag(std::optional<bool> fallback) const {
  note([] { return Demand{Form::kind, Kind::boolean}; });
  if (!*this && fallback) return *fallback;
  if (!holds(Kind::boolean)) mismatch("true or false");
  return value_->as_boolean();
}

std::string Input::text(std::optional<std::string> fallback) const {
  note([] { return Demand{Form::kind, Kind::text}; });
  if (!*this && fallback) return *fallback;
  if (!holds(Kind::text)) mismatch("text in double quotes");
  require_decoded(value_->as_text(), where());
  return value_->as_text();
}

std::int64_t Input::integer(Range range, std::optional<std::int64_t> fallback) const {
  note([&] { return Demand{Form::number, Kind::integer, range}; });
  if (!*this && fallback) return *fallback;
  if (!holds(Kind::integer) || value_->as_integer() < range.low ||
      value_->as_integer() > range.high) {
    mismatch("a whole number " + from_to(range), fallback ? "" : ample(range));
  }
  return value_->as_integer();
}

int Input::small(Range range, std::optional<int> fallback) const {
  return static_cast<int>(integer(range, fallback));
}

double Input::number(Range range, std::optional<double> fallback) const {
  note([&] { return Demand{Form::number, Kind::decimal, range}; });
  if (!*this && fallback) return *fallback;
  if (!(holds(Kind::integer) || holds(Kind::decimal)) ||
      value_->as_decimal() < static_cast<double>(range.low) ||
      value_->as_decimal() > static_cast<double>(range.high)) {
    mismatch("a number " + from_to(range), fallback ? "" : ample(range));
  }
  return value_->as_decimal();
}

double Input::percent(std::optional<double> fallback) const { return number({0, 100}, fallback); }

int Input::tiles(std::optional<int> fallback) const {
  return small({0, limits::map_side}, fallback);
}

std::int64_t Input::ms(std::optional<std::int64_t> fallback) const {
  return integer({0, limits::duration_ms}, fallback);
}

std::int64_t Input::scaled(Range range, std::int64_t scale,
                           std::optional<std::int64_t> fallback) const {
  const double plain = number(range, fallback ? std::optional(0.0) : std::nullopt);
  if (!*this) return fallback.value_or(0);
  if (holds(Kind::integer)) return value_->as_integer() * scale;
  return std::llround(plain * static_cast<double>(scale));
}

Distance Input::distance(Range range, std::optional<Distance> fallback) const {
  return static_cast<Distance>(scaled(range, one_tile, fallback));
}

Chance Input::chance(std::optional<Chance> fallback) const {
  return static_cast<Chance>(scaled({0, 100}, certain / 100, fallback));
}

Point Input::point() const {
  note([] { return Demand{Form::point}; });
  if (!holds(Kind::array) || value_->children().size() != 2) mismatch("[x, y]");
  const std::vector<Input> pair = items();
  const Range any{-limits::map_side, limits::map_side};
  const Distance x = pair[0].distance(any);
  return {x, pair[1].distance(any)};
}

Range Input::span(Range range, std::optional<Range> fallback) const {
  note([&] { return Demand{Form::span, Kind::integer, range}; });
  if (!*this && fallback) return *fallback;
  if (holds(Kind::array) ? value_->children().size() != 2 : !holds(Kind::integer)) {
    mismatch("a whole number or [low, high]", ample(range));
  }
  const std::vector<Input> ends = one_or_more();
  const std::int64_t low = ends.front().integer(range);
  const std::int64_t high = ends.back().integer(range);
  if (low > high) mismatch("[low, high] in that order", ample(range));
  return {low, high};
}

std::size_t Input::one_of(const std::vector<std::string>& names, std::string_view what) const {
  const std::string word = text();
  const auto found = std::find(names.begin(), names.end(), word);
  if (found == names.end()) {
    const std::optional<std::string> meant = closest(word, names);
    throw InputError(where(),
                     fmt::format("unknown {} {}{}", what, quote(word), suggestion(word, names)),
                     {"", meant ? quote(*meant) : ""});
  }
  return static_cast<std::size_t>(found - names.begin());
}

std::vector<Input> Input::items() const {
  note([] { return Demand{Form::kind, Kind::array}; });
  std::vector<Input> inputs;
  if (!*this) return inputs;
  if (!holds(Kind::array)) {
    mismatch(holds(Kind::table) ? "an array, written [[" + name_ + "]]" : "an array");
  }
  inputs.reserve(value_->children().size());
  for (const Value& item : value_->children()) inputs.emplace_back(item, name_);
  return inputs;
}

std::vector<Input> Input::one_or_more() const {
  note([] { return Demand{Form::one_or_more}; });
  return *this && !holds(Kind::array) ? std::vector{*this} : items();
}

std::vector<Input> Input::entries() const {
  note([] { return Demand{Form::entries}; });
  std::vector<Input> inputs;
  if (!*this) return inputs;
  if (!holds(Kind::table)) mismatch("a table");
  inputs.reserve(value_->children().size());
  for (const Value& entry : value_->children()) inputs.emplace_back(entry);
  return inputs;
}

TableReader::TableReader(const Input& table, std::string context)
    : table_(table ? &table.value() : &empty_table()),
      where_(table.where()),
      context_(std::move(context)) {
  table.note([] { return Demand{Form::closed}; });
  if (!table_->is(Kind::table)) table.mismatch("a table");
  constexpr std::size_t usual_asks = 32;
  asked_.reserve(usual_asks);
}

Input TableReader::operator[](std::string_view key) {
  asked_.emplace_back(key);
  const Value* found = table_->find(key);
  Input input = found != nullptr ? Input(*found) : Input(*table_, where_, std::string(key));
  input.note([] { return Demand{Form::key}; });
  return input;
}

void TableReader::finish() const {
  for (const Value& entry : table_->children()) {
    if (std::find(asked_.begin(), asked_.end(), entry.key()) != asked_.end()) continue;
    std::vector<std::string> known;
    for (const std::string& key : asked_) {
      if (std::ranges::count(known, key) == 0) known.push_back(key);
    }
    const std::optional<std::string> meant = closest(entry.key(), known);
    const char* hint = entry.key_where().is_cell && !meant
                           ? R"( (if the column is not for Skirmish, begin its header with "#"))"
                           : "";
    throw InputError(entry.key_where(),
                     fmt::format("unknown key {} {}{}{}", quote(entry.key()), context_, hint,
                                 suggestion(entry.key(), known)),
                     {meant.value_or("")});
  }
}

}  // namespace skirmish
