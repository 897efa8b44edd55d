#include "core/models/automata/stats.hpp"

#include <algorithm>

#include "core/models/automata/classes.hpp"

namespace skirmish::automata {
namespace {

std::int64_t rated(std::int64_t value, int percent) {
  return std::min(value * percent / 100, limits::amount);
}

}  // namespace

Rates read_rates(const Input& table) {
  TableReader keys(table, "in mu.rates");
  const auto rate = [&](const char* key) { return keys[key].small({0, 1'000'000}, 100); };
  const Rates rates{rate("life"), rate("damage"), rate("defence"), rate("attack_rate"),
                    rate("defence_rate")};
  keys.finish();
  return rates;
}

void take_stats(const Row& row, const Rates& rates, bool has_ai_unit, UnitType& type,
                TypeConfig& type_config) {
  const auto cell = [&](const char* column) { return std::max(row[column], 0); };
  if (row["HP"] < 1)
    throw InputError(row.where("HP"), "\"HP\" must be at least 1 for a monster that is spawned");
  if (row["DamageMin"] < 0)
    throw InputError(row.where("DamageMin"), "\"DamageMin\" must be at least 0");
  type.hp = std::max<std::int64_t>(rated(row["HP"], rates.life), 1);
  type.mana = cell("MP");
  type.level = cell("Level");
  type.damage = {rated(row["DamageMin"], rates.damage),
                 rated(std::max(row["DamageMin"], row["DamageMax"]), rates.damage)};
  type.stats[Stat::defence] = rated(cell("Defense"), rates.defence);
  type.stats[Stat::magic_defence] = std::max(row.peek("MagicDefense"), 0);
  type.stats[Stat::attack_rate] = rated(cell("AttackRate"), rates.attack_rate);
  type.stats[Stat::defence_rate] = rated(cell("DefenseRate"), rates.defence_rate);
  // MoveSpeed is the milliseconds that a step takes, and a diagonal step takes 1.3 times as long.
  // Servers move monsters every 100 ms, once more than that time has passed.
  const Evaluator evaluator = type_config.params.evaluator;
  const std::int64_t stated =
      evaluator == Evaluator::webzen && has_ai_unit ? 300 : cell("MoveSpeed");
  const bool exact = evaluator == Evaluator::spec;
  const std::int64_t step_ms =
      exact ? std::max<std::int64_t>(stated, 100) : stated / 100 * 100 + 100;
  type.speed = static_cast<Distance>((std::int64_t{one_tile} * 1000 + step_ms / 2) / step_ms);
  type.diagonal_share =
      exact ? 65'536 * 10 / 13
            : static_cast<std::int32_t>(65'536 * step_ms / (stated * 13 / 1000 * 100 + 100));
  type_config.attack_range = cell("AttackRange");
  type_config.move_range = cell("MoveRange");
}

void customise(const Row& row, UnitType& type) {
  const auto scale = [&](std::int64_t& value, const char* column) {
    if (row[column] >= 0) value = rated(value, row[column]);
  };
  scale(type.hp, "MaxLife");
  scale(type.damage.low, "DamageMin");
  scale(type.damage.high, "DamageMax");
  scale(type.stats[Stat::defence], "Defense");
  scale(type.stats[Stat::attack_rate], "AttackRate");
  scale(type.stats[Stat::defence_rate], "DefenseRate");
  type.hp = std::max<std::int64_t>(type.hp, 1);
  type.damage.high = std::max(type.damage.low, type.damage.high);
}

Nature nature_of(int monster_class, const Row& row) {
  Nature nature;
  nature.conduct = conduct_of(monster_class, row);
  if (row.has("ViewRange")) nature.view_range = row["ViewRange"];
  if (row.has("AttackSpeed")) nature.attack_delay = row["AttackSpeed"];
  nature.attack_type = row["AttackType"];
  nature.move_delay = row["MoveSpeed"];
  nature.flees = row.has("Attribute") && row["Attribute"] != 2;
  return nature;
}

}  // namespace skirmish::automata
