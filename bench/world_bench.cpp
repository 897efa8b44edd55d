#include <benchmark/benchmark.h>

#include "bench/workloads.hpp"
#include "core/space/look_kernel.hpp"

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
  const World& world = brawl_world();
  QueryBuffer buffer;
  for_units(state, world, [&](UnitId unit) {
    return world.grid().query(world.tile(unit), 8, world.enemies_of(unit), buffer).size();
  });
}
BENCHMARK(neighbour_query);

void neighbour_query_with_sight(benchmark::State& state) {
  const std::string target = vector_targets().at(static_cast<std::size_t>(state.range(0)));
  const World& world = brawl_world();
  use_vector_target(target);
  state.SetLabel(target);
  QueryBuffer buffer;
  for_units(state, world, [&](UnitId unit) {
    return world.grid()
        .look(world.tile(unit), Patch::box(8), world.enemies_of(unit), world.map(), buffer)
        .size();
  });
  use_vector_target(vector_targets().front());
}
BENCHMARK(neighbour_query_with_sight)
    ->DenseRange(0, static_cast<std::int64_t>(vector_targets().size()) - 1);

void shortest_path(benchmark::State& state) {
  const World& world = brawl_world();
  const auto span = static_cast<int>(state.range(0));
  PathFinder finder(world.map());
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
  LiveTable<Place, DenseRows<Place>> table;
  table.add(UnitId::at(0), UnitId::from_raw(world.unit_count()));
  std::uint64_t hash = 0;
  while (state.KeepRunning()) {
    for (std::size_t i = 0; i < world.unit_count(); ++i)
      table.edit(UnitId::at(i), world.keys(), hash)->position.x ^= 1;
    benchmark::DoNotOptimize(hash);
  }
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(world.unit_count()));
}
BENCHMARK(hash_edited_positions);

}  // namespace
}  // namespace skirmish::bench
