#include <benchmark/benchmark.h>

#include "bench/workloads.hpp"
#include "core/world/grid_scan.hpp"

namespace skirmish::bench {
namespace {

/// Calls `work` with one unit after another, each as an item.
void for_units(benchmark::State& state, const World& world, auto&& work) {
  std::size_t next = 0;
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(work(UnitId::at(next)));
    next = (next + 1) % world.unit_count();
  }
  state.SetItemsProcessed(state.iterations());
}

void neighbour_query(benchmark::State& state) {
  const std::string target = vector_targets().at(static_cast<std::size_t>(state.range(0)));
  const World& world = brawl_world();
  use_vector_target(target);
  state.SetLabel(target);
  QueryBuffer buffer;
  for_units(state, world, [&](UnitId unit) {
    return world.grid().query(world.tile(unit), 8, world.enemies_of(unit), buffer).size();
  });
  use_vector_target(vector_targets().front());
}
BENCHMARK(neighbour_query)->DenseRange(0, static_cast<std::int64_t>(vector_targets().size()) - 1);

void neighbour_query_with_sight(benchmark::State& state) {
  const World& world = brawl_world();
  QueryBuffer buffer;
  for_units(state, world, [&](UnitId unit) {
    return world.grid()
        .look(world.tile(unit), 8, world.enemies_of(unit), world.scenario().sight, buffer)
        .size();
  });
}
BENCHMARK(neighbour_query_with_sight);

void shortest_path(benchmark::State& state) {
  const World& world = brawl_world();
  const auto span = static_cast<int>(state.range(0));
  PathFinder finder(world.map(), world.scenario().sight);
  Route route;
  for_units(state, world, [&](UnitId unit) {
    const Tile from = world.tile(unit);
    const Tile to = from + Tile{from.x < span ? span : -span, from.y < span ? span / 2 : -span / 2};
    route.clear();
    return world.map().connected(from, to) && finder.find({from, to}, route);
  });
}
BENCHMARK(shortest_path)->Arg(6)->Arg(30)->Arg(150);

void hash_edited_positions(benchmark::State& state) {
  const World& world = brawl_world();
  Table<Place> table(Aspect::behaviour);
  for (std::size_t i = 0; i < world.unit_count(); ++i) {
    table.add(UnitId::at(i));
    table.edit(UnitId::at(i)) = world.place[UnitId::at(i)];
  }
  while (state.KeepRunning()) benchmark::DoNotOptimize(table.rehash(world.keys()));
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(world.unit_count()));
}
BENCHMARK(hash_edited_positions);

}  // namespace
}  // namespace skirmish::bench
