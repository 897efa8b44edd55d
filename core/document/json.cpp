#include "core/document/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

namespace skirmish {
namespace {

using Json = nlohmann::ordered_json;

/// Whether it is, or is an array with, an integer that a double can't be trusted to hold.
bool is_beyond_doubles(const Value& value) {
  constexpr std::int64_t most = (std::int64_t{1} << 53U) - 1;
  if (value.is(Value::Kind::array)) return std::ranges::any_of(value.children(), is_beyond_doubles);
  return value.as_integer() > most || value.as_integer() < -most;
}

Json with_strings(Json json) {
  if (json.is_number_integer()) return json.dump();
  for (std::size_t i = 0; json.is_array() && i < json.size(); ++i) json[i] = with_strings(json[i]);
  return json;
}

Json convert(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::none:
      break;
    case Value::Kind::boolean:
      return value.as_boolean();
    case Value::Kind::integer:
      return value.as_integer();
    case Value::Kind::decimal:
      return value.as_decimal();
    case Value::Kind::text:
      return value.as_text();
    case Value::Kind::array: {
      Json::array_t items;
      for (const Value& child : value.children()) items.push_back(convert(child));
      return items;
    }
    case Value::Kind::table: {
      Json::object_t entries;  // Appended to directly: its own insertion searches all keys.
      entries.reserve(value.children().size());
      for (const Value& child : value.children()) {
        entries.emplace_back(child.key(), convert(child));
        if (is_beyond_doubles(child) && value.find(child.key() + "_text") == nullptr)
          entries.emplace_back(child.key() + "_text", with_strings(convert(child)));
      }
      return entries;
    }
  }
  return nullptr;
}

Value value_of(const Json& json, const Location& where) {
  if (json.is_boolean()) return Value::boolean(json.get<bool>(), where);
  if (json.is_number_integer()) return Value::integer(json.get<std::int64_t>(), where);
  if (json.is_number()) return Value::decimal(json.get<double>(), where);
  if (json.is_string()) return Value::text(json.get<std::string>(), where);
  if (json.is_null()) return {};
  Value parent = json.is_array() ? Value::array(where) : Value::table(where);
  for (const auto& child : json.items())
    json.is_array() ? parent.append(value_of(child.value(), where))
                    : parent.set(child.key(), value_of(child.value(), where));
  return parent;
}

}  // namespace

Value parse_json(const std::string& text, const std::string& file) {
  constexpr int deepest = 64;
  const Location where = Location::in(file);
  const auto check_depth = [&](int depth, Json::parse_event_t /*event*/, const Json& /*parsed*/) {
    if (depth > deepest) throw InputError(where, "the JSON is nested too deeply");
    return true;
  };
  try {
    return value_of(Json::parse(text, check_depth), where);
  } catch (const Json::exception& error) {
    throw InputError(where, error.what());
  }
}

std::string print_json(const Value& value, JsonStyle style) {
  std::string text = convert(value).dump(style == JsonStyle::indented ? 2 : -1, ' ', false,
                                         Json::error_handler_t::replace);
  if (style != JsonStyle::in_page) return text;
  std::string inert;
  for (const char c : text) c == '<' ? inert += "\\u003c" : inert += c;
  return inert;
}

void JsonWriter::begin(const std::string& key, std::string_view brackets) {
  if (!open_.empty()) next_entry();
  if (!key.empty())
    out_ << print_json(Value::text(key), style_) << (style_ == JsonStyle::indented ? ": " : ":");
  out_ << brackets[0];
  open_ += brackets[1];
  empty_ = true;
}

void JsonWriter::end() {
  const char bracket = open_.back();
  open_.pop_back();
  if (!std::exchange(empty_, false) && style_ == JsonStyle::indented) write_indented("\n");
  out_ << bracket;
}

void JsonWriter::put_all(const Value& table) {
  if (table.children().empty()) return;
  // The table is printed whole, one level up, and loses its braces.
  const std::string json = print_json(table, style_);
  if (!std::exchange(empty_, false)) out_ << ',';
  open_.pop_back();
  write_indented(
      std::string_view(json).substr(1, json.size() - (style_ == JsonStyle::indented ? 3 : 2)));
  open_ += '}';
}

void JsonWriter::put_printed(std::string_view json) {
  next_entry();
  write_indented(json);
}

void JsonWriter::next_entry() {
  if (!std::exchange(empty_, false)) out_ << ',';
  if (style_ == JsonStyle::indented) write_indented("\n");
}

void JsonWriter::write_indented(std::string_view json) {
  std::string text;
  for (std::size_t end = 0; (end = json.find('\n')) != std::string_view::npos;
       json.remove_prefix(end + 1))
    text.append(json.substr(0, end + 1)).append(2 * open_.size(), ' ');
  out_ << text.append(json);
}

}  // namespace skirmish
