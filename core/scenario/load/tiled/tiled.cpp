#include "core/scenario/load/tiled/tiled.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/scenario/load/row_account.hpp"
#include "core/scenario/load/tiled/objects.hpp"

namespace skirmish::tiled {
namespace {

constexpr int furthest_cell = 1'000'000;

/// Both corners are included.
struct Box {
  Tile low{furthest_cell * 1000, furthest_cell * 1000};
  Tile high{-furthest_cell * 1000, -furthest_cell * 1000};

  void take_in(Tile tile) {
    low = {std::min(low.x, tile.x), std::min(low.y, tile.y)};
    high = {std::max(high.x, tile.x), std::max(high.y, tile.y)};
  }
  [[nodiscard]] bool contains(Tile tile) const {
    return tile.x >= low.x && tile.y >= low.y && tile.x <= high.x && tile.y <= high.y;
  }
  void for_each(const auto& visit) const {
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) visit(Tile{x, y});
    }
  }
};

/// A layer of tiles or objects.
struct MapLayer {
  Node node;
  char paint = 0;  ///< As in `rows`, or 0 if it is neither walls nor safe.
  Pixel offset = {};
};

class MapReader {
 public:
  MapReader(const File& file, Warnings& warnings)
      : file_(file), grid_(file), objects_(file, grid_), warnings_(warnings) {}

  Imported read() {
    find_layers({file_.root()}, 0);
    lay_floor();
    for (const char paint : {'+', '#'}) {
      for (const MapLayer& layer : layers_) {
        if (layer.paint == paint) paint_layer(layer);
      }
    }
    warn_of_the_whole();
    Imported imported{Value::array(file_.at(file_.root())), places()};
    for (std::string& row : rows_)
      imported.rows.append(Value::text(std::move(row), imported.rows.where()));
    return imported;
  }

 private:
  // A group passes its meaning on to the layers in it.
  void find_layers(const MapLayer& group, int depth) {
    if (depth > limits::nesting) file_.fail(group.node, "groups are nested too deeply");
    for (const Node node : group.node.children()) {
      const std::string_view kind = node.name();
      if (kind != "layer" && kind != "objectgroup" && kind != "group") continue;
      const std::string name = lowercase(trim(node.attribute("name").value()));
      MapLayer layer{
          node, group.paint,
          group.offset + Pixel{file_.number(node, "offsetx"), file_.number(node, "offsety")}};
      if (name == "walls" || name == "safe") layer.paint = name == "walls" ? '#' : '+';
      kind == "group" ? find_layers(layer, depth + 1) : layers_.push_back(layer);
    }
  }

  void for_each_tile(Node layer, const auto& visit) const {
    const Node data = layer.child("data");
    const auto read_part = [&](Node holder, Node sized, Tile corner) {
      const int width = file_.whole(sized, "width", 1, limits::map_side);
      const int height = file_.whole(sized, "height", 1, limits::map_side);
      const std::vector<bool> filled = filled_cells(
          file_, data, holder, static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
      auto cell = filled.begin();
      Box{corner, {corner.x + width - 1, corner.y + height - 1}}.for_each([&](Tile tile) {
        if (*cell++) visit(tile);
      });
    };
    if (!is_infinite()) return read_part(data.empty() ? layer : data, layer, {});
    for (const Node chunk : data.children("chunk")) {
      const int x = file_.whole(chunk, "x", -furthest_cell, furthest_cell);
      read_part(chunk, chunk, {x, file_.whole(chunk, "y", -furthest_cell, furthest_cell)});
    }
  }

  [[nodiscard]] bool is_infinite() const { return file_.root().attribute("infinite").as_bool(); }

  // An infinite map reaches from [0, 0] as far as its tiles do.
  void lay_floor() {
    const Node map = file_.root();
    cells_.take_in({});
    for (const MapLayer& layer : layers_) {
      if (is_infinite()) for_each_tile(layer.node, [&](Tile cell) { cells_.take_in(cell); });
    }
    if (!is_infinite() || cells_.low == cells_.high) {
      const int width = file_.whole(map, "width", 1, limits::map_side);
      cells_.take_in({width - 1, file_.whole(map, "height", 1, limits::map_side) - 1});
    }
    const auto require_fit = [&](const Box& box) {
      if (std::max(box.high.x - box.low.x, box.high.y - box.low.y) >= limits::map_side)
        file_.fail(map, fmt::format("a map has at most {} rows and columns", limits::map_side));
    };
    require_fit(cells_);
    Box squares;
    cells_.for_each([&](Tile cell) { squares.take_in(grid_.square_for(cell)); });
    require_fit(squares);
    origin_ = squares.low;
    const Tile size{squares.high.x - origin_.x + 1, squares.high.y - origin_.y + 1};
    rows_.assign(static_cast<std::size_t>(size.y),
                 std::string(static_cast<std::size_t>(size.x), '#'));
    cells_.for_each([&](Tile cell) { paint_cell(cell, '.'); });
  }

  [[nodiscard]] Tile tile_for(Tile cell) const {
    const Tile square = grid_.square_for(cell);
    return {square.x - origin_.x, square.y - origin_.y};
  }

  void paint_cell(Tile cell, char paint) {
    if (!cells_.contains(cell)) return;
    const Tile tile = tile_for(cell);
    rows_[static_cast<std::size_t>(tile.y)][static_cast<std::size_t>(tile.x)] = paint;
  }

  void paint_layer(const MapLayer& layer) {
    for (const Node object : layer.node.children("object")) {
      if (object.child("text").empty())
        paint_object(objects_.read(object, layer.offset), layer.paint);
    }
    if (std::string_view(layer.node.name()) != "layer") return;
    for_each_tile(layer.node, [&](Tile cell) { paint_cell(cell, layer.paint); });
    if (grid_.cell_at(grid_.centre_of({}) + layer.offset) != Tile{})
      warnings_.push_back({file_.at(layer.node), "no-effect",
                           fmt::format("the layer {} is drawn with an offset, but its tiles count "
                                       "in the cells that hold them",
                                       quote(layer.node.attribute("name").value()))});
  }

  // An area takes the cells whose centres it covers. One that covers none, like a line, takes those
  // that it runs through.
  void paint_object(const Object& object, char paint) {
    Box near;
    for (const Pixel corner : object.outline) near.take_in(grid_.cell_at(corner));
    near = {{std::max(near.low.x - 1, cells_.low.x), std::max(near.low.y - 1, cells_.low.y)},
            {std::min(near.high.x + 1, cells_.high.x), std::min(near.high.y + 1, cells_.high.y)}};
    bool covers_any = false;
    near.for_each([&](Tile cell) {
      if (!object.covers(grid_.centre_of(cell))) return;
      covers_any = true;
      paint_cell(cell, paint);
    });
    if (covers_any) return;
    const std::size_t corners = object.outline.size();
    const Pixel middle = object.is_area ? middle_of(object.outline) : Pixel();
    // An area's edges move in a little, so that one on a border of cells takes only its own.
    const auto corner = [&](std::size_t i) {
      return between(object.outline[i % corners], middle, object.is_area ? 1e-6 : 0);
    };
    for (std::size_t i = 0; i < corners; ++i)
      paint_line(corner(i), corner(object.is_area || i + 1 < corners ? i + 1 : i), paint);
  }

  void paint_line(Pixel from, Pixel to, char paint) {
    constexpr double steps_a_cell = 8;
    const double cells = std::abs(to.x - from.x) / grid_.cell_size().x +
                         std::abs(to.y - from.y) / grid_.cell_size().y;
    const int steps = 1 + static_cast<int>(std::min(cells, 4.0 * limits::map_side) * steps_a_cell);
    for (int i = 0; i <= steps; ++i)
      paint_cell(grid_.cell_at(between(from, to, static_cast<double>(i) / steps)), paint);
  }

  static Pixel between(Pixel from, Pixel to, double share) {
    return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
  }

  static Pixel middle_of(const std::vector<Pixel>& points) {
    Pixel middle;
    for (double count = 0; const Pixel point : points) middle = between(middle, point, 1 / ++count);
    return middle;
  }

  // Objects of one name make one place with several points.
  Value places() {
    Value all = Value::table(file_.at(file_.root()));
    for (const MapLayer& layer : layers_) {
      for (const Node node : layer.node.children("object")) {
        if (objects_.name_of(node).empty()) continue;
        const Object object = objects_.read(node, layer.offset);
        if (all.find(object.name) == nullptr) all.set(object.name, Value::array(object.where));
        for (const Pixel spot : object.spots) {
          const Tile tile = tile_for(grid_.cell_at(spot));
          Value& point = all.find(object.name)->append(Value::array(object.where));
          for (const int part : {tile.x, tile.y})
            point.append(Value::integer(std::clamp(part, -limits::map_side, limits::map_side),
                                        object.where));
        }
      }
    }
    for (std::size_t i = 0; i < all.children().size(); ++i) {
      if (const Value& place = all.children()[i]; place.children().size() == 1)
        all.set(place.key(), place.children()[0]);
    }
    return all;
  }

  void warn_of_the_whole() {
    const Location where = file_.at(file_.root());
    if (grid_.shape() == Grid::Shape::hexagonal)
      warnings_.push_back({where, approximated,
                           "each hexagon becomes a square tile with eight neighbours, so distances "
                           "and narrow passages differ from the game's"});
    if (std::ranges::count(layers_, '#', &MapLayer::paint) > 0) return;
    std::vector<std::string> names;
    for (const MapLayer& layer : layers_)
      names.push_back(quote(layer.node.attribute("name").value()));
    warnings_.push_back(
        {where, "no-walls",
         fmt::format(R"(no layer is named "walls", so all is open ground; the map has {})",
                     names.empty() ? "no layers" : join(names, ", "))});
  }

  const File& file_;
  Grid grid_;
  ObjectReader objects_;
  Warnings& warnings_;
  std::vector<MapLayer> layers_;
  Box cells_;
  Tile origin_;  // The square that becomes [0, 0].
  std::vector<std::string> rows_;
};

}  // namespace

bool is_map_file(const std::filesystem::path& path) {
  const std::string extension = lowercase(path.extension().string());
  return extension == ".tmx" || extension == ".tmj" || extension == ".json";
}

Imported import_map(const std::filesystem::path& path, const Location& named_at,
                    Warnings& warnings) {
  const File file(path, named_at);
  if (std::string_view(file.root().name()) != "map")
    throw InputError(file.at(file.root()), fmt::format("this is a {}, and not a map of Tiled's",
                                                       quote(file.root().name())));
  return MapReader(file, warnings).read();
}

}  // namespace skirmish::tiled
