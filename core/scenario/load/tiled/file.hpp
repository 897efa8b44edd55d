#pragma once

#include <filesystem>
#include <pugixml.hpp>
#include <vector>

#include "core/base/error.hpp"

namespace skirmish::tiled {

using Node = pugi::xml_node;

/// A map, a tileset or a template. One in JSON is given the shape that it would have in XML.
class File {
 public:
  File(std::filesystem::path path, const Location& named_at);

  [[nodiscard]] Node root() const { return document_.document_element(); }
  /// The file that an attribute of one of its nodes names.
  [[nodiscard]] std::filesystem::path path_in(Node node, const char* attribute) const;
  [[nodiscard]] Location at(Node node) const;

  /// Throws at the node. As JSON has no lines here, it names the layer or object too.
  [[noreturn]] void fail(Node node, const std::string& cause) const;
  /// An attribute, or 0 if it is missing.
  [[nodiscard]] double number(Node node, const char* name) const;
  [[nodiscard]] int whole(Node node, const char* name, int low, int high) const;

 private:
  void read_json(const std::string& text);
  [[nodiscard]] Location at_byte(std::ptrdiff_t offset) const;

  std::filesystem::path path_;
  Location file_;
  std::vector<std::ptrdiff_t> line_starts_;  // None for JSON.
  pugi::xml_document document_;
};

/// A tile's number without the bits that flip and turn it.
[[nodiscard]] inline std::uint32_t unflipped(std::uint32_t gid) { return gid & 0x0fff'ffffU; }

/// For each cell of a layer's `data`, or of one `chunk` in that, whether it has a tile.
[[nodiscard]] std::vector<bool> filled_cells(const File& file, Node data, Node holder,
                                             std::size_t cells);

}  // namespace skirmish::tiled
