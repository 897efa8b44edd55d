#include "core/commands/brawl.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/document/toml.hpp"

namespace skirmish {
namespace {

constexpr std::int64_t tiles_per_unit = 10;

Value random_rows(int side) {
  Dice dice(name_key("brawl"));
  Value rows = Value::array();
  for (int y = 0; y < side; ++y) {
    std::string row;
    for (int x = 0; x < side; ++x) row += dice.below(10) == 0 ? '#' : '.';
    rows.append(Value::text(std::move(row)));
  }
  return rows;
}

std::string spawn_toml(const std::string& faction, std::int64_t count) {
  return fmt::format(R"(
[[spawn]]
name = "{0}s"
type = "brawler"
faction = "{0}"
count = {1}
at = "anywhere"
respawn_ms = 40
)",
                     faction, count);
}

}  // namespace

Value brawl_document(const Registry& registry, const std::string& model, std::int64_t units,
                     Tick ticks) {
  std::vector<std::string> names;
  for (const ModelKind& kind : registry) {
    if (!kind.brawler.empty()) names.push_back(kind.name);
  }
  const auto kind = std::ranges::find(registry, model, &ModelKind::name);
  if (kind == registry.end() || kind->brawler.empty()) {
    throw InputError("there is no brawl for the model " + quote(model) + suggestion(model, names));
  }
  constexpr std::int64_t most = std::int64_t{limits::map_side} * limits::map_side / tiles_per_unit;
  if (units < 2 || units > most)
    throw InputError(fmt::format("a brawl has 2 to {} units, not {}", most, units));

  const std::string settings = fmt::format(R"(name = "brawl"
tick_ms = 40
ticks = {}

[factions]
red = {{ blue = "aggressive" }}
blue = {{ red = "aggressive" }}
)",
                                           ticks);
  Value document = parse_toml(settings + spawn_toml("red", units - units / 2) +
                                  spawn_toml("blue", units / 2) + kind->brawler,
                              "brawl");
  const auto side =
      static_cast<int>(std::lround(std::sqrt(static_cast<double>(units * tiles_per_unit))));
  document.table_at("map").set("rows", random_rows(side));
  return document;
}

}  // namespace skirmish
