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

}  // namespace

std::string print_json(const Value& value, JsonStyle style) {
  return convert(value).dump(style == JsonStyle::indented ? 2 : -1, ' ', false,
                             Json::error_handler_t::replace);
}

}  // namespace skirmish
