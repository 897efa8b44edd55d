#include "core/report/heat_map.hpp"

#include <cmath>

#include "core/base/platform.hpp"
#include "core/document/record.hpp"
#include "core/replay/cursor.hpp"
#include "core/replay/traced.hpp"
#include "core/report/setting.hpp"
#include "core/runs/traces/fallen.hpp"
#include "core/runs/traces/tally.hpp"
#include "core/scenario/vocabulary.hpp"

namespace skirmish::report {
namespace {

using Place = HeatMap::Place;

/// A trace's position may be anything.
std::optional<Place> nearest_tile(const std::optional<std::array<double, 2>>& place) {
  constexpr double furthest = 1e8;
  if (!place) return std::nullopt;
  const auto [x, y] = *place;
  if (!(std::abs(x) < furthest && std::abs(y) < furthest)) return std::nullopt;
  return Place(static_cast<int>(std::floor(x + 0.5)), static_cast<int>(std::floor(y + 0.5)));
}

/// Square cells over a rectangle of tiles.
struct Cells {
  Place low;
  int size = 1;
  int columns = 0;
  int rows = 0;

  Cells(Place corner, Place high) : low(std::move(corner)) {
    constexpr int most = 64;
    size = std::max(high.first - low.first, high.second - low.second) / most + 1;
    columns = (high.first - low.first) / size + 1;
    rows = (high.second - low.second) / size + 1;
  }

  /// The number of each cell that has any, and its count.
  [[nodiscard]] Value gather(const std::map<Place, std::int64_t>& counts) const {
    std::map<int, std::int64_t> sums;
    for (const auto& [at, count] : counts)
      sums[(at.second - low.second) / size * columns + (at.first - low.first) / size] += count;
    Value list = Value::array();
    for (const auto& [cell, sum] : sums) {
      list.append(Value::integer(cell));
      list.append(Value::integer(sum));
    }
    return list;
  }

  [[nodiscard]] std::string walls(const Map& map) const {
    std::string marks;
    for (int cell = 0; cell < rows * columns; ++cell) {
      const Tile middle{low.first + cell % columns * size + size / 2,
                        low.second + cell / columns * size + size / 2};
      marks += map.contains(middle) && !map.walkable(middle) ? '#' : '.';
    }
    return marks;
  }
};

bool counts_as_alive(const Value& status) {
  return status.is(Value::Kind::text) && !traces::is_down(status.as_text());
}

}  // namespace

class HeatMap::Tracks final : public Observer {
 public:
  /// It is where the tick began, as one that comes back at once is elsewhere by its end.
  void note_death(UnitId unit) {
    Track& track = track_of(unit);
    if (track.at) ++track.heat.died[*track.at];
  }

  void note_place(UnitId unit, const std::optional<Place>& at, bool alive, Tick now) {
    Track& track = track_of(unit);
    if (at == track.at && alive == track.alive) return;
    track.end_stay(now);
    track.at = at;
    track.alive = alive;
  }

  void after_tick(const Simulation& simulation) override {
    const World& world = simulation.world();
    for (const Event& event : simulation.events()) {
      if (event.unit && event.kind == vocabulary::death) note_death(event.unit);
    }
    for (const AnyTable* table : std::array<const AnyTable*, 2>{&world.place, &world.vitals}) {
      for (const UnitId unit : table->list_edited()) {
        const Tile tile = tile_of(world.position(unit));
        note_place(unit, Place(tile.x, tile.y), world.status(unit) == Status::alive,
                   simulation.ticks() - 1);
      }
    }
  }
  [[nodiscard]] bool watches_reasons() const override { return true; }

  [[nodiscard]] HeatMap finish(const std::vector<UnitRecord>& units, Tick ticks) {
    HeatMap heat;
    heat.runs_ = 1;
    const std::vector<std::string> sides = shown_sides(units);
    for (std::size_t unit = 0; unit < tracks_.size(); ++unit) {
      Side& own = tracks_[unit].heat;
      tracks_[unit].end_stay(ticks);
      if (!sides[unit].empty() && !(own.stood.empty() && own.died.empty()))
        heat.sides_[sides[unit]].add(own);
    }
    return heat;
  }

 private:
  struct Track {
    std::optional<Place> at;  ///< Its last, if it is not alive.
    bool alive = false;
    Tick since = 0;
    Side heat;

    void end_stay(Tick now) {
      if (alive && at && now > since) heat.stood[*at] += now - since;
      since = now;
    }
  };

  Track& track_of(UnitId unit) {
    if (unit.index() >= tracks_.size()) tracks_.resize(unit.index() + 1);
    return tracks_[unit.index()];
  }

  std::vector<Track> tracks_;
};

HeatMap HeatMap::of(const replay::Replay& replay) {
  const std::optional<std::size_t> position = replay.find_field("position");
  const std::optional<std::size_t> status = replay.find_field("status");
  if (!position || !status) return {};
  const replay::GroundPlane ground(replay.header());
  Tracks tracks;
  traces::Fallen fallen;
  replay::Cursor cursor(replay);
  while (cursor.advance()) {
    for (const Event& event : cursor.events()) {
      if (event.unit && replay.header().symbols.at(event.kind.raw()) == "death")
        tracks.note_death(event.unit);
    }
    std::vector<UnitId> changed = fallen.follow(cursor);
    for (const auto& [field, unit] : cursor.changes()) {
      if (field == position || field == status) changed.push_back(unit);
    }
    for (const UnitId unit : changed) {
      tracks.note_place(unit, nearest_tile(ground.place_of(cursor.value(*position, unit))),
                        counts_as_alive(cursor.value(*status, unit)) && !fallen.contains(unit),
                        cursor.tick());
    }
    throw_if_interrupted();
  }
  return tracks.finish(cursor.state().units, replay.ending().ticks);
}

HeatMap HeatMap::of(Simulation& simulation) {
  Tracks tracks;
  simulation.watch(tracks);
  while (!simulation.finished()) {
    simulation.step();
    throw_if_interrupted();
  }
  std::vector<UnitRecord> units;
  units.reserve(simulation.world().unit_count());
  for (std::size_t i = 0; i < simulation.world().unit_count(); ++i)
    units.push_back(simulation.record_of(UnitId::at(i)));
  return tracks.finish(units, simulation.ticks());
}

void HeatMap::Side::add(const Side& other) {
  for (const auto& [at, count] : other.stood) stood[at] += count;
  for (const auto& [at, count] : other.died) died[at] += count;
}

void HeatMap::add(const HeatMap& other) {
  for (const auto& [name, side] : other.sides_) sides_[name].add(side);
  runs_ += other.runs_;
}

Value HeatMap::to_value(const Map& map) const {
  constexpr int margin = 4;
  constexpr int far = std::numeric_limits<int>::max() / 2;
  Place low(far, far);
  Place high(-far, -far);
  for (const auto& [name, side] : sides_) {
    for (const Counts* counts : {&side.stood, &side.died}) {
      for (const auto& [at, count] : *counts) {
        const int inner = map.contains({at.first, at.second}) ? margin : 0;
        low = {std::min(low.first, at.first - std::min(inner, std::abs(at.first))),
               std::min(low.second, at.second - std::min(inner, std::abs(at.second)))};
        high = {
            std::max(high.first, at.first + std::min(inner, std::abs(map.width() - 1 - at.first))),
            std::max(high.second,
                     at.second + std::min(inner, std::abs(map.height() - 1 - at.second)))};
      }
    }
  }
  if (low.first > high.first) return {};
  const Cells cells(low, high);
  Value table = record({{"runs", Value::integer(runs_)},
                        {"x", Value::integer(low.first)},
                        {"y", Value::integer(low.second)},
                        {"size", Value::integer(cells.size)},
                        {"columns", Value::integer(cells.columns)},
                        {"walls", Value::text(cells.walls(map))}});
  Value& list = table.set("sides", Value::array());
  for (const auto& [name, side] : sides_)
    list.append(record({{"name", Value::text(name)},
                        {"stood", cells.gather(side.stood)},
                        {"died", cells.gather(side.died)}}));
  return table;
}

}  // namespace skirmish::report
