#include "core/import/mu/xml_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "core/base/text.hpp"

namespace skirmish::mu {
namespace {

/// Turns byte offsets into lines and columns.
class Lines {
 public:
  Lines(const std::string& text, Location file) : file_(std::move(file)) {
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (text[i] == '\n') starts_.push_back(static_cast<std::ptrdiff_t>(i) + 1);
    }
  }

  [[nodiscard]] Location at(std::ptrdiff_t offset) const {
    const auto next = std::upper_bound(starts_.begin() + 1, starts_.end(), offset);
    return file_.at(static_cast<int>(next - starts_.begin()),
                    static_cast<int>(offset - next[-1]) + 1);
  }

 private:
  Location file_;
  std::vector<std::ptrdiff_t> starts_{0};
};

std::string column_for(const std::string& attribute, const Layout& layout, const Location& where) {
  const std::string wanted = lowercase(attribute);
  for (const std::string& column : layout.columns) {
    if (lowercase(column) == wanted) return column;
  }
  for (const auto& [alias, column] : layout.aliases) {
    if (lowercase(alias) == wanted) return column;
  }
  throw InputError(where,
                   "unknown attribute " + quote(attribute) + suggestion(attribute, layout.columns));
}

/// `start` is the buffer that was parsed in place, which names still point into.
Value read_row(const pugi::xml_node& node, const char* start, const Lines& lines,
               const Layout& layout) {
  Value row = Value::table(lines.at(node.offset_debug()));
  for (const pugi::xml_attribute& attribute : node.attributes()) {
    const Location where = lines.at(attribute.name() - start);
    const std::string column = column_for(attribute.name(), layout, where);
    if (row.find(column) != nullptr) throw InputError(where, quote(column) + " is given twice");
    row.set(column, read_cell(attribute.value(), column, where));
  }
  for (const std::string& column : layout.columns) {
    if (row.find(column) == nullptr &&
        std::count(layout.optional.begin(), layout.optional.end(), column) == 0) {
      throw InputError(row.where(),
                       fmt::format("<{}> lacks the attribute {}", node.name(), quote(column)));
    }
  }
  if (!node.first_child().empty()) {
    throw InputError(row.where(), fmt::format("<{}> must hold attributes only", node.name()));
  }
  return row;
}

}  // namespace

std::vector<Value> read_xml_rows(const std::string& text, const Location& file,
                                 const Layout& layout) {
  const Lines lines(text, file);
  std::string buffer = text;
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer_inplace(
      buffer.data(), buffer.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed)
    throw InputError(lines.at(parsed.offset), std::string("bad XML: ") + parsed.description());

  const pugi::xml_node root = document.document_element();
  if (const pugi::xml_node second = root.next_sibling(); !second.empty()) {
    throw InputError(lines.at(second.offset_debug()), "all rows must be inside one root element");
  }
  if (root.first_child().empty() && !root.attribute(layout.columns[0].c_str()).empty()) {
    throw InputError(lines.at(root.offset_debug()), "the row must be inside a root element");
  }
  std::vector<Value> rows;
  for (const pugi::xml_node& node : root.children()) {
    if (node.type() != pugi::node_element) {
      throw InputError(lines.at(node.offset_debug()), "stray text between rows");
    }
    rows.push_back(read_row(node, buffer.data(), lines, layout));
  }
  return rows;
}

}  // namespace skirmish::mu
