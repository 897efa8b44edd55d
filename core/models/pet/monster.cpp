#include "core/models/pet/monster.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/models/pet/caster.hpp"

namespace skirmish::pet {

std::optional<Element> element_named(const std::string& name) {
  static const std::map<std::string, Element> elements{
      {"", Element::physical},  {"mag", Element::magic}, {"fire", Element::fire},
      {"cold", Element::cold},  {"frze", Element::cold}, {"ltng", Element::lightning},
      {"pois", Element::poison}};
  const auto found = elements.find(lowercase(name));
  return found != elements.end() ? std::optional(found->second) : std::nullopt;
}

Monster::Monster(Rows& rows, Row row, const Game& game, std::optional<int> level)
    : row_(row),
      body_(row.cell("MonStatsEx") != nullptr
                ? rows.follow(row, "MonStatsEx", "monstats2",
                              "the monster has the least reach, no run mode and no corpse")
                : rows.find("monstats2", row.name())),
      game_type_(game.type),
      suffix_(std::array{"", "(N)", "(H)"}[static_cast<std::size_t>(game.difficulty)]),
      level_(level.value_or(std::clamp(cell("Level"), 1, 1'000'000))) {
  if (row["noRatio"] != 0) return;
  ratios_ = rows.find("monlvl", std::to_string(level_));
  if (!ratios_) {
    throw InputError(row.where(),
                     fmt::format(R"({} has no "noRatio", so it needs a row of monlvl for level {})",
                                 quote(row.name()), level_));
  }
}

int Monster::cell(const std::string& column) const { return row_[column + suffix_]; }

std::string Monster::level_column(const Row& level, const std::string& name) const {
  const auto is_filled = [&](const char* column) { return level.has(column + suffix_); };
  const bool ladder =
      game_type_ ? game_type_ != GameType::non_ladder
                 : std::ranges::any_of(std::array{"L-HP", "L-DM", "L-AC", "L-TH"}, is_filled);
  return (ladder ? "L-" : "") + name + suffix_;
}

std::string Monster::life_column(bool most) const {
  if (suffix_.empty()) return most ? "maxHP" : "minHP";
  return (most ? "MaxHP" : "MinHP") + suffix_;
}

std::int64_t Monster::scaled(int cell, const std::string& by) const {
  return percent_of(cell, ratios_ ? ratios_[level_column(ratios_, by)] : 100);
}

// A raven's level can be beyond the table, and then the last row counts.
void Monster::add_level_bonus(Rows& rows, UnitType& type) const {
  constexpr int players_highest = 99;
  Row level;
  for (int number = level_; !level && number >= std::min(level_, players_highest); --number)
    level = rows.find("monlvl", std::to_string(number));
  if (!level) {
    return rows.warn(
        row_.where(), "dangling-id",
        fmt::format("monlvl has no row {}, so {} gains no attack rate or defence from its level",
                    level_, quote(row_.name())));
  }
  for (const auto& [stat, column] :
       {std::pair(Stat::attack_rate, "TH"), {Stat::defence_rate, "AC"}})
    type.stats[stat] = std::clamp<std::int64_t>(
        type.stats[stat] + level[level_column(level, column)], 0, limits::amount);
}

void Monster::require_life() const {
  const auto refuse = [&](const Row& row, const std::string& column, const char* table) {
    throw InputError(
        row.where(column),
        fmt::format(
            R"({} has no life, as {} is empty or 0 in the row {} of {}; fill it in, or give the type "hp")",
            quote(row_.name()), quote(column), quote(row.name()), table));
  };
  if (row_[life_column(false)] < 1 && row_[life_column(true)] < 1)
    refuse(row_, life_column(true), "monstats");
  if (ratios_ && ratios_[level_column(ratios_, "HP")] < 1)
    refuse(ratios_, level_column(ratios_, "HP"), "monlvl");
}

void Monster::describe(const Scenario& scenario, UnitType& type, TypeConfig& type_config,
                       Profile& profile) const {
  constexpr int frames_a_second = 1000 / frame_ms;
  const std::int64_t least = scaled(row_[life_column(false)], "HP");
  const std::int64_t most = std::max(scaled(row_[life_column(true)], "HP"), least);
  type.hp = std::max<std::int64_t>((least + most) / 2, 1);
  type.level = level_;
  const int velocity = std::clamp(row_["Velocity"], 0, 600);
  type.speed = velocity * frames_a_second * (one_tile / 16);
  type.stats[Stat::speed_percent] = 7500;
  type.least_speed_percent = 25;
  type.stats[Stat::attack_rate] = scaled(cell("A1TH"), "TH");
  type.stats[Stat::defence_rate] = scaled(cell("AC"), "AC");
  type.stats[Stat::critical] = chance_of(row_["Crit"]);
  type.stats[Stat::block] = block();
  auto element = Element::physical;
  for (const char* column : {"ResDm", "ResMa", "ResFi", "ResCo", "ResLi", "ResPo"}) {
    type.stats[resistance_to(element)] = std::int64_t{std::clamp(cell(column), -1000, 1000)} * 100;
    element = static_cast<Element>(static_cast<int>(element) + 1);
  }
  if (body_["corpseSel"] == 0) type.corpse = 0;

  if (body_["mRN"] != 0 && velocity > 0)
    type_config.run_bonus = 100 * std::clamp(row_["Run"], 0, 600) / velocity - 100;
  if (cell("aidel") > 0)
    type_config.delay = scenario.ticks_for(std::int64_t{cell("aidel")} * frame_ms);
  if (!type_config.generic)
    type_config.search_radius =
        cell("aidist") > 0 ? std::min(cell("aidist"), limits::map_side) : 35;
  profile = {row_["boss"] != 0 || row_["primeevil"] != 0 ? Elite::boss : Elite::normal,
             std::clamp(row_["threat"], 0, 32'767), std::clamp(cell("Drain"), 0, 1000),
             row_["petIgnore"] != 0};
  profile.immobile = velocity == 0;
  profile.prime_evil = row_["primeevil"] != 0;
}

// The game draws one of the things in `SHv` for each monster. Here each blow meets their mean.
Chance Monster::block(std::optional<Chance> shield) const {
  constexpr int most = 75;
  constexpr int never_blocks = 2;
  static const std::vector<std::string> shields = words("buc sml lrg kit tow gts bsh spk");
  const int percent = std::clamp(cell("ToBlock"), 0, most);
  const int rule = std::max(row_["ShieldBlockOverride"], row_["NoShldBlock"]);
  if (rule == never_blocks) return 0;
  if (rule != 0) return percent * 100;
  if (shield) return percent * *shield / 100;
  const std::string held = lowercase(body_.text("SHv"));
  const std::vector<std::string_view> things = split(held, ',');
  const auto count = std::ranges::count_if(
      things, [](std::string_view thing) { return std::ranges::count(shields, trim(thing)) > 0; });
  return count == 0 ? 0 : static_cast<Chance>(count * percent * 100 / std::ssize(things));
}

int Monster::reach() const {
  constexpr int by_weapon = 255;
  const int range =
      body_["MeleeRng"] == by_weapon ? 0 : std::clamp(body_["MeleeRng"], 0, by_weapon);
  return std::clamp(body_["SizeX"], 2, by_weapon) + 1 + (range + 1) / 2;
}

Damage Monster::blow(const std::string& mode) const {
  const auto range = [&](const std::string& prefix) {
    const std::int64_t low = scaled(cell(prefix + "MinD"), "DM");
    return Range{low, std::max(low, scaled(cell(prefix + "MaxD"), "DM"))};
  };
  Damage damage;
  damage.weapon = range(mode);
  damage.weapon_share = 128;
  if (cell(mode + "TH") > 0)
    damage.to_hit = scaled(cell(mode + "TH"), "TH") - scaled(cell("A1TH"), "TH");
  for (const std::string prefix : {"El1", "El2", "El3"}) {
    const std::optional<Element> element = element_named(row_.text(prefix + "Type"));
    const Chance chance = chance_of(cell(prefix + "Pct"));
    if (element && chance > 0 && lowercase(row_.text(prefix + "Mode")) == lowercase(mode)) {
      damage.blasts.push_back({range(prefix), *element, chance});
    }
  }
  return damage;
}

}  // namespace skirmish::pet
