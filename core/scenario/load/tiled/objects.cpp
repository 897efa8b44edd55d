#include "core/scenario/load/tiled/objects.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/angle.hpp"
#include "core/base/encoding.hpp"
#include "core/base/text.hpp"

namespace skirmish::tiled {
namespace {

/// By the engine's own table, so that every system puts an object on the same tile.
Pixel turned(Pixel point, double degrees) {
  if (degrees == 0) return point;
  const auto [x, y] = engine::heading_of(
      static_cast<engine::Angle>(std::llround(std::fmod(degrees, 360) / 360 * 65536)));
  const double length = std::sqrt(static_cast<double>(x) * x + static_cast<double>(y) * y);
  return {(point.x * x - point.y * y) / length, (point.x * y + point.y * x) / length};
}

std::vector<Pixel> box_of(Pixel corner, Pixel size) {
  return {corner, corner + Pixel{size.x, 0}, corner + size, corner + Pixel{0, size.y}};
}

std::vector<Pixel> ellipse_of(Pixel size) {
  constexpr int corners = 120;
  std::vector<Pixel> outline;
  for (int i = 0; i < corners; ++i) {
    const Pixel way = turned({1, 0}, i * 360.0 / corners);
    outline.push_back({size.x / 2 * (1 + way.x), size.y / 2 * (1 + way.y)});
  }
  return outline;
}

}  // namespace

bool Object::covers(Pixel pixel) const {
  bool is_inside = false;
  for (std::size_t i = 0; is_area && i < outline.size(); ++i) {
    const Pixel a = outline[i];
    const Pixel b = outline[(i + 1) % outline.size()];
    if ((a.y > pixel.y) != (b.y > pixel.y) &&
        pixel.x < a.x + (b.x - a.x) * (pixel.y - a.y) / (b.y - a.y))
      is_inside = !is_inside;
  }
  return is_inside;
}

const File& ObjectReader::file_named(const Source& source, const char* attribute) {
  const std::filesystem::path path = source.file->path_in(source.node, attribute);
  std::unique_ptr<File>& file = files_[path];
  if (!file) file = std::make_unique<File>(path, source.file->at(source.node));
  return *file;
}

ObjectReader::Source ObjectReader::source_of(Node object, const char* name) {
  if (!object.attribute(name).empty() || !object.child(name).empty() ||
      object.attribute("template").empty())
    return {&map_, object};
  const File& file = file_named({&map_, object}, "template");
  return {&file, file.root().child("object")};
}

double ObjectReader::number(Node object, const char* name) {
  const auto [file, node] = source_of(object, name);
  return file->number(node, name);
}

std::string ObjectReader::name_of(Node object) {
  const auto [file, node] = source_of(object, "name");
  require_decoded(node.attribute("name").value(), file->at(node));
  return std::string(trim(node.attribute("name").value()));
}

std::vector<Pixel> ObjectReader::points_of(Node object, const char* shape) {
  const auto [file, node] = source_of(object, shape);
  std::vector<Pixel> points;
  for (const std::string_view pair : split(node.child(shape).attribute("points").value(), ' ')) {
    if (pair.empty()) continue;
    const std::vector<std::string_view> parts = split(pair, ',');
    const std::optional<double> x = parse_decimal(parts.front());
    const std::optional<double> y = parse_decimal(parts.back());
    if (parts.size() != 2 || !x || !y || std::abs(*x) + std::abs(*y) > 1e9)
      file->fail(node, quote(pair) + " is no point");
    points.push_back({*x, *y});
  }
  return points;
}

Pixel ObjectReader::alignment_of(const Source& tile) {
  const std::uint32_t gid = unflipped(tile.node.attribute("gid").as_uint());
  Node tileset;
  for (const Node one : tile.file->root().children("tileset")) {
    if (one.attribute("firstgid").as_uint() <= gid) tileset = one;
  }
  if (!tileset.attribute("source").empty())
    tileset = file_named({tile.file, tileset}, "source").root();
  const std::string_view word = tileset.attribute("objectalignment").as_string("unspecified");
  if (word == "unspecified") return {grid_.shape() == Grid::Shape::isometric ? 0.5 : 0, 1};
  const auto share = [](bool is_first, bool is_last) { return 0.5 + (is_last - is_first) / 2.0; };
  return {share(word.ends_with("left"), word.ends_with("right")),
          share(word.starts_with("top"), word.starts_with("bottom"))};
}

Object ObjectReader::read(Node object, Pixel offset) {
  Object made{name_of(object), map_.at(object), {}, false, {}};
  Pixel size{number(object, "width"), number(object, "height")};
  const Source tile = source_of(object, "gid");
  const bool is_image = !tile.node.attribute("gid").empty();
  if (is_image) {
    if (size.x == 0 || size.y == 0) size = grid_.cell_size();
    const Pixel alignment = alignment_of(tile);
    const Pixel corner{-alignment.x * size.x, -alignment.y * size.y};
    made.outline = box_of(corner, size);
    made.spots = {corner + Pixel{size.x / 2, size.y - std::min(size.y, grid_.cell_size().y) / 2}};
    made.is_area = true;
  } else if (made.outline = points_of(object, "polygon"); !made.outline.empty()) {
    made.spots = made.outline;
    made.is_area = true;
  } else if (made.outline = points_of(object, "polyline"); !made.outline.empty()) {
    made.spots = made.outline;
  } else {
    const bool is_round = !source_of(object, "ellipse").node.child("ellipse").empty();
    made.outline = is_round ? ellipse_of(size) : box_of({}, size);
    made.spots = {{size.x / 2, size.y / 2}};
    made.is_area = true;
  }
  const Pixel anchor =
      grid_.pixel_of({map_.number(object, "x"), map_.number(object, "y")}) + offset;
  const double degrees = number(object, "rotation");
  for (std::vector<Pixel>* points : {&made.outline, &made.spots}) {
    for (Pixel& point : *points)
      point = anchor + turned(is_image ? point : grid_.pixel_of(point), degrees);
  }
  return made;
}

}  // namespace skirmish::tiled
