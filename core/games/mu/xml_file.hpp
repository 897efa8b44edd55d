#pragma once

#include <string>
#include <vector>

#include "core/games/mu/dialects.hpp"

namespace skirmish::mu {

/// The encoding that a file's XML declaration names. Empty if it names none.
[[nodiscard]] std::string declared_encoding(std::string_view bytes);

/// The form that an XML file's content shows. If it shows none, `named` serves, which is the layout
/// that the file's name suggests, or null.
[[nodiscard]] std::optional<Form> form_of_xml(const std::string& text, const Location& file,
                                              const Layout* named);

/// An element of an XML file. Its tag and its attributes' names are in lower case.
struct XmlElement {
  std::string tag;
  Value attributes;  ///< A table of texts, whose place is the element's.
  std::vector<XmlElement> children;
};
/// Returns the root.
[[nodiscard]] XmlElement read_xml_tree(const std::string& text, const Location& file);

/// The rows of an XML file, each a table of cells by column name.
[[nodiscard]] std::vector<Value> read_xml_rows(const std::string& text, const Location& file,
                                               const Form& form, Warnings& warnings);

}  // namespace skirmish::mu
