#include "core/models/pet/tables/monster.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"

namespace skirmish::pet {
namespace {

/// What the game's code does for this monster alone, whatever its AI. Null for most.
const char* own_code_of(const Row& monster) {
  const std::string id = lowercase(monster.name());
  if (id.starts_with("uber"))
    return "has modifiers of its own, which add to its resistances, damage and speed";
  return id.starts_with("sandleaper") ? "is knocked back by every hit that could stagger it"
                                      : nullptr;
}

}  // namespace

std::optional<Element> element_named(const std::string& name) {
  static const std::map<std::string, Element> elements{
      {"", Element::physical},  {"mag", Element::magic}, {"fire", Element::fire},
      {"cold", Element::cold},  {"frze", Element::cold}, {"ltng", Element::lightning},
      {"pois", Element::poison}};
  const auto found = elements.find(lowercase(name));
  return found != elements.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<Blast> blast_of(const std::string& type, Range amount, int frames) {
  if (lowercase(type) == "stun")
    return Blast{{}, Element::physical, certain, frames, Blast::Hold::stun};
  const std::optional<Element> element = element_named(type);
  if (!element) return std::nullopt;
  const bool lasts = element == Element::cold || element == Element::poison;
  return Blast{amount, *element, certain, lasts ? frames : 0,
               lowercase(type) == "frze" ? Blast::Hold::freeze : Blast::Hold::none};
}

Monster::Monster(Rows& rows, Row row, const Game& game, std::optional<int> level)
    : rows_(&rows),
      row_(rows.involve(row)),
      body_(rows.involve(
          row.cell("MonStatsEx") != nullptr
              ? rows.follow(row, "MonStatsEx", "monstats2",
                            "the monster has the least reach, no run mode and no corpse")
              : rows.find("monstats2", row.name()))),
      game_(game),
      suffix_(game.pick("", "(N)", "(H)")),
      level_(level.value_or(std::clamp(cell("Level"), 1, 1'000'000))) {
  if (const char* code = own_code_of(row))
    rows.warn(row.where(), approximated,
              fmt::format("{} is approximated: in the game it {}", quote(row.name()), code));
  if (row["noRatio"] != 0) return;
  if (!level && game.difficulty != Difficulty::normal && row["boss"] == 0) {
    rows.warn(
        row.where("Level" + suffix_), approximated,
        fmt::format(
            R"({} has the level {} of its row, but above Normal the game takes its area's; give its type that "level")",
            quote(row.name()), level_));
  }
  blow_ratios_ = ratios_ = rows.involve(rows.find("monlvl", std::to_string(level_)));
  if (!ratios_) {
    throw InputError(row.where(),
                     fmt::format(R"({} has no "noRatio", so it needs a row of monlvl for level {})",
                                 quote(row.name()), level_));
  }
}

void Monster::gain_levels(int levels) {
  level_ += levels;
  if (!ratios_ || levels == 0) return;
  if (const Row higher = rows_->involve(rows_->find("monlvl", std::to_string(level_)))) {
    blow_ratios_ = higher;
    return;
  }
  rows_->warn(row_.where(), approximated,
              fmt::format("monlvl has no row {}, so the elite {} has the blows of level {}", level_,
                          quote(row_.name()), ratios_.name()));
}

bool Monster::is_attackable() const {
  return (!body_ || body_["isAtt"] != 0 || !rows_->uses("monstats2", "isAtt")) &&
         (row_["killable"] != 0 || !rows_->uses("monstats", "killable"));
}

Looks Monster::looks() const {
  return {row_.text("Code"), body_.has("BaseW") ? body_.text("BaseW") : "hth"};
}

std::string Monster::level_column(const Row& level, const std::string& name) const {
  const auto is_filled = [&](const char* column) { return level.has(column + suffix_); };
  const bool ladder =
      game_.type ? game_.type != GameType::non_ladder
                 : std::ranges::any_of(std::array{"L-HP", "L-DM", "L-AC", "L-TH"}, is_filled);
  return (ladder ? "L-" : "") + name + suffix_;
}

std::string Monster::life_column(bool most) const {
  if (suffix_.empty()) return most ? "maxHP" : "minHP";
  return (most ? "MaxHP" : "MinHP") + suffix_;
}

std::int64_t Monster::scaled(int cell, const Row& ratios, const std::string& by) const {
  return percent_of(cell, ratios ? ratios[level_column(ratios, by)] : 100);
}

int Monster::level_damage() const {
  const Row level = blow_ratios_ ? blow_ratios_ : rows_->find("monlvl", std::to_string(level_));
  return level[level_column(level, "DM")];
}

// A raven's level can be beyond the table, and then the last row counts.
void Monster::add_level_bonus(UnitType& type) const {
  constexpr int players_highest = 99;
  Row level;
  for (int number = level_; !level && number >= std::min(level_, players_highest); --number)
    level = rows_->involve(rows_->find("monlvl", std::to_string(number)));
  if (!level) {
    return rows_->warn(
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
  const std::int64_t least = scaled(row_[life_column(false)], ratios_, "HP");
  const std::int64_t most = std::max(scaled(row_[life_column(true)], ratios_, "HP"), least);
  type.hp = std::max<std::int64_t>((least + most) / 2, 1);
  type.level = level_;
  const int velocity = std::clamp(row_["Velocity"], 0, 600);
  type.speed = velocity * frames_a_second * (one_tile / 16);
  type.stats[Stat::speed_percent] = 7500;
  type.least_speed_percent = 25;
  type.stats[Stat::attack_rate] = attack_rate("A1");
  type.stats[Stat::defence_rate] = scaled(cell("AC"), ratios_, "AC");
  type.stats[Stat::critical] = chance_of(row_["Crit"]);
  type.stats[Stat::block] = block();
  auto element = Element::physical;
  for (const char* column : {"ResDm", "ResMa", "ResFi", "ResCo", "ResLi", "ResPo"}) {
    type.stats[resistance_to(element)] = std::int64_t{std::clamp(cell(column), -1000, 1000)} * 100;
    element = static_cast<Element>(static_cast<int>(element) + 1);
  }
  const std::string born_with = lowercase(body_.text("SpawnUniqueMod"));
  if (body_["corpseSel"] == 0 || born_with == "hidedead") type.corpse = 0;
  if (!born_with.empty() && born_with != "hidedead") {
    rows_->warn(body_.where("SpawnUniqueMod"), approximated,
                fmt::format("{} goes without the modifier {}, which the game always gives it",
                            quote(row_.name()), quote(born_with)));
  }

  if (body_["mRN"] != 0 && velocity > 0)
    type_config.run_bonus = 100 * std::clamp(row_["Run"], 0, 600) / velocity - 100;
  if (cell("aidel") > 0) type_config.delay = ticks_of(scenario, cell("aidel"));
  if (!type_config.generic)
    type_config.search_radius =
        cell("aidist") > 0 ? std::min(cell("aidist"), limits::map_side) : 35;
  profile.threat = std::clamp(row_["threat"], 0, 32'767);
  profile.drain = std::clamp(cell("Drain"), 0, 1000);
  profile.ignored = row_["petIgnore"] != 0;
  profile.attackable = is_attackable();
  profile.immobile = velocity == 0;
  profile.prime_evil = row_["primeevil"] != 0;
  profile.boss_by_row = row_["boss"] != 0 || profile.prime_evil;
  profile.takes_auras = row_["noAura"] == 0;
  profile.can_be_blinded = row_["switchai"] != 0;
  profile.base_life = type.hp;
  profile.size = std::clamp(body_.number("SizeX", profile.size), profile.attackable ? 1 : 0, 3);
  type.solid = profile.size > 0;
  if (rows_->uses("monstats", "coldeffect"))
    profile.cold_effect = std::clamp(cell("coldeffect"), -100, 100);
  if (rows_->uses("monstats2", "mKB"))
    profile.can_be_knocked_back = body_["mKB"] != 0 && body_["mGH"] != 0;
  if (body_["large"] != 0) profile.knockback_chance = certain / 4;
  if (body_["small"] != 0) profile.knockback_chance = certain;
}

Bonuses Monster::properties() const {
  static const std::map<std::string, std::string> stats{
      {"crush", "item_crushingblow"},         {"knock", "item_knockback"},
      {"stupidity", "item_stupidity"},        {"thorns", "item_attackertakesdamage"},
      {"extra-fire", "passive_fire_mastery"}, {"swing2", "item_fasterattackrate"},
      {"cast2", "item_fastercastrate"},       {"fade", "fade"}};
  Bonuses bonuses;
  const std::string name = row_.text("MonProp");
  if (name.empty()) return bonuses;
  const Row row = rows_->involve(rows_->find("monprop", name));
  if (rows_->all("monprop").empty() && lowercase(name) == "druidhawk") {
    bonuses.add("item_stupidity", -1);  // The stock table's only row for a summon.
  } else if (!row) {
    rows_->warn(row_.where("MonProp"), approximated,
                fmt::format("monprop has no row {}, so {} goes without the stats that it gives",
                            quote(name), quote(row_.name())));
  }
  for (int i = 1; i <= d2::monster_properties; ++i) {
    const auto column = [&](const char* stem) {
      return fmt::format("{}{}{}{}", stem, i, suffix_.empty() ? "" : " ", suffix_);
    };
    const std::string property = lowercase(row.text(column("prop")));
    if (property.empty()) continue;
    const auto stat = stats.find(property);
    const int chance = row[column("chance")];
    if (stat != stats.end() && (chance == 0 || chance >= 100)) {
      bonuses.add(stat->second, (std::int64_t{row[column("min")]} + row[column("max")]) / 2);
    } else {
      rows_->warn(
          row.where(column("prop")), approximated,
          fmt::format("{} goes without the property {}, which the game {} it", quote(row_.name()),
                      quote(property), stat != stats.end() ? "may give" : "gives"));
    }
  }
  return bonuses;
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

Range Monster::damage_of(const std::string& prefix) const {
  const std::int64_t low = scaled(cell(prefix + "MinD"), blow_ratios_, "DM");
  return {low, std::max(low, scaled(cell(prefix + "MaxD"), blow_ratios_, "DM"))};
}

std::int64_t Monster::attack_rate(const std::string& columns) const {
  return scaled(cell(columns + "TH"), blow_ratios_, "TH");
}

// A cell of poison is in 25.6ths of a point a frame, and the poison lasts twice its `Dur`.
std::vector<Blast> Monster::blasts(const std::string& mode) const {
  std::vector<Blast> all;
  for (const std::string prefix : {"El1", "El2", "El3"}) {
    const Chance chance = chance_of(cell(prefix + "Pct"));
    if (chance == 0 || lowercase(row_.text(prefix + "Mode")) != lowercase(mode)) continue;
    const std::string type = row_.text(prefix + "Type");
    const bool is_poison = element_named(type) == Element::poison;
    const std::int64_t scale = is_poison ? 10 : fine;
    const Range points = damage_of(prefix);
    const int frames = std::clamp(cell(prefix + "Dur"), 0, 1'000'000) * (is_poison ? 2 : 1);
    if (const auto blast = blast_of(type, {points.low * scale, points.high * scale}, frames)) {
      all.emplace_back(*blast).chance = chance;
    } else {
      rows_->warn(row_.where(prefix + "Type"), approximated,
                  fmt::format("the blows of {} go without their damage of the type {}",
                              quote(row_.name()), quote(type)));
    }
  }
  return all;
}

}  // namespace skirmish::pet
