#include "core/runs/traces/line.hpp"

#include <rapidjson/reader.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "core/runs/traces/line_builder.hpp"

namespace skirmish::traces {

/// Has the methods that nlohmann's event parser calls.
class Line::PlainHandler : public Builder {
 public:
  using Builder::Builder;

  bool number_float(double number, const std::string& /*written*/) {
    return Builder::number_float(number);
  }
  bool string(const std::string& text) { return Builder::string(keep(text)); }
  bool key(const std::string& name) { return Builder::key(keep(name)); }
  bool start_object(std::size_t /*size*/) { return Builder::start_object(); }
  bool start_array(std::size_t /*size*/) { return Builder::start_array(); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const std::exception& /*error*/) {
    refuse_syntax(position);
  }
};

/// Has the methods that RapidJSON's reader calls. They return false to give the line up.
// NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)
class Line::QuickHandler : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, QuickHandler> {
 public:
  using Size = rapidjson::SizeType;

  QuickHandler(Line& line, std::string_view json) : builder_(line, json) {}

  bool Null() { return builder_.null(); }
  bool Bool(bool flag) { return builder_.boolean(flag); }
  /// RapidJSON's own decimals are not always the nearest.
  bool RawNumber(const char* digits, Size length, bool /*copy*/) {
    const auto is_read_as = [&](auto& number) {
      const auto [stop, error] = std::from_chars(digits, digits + length, number);
      return stop == digits + length && error == std::errc();
    };
    if (std::none_of(digits, digits + length, [](char c) { return c == '.' || c > '9'; })) {
      std::int64_t whole = 0;
      return is_read_as(whole) && builder_.number_integer(whole);
    }
#ifdef __cpp_lib_to_chars  // Some standard libraries read no decimals.
    if (double decimal = 0; is_read_as(decimal)) return builder_.number_float(decimal);
#endif
    return false;
  }
  bool String(const char* text, Size length, bool /*copy*/) {
    return is_unicode(text, length) && builder_.string({text, length});
  }
  bool Key(const char* text, Size length, bool /*copy*/) {
    return is_unicode(text, length) && builder_.key({text, length});
  }
  bool StartObject() { return builder_.start_object(); }
  bool EndObject(Size /*count*/) { return builder_.end_object(); }
  bool StartArray() { return builder_.start_array(); }
  bool EndArray(Size /*count*/) { return builder_.end_array(); }

 private:
  /// RapidJSON's own test is slower, and lets an escape stand for the second half of a pair.
  static bool is_unicode(const char* text, Size length) {
    unsigned all = 0;
    for (const char byte : std::string_view(text, length)) all |= static_cast<unsigned char>(byte);
    if (all < 0x80) return true;
    for (rapidjson::StringStream in(text); in.Tell() < length;) {
      if (unsigned code = 0; !rapidjson::UTF8<>::Decode(in, &code)) return false;
    }
    return true;
  }

  Builder builder_;
};
// NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

void Line::parse(std::string_view json) {
  if (!parse_quickly(json)) parse_plainly(replay::with_non_finite_as_text(json));
}

bool Line::parse_quickly(std::string_view json) {
  constexpr std::size_t longest_character = 4;  // One that is cut off is read to its full length.
  copy_.resize(std::max(copy_.size(), json.size() + longest_character));
  copy_[json.copy(copy_.data(), json.size())] = '\0';
  rapidjson::InsituStringStream in(copy_.data());
  QuickHandler handler(*this, json);
  try {
    constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag;
    return !rapidjson::Reader().Parse<flags>(in, handler).IsError() && in.Tell() == json.size();
  } catch (const InputError&) {
    return false;
  }
}

void Line::parse_plainly(std::string_view json) {
  PlainHandler handler(*this, json);
  nlohmann::json::sax_parse(json.begin(), json.end(), &handler);
  // The parser takes that for the end of its input.
  if (json.find('\0') != std::string_view::npos) throw InputError("the line holds a zero byte");
}

}  // namespace skirmish::traces
