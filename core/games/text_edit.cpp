#include "core/games/text_edit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/encoding.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/document/toml.hpp"

namespace skirmish {
namespace {

constexpr const char* uncertain_place =
    "the value's place among the file's bytes is not certain, so change it by hand";

/// No encoding has these as part of another character.
bool is_landmark(unsigned code) { return code < '0' || (code > '9' && code < '@'); }

}  // namespace

EditedText::EditedText(std::string bytes, std::string stated, Location file)
    : bytes_(std::move(bytes)),
      stated_(std::move(stated)),
      file_(std::move(file)),
      text_(decode_text(bytes_, stated_, file_)) {
  const std::string letter = encode("a", encoding_of(bytes_, stated_)).value_or("a");
  if (letter.size() != 2) return;
  width_ = 2;
  big_endian_ = letter[0] == 0;
}

Location EditedText::place_of(std::size_t offset) const {
  return file_.at(1 + static_cast<int>(std::ranges::count(text_.substr(0, offset), '\n')));
}

std::size_t EditedText::start_of(int line) const {
  std::size_t start = 0;
  for (; line > 1 && start < text_.size(); --line)
    start = std::min(text_.find('\n', start), text_.size() - 1) + 1;
  return start;
}

std::string_view EditedText::line(int number) const {
  const std::string_view rest = std::string_view(text_).substr(start_of(number));
  return rest.substr(0, rest.find_first_of("\r\n"));
}

unsigned EditedText::code_at(std::size_t byte) const {
  const auto at = [&](std::size_t i) { return unsigned{static_cast<unsigned char>(bytes_[i])}; };
  if (width_ == 1) return at(byte);
  return big_endian_ ? at(byte) << 8U | at(byte + 1) : at(byte + 1) << 8U | at(byte);
}

// Text and bytes have the same landmarks, and between those, ASCII has a known width.
std::size_t EditedText::byte_of(std::size_t offset) const {
  const auto is_mark = [](char c) { return is_landmark(static_cast<unsigned char>(c)); };
  const std::string_view before = std::string_view(text_).substr(0, offset);
  const std::string_view after = std::string_view(text_).substr(offset);
  const auto ahead = static_cast<std::size_t>(std::ranges::find_if(after, is_mark) - after.begin());
  const auto behind = static_cast<std::size_t>(
      std::find_if(before.rbegin(), before.rend(), is_mark) - before.rbegin());
  std::vector<std::size_t> marks;
  for (std::size_t byte = 0; byte + width_ <= bytes_.size(); byte += width_) {
    if (is_landmark(code_at(byte))) marks.push_back(byte);
  }
  marks.push_back(bytes_.size());
  const auto passed = static_cast<std::size_t>(std::ranges::count_if(before, is_mark));
  if (is_ascii(after.substr(0, ahead)) && passed < marks.size())
    return marks[passed] - ahead * width_;
  if (passed > 0 && passed < marks.size() && is_ascii(before.substr(offset - behind)))
    return marks[passed - 1] + (behind + 1) * width_;
  throw InputError(place_of(offset), uncertain_place);
}

void EditedText::replace(std::size_t begin, std::size_t end, std::string_view by) {
  // Bytes that don't decode show that the file is in some other encoding than UTF-8.
  if (!is_ascii(by) && stated_.empty()) require_decoded(text_, 0, text_.size(), file_);
  const bool has_returns = text_.find("\r\n") != std::string::npos;
  const bool only_returns =
      bytes_.find('\n') == std::string::npos && bytes_.find('\r') != std::string::npos;
  std::string text;
  for (const char c : by) text += c == '\n' && has_returns ? "\r\n" : std::string(1, c);
  std::string as_saved = text;
  if (only_returns) std::ranges::replace(as_saved, '\n', '\r');
  const std::string encoding = encoding_of(bytes_, stated_);
  const std::optional<std::string> bytes = encode(as_saved, encoding);
  if (!bytes) {
    throw InputError(
        place_of(begin),
        fmt::format("{} can't be written in the file's `encoding`, {}", quote(by), encoding));
  }
  const std::size_t first = byte_of(begin);
  bytes_.replace(first, byte_of(end) - first, *bytes);
  text_.replace(begin, end - begin, text);
  if (decode_text(bytes_, stated_, file_) != text_)
    throw InputError(place_of(begin), uncertain_place);
}

std::string cell_text(const Value& value) {
  return value.is(Value::Kind::text) ? value.as_text() : print_inline(value);
}

}  // namespace skirmish
