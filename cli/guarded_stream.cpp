#include "cli/guarded_stream.hpp"

#include <fmt/core.h>

#include <array>

namespace skirmish::cli {
namespace {

std::size_t own_code_length(std::string_view text) {
  constexpr std::array<std::string_view, 5> codes{"\x1b[0m", "\x1b[1m", "\x1b[31m", "\x1b[32m",
                                                  "\r\x1b[K"};
  for (const std::string_view code : codes) {
    if (text.starts_with(code)) return code.size();
  }
  return 0;
}

}  // namespace

std::streamsize GuardedStream::xsputn(const char* bytes, std::streamsize count) {
  const std::string_view text(bytes, static_cast<std::size_t>(count));
  const auto byte = [&](std::size_t i) {
    return i < text.size() ? static_cast<unsigned char>(text[i]) : 0U;
  };
  std::size_t written = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (static_cast<unsigned char>(bytes[i]) - 0x20U < 0x5fU) continue;  // Printable ASCII.
    const bool high = byte(i) == 0xc2 && byte(i + 1) >= 0x80 && byte(i + 1) < 0xa0;
    if (!high && byte(i) != 0x7f && (byte(i) >= ' ' || text[i] == '\n' || text[i] == '\t'))
      continue;
    if (const std::size_t own = styled_ ? own_code_length(text.substr(i)) : 0; own > 0) {
      i += own - 1;
      continue;
    }
    target_ << text.substr(written, i - written);
    i += high ? 1 : 0;
    target_ << fmt::format("\\u{:04x}", byte(i));
    written = i + 1;
  }
  target_ << text.substr(written);
  return note_failure() ? count : 0;
}

std::streambuf::int_type GuardedStream::overflow(std::streambuf::int_type byte) {
  const auto character = static_cast<char>(byte);
  return xsputn(&character, 1) == 1 ? 0 : std::streambuf::traits_type::eof();
}

}  // namespace skirmish::cli
