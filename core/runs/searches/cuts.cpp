#include "core/runs/searches/cuts.hpp"

#include <fmt/core.h>

#include <map>

#include "core/base/text.hpp"

namespace skirmish::design {
namespace {

using Kind = Value::Kind;
/// The place of each value on the way among its parent's children.
using Route = std::vector<std::size_t>;

Value list_of(std::initializer_list<std::int64_t> numbers) {
  Value list = Value::array();
  for (const std::int64_t number : numbers) list.append(Value::integer(number));
  return list;
}

std::int64_t count_of(const Value& spawn) {
  if (const Value* only = spawn.find("only")) return std::ssize(only->children());
  return spawn.find("count") != nullptr ? spawn.find("count")->as_integer() : 1;
}

/// `index` counts the spawn's own units. Without pinned names, the last goes instead.
void remove_unit(Value& spawns, std::size_t place, std::size_t index, std::set<std::string>& gone) {
  Value& spawn = spawns.child(place);
  const std::string name = spawn.find("name")->as_text();
  const std::int64_t count = count_of(spawn);
  if (Value* only = spawn.find("only")) {
    gone.insert(fmt::format("{}#{}", name, only->child(index).as_integer()));
    only->erase_item(index);
  } else if (count > 1) {
    gone.insert(fmt::format("{}#{}", name, count - 1));
    count > 2 ? void(spawn.set("count", Value::integer(count - 1))) : spawn.erase("count");
  }
  if (count == 1) {
    gone.insert(name);
    return spawns.erase_item(place);
  }
  if (Value* at = spawn.find("at"); at != nullptr && at->is(Kind::array) &&
                                    (at->child(0).is(Kind::array) || at->child(0).is(Kind::text)))
    at->erase_item(index);
}

bool names_any(const Value& value, const std::set<std::string>& units) {
  const bool is_name = value.key() == "unit" || value.key() == "target";
  return (is_name && units.contains(value.as_text())) ||
         std::ranges::any_of(value.children(),
                             [&](const Value& child) { return names_any(child, units); });
}

/// Their orders go with them.
Cuts unit_cuts(const Value& document) {
  std::vector<std::pair<std::size_t, std::size_t>> units;
  const Value* spawns = document.find("spawn");
  for (std::size_t i = 0; spawns != nullptr && i < spawns->children().size(); ++i) {
    if (spawns->children()[i].find("name") == nullptr) continue;
    for (std::int64_t unit = 0; unit < count_of(spawns->children()[i]); ++unit)
      units.emplace_back(i, unit);
  }
  return {units.size(), [=](std::size_t first, std::size_t end) {
            Value smaller = document;
            std::set<std::string> gone;
            while (end-- > first)
              remove_unit(*smaller.find("spawn"), units[end].first, units[end].second, gone);
            Value* orders = smaller.find("script");
            for (std::size_t i = orders != nullptr ? orders->children().size() : 0; i-- > 0;) {
              if (names_any(orders->child(i), gone)) orders->erase_item(i);
            }
            return smaller;
          }};
}

void find_routes(const Value& value, const std::string& path,
                 const std::vector<std::string>& patterns, Route& route,
                 std::vector<Route>& found) {
  const bool is_list = std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return fits_pattern(path, pattern) &&
           (pattern.find('*') == std::string::npos || value.is(Kind::array));
  });
  for (route.push_back(0); route.back() < value.children().size(); ++route.back()) {
    const Value& child = value.children()[route.back()];
    if (is_list) found.push_back(route);
    if (!is_list) find_routes(child, path + "/" + child.key(), patterns, route, found);
  }
  route.pop_back();
}

/// What the lists or tables at these paths hold. A path with "*" means only lists.
Cuts cuts_in(const Value& document, const char* paths) {
  Route start;
  std::vector<Route> routes;
  find_routes(document, "", words(paths), start, routes);
  return {routes.size(), [=](std::size_t first, std::size_t end) {
            Value smaller = document;
            while (end-- > first) {
              Value* parent = &smaller;
              for (const std::size_t step : std::span(routes[end]).first(routes[end].size() - 1))
                parent = &parent->child(step);
              const std::size_t last = routes[end].back();
              parent->is(Kind::array) ? parent->erase_item(last)
                                      : parent->erase(std::string(parent->child(last).key()));
            }
            return smaller;
          }};
}

/// There may be an hour of them, so the list is made anew and not cut item by item.
Cuts input_cuts(const Value& document) {
  const Value* inputs = document.find("inputs");
  return {inputs != nullptr ? inputs->children().size() : 0,
          [=](std::size_t first, std::size_t end) {
            const std::vector<Value>& all = document.find("inputs")->children();
            Value smaller = document;
            Value& kept = smaller.set("inputs", Value::array());
            for (std::size_t i = 0; i < all.size(); ++i) {
              if (i < first || i >= end) kept.append(all[i]);
            }
            return smaller;
          }};
}

/// The priorities that cast them go too.
Cuts skill_cuts(const Value& document) {
  Cuts cuts = cuts_in(document, "/types/*/skills");
  cuts.without = [plain = cuts.without](std::size_t first, std::size_t end) {
    Value smaller = plain(first, end);
    Value& types = *smaller.find("types");
    for (std::size_t type = 0; type < types.children().size(); ++type) {
      const Value* skills = types.child(type).find("skills");
      Value* ai = types.child(type).find("ai");
      Value* rules = skills != nullptr && ai != nullptr ? ai->find("priorities") : nullptr;
      for (std::size_t i = rules != nullptr ? rules->children().size() : 0; i-- > 0;) {
        const Value* cast = rules->child(i).find("cast");
        if (cast != nullptr && std::ranges::count(skills->children(), *cast) == 0)
          rules->erase_item(i);
      }
    }
    return smaller;
  };
  return cuts;
}

/// Those that nothing uses, and the others' feelings toward them.
Cuts faction_cuts(const Value& document) {
  Cuts cuts = cuts_in(document, "/factions");
  cuts.without = [plain = cuts.without, document](std::size_t first, std::size_t end) {
    Value smaller = plain(first, end);
    Value& factions = *smaller.find("factions");
    for (const Value& gone :
         std::span(document.find("factions")->children()).subspan(first, end - first)) {
      for (std::size_t i = 0; i < factions.children().size(); ++i)
        factions.child(i).erase(gone.key());
    }
    return smaller;
  };
  return cuts;
}

/// The sections that a scenario can do without.
Cuts section_cuts(const Value& document) {
  std::vector<std::string> keys = words("mu d2 lua stop combat");
  std::erase_if(keys, [&](const std::string& key) { return document.find(key) == nullptr; });
  for (const Value& section : document.children()) {
    if ((section.is(Kind::array) || section.is(Kind::table)) && section.children().empty())
      keys.push_back(section.key());
  }
  return {keys.size(), [=](std::size_t first, std::size_t end) {
            Value smaller = document;
            while (end-- > first) smaller.erase(keys[end]);
            return smaller;
          }};
}

enum class Pinning : std::uint8_t { names_and_places, names, own_spawns };

void pin(Value spawn, Pinning how, const std::map<std::string, Value>& places, Value& spawns) {
  const std::int64_t count = count_of(spawn);
  if (count <= 1 || spawn.find("only") != nullptr) return void(spawns.append(std::move(spawn)));
  const std::string name = spawn.find("name")->as_text();
  Value numbers = Value::array();
  Value points = Value::array();
  for (std::int64_t i = 0; i < count; ++i) {
    numbers.append(Value::integer(i));
    if (const auto place = places.find(fmt::format("{}#{}", name, i)); place != places.end())
      points.append(place->second);
  }
  const bool has_places = std::ssize(points.children()) == count && how != Pinning::names;
  if (how == Pinning::own_spawns && !has_places) return void(spawns.append(std::move(spawn)));
  spawn.erase("count");
  if (has_places) spawn.erase("radius");
  if (how != Pinning::own_spawns) {
    spawn.set("only", std::move(numbers));
    if (has_places) spawn.set("at", std::move(points));
    return void(spawns.append(std::move(spawn)));
  }
  for (std::size_t i = 0; i < points.children().size(); ++i) {
    spawn.set("name", Value::text(fmt::format("{}_{}", name, i)));
    spawn.set("at", points.child(i));
    spawns.append(spawn);
  }
}

}  // namespace

std::vector<Cuts (*)(const Value&)> kinds_of_cuts() {
  return {
      input_cuts,
      unit_cuts,
      [](const Value& document) { return cuts_in(document, "/script"); },
      [](const Value& document) { return cuts_in(document, "/map/walls /map/safe /map/rooms"); },
      [](const Value& document) { return cuts_in(document, "/types /lua/scripts"); },
      [](const Value& document) {
        return cuts_in(document, "/types/*/priorities /types/*/focus /game/*");
      },
      skill_cuts,
      [](const Value& document) { return cuts_in(document, "/skills /states"); },
      faction_cuts,
      section_cuts};
}

std::vector<Value> pinned_forms(const Value& document, const Runner& runner, std::uint64_t seed) {
  const auto tiles = runner.first_places(seed);
  if (!tiles) return {};
  std::map<std::string, Value> places;
  for (const auto& [name, tile] : *tiles) places.emplace(name, list_of({tile.x, tile.y}));
  std::vector<Value> forms;
  for (const Pinning how : {Pinning::names_and_places, Pinning::names, Pinning::own_spawns}) {
    Value& spawns = forms.emplace_back(document).set("spawn", Value::array());
    for (const Value& spawn : document.find("spawn")->children()) pin(spawn, how, places, spawns);
  }
  return forms;
}

Value with_listed_places(Value document) {
  const Value* map = std::as_const(document).find("map");
  const Value places =
      map != nullptr && map->find("places") != nullptr ? *map->find("places") : Value();
  Value* spawns = places.children().empty() ? nullptr : document.find("spawn");
  for (std::size_t i = 0; spawns != nullptr && i < spawns->children().size(); ++i) {
    Value& spawn = spawns->child(i);
    const Value* at = spawn.find("at");
    const Value* place = at != nullptr && at->is(Kind::text) ? places.find(at->as_text()) : nullptr;
    if (place == nullptr || at->as_text() == "anywhere" || !place->children().at(0).is(Kind::array))
      continue;
    spawn.set("at", *place);
    if (spawn.find("count") == nullptr && spawn.find("only") == nullptr)
      spawn.set("count", Value::integer(std::ssize(place->children())));
  }
  return document;
}

Value with_listed_walls(Value document) {
  Value* map = document.find("map");
  if (map == nullptr || map->find("rows") == nullptr) return document;
  const std::vector<Value> rows = map->find("rows")->children();
  map->erase("rows");
  for (std::size_t y = 0; y < rows.size(); ++y) {
    const std::string& row = rows[y].as_text();
    map->set("size", list_of({std::ssize(row), std::ssize(rows)}));
    for (std::size_t x = 0, end = 0; x < row.size(); x = end) {
      end = std::min(row.find_first_not_of(row[x], x), row.size());
      const char* key = row[x] == '#' ? "walls" : "safe";
      if (row[x] == '.') continue;
      (map->find(key) != nullptr ? *map->find(key) : map->set(key, Value::array()))
          .append(
              list_of({static_cast<int>(x), static_cast<int>(y), static_cast<int>(end - x), 1}));
    }
  }
  return document;
}

}  // namespace skirmish::design
