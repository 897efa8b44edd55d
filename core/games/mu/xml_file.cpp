#include "core/games/mu/xml_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "core/base/text.hpp"
#include "core/document/toml.hpp"
#include "core/games/mu/headings.hpp"
#include "core/models/automata/columns.hpp"

namespace skirmish::mu {
namespace {

/// A parsed file. Names still point into its text, which is how attributes get their locations.
class Xml {
 public:
  Xml(const std::string& text, Location file) : file_(std::move(file)), buffer_(text) {
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (text[i] == '\n') line_starts_.push_back(static_cast<std::ptrdiff_t>(i) + 1);
    }
    const pugi::xml_parse_result parsed = document_.load_buffer_inplace(
        buffer_.data(), buffer_.size(), pugi::parse_default & ~pugi::parse_escapes,
        pugi::encoding_utf8);
    if (!parsed)
      throw InputError(at_byte(parsed.offset), std::string("bad XML: ") + parsed.description());
    if (const pugi::xml_node second = root().next_sibling(); !second.empty())
      throw InputError(at(second), "all rows must be inside one root element");
  }

  [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }
  [[nodiscard]] Location at(const pugi::xml_node& node) const {
    return at_byte(node.offset_debug());
  }
  [[nodiscard]] Location at(const pugi::xml_attribute& attribute) const {
    return at_byte(attribute.name() - buffer_.data());
  }

 private:
  [[nodiscard]] Location at_byte(std::ptrdiff_t offset) const {
    const auto next = std::upper_bound(line_starts_.begin() + 1, line_starts_.end(), offset);
    return file_.at(static_cast<int>(next - line_starts_.begin()),
                    static_cast<int>(offset - next[-1]) + 1);
  }

  Location file_;
  std::vector<std::ptrdiff_t> line_starts_{0};
  std::string buffer_;
  pugi::xml_document document_;
};

/// The text of an attribute that was parsed with its escapes left in.
std::string unescaped(std::string_view raw) {
  if (raw.find('&') == std::string_view::npos) return std::string(raw);
  const char mark = raw.find('"') == std::string_view::npos ? '"' : '\'';
  const std::string element = fmt::format("<a b={0}{1}{0}/>", mark, raw);
  pugi::xml_document document;
  document.load_buffer(element.data(), element.size(), pugi::parse_default, pugi::encoding_utf8);
  return document.first_child().first_attribute().value();
}

bool has_bare_ampersand(std::string_view raw) {
  const std::vector<std::string_view> parts = split(raw, '&');
  return std::any_of(parts.begin() + 1, parts.end(), [](std::string_view rest) {
    const std::string escape = "&" + std::string(rest.substr(0, rest.find(';') + 1));
    return unescaped(escape) == escape;
  });
}

class RowReader {
 public:
  RowReader(const Xml& xml, const Form& form, Warnings& warnings)
      : xml_(xml), form_(form), layout_(*form.layout), warnings_(warnings) {}

  void read_children(const pugi::xml_node& parent, std::vector<Value>& rows) {
    for (const pugi::xml_node& node : parent.children()) {
      if (node.type() != pugi::node_element)
        throw InputError(xml_.at(node), "stray text between rows");
      // IGCN has an element for each map round its waypoints.
      if (form_.dialect == Dialect::igcn && layout_.section == "waypoint" &&
          parent == xml_.root() && lowercase(node.name()) != "spot") {
        read_children(node, rows);
      } else {
        rows.push_back(read_row(node));
      }
    }
  }

 private:
  Value read_row(const pugi::xml_node& node) {
    Value row = Value::table(xml_.at(node));
    std::optional<Finding> repeat;
    std::vector<pugi::xml_attribute> others;
    for (const pugi::xml_attribute& attribute : node.attributes()) {
      const Location where = xml_.at(attribute);
      const std::string column = column_for(attribute.name(), where);
      if (has_bare_ampersand(attribute.value()))
        warnings_.push_back({where, "malformed-xml",
                             R"(a bare "&" is not XML, though servers take it; write "&amp;")"});
      if (column.empty()) {
        others.push_back(attribute);
      } else if (const Value* first = row.find(column)) {
        repeat = {where, "repeated-attribute",
                  fmt::format("{} is given twice, and the first, {}, counts", column,
                              print_inline(*first))};
      } else if (lowercase(attribute.name()) == "unittype0" && !parse_integer(attribute.value()) &&
                 trim(attribute.value()) != "*") {
        // Axiom's files have the monster's name here, which as a number is 0.
        row.set("Name", Value::text(unescaped(attribute.value()), where));
        row.set(column, Value::integer(0, where));
      } else {
        row.set(column, read_cell(unescaped(attribute.value()), column, where));
      }
    }
    const std::vector<std::string> missing = complete(node, row);
    if (repeat) {
      repeat->message +=
          missing.empty()
              ? "; remove one"
              : fmt::format(", while the missing {0} is 0; rename the first to {0}", missing[0]);
      warnings_.push_back(*repeat);
    } else if (!missing.empty()) {
      warnings_.push_back({row.where(), "missing-attribute",
                           fmt::format("<{}> lacks {}, which the server reads as 0; add it",
                                       node.name(), join(missing, ", "))});
    }
    for (const pugi::xml_attribute& other : others)
      add_other_cell(row, other.name(), unescaped(other.value()), xml_.at(other));
    // Monster lists keep elemental statistics in child elements.
    if (!node.first_child().empty() && layout_.section != "monster")
      throw InputError(row.where(), fmt::format("<{}> must hold attributes only", node.name()));
    for (const pugi::xml_node& child : node.children()) {
      if (child.type() == pugi::node_element)
        add_other_cell(row, child.name(), child.child_value(), xml_.at(child));
    }
    return row;
  }

  /// Gives 0 to the cells that the dialect's servers would, and returns their columns.
  std::vector<std::string> complete(const pugi::xml_node& node, Value& row) const {
    const bool zeroes = form_.dialect == Dialect::igcn || form_.dialect == Dialect::s18;
    std::vector<std::string> missing;
    for (const std::string& column : layout_.columns) {
      const bool optional = std::ranges::count(layout_.optional, column) > 0;
      const bool not_in_form =
          column == "Name" || (optional && layout_.section == "monster") ||
          (form_.dialect == Dialect::s18 && layout_.section == "group" && column != "Number" &&
           column != "Guid" && column.find("AI") == std::string::npos);
      if (row.find(column) != nullptr || not_in_form || (optional && !zeroes)) continue;
      if (!zeroes)
        throw InputError(row.where(),
                         fmt::format("<{}> lacks the attribute {}", node.name(), quote(column)));
      row.set(column, Value::integer(0, row.where()));
      missing.push_back(column);
    }
    return missing;
  }

  /// Empty for an attribute that goes into the row's `other`.
  std::string column_for(const std::string& attribute, const Location& where) {
    const auto [known, is_new] = columns_.try_emplace(attribute);
    if (is_new) known->second = look_up(attribute, where);
    return known->second;
  }

  std::string look_up(const std::string& attribute, const Location& where) {
    const std::string wanted = lowercase(attribute);
    if (wanted.starts_with("aioder")) {
      warnings_.push_back(
          {where, "misspelt-attribute",
           fmt::format(
               "{0} is read as AIOrder{1}, but some servers take it for 0; write AIOrder{1}",
               attribute, wanted.substr(6))});
    }
    if (const auto renamed = form_.renames.find(wanted); renamed != form_.renames.end())
      return renamed->second;
    for (const std::string& column : layout_.columns) {
      if (lowercase(column) == wanted || (column == "Name" && wanted == "description"))
        return column;
    }
    for (const auto& [alias, column] : layout_.aliases) {
      if (lowercase(alias) == wanted) return column;
    }
    if (automata::is_catalogued(layout_.section, wanted)) return "";
    if (const std::string column = column_named(layout_, wanted);
        !column.empty() && std::ranges::count(layout_.path, column) == 0)
      return column;
    const std::string fault = "unknown attribute " + quote(attribute);
    if (form_.dialect == Dialect::spec)
      throw InputError(where, fault + suggestion(attribute, layout_.columns));
    const std::optional<std::string> meant = closest(attribute, layout_.columns);
    warnings_.push_back(
        {where, "not-read",
         fault + " is not read" + (meant ? "; did you mean " + quote(*meant) + "?" : "")});
    return "";
  }

  const Xml& xml_;
  const Form& form_;
  const Layout& layout_;
  Warnings& warnings_;
  std::map<std::string, std::string> columns_;
};

XmlElement element_of(const Xml& xml, const pugi::xml_node& node, int depth) {
  constexpr int deepest = 16;
  if (depth > deepest) throw InputError(xml.at(node), "the elements are nested too deep");
  XmlElement element{lowercase(node.name()), Value::table(xml.at(node)), {}};
  for (const pugi::xml_attribute& attribute : node.attributes()) {
    const std::string name = lowercase(attribute.name());
    if (element.attributes.find(name) == nullptr)
      element.attributes.set(name, Value::text(unescaped(attribute.value()), xml.at(attribute)));
  }
  for (const pugi::xml_node& child : node.children()) {
    if (child.type() == pugi::node_element)
      element.children.push_back(element_of(xml, child, depth + 1));
  }
  return element;
}

}  // namespace

XmlElement read_xml_tree(const std::string& text, const Location& file) {
  const Xml xml(text, file);
  return element_of(xml, xml.root(), 0);
}

std::string declared_encoding(std::string_view bytes) {
  if (!bytes.starts_with("<?xml")) return "";
  pugi::xml_document head;
  head.load_buffer(bytes.data(), bytes.find('>') + 1,
                   pugi::parse_declaration | pugi::parse_fragment, pugi::encoding_utf8);
  return head.first_child().attribute("encoding").value();
}

std::optional<Form> form_of_xml(const std::string& text, const Location& file,
                                const Layout* named) {
  const Xml xml(text, file);
  std::set<std::string> attributes;
  for (const pugi::xml_node& row : xml.root().children()) {
    for (const pugi::xml_attribute& attribute : row.attributes())
      attributes.insert(lowercase(attribute.name()));
  }
  std::optional<Form> form = recognise(lowercase(xml.root().name()),
                                       lowercase(xml.root().first_child().name()), attributes);
  // IGCN's three skill files share a root, so an empty one goes by its name.
  if (named != nullptr && (!form || xml.root().first_child().empty()))
    return Form{Dialect::spec, named};
  return form;
}

std::vector<Value> read_xml_rows(const std::string& text, const Location& file, const Form& form,
                                 Warnings& warnings) {
  const Xml xml(text, file);
  if (xml.root().first_child().empty() &&
      !xml.root().attribute(form.layout->columns[0].c_str()).empty())
    throw InputError(xml.at(xml.root()), "the row must be inside a root element");
  std::vector<Value> rows;
  RowReader(xml, form, warnings).read_children(xml.root(), rows);
  return rows;
}

}  // namespace skirmish::mu
