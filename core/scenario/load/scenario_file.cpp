#include "core/scenario/load/scenario_file.hpp"

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/path_text.hpp"
#include "core/base/text.hpp"
#include "core/document/reader.hpp"
#include "core/document/toml.hpp"

namespace skirmish {
namespace {

bool is_utf8_text(std::string_view bytes) {
  return is_utf8(bytes) && bytes.find('\0') == std::string_view::npos;
}

/// The index just past the `[[...]]` or `[=[...]=]` that begins at `start`, or 0 if none does.
std::size_t end_of_long_bracket(std::string_view source, std::size_t start) {
  const std::size_t second = source.find_first_not_of('=', start + 1);
  if (second == std::string_view::npos || source[start] != '[' || source[second] != '[') return 0;
  const std::string close = "]" + std::string(second - start - 1, '=') + "]";
  const std::size_t end = source.find(close, second);
  return end == std::string_view::npos ? source.size() : end + close.size();
}

/// The index just past the comment or string that begins at `start`, or else past that character.
std::size_t end_of_lua_token(std::string_view source, std::size_t start) {
  const bool is_comment = source.substr(start, 2) == "--";
  if (const std::size_t end = end_of_long_bracket(source, start + (is_comment ? 2 : 0))) return end;
  if (is_comment) return std::min(source.find('\n', start), source.size());
  const char mark = source[start];
  if (mark != '"' && mark != '\'') return start + 1;
  std::size_t end = start + 1;
  while (end < source.size() && source[end] != mark) end += source[end] == '\\' ? 2U : 1U;
  return std::min(end + 1, source.size());
}

}  // namespace

// The file can't be parsed before it is decoded, so the key's line is parsed alone.
std::string scenario_encoding(std::string_view bytes, const std::string& given,
                              const Location& file) {
  if (is_utf8_text(bytes)) return "";
  if (!given.empty()) return given;
  const std::string text = decode_text(bytes, "", file);
  std::string blank_lines;
  for (const std::string_view line : split(text, '\n')) {
    if (line.starts_with('[')) break;
    if (trim(split(line, '=')[0]) == "encoding") {
      const Value alone = parse_toml(blank_lines.append(trim(line)), *file.file);
      const Input key(*alone.find("encoding"));
      require_encoding(key.text(), key.where());
      return key.text();
    }
    blank_lines += '\n';
  }
  return "";
}

std::string read_lua_script(const std::filesystem::path& path, const Location& named_at,
                            const std::string& encoding) {
  const Location file = Location::in(path_text(path));
  const std::string bytes = read_bytes(path, named_at);
  std::string source = decode_text(bytes, is_utf8_text(bytes) ? "" : encoding, file);
  std::erase(source, '\r');
  std::size_t code = 0;  // Where the stretch after the last comment begins.
  for (std::size_t i = 0, end = 0; i < source.size(); i = end) {
    end = end_of_lua_token(source, i);
    if (source.compare(i, 2, "--") != 0) continue;
    require_decoded(source, code, i, file);
    code = end;
  }
  require_decoded(source, code, source.size(), file);
  return to_utf8(source);
}

}  // namespace skirmish
