#include "core/base/encoding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/base/files.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"

namespace skirmish {
namespace {

struct ByteOrderMark {
  std::string_view bytes;
  const char* encoding = nullptr;
};

/// Without any bytes, if there is none.
ByteOrderMark mark_of(std::string_view bytes) {
  constexpr std::array<ByteOrderMark, 3> marks{
      {{"\xef\xbb\xbf", "UTF-8"}, {"\xff\xfe", "UTF-16LE"}, {"\xfe\xff", "UTF-16BE"}}};
  for (const ByteOrderMark& mark : marks) {
    if (bytes.starts_with(mark.bytes)) return mark;
  }
  return {};
}

}  // namespace

void require_encoding(const std::string& name, const Location& where) {
  // iconv takes what follows "//" for options, such as to drop what it can't read.
  if (name.empty() || name.find('/') != std::string::npos || !decode("", name)) {
    throw InputError(where, fmt::format("unknown encoding {}; write a name "
                                        "such as windows-1252, windows-1251 or CP949",
                                        quote(name)));
  }
}

std::string encoding_of(std::string_view bytes, const std::string& stated) {
  if (const char* marked = mark_of(bytes).encoding) return marked;
  return stated.empty() ? "UTF-8" : stated;
}

std::string decode_text(std::string_view bytes, const std::string& stated, const Location& file) {
  const std::string encoding = encoding_of(bytes, stated);
  bytes.remove_prefix(mark_of(bytes).bytes.size());
  // In UTF-16, what follows a stray byte would be out of step.
  const bool is_wide = decode("a", encoding) != "a";
  const auto kept = [](char stray) { return std::string(1, stray); };
  std::optional<std::string> text = encoding == "UTF-8" && is_ascii(bytes)
                                        ? std::string(bytes)
                                        : decode(bytes, encoding, is_wide ? nullptr : +kept);
  if (!text || text->find('\0') < 2) {
    throw InputError(file.at(1),
                     fmt::format("the file is not text in {}; save it as UTF-8, or state its "
                                 "`encoding`, such as UTF-16LE",
                                 encoding));
  }
  if (text->find('\n') == std::string::npos) std::ranges::replace(*text, '\r', '\n');
  return std::move(*text);
}

std::string read_text_file(const std::filesystem::path& path, const Location& named_at,
                           const std::string& stated) {
  return decode_text(read_bytes(path, named_at), stated, Location::in(path_text(path)));
}

bool is_ascii(std::string_view bytes) {
  unsigned char all = 0;
  for (const char c : bytes) all |= static_cast<unsigned char>(c);
  return all < 0x80;
}

bool is_utf8(std::string_view bytes) { return is_ascii(bytes) || decode(bytes, "UTF-8"); }

void require_decoded(std::string_view text, const Location& where) {
  if (is_utf8(text)) return;
  std::string shown(trim(text));
  std::ranges::replace(shown, '\t', ' ');
  throw InputError(where, quote(shown) +
                              " has bytes that don't decode; state the file's encoding with "
                              "`encoding = \"NAME\"` at the top of the scenario or with --encoding "
                              "NAME, such as windows-1251, windows-1252 or CP949");
}

void require_decoded(std::string_view text, std::size_t begin, std::size_t end,
                     const Location& file) {
  const std::string_view part = text.substr(begin, end - begin);
  if (is_utf8(part)) return;
  auto number = static_cast<int>(std::ranges::count(text.substr(0, begin), '\n'));
  for (const std::string_view line : split(part, '\n')) require_decoded(line, file.at(++number));
}

std::string to_utf8(std::string_view bytes) {
  if (is_ascii(bytes)) return std::string(bytes);
  return decode(bytes, "UTF-8", [](char /*stray*/) { return std::string("\xef\xbf\xbd"); })
      .value_or("");
}

}  // namespace skirmish
