#include "core/document/json.hpp"

#include <rapidjson/prettywriter.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "core/base/encoding.hpp"

namespace skirmish {
namespace {

using Json = nlohmann::ordered_json;

/// Whether it is, or is an array with, an integer that a double can't be trusted to hold.
bool is_beyond_doubles(const Value& value) {
  constexpr std::int64_t most = (std::int64_t{1} << 53U) - 1;
  if (value.is(Value::Kind::array)) return std::ranges::any_of(value.children(), is_beyond_doubles);
  return value.as_integer() > most || value.as_integer() < -most;
}

/// What RapidJSON writes to. It passes the text on in large pieces.
struct Sink {
  using Ch = char;

  void Put(char c) {  // NOLINT(readability-identifier-naming): RapidJSON's name.
    c == '<' && style == JsonStyle::in_page ? text += "\\u003c" : text += c;
    if (text.size() > 1U << 16U) Flush();
  }
  void Flush() { out << std::exchange(text, {}); }  // NOLINT(readability-identifier-naming)

  std::ostream& out;
  JsonStyle style;
  std::string text = {};
};

void write_text(auto& writer, const std::string& bytes) {
  const std::string text = to_utf8(bytes);
  writer.String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
}

void write_entries(auto& writer, const Value& table);

void write(auto& writer, const Value& value, bool integers_as_text = false) {
  if (value.is(Value::Kind::boolean)) {
    writer.Bool(value.as_boolean());
  } else if (value.is(Value::Kind::integer)) {
    if (integers_as_text) return write_text(writer, std::to_string(value.as_integer()));
    writer.Int64(value.as_integer());
  } else if (value.is(Value::Kind::decimal)) {
    // RapidJSON's own last digit is often not the nearest.
    const std::string digits = Json(value.as_decimal()).dump();
    writer.RawValue(digits.data(), digits.size(), rapidjson::kNumberType);
  } else if (value.is(Value::Kind::text)) {
    write_text(writer, value.as_text());
  } else if (value.is(Value::Kind::array)) {
    writer.StartArray();
    for (const Value& item : value.children()) write(writer, item, integers_as_text);
    writer.EndArray();
  } else if (value.is(Value::Kind::table)) {
    writer.StartObject();
    write_entries(writer, value);
    writer.EndObject();
  } else {
    writer.Null();
  }
}

void write_entries(auto& writer, const Value& table) {
  for (const Value& entry : table.children()) {
    write_text(writer, entry.key());
    write(writer, entry);
    if (!is_beyond_doubles(entry) || table.find(entry.key() + "_text") != nullptr) continue;
    write_text(writer, entry.key() + "_text");
    write(writer, entry, true);
  }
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
  std::ostringstream text;
  JsonWriter(text, style).put_item(value);
  return std::move(text).str();
}

struct JsonWriter::Impl {
  static constexpr unsigned indent = 2;

  Impl(std::ostream& out, JsonStyle style) : sink{out, style} { pretty.SetIndent(' ', indent); }

  /// All has reached the stream once the document is whole.
  void with_writer(const auto& act) {
    sink.style == JsonStyle::indented ? void(act(pretty)) : void(act(plain));
    if (is_array.empty()) sink.Flush();
  }

  Sink sink;
  rapidjson::Writer<Sink> plain{sink};
  rapidjson::PrettyWriter<Sink> pretty{sink};
  std::vector<bool> is_array;  // For each that is open.
};

JsonWriter::JsonWriter(std::ostream& out, JsonStyle style)
    : impl_(std::make_unique<Impl>(out, style)) {}
JsonWriter::~JsonWriter() = default;

void JsonWriter::begin(const std::string& key, bool is_array) {
  impl_->is_array.push_back(is_array);
  impl_->with_writer([&](auto& writer) {
    if (!key.empty()) write_text(writer, key);
    is_array ? writer.StartArray() : writer.StartObject();
  });
}

void JsonWriter::end() {
  const bool is_array = impl_->is_array.back();
  impl_->is_array.pop_back();
  impl_->with_writer([&](auto& writer) { is_array ? writer.EndArray() : writer.EndObject(); });
}

void JsonWriter::put_all(const Value& table) {
  impl_->with_writer([&](auto& writer) { write_entries(writer, table); });
}

void JsonWriter::put_item(const Value& value) {
  impl_->with_writer([&](auto& writer) { write(writer, value); });
}

void JsonWriter::put_printed(std::string_view json) {
  std::string text;
  for (const char c : json) {
    text += c;
    if (c == '\n') text.append(Impl::indent * impl_->is_array.size(), ' ');
  }
  impl_->with_writer(
      [&](auto& writer) { writer.RawValue(text.data(), text.size(), rapidjson::kObjectType); });
}

}  // namespace skirmish
