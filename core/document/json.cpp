#include "core/document/json.hpp"

#include <nlohmann/json.hpp>

namespace skirmish {
namespace {

using Json = nlohmann::ordered_json;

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
      for (const Value& child : value.children()) entries.emplace_back(child.key(), convert(child));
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
  return convert(value).dump(style == JsonStyle::indented ? 2 : -1, ' ', false,
                             Json::error_handler_t::replace);
}

}  // namespace skirmish
