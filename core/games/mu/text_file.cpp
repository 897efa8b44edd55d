
#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "core/base/text.hpp"
#include "core/games/mu/tokens.hpp"

namespace skirmish::mu {
namespace {

/// Line breaks mean nothing to the servers, so a row's width is measured from its name to the next.
std::size_t measure_width(std::span<const Token> tokens, const Layout& layout) {
  const auto first = std::ranges::find_if(tokens, &Token::quoted);
  if (first == tokens.end()) return layout.columns.size();
  const auto second = std::ranges::find_if(first + 1, tokens.end(), &Token::quoted);
  const auto width =
      second == tokens.end() ? tokens.size() : static_cast<std::size_t>(second - first);
  return std::ranges::count(layout.other_widths, width) > 0 ? width : layout.columns.size();
}

/// Throws if the row at the front of `tokens` is not `width` cells long.
void check_shape(std::span<const Token> tokens, std::size_t width, const Location& file,
                 const Layout& layout) {
  // Where rows run over several lines or share one, only a misplaced name betrays a bad row.
  const bool ends_a_line = tokens.size() == width ||
                           (tokens.size() > width && tokens[width].line != tokens[width - 1].line);
  const auto name = static_cast<std::size_t>(
      std::find(layout.columns.begin(), layout.columns.end(), "Name") - layout.columns.begin());
  const bool next_name_fits =
      name < width && tokens.size() > width + name && tokens[width + name].quoted;
  if (ends_a_line || next_name_fits) return;
  const std::size_t on_line = first_line(tokens).size();
  if (name >= width && on_line % width == 0) return;
  throw InputError(file.at(tokens[0].line), fmt::format("the row has {} cells; expected {}: {}",
                                                        on_line, width, join(layout.columns, " ")));
}

void read_rows(std::span<const Token> tokens, const Location& file, const Layout& layout,
               std::vector<Value>& rows) {
  const std::size_t width = measure_width(tokens, layout);
  for (; !tokens.empty(); tokens = tokens.subspan(width)) {
    check_shape(tokens, width, file, layout);
    rows.push_back(row_of(tokens.first(width), layout.columns, file));
  }
}

/// `tokens` run up to an "end".
bool is_section(std::span<const Token> tokens, const Layout& layout) {
  return !tokens.empty() && parse_integer(tokens[0].text) &&
         (tokens.size() == 1 || tokens[1].line != tokens[0].line ||
          tokens.size() % measure_width(tokens.subspan(1), layout) == 1);
}

}  // namespace

std::vector<Value> read_text_rows(std::string_view text, const Location& file, const Layout& layout,
                                  Warnings& warnings) {
  if (layout.section == "custom_monster") return read_custom_rows(text, file, layout, warnings);
  return rows_of_tokens(tokenize(text, file), file, layout, warnings);
}

std::vector<Value> rows_of_tokens(std::span<const Token> all, const Location& file,
                                  const Layout& layout, Warnings& warnings) {
  std::vector<Value> rows;
  std::span<const Token> rest = all;
  for (bool first = true; first || !rest.empty(); first = false) {
    const auto end = std::ranges::find_if(rest, &Token::is_end);
    const std::span<const Token> tokens(rest.begin(), end);
    if (!first &&
        (layout.section == "monster" || end == rest.end() || !is_section(tokens, layout))) {
      warnings.push_back({file.at(rest[0].line), "not-read",
                          R"(what follows "end" is not read; move the "end" down)"});
      break;
    }
    if (layout.section == "monster") {
      read_rows(tokens, file, layout, rows);
    } else if (end == rest.end()) {
      throw InputError(file.at(all.empty() ? 1 : all.back().line), "the file ends without \"end\"");
    } else if (!is_section(tokens, layout)) {
      throw InputError(file.at(all[0].line), "expected a section number before the first row");
    } else if (parse_integer(tokens[0].text) == 0 || layout.section == "waypoint") {
      read_rows(tokens.subspan(1), file, layout, rows);
    } else {
      warnings.push_back(
          {file.at(tokens[0].line), "not-read",
           fmt::format("section {} is not read, as servers read only section 0", tokens[0].text)});
    }
    rest = rest.subspan(std::min(tokens.size() + 1, rest.size()));
  }
  return rows;
}

}  // namespace skirmish::mu
