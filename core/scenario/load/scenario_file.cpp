#include "core/scenario/load/scenario_file.hpp"

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/reader.hpp"
#include "core/document/toml.hpp"

namespace skirmish {
namespace {

bool is_utf8_text(std::string_view bytes) {
  return is_utf8(bytes) && bytes.find('\0') == std::string_view::npos;
}

/// The length of the `[==[ ... ]==]` that `text` starts with, or 0.
std::size_t long_bracket(std::string_view text) {
  const std::size_t level = text.find_first_not_of('=', 1);
  if (!text.starts_with('[') || level == std::string_view::npos || text[level] != '[') return 0;
  const std::size_t end = text.find("]" + std::string(level - 1, '=') + "]", level + 1);
  return end == std::string_view::npos ? text.size() : end + level + 1;
}

}  // namespace

std::size_t lua_comment_or_string(std::string_view text) {
  const std::size_t dashes = text.starts_with("--") ? 2 : 0;
  if (const std::size_t length = long_bracket(text.substr(dashes))) return dashes + length;
  if (dashes > 0) return std::min(text.find_first_of("\r\n"), text.size());
  if (text[0] != '"' && text[0] != '\'') return 0;
  std::size_t end = 1;
  while (end < text.size() && text[end] != text[0]) end += text[end] == '\\' ? 2U : 1U;
  return std::min(end + 1, text.size());
}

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

std::string stated_encoding(const Value& document) {
  const Value* key = document.find("encoding");
  if (key == nullptr) return "";
  require_encoding(Input(*key).text(), key->where());
  return key->as_text();
}

std::string encoding_beside_scenario(std::string_view bytes, const std::string& encoding) {
  return is_utf8_text(bytes) ? "" : encoding;
}

std::string read_lua_script(const std::filesystem::path& path, const Location& named_at,
                            const std::string& encoding) {
  const Location file = Location::in(path_text(path));
  const std::string bytes = read_bytes(path, named_at);
  std::string source = decode_text(bytes, encoding_beside_scenario(bytes, encoding), file);
  std::erase(source, '\r');
  std::size_t code = 0;  // Where the stretch after the last comment begins.
  for (std::size_t i = 0, end = 0; i < source.size(); i = end) {
    end = i + std::max<std::size_t>(lua_comment_or_string(std::string_view(source).substr(i)), 1);
    if (source.compare(i, 2, "--") != 0) continue;
    require_decoded(source, code, i, file);
    code = end;
  }
  require_decoded(source, code, source.size(), file);
  return to_utf8(source);
}

}  // namespace skirmish
