#include "core/scenario/scenario.hpp"

namespace skirmish {

int facade::Map::width() const { return behind(*scenario_).map.width(); }
int facade::Map::height() const { return behind(*scenario_).map.height(); }
bool facade::Map::walkable(Tile tile) const { return behind(*scenario_).map.walkable(tile); }

}  // namespace skirmish
