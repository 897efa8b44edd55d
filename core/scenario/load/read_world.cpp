#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/scenario/load/readers.hpp"

namespace skirmish {
namespace {

struct Ground {
  int width = 0;
  int height = 0;
  std::vector<Terrain> terrain;

  /// Calls `paint` with the index of each tile of `[x, y, width, height]`.
  void for_each_in(const Input& area, auto&& paint) const {
    if (!area.is(Value::Kind::array) || area.items().size() != 4)
      area.mismatch("[x, y, width, height]");
    const std::vector<Input> numbers = area.items();
    if (numbers[0].small({0, limits::map_side}) >= width ||
        numbers[1].small({0, limits::map_side}) >= height)
      area.fail(
          fmt::format("this area is off the map, which ends at [{}, {}]", width - 1, height - 1));
    const int left = numbers[0].small({0, width - 1});
    const int top = numbers[1].small({0, height - 1});
    const int right = left + numbers[2].small({1, width - left});
    const int bottom = top + numbers[3].small({1, height - top});
    for (int y = top; y < bottom; ++y) {
      for (int index = y * width + left; index < y * width + right; ++index) {
        paint(static_cast<std::size_t>(index));
      }
    }
  }
};

Ground read_size(const Input& size) {
  if (!size.is(Value::Kind::array) || size.items().size() != 2) size.mismatch("[width, height]");
  Ground ground;
  ground.width = size.items()[0].small({1, limits::map_side});
  ground.height = size.items()[1].small({1, limits::map_side});
  const int area = ground.width * ground.height;
  ground.terrain.resize(static_cast<std::size_t>(area));
  return ground;
}

Ground read_rows(const Input& rows) {
  const std::vector<Input> lines = rows.items();
  const std::size_t width = lines.empty() ? 0 : lines[0].text().size();
  if (width == 0 || std::max(width, lines.size()) > limits::map_side) {
    rows.fail(fmt::format("a map has 1 to {} rows and columns", limits::map_side));
  }
  Ground ground{static_cast<int>(width), static_cast<int>(lines.size()), {}};
  for (const Input& line : lines) {
    const std::string text = line.text();
    if (const std::size_t odd = text.find_first_not_of(".#+"); odd != std::string::npos) {
      line.fail(fmt::format(R"(unknown tile {} at x = {}; use "." for floor, "#" for wall and "+" )"
                            "for a safe zone",
                            quote(text.substr(odd, 1)), odd));
    }
    if (text.size() != width) {
      line.fail(fmt::format("the row has {} tiles, but the first has {}", text.size(), width));
    }
    for (const char c : text) {
      const Terrain open = c == '+' ? Terrain::safe : Terrain::floor;
      ground.terrain.push_back(c == '#' ? Terrain::wall : open);
    }
  }
  return ground;
}

}  // namespace

Map read_map(const Input& map) {
  TableReader table(Input(map.value()), "in [map]");
  const Input size = table["size"];
  const Input rows = table["rows"];
  const Input walls = table["walls"];
  const Input safe = table["safe"];
  const Input room_list = table["rooms"];
  const Input file = table["file"];
  const Input places = table["places"];
  table.finish();
  for (const Input& place : places.entries()) {
    const std::vector<Input> items = place.items();
    const bool is_one = items.empty() || !items[0].is(Value::Kind::array);
    for (const Input& point : is_one ? std::vector{place} : items) (void)point.point();
  }
  if (file || static_cast<bool>(size) == static_cast<bool>(rows)) {
    map.fail(R"(a map takes exactly one of "size", "rows" and "file")");
  }

  Ground ground = size ? read_size(size) : read_rows(rows);
  for (const Input& area : walls.items()) {
    ground.for_each_in(area, [&](std::size_t i) { ground.terrain[i] = Terrain::wall; });
  }
  for (const Input& area : safe.items()) {
    ground.for_each_in(area, [&](std::size_t i) {
      if (ground.terrain[i] != Terrain::wall) ground.terrain[i] = Terrain::safe;
    });
  }
  std::vector<std::uint16_t> rooms;
  std::uint16_t room = 0;
  for (const Input& area : room_list.items()) {
    if (++room == 0) area.fail("a map has at most 65535 rooms");
    rooms.resize(ground.terrain.size());
    ground.for_each_in(area, [&](std::size_t i) { rooms[i] = room; });
  }
  return {ground.width, ground.height, ground.terrain, std::move(rooms)};
}

Factions read_factions(const Input& factions) {
  const std::vector<Input> entries = Input(factions.value()).entries();
  if (entries.empty() || std::ssize(entries) > limits::factions) {
    factions.fail(fmt::format("a scenario has 1 to {} factions", limits::factions));
  }
  std::vector<std::string> names;
  for (const Input& entry : entries) {
    Setup::check_name(entry.name(), entry.value().key_where());
    if (entry.name() == "all")
      entry.fail("\"all\" is the subject for all units; choose another name");
    names.push_back(entry.name());
  }
  Factions result(names);
  for (FactionId from = 0; from < result.count(); ++from) {
    for (const Input& entry : entries[from].entries()) {
      const auto toward = std::find(names.begin(), names.end(), entry.name());
      if (toward == names.end()) {
        throw InputError(
            entry.value().key_where(),
            fmt::format("unknown faction {} (declare one with `{} = {{}}`){}", quote(entry.name()),
                        entry.name(), suggestion(entry.name(), names)));
      }
      const auto attitude = Input(entry.value(), "attitude").choice<Attitude>();
      if (*toward == names[from] && attitude != Attitude::friendly) {
        entry.fail("a faction is always friendly to itself");
      }
      result.set(from, static_cast<FactionId>(toward - names.begin()), attitude);
    }
  }
  return result;
}

}  // namespace skirmish
