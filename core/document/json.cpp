#include "core/document/json.hpp"

#include <fmt/format.h>
#include <rapidjson/prettywriter.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/base/encoding.hpp"

namespace skirmish {
namespace {

using Json = nlohmann::ordered_json;

constexpr unsigned indent = 2;

/// Whether it is, or is an array with, an integer that a double can't be trusted to hold.
bool is_beyond_doubles(const Value& value) {
  constexpr std::int64_t most = (std::int64_t{1} << 53U) - 1;
  if (value.is(Value::Kind::array)) return std::ranges::any_of(value.children(), is_beyond_doubles);
  return value.as_integer() > most || value.as_integer() < -most ||
         (value.is(Value::Kind::integer) && !value.as_text().empty());
}

/// What RapidJSON writes to. It passes the text on in large pieces, or without `out` keeps it.
struct Sink {
  using Ch = char;

  void Put(char c) {  // NOLINT(readability-identifier-naming): RapidJSON's name.
    c == '<' && style == JsonStyle::in_page ? text += "\\u003c" : text += c;
    if (c == '\n') text.append(margin, ' ');
    if (text.size() > 1U << 16U) Flush();
  }
  void Flush() {  // NOLINT(readability-identifier-naming)
    if (out != nullptr) *out << std::exchange(text, {});
  }

  std::ostream* out;
  JsonStyle style;
  std::size_t margin;
  std::string text = {};
};

void write_text(auto& writer, const std::string& bytes) {
  const auto put = [&](const std::string& text) {
    writer.String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
  };
  is_ascii(bytes) ? put(bytes) : put(to_utf8(bytes));
}

void write_entries(auto& writer, const Value& table);

void write(auto& writer, const Value& value, bool integers_as_text = false) {
  if (value.is(Value::Kind::boolean)) {
    writer.Bool(value.as_boolean());
  } else if (value.is(Value::Kind::integer)) {
    const bool is_natural = !value.as_text().empty();
    if (integers_as_text)
      return write_text(writer, is_natural ? value.as_text() : std::to_string(value.as_integer()));
    is_natural ? writer.Uint64(static_cast<std::uint64_t>(value.as_integer()))
               : writer.Int64(value.as_integer());
  } else if (value.is(Value::Kind::decimal)) {
    std::string digits;
    append_json_decimal(digits, value.as_decimal());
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
  if (json.is_number_unsigned()) return Value::natural(json.get<std::uint64_t>(), where);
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

// RapidJSON's own last digit is often not the nearest.
void append_json_decimal(std::string& text, double value) {
  constexpr double least_with_exponent = 1e15;
  if (!std::signbit(value) && value < least_with_exponent && value == std::floor(value)) {
    const fmt::format_int digits(static_cast<std::int64_t>(value));
    text.append(digits.data(), digits.size()).append(".0");
  } else {
    text += Json(value).dump();
  }
}

std::string print_json(const Value& value, JsonStyle style) {
  Sink sink{nullptr, style, 0};
  if (style == JsonStyle::indented) {
    rapidjson::PrettyWriter<Sink> writer(sink);
    write(writer.SetIndent(' ', indent), value);
  } else {
    rapidjson::Writer<Sink> writer(sink);
    write(writer, value);
  }
  return std::move(sink.text);
}

struct JsonWriter::Impl {
  Impl(std::ostream* out, JsonStyle style, std::size_t depth) : sink{out, style, indent * depth} {
    pretty.SetIndent(' ', indent);
  }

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

JsonWriter::JsonWriter(std::ostream& out, JsonStyle style, std::size_t depth)
    : impl_(std::make_unique<Impl>(&out, style, depth)) {}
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

void JsonWriter::put_printed(const std::string& key,
                             const std::function<void(std::ostream&)>& print) {
  impl_->with_writer([&](auto& writer) {
    if (!key.empty()) write_text(writer, key);
    writer.RawValue("", 0, rapidjson::kObjectType);
  });
  impl_->sink.Flush();
  print(*impl_->sink.out);
}

}  // namespace skirmish
