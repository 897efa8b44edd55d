#include "core/import/mu/text_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "core/base/text.hpp"
#include "core/import/cells.hpp"

namespace skirmish::mu {
namespace {

struct Token {
  std::string text;
  bool quoted;
  int line;
  int column;

  [[nodiscard]] bool is_end() const { return !quoted && lowercase(text) == "end"; }
};

/// As the servers read a line.
void read_words(std::string_view line, const Location& where, std::vector<Token>& tokens) {
  constexpr std::string_view blanks = " \t\r\x1a";
  for (std::size_t at = line.find_first_not_of(blanks); at < line.size();
       at = line.find_first_not_of(blanks, at)) {
    const int column = static_cast<int>(at) + 1;
    if (line.substr(at, 2) == "//") return;
    const bool quoted = line[at] == '"';
    std::size_t end = at + 1;
    while (end < line.size() && line[end] != '"' &&
           (quoted ||
            (blanks.find(line[end]) == std::string_view::npos && line.substr(end, 2) != "//"))) {
      ++end;
    }
    if (quoted && end == line.size())
      throw InputError(where.at(where.line, column), "the name has no closing quote");
    at += quoted ? 1 : 0;
    tokens.push_back({std::string(line.substr(at, end - at)), quoted, where.line, column});
    at = end + (quoted ? 1 : 0);
  }
}

bool is_name(std::string_view cell) {
  return cell.find_first_not_of("0123456789-+.,* ") != std::string_view::npos &&
         lowercase(cell) != "end";
}

/// What a spreadsheet has put between the cells of this line, or 0 if a server could read it.
char separator_of_line(std::string_view line) {
  line = line.substr(0, line.find("//"));
  std::string outside;
  bool in_name = false;
  for (const char c : line) {
    in_name = in_name != (c == '"');
    if (!in_name) outside += c;
  }
  // With tabs, a spreadsheet drops the quotes of names, triples them, or quotes every cell.
  if (outside.find('\t') != std::string::npos) {
    const bool bare_name = line.find('"') == std::string_view::npos &&
                           std::ranges::any_of(split(line, '\t'), [](std::string_view cell) {
                             return is_name(trim(cell).substr(0, 1));
                           });
    return bare_name || trim(line).starts_with('"') || line.find(R"(""")") != std::string_view::npos
               ? '\t'
               : '\0';
  }
  if (outside.find(';') != std::string::npos) return ';';
  return outside.find(',') != std::string::npos || trim(line).starts_with('"') ? ',' : '\0';
}

std::vector<Token> tokenize(std::string_view text, const Location& file) {
  std::vector<Token> tokens;
  int number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    const char separator = separator_of_line(line);
    const std::vector<Cell> cells =
        separator != 0 ? split_cells(line, separator) : std::vector<Cell>();
    const bool name_first =
        cells.size() == 1 && (cells[0].text.find('"') != std::string::npos ||
                              trim(line).find('"', 1) == std::string_view::npos);
    if (separator == 0 || name_first) {
      read_words(line, file.at(number), tokens);
      continue;
    }
    for (const Cell& cell : cells) {
      const std::size_t comment = cell.text.find("//");
      const std::string_view content = trim(std::string_view(cell.text).substr(0, comment));
      if (!content.empty())
        tokens.push_back({std::string(content), is_name(content), number, cell.column});
      if (comment != std::string::npos) break;
    }
  }
  return tokens;
}

/// Line breaks mean nothing to the servers, so a row's width is measured from its name to the next.
std::size_t measure_width(std::span<const Token> tokens, const Layout& layout) {
  const auto quoted = [](const Token& token) { return token.quoted; };
  const auto first = std::find_if(tokens.begin(), tokens.end(), quoted);
  if (first == tokens.end()) return layout.columns.size();
  const auto second = std::find_if(first + 1, tokens.end(), quoted);
  const auto width =
      second == tokens.end() ? tokens.size() : static_cast<std::size_t>(second - first);
  const auto& others = layout.other_widths;
  return std::count(others.begin(), others.end(), width) > 0 ? width : layout.columns.size();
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
  const auto line_end = std::find_if(tokens.begin(), tokens.end(),
                                     [&](const Token& t) { return t.line != tokens[0].line; });
  const auto on_line = static_cast<std::size_t>(line_end - tokens.begin());
  if (name >= width && on_line % width == 0) return;
  throw InputError(file.at(tokens[0].line), fmt::format("the row has {} cells; expected {}: {}",
                                                        on_line, width, join(layout.columns, " ")));
}

}  // namespace

std::vector<Value> read_text_rows(std::string_view text, const Location& file, const Layout& layout,
                                  Warnings& warnings) {
  const std::vector<Token> all = tokenize(text, file);
  const auto end = std::find_if(all.begin(), all.end(), [](const Token& t) { return t.is_end(); });
  std::span<const Token> tokens(all.begin(), end);
  if (layout.section != "monster") {
    if (end == all.end()) {
      throw InputError(file.at(all.empty() ? 1 : all.back().line), "the file ends without \"end\"");
    }
    const bool numbered = !tokens.empty() && parse_integer(tokens[0].text) &&
                          (tokens.size() == 1 || tokens[1].line != tokens[0].line ||
                           tokens.size() % measure_width(tokens.subspan(1), layout) == 1);
    if (!numbered) {
      throw InputError(file.at(all[0].line), "expected a section number before the first row");
    }
    tokens = tokens.subspan(1);
  }
  if (end != all.end() && end + 1 != all.end()) {
    warnings.push_back({file.at((end + 1)->line), "not-read",
                        R"(what follows "end" is not read; move the "end" down)"});
  }

  const std::size_t width = measure_width(tokens, layout);
  std::vector<Value> rows;
  for (; !tokens.empty(); tokens = tokens.subspan(width)) {
    check_shape(tokens, width, file, layout);
    Value& row = rows.emplace_back(Value::table(file.at(tokens[0].line)));
    for (std::size_t i = 0; i < std::min(width, layout.columns.size()); ++i) {
      const std::string& column = layout.columns[i];
      row.set(column, read_cell(tokens[i].text, column, file.at(tokens[i].line, tokens[i].column)));
    }
  }
  return rows;
}

}  // namespace skirmish::mu
