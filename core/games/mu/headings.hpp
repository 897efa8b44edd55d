#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/models/automata/layout.hpp"

// The comments in which text files name their columns.
namespace skirmish::mu {

/// A line that is all comment, as words. It may or may not name columns.
struct Heading {
  int line = 0;
  std::vector<std::string> names;
};

/// In the order of their lines. A last word "Comment" is left out.
[[nodiscard]] std::vector<Heading> find_headings(std::string_view text);

/// The column of the layout that files call by this name, or "".
[[nodiscard]] std::string column_named(const Layout& layout, std::string_view name);

/// For each name, the column that it means, or "" if it means none or one that came before.
[[nodiscard]] std::vector<std::string> columns_named(const Layout& layout, const Heading& heading);

/// The name under which the cells at this place are kept in a row's `other`. It is the heading's,
/// or "Cell29" for the 29th if that won't do.
[[nodiscard]] std::string other_name(const Layout& layout, const Heading& heading,
                                     std::size_t place);

/// Warns of the columns that are neither the layout's nor in the catalogue of unread ones.
void warn_of_unknown_columns(const Layout& layout, const std::vector<std::string>& columns,
                             const Location& where, Warnings& warnings);

}  // namespace skirmish::mu
