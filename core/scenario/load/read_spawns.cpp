#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/scenario/load/readers.hpp"

namespace skirmish {
namespace {

/// How many tiles a post offers, counting no further than `enough`.
std::int64_t room_in(const Map& map, const Post& post, std::int64_t enough) {
  const Tile middle = post.at ? tile_of(*post.at) : Tile{};
  const int reach = post.at ? post.radius / one_tile : limits::map_side;
  std::int64_t count = 0;
  Tile t;
  for (t.y = std::max(middle.y - reach, 0); t.y <= std::min(middle.y + reach, map.height() - 1);
       ++t.y) {
    for (t.x = std::max(middle.x - reach, 0); t.x <= std::min(middle.x + reach, map.width() - 1);
         ++t.x) {
      const bool fits =
          post.at ? within(middle, t, post.radius) && map.connected(middle, t) : map.walkable(t);
      if (fits && ++count == enough) return count;
    }
  }
  return count;
}

std::vector<std::int64_t> read_numbers(const Input& only) {
  std::vector<std::int64_t> numbers;
  for (const Input& item : only.items()) {
    const std::int64_t number = item.integer({0, limits::units});
    if (!numbers.empty() && number <= numbers.back())
      item.fail(R"(the numbers in "only" must rise)");
    numbers.push_back(number);
  }
  if (only && numbers.empty()) only.fail(R"("only" needs at least one number)");
  return numbers;
}

/// What follows the "#" in the name of a spawn's unit.
std::optional<std::int64_t> number_of(std::int64_t unit, const std::vector<std::int64_t>& numbers,
                                      std::int64_t count) {
  if (!numbers.empty()) return numbers[static_cast<std::size_t>(unit)];
  return count > 1 ? std::optional(unit) : std::nullopt;
}

void place_each(Setup& setup, TypeId type, Post post, const Input& at,
                const std::vector<std::int64_t>& numbers, std::int64_t count) {
  const std::vector<Input> places = setup.points(at);
  if (std::ssize(places) != count && !setup.scenario().spawns.back().is_empty)
    at.fail(fmt::format(R"("at" has {} points for {} units; give one point, or one for each)",
                        places.size(), count));
  for (std::int64_t i = 0; i < count; ++i) {
    post.at = setup.floor(places[static_cast<std::size_t>(i)]);
    setup.add_unit(type, setup.add_post(post), number_of(i, numbers, count));
  }
}

void read_typed_spawn(Setup& setup, TableReader& table) {
  const Scenario& scenario = setup.scenario();
  const TypeId type = setup.type(table["type"]);
  const Input count_input = table["count"];
  const std::vector<std::int64_t> numbers = read_numbers(table["only"]);
  if (count_input && !numbers.empty()) count_input.fail(R"(give "count" or "only", not both)");
  const Input at = table["at"];
  const bool is_anywhere = at.is(Value::Kind::text) && at.text() == "anywhere";
  const bool has_own_points = !is_anywhere && setup.has_several_points(at);
  std::size_t usual_count = std::max<std::size_t>(numbers.size(), 1);
  if (has_own_points && numbers.empty() && at.is(Value::Kind::text))
    usual_count = setup.points(at).size();
  const std::int64_t asked =
      count_input.integer({0, limits::units + 1 - std::ssize(scenario.identities)}, usual_count);
  setup.scenario().spawns.back().is_empty = asked == 0;
  const std::int64_t count = std::max<std::int64_t>(asked, 1);
  const std::int64_t tiles_needed = scenario.types[type].solid ? count : 1;

  Post post;
  post.respawn = setup.duration(table["respawn_ms"], never);
  if (const Input interval = table["interval_ms"]) {
    Spawn& spawn = setup.scenario().spawns.back();
    spawn.interval = setup.period(interval);
    spawn.initial = table["initial"].integer({0, asked > 0 ? count : limits::units}, 1);
    post.respawn = post.respawn == never ? spawn.interval : std::max(post.respawn, spawn.interval);
  }
  const Input radius = table["radius"];
  if (has_own_points) {
    if (radius) radius.fail(R"("radius" needs one point for "at")");
    return place_each(setup, type, post, at, numbers, count);
  }
  if (is_anywhere) {
    if (radius) radius.fail(R"("radius" needs a point for "at")");
  } else {
    post.at = setup.floor(at);
    post.radius = radius.distance({0, limits::map_side}, 0);
    // With no radius given, a crowd gets one that holds it.
    while (!radius && post.radius < limits::map_side * one_tile &&
           room_in(scenario.map, post, tiles_needed) < tiles_needed) {
      post.radius += one_tile + post.radius / 4;
    }
  }
  if (const std::int64_t room = room_in(scenario.map, post, tiles_needed); room < tiles_needed) {
    (radius ? radius : count_input)
        .fail(fmt::format("{} solid units don't fit on the {} free tiles there", count, room));
  }

  const std::uint32_t index = setup.add_post(post);
  for (std::int64_t i = 0; i < count; ++i)
    setup.add_unit(type, index, number_of(i, numbers, count));
}

}  // namespace

void read_spawns(Setup& setup, const Input& spawns) {
  if (spawns.items().empty())
    spawns.fail(
        "a scenario needs at least one [[spawn]]; for a shared file, name a scenario that includes "
        "it");
  for (const Input& entry : spawns.items()) {
    TableReader table(entry, "for a spawn");
    Spawn spawn;
    spawn.name = table["name"].text();
    spawn.faction = static_cast<FactionId>(
        table["faction"].one_of(setup.scenario().factions.names(), "faction"));
    spawn.waits = table["wait"].flag(false);
    setup.add_spawn(std::move(spawn), table["name"].where());
    if (const Input model = table["model"]) {
      table.set_context("for a spawn of model " + quote(model.text()));
      setup.select_model(model).read_spawn(setup, table);
    } else {
      read_typed_spawn(setup, table);
    }
    table.finish();
  }
}

}  // namespace skirmish
