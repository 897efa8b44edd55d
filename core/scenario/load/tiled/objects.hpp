#pragma once

#include <map>
#include <memory>

#include "core/scenario/load/tiled/grid.hpp"

namespace skirmish::tiled {

/// An object as it lies on the map.
struct Object {
  std::string name;
  Location where;
  /// The corners of an area, the points of a line, or one point.
  std::vector<Pixel> outline;
  bool is_area = false;
  /// Where a unit would stand: on each point of a polygon or a line, at the foot of a tile's image,
  /// and else in the middle.
  std::vector<Pixel> spots;

  [[nodiscard]] bool covers(Pixel pixel) const;
};

/// Reads a map's objects, with what their templates and tilesets say of them.
class ObjectReader {
 public:
  ObjectReader(const File& map, const Grid& grid) : map_(map), grid_(grid) {}

  /// Empty if it has none.
  [[nodiscard]] std::string name_of(Node object);
  /// `offset` is that of its layer.
  [[nodiscard]] Object read(Node object, Pixel offset);

 private:
  struct Source {
    const File* file;
    Node node;
  };

  const File& file_named(const Source& source, const char* attribute);
  /// The object itself, or its template if only that has this attribute or child.
  Source source_of(Node object, const char* name);
  double number(Node object, const char* name);
  std::vector<Pixel> points_of(Node object, const char* shape);
  /// The share of a tile's image that lies to the left of its anchor, and above it.
  Pixel alignment_of(const Source& tile);

  const File& map_;
  const Grid& grid_;
  std::map<std::filesystem::path, std::unique_ptr<File>> files_;
};

}  // namespace skirmish::tiled
