#include "core/games/mu/tokens.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/games/cells.hpp"
#include "core/models/automata/layout.hpp"

namespace skirmish::mu {
namespace {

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

}  // namespace

bool Token::is_end() const { return !quoted && text.size() == 3 && lowercase(text) == "end"; }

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
    if (line.find("//") == std::string_view::npos)
      require_whole_cells(cells, text.substr(static_cast<std::size_t>(line.data() - text.data())),
                          separator, file.at(number));
    for (const Cell& cell : cells) {
      const std::size_t comment = cell.text.find("//");
      const std::string_view content = trim(std::string_view(cell.text).substr(0, comment));
      if (!content.empty())
        tokens.push_back({std::string(content), is_name(content), number, cell.column,
                          lowercase(content) != "end"});
      if (comment != std::string::npos) break;
    }
  }
  return tokens;
}

std::span<const Token> first_line(std::span<const Token> tokens) {
  const auto is_later = [&](const Token& token) { return token.line != tokens[0].line; };
  return {tokens.begin(), std::ranges::find_if(tokens, is_later)};
}

Value row_of(std::span<const Token> tokens, const std::vector<std::string>& columns,
             const Layout& layout, const Location& file) {
  Value row = Value::table(file.at(tokens[0].line));
  for (std::size_t i = 0; i < std::min(tokens.size(), columns.size()); ++i) {
    const Token& cell = tokens[i];
    const Location where = file.at(cell.line, cell.column);
    if (layout.has(columns[i])) {
      row.set(columns[i], read_cell(cell.text, columns[i], where));
    } else if (!columns[i].empty()) {
      add_other_cell(row, columns[i], cell.text, where);
    }
  }
  return row;
}

}  // namespace skirmish::mu
