#include "core/scenario/load/imports.hpp"

#include <fmt/core.h>

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace skirmish {
namespace {

std::size_t read_side(std::string_view text, const Location& where) {
  const auto side = parse_integer(trim(text));
  if (!side || *side < 1 || *side > limits::map_side) {
    throw InputError(where, fmt::format("expected a size from 1 to {}, not {}", limits::map_side,
                                        quote(trim(text))));
  }
  return static_cast<std::size_t>(*side);
}

void check_type(const std::string& type, const Location& where) {
  if (type == "octile") return;
  throw InputError(where,
                   fmt::format("a map of type {} can't be read; use one of type octile, which "
                               "has square tiles that are walked in eight directions",
                               quote(type)));
}

Value read_row(std::string_view line, const Location& where) {
  std::string row;
  for (const char c : line) {
    const bool floor = c == '.' || c == 'G' || c == 'S';
    if (!floor && c != '@' && c != 'O' && c != 'T' && c != 'W') {
      throw InputError(
          where.at(where.line, static_cast<int>(row.size()) + 1),
          fmt::format("unknown tile {}; expected one of . G S @ O T W", quote({&c, 1})));
    }
    row += floor ? '.' : '#';
  }
  return Value::text(std::move(row), where);
}

}  // namespace

Value import_moving_ai_map(const std::filesystem::path& path, const Location& named_at) {
  const std::string text = read_text_file(path, named_at);
  Location where = Location::in(path_text(path));
  Value rows = Value::array(where.at(1));
  std::size_t width = 0;
  std::size_t height = 0;
  bool in_header = true;
  for (std::string_view line : split(text, '\n')) {
    ++where.line;
    line = trim(line);
    if (line.empty()) continue;
    if (!in_header) {
      if (line.size() != width) {
        throw InputError(
            where, fmt::format("the row has {} tiles, but the width is {}", line.size(), width));
      }
      rows.append(read_row(line, where));
    } else if (const std::string words = lowercase(line); words.starts_with("width")) {
      width = read_side(line.substr(5), where);
    } else if (words.starts_with("height")) {
      height = read_side(line.substr(6), where);
    } else if (words == "map" && width > 0 && height > 0) {
      in_header = false;
    } else if (words.starts_with("type")) {
      check_type(std::string(trim(words.substr(4))), where);
    } else {
      throw InputError(where, "expected the header lines type, height, width and map");
    }
  }
  if (in_header) throw InputError(where, "the file ends before its \"map\" line");
  if (rows.children().size() != height) {
    throw InputError(where, fmt::format("the map has {} rows, but its height is {}",
                                        rows.children().size(), height));
  }
  return rows;
}

}  // namespace skirmish
