#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <span>

#include "core/base/text.hpp"
#include "core/games/mu/tokens.hpp"

namespace skirmish::mu {
namespace {

using Order = std::vector<std::string>;  // A column for each cell of a row.

std::size_t place_of_name(const Order& order) {
  return static_cast<std::size_t>(std::ranges::find(order, "Name") - order.begin());
}

std::size_t next_name(std::span<const Token> tokens, std::size_t from) {
  while (from < tokens.size() && !tokens[from].quoted) ++from;
  return std::min(from, tokens.size());
}

/// That of the servers whose rows are so wide. Empty if none is known.
Order usual_order(const Layout& layout, std::size_t width, std::size_t name) {
  if (width == layout.columns.size()) return layout.columns;
  for (const Order& order : layout.other_orders) {
    if (order.size() == width && place_of_name(order) == name) return order;
  }
  // Seasons add to the end of a monster's row.
  if (layout.section != "monster" || width < layout.columns.size() ||
      name != place_of_name(layout.columns))
    return {};
  Order order = layout.columns;
  while (order.size() < width) order.push_back(other_name(layout, {}, order.size()));
  return order;
}

/// Line breaks mean nothing to the servers, so a row's width is measured from its name to the next.
Order order_by_width(std::span<const Token> tokens, const Layout& layout) {
  const std::size_t first = next_name(tokens, 0);
  if (first == tokens.size()) return layout.columns;
  const auto width_from = [&](std::size_t name) {
    const std::size_t next = next_name(tokens, name + 1);
    return next - name + (next == tokens.size() ? first : 0);
  };
  const std::size_t width = width_from(first);
  const Order order = usual_order(layout, width, first);
  // A width that no server is known for may be a slip in the first row.
  const bool is_sure = std::ranges::count(layout.other_orders, order) > 0 ||
                       first + width >= tokens.size() || width_from(first + width) == width;
  return !order.empty() && is_sure ? order : layout.columns;
}

/// Empty unless the comment names the columns of this row. Where all that it names is in its usual
/// place, so is the rest.
Order order_by_heading(const Heading& heading, std::span<const Token> row, const Layout& layout) {
  if (heading.names.size() != row.size()) return {};
  Order order = columns_named(layout, heading);
  const Order usual = usual_order(layout, row.size(), next_name(row, 0));
  const bool is_usual = std::ranges::equal(order, usual, [](const auto& named, const auto& column) {
    return named.empty() || named == column;
  });
  const auto named = order.size() - static_cast<std::size_t>(std::ranges::count(order, ""));
  if (2 * named < std::min(order.size(), layout.columns.size())) return {};
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (!order[i].empty()) continue;
    order[i] = is_usual && layout.has(usual[i]) ? usual[i] : other_name(layout, heading, i);
  }
  const bool is_whole = std::ranges::all_of(layout.columns, [&](const std::string& column) {
    return !layout.needs(column) || std::ranges::count(order, column) > 0;
  });
  const std::size_t name = place_of_name(order);
  return is_whole && (is_usual || name == order.size() || row[name].quoted) ? order : Order();
}

/// By the nearest comment above the rows that names their columns, or else by their width.
Order order_of(std::span<const Token> tokens, std::span<const Heading> headings,
               const Location& file, const Layout& layout, Warnings& warnings) {
  for (const Heading& heading : headings | std::views::reverse) {
    if (heading.line > tokens[0].line) continue;
    Order order = order_by_heading(heading, first_line(tokens), layout);
    if (order.empty()) continue;
    if (order.size() == layout.columns.size() && order != layout.columns) {
      warnings.push_back({file.at(heading.line), "column-order",
                          "the rows are read as this comment says, which is not the usual order; "
                          "a server ignores comments, so check that yours has this order"});
    }
    return order;
  }
  return order_by_width(tokens, layout);
}

/// Throws if the row at the front of `tokens` doesn't have a cell for each column.
void check_shape(std::span<const Token> tokens, const Order& order, const Location& file) {
  const std::size_t width = order.size();
  // Where rows run over several lines or share one, only a misplaced name betrays a bad row.
  const bool ends_a_line = tokens.size() == width ||
                           (tokens.size() > width && tokens[width].line != tokens[width - 1].line);
  const std::size_t name = place_of_name(order);
  const bool next_name_fits =
      name < width && tokens.size() > width + name && tokens[width + name].quoted;
  if (ends_a_line || next_name_fits) return;
  const std::size_t on_line = first_line(tokens).size();
  if (name >= width && on_line % width == 0) return;
  throw InputError(
      file.at(tokens[0].line),
      fmt::format("the row has {} cells; expected {}: {}. If your server has other columns, name "
                  "them in a comment above the first row",
                  on_line, width, join(order, " ")));
}

/// `tokens` run up to an "end".
bool is_section(std::span<const Token> tokens, const Layout& layout) {
  return !tokens.empty() && parse_integer(tokens[0].text) &&
         (tokens.size() == 1 || tokens[1].line != tokens[0].line ||
          tokens.size() % order_by_width(tokens.subspan(1), layout).size() == 1);
}

}  // namespace

std::vector<Value> read_text_rows(std::string_view text, const Location& file, const Layout& layout,
                                  Warnings& warnings) {
  if (layout.section == "custom_monster") return read_custom_rows(text, file, layout, warnings);
  return rows_of_tokens(tokenize(text, file), find_headings(text), file, layout, warnings);
}

std::vector<Value> rows_of_tokens(std::span<const Token> all, std::span<const Heading> headings,
                                  const Location& file, const Layout& layout, Warnings& warnings) {
  std::vector<Value> rows;
  const auto read_rows = [&](std::span<const Token> tokens) {
    if (tokens.empty()) return;
    const Order order = order_of(tokens, headings, file, layout, warnings);
    warn_of_unknown_columns(layout, order, file.at(tokens[0].line), warnings);
    for (; !tokens.empty(); tokens = tokens.subspan(order.size())) {
      check_shape(tokens, order, file);
      rows.push_back(row_of(tokens.first(order.size()), order, layout, file));
    }
  };
  const bool has_sections = layout.section != "monster" && layout.section != "elite";
  std::span<const Token> rest = all;
  for (bool first = true; first || !rest.empty(); first = false) {
    const auto end = std::ranges::find_if(rest, &Token::is_end);
    const std::span<const Token> tokens(rest.begin(), end);
    if (!first && (!has_sections || end == rest.end() || !is_section(tokens, layout))) {
      warnings.push_back({file.at(rest[0].line), "not-read",
                          R"(what follows "end" is not read; move the "end" down)"});
      break;
    }
    if (!has_sections) {
      read_rows(tokens);
    } else if (end == rest.end()) {
      throw InputError(file.at(all.empty() ? 1 : all.back().line), "the file ends without \"end\"");
    } else if (!is_section(tokens, layout)) {
      throw InputError(file.at(all[0].line), "expected a section number before the first row");
    } else if (parse_integer(tokens[0].text) == 0 || layout.section == "waypoint") {
      read_rows(tokens.subspan(1));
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
