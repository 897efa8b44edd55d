#include "core/models/pet/tables/caster.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/base/wide.hpp"
#include "core/models/pet/tables/layout.hpp"

namespace skirmish::pet {
namespace {

/// A term of a formula that has no value.
struct Unknown : std::runtime_error {
  Unknown(const char* finding_code, const std::string& why)
      : std::runtime_error(why), code(finding_code) {}
  const char* code;
};

struct Circular : std::runtime_error {
  Circular() : std::runtime_error("it refers to itself, or to too many other formulas") {}
};

/// The name of a row of itemstatcost.txt. The game's code fixes these numbers. Any other stat goes
/// by its number.
std::string stat_numbered(const std::string& number) {
  static const std::map<std::string, std::string> names{{"0", "strength"},
                                                        {"1", "energy"},
                                                        {"2", "dexterity"},
                                                        {"3", "vitality"},
                                                        {"6", "hitpoints"},
                                                        {"7", "maxhp"},
                                                        {"8", "mana"},
                                                        {"9", "maxmana"},
                                                        {"12", "level"},
                                                        {"16", "item_armor_percent"},
                                                        {"19", "tohit"},
                                                        {"20", "toblock"},
                                                        {"21", "mindamage"},
                                                        {"22", "maxdamage"},
                                                        {"25", "damagepercent"},
                                                        {"31", "armorclass"},
                                                        {"34", "normal_damage_reduction"},
                                                        {"35", "magic_damage_reduction"},
                                                        {"36", "damageresist"},
                                                        {"37", "magicresist"},
                                                        {"39", "fireresist"},
                                                        {"41", "lightresist"},
                                                        {"43", "coldresist"},
                                                        {"45", "poisonresist"},
                                                        {"329", "passive_fire_mastery"},
                                                        {"330", "passive_ltng_mastery"},
                                                        {"331", "passive_cold_mastery"},
                                                        {"332", "passive_pois_mastery"}};
  const auto found = names.find(number);
  return found != names.end() ? found->second : number;
}

/// `base`, plus a step for each level past the first. Each band of levels has its own step, and
/// `ends` gives the last level of all bands but the last.
std::int64_t grown(const Row& row, const std::string& base, const std::string& step, int level,
                   std::initializer_list<int> ends) {
  std::int64_t value = row[base];
  int band = 1;
  int from = 1;
  const auto add = [&](int to) {
    value +=
        std::int64_t{std::max(std::min(level, to) - from, 0)} * row[step + std::to_string(band++)];
    from = to;
  };
  for (const int end : ends) add(end);
  add(level);
  return std::clamp<std::int64_t>(value, 0, limits::amount);
}

/// The number that follows `prefix`, if that is all of the name.
std::optional<int> number_after(const std::string& name, std::string_view prefix) {
  if (!name.starts_with(prefix) || name.size() > prefix.size() + 2) return std::nullopt;
  const auto number = parse_integer(name.substr(prefix.size()));
  return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

}  // namespace

SkillLevel Caster::level_of(const std::string& skill) const {
  if (const auto found = skills.find(lowercase(skill)); found != skills.end()) return found->second;
  return boss != nullptr ? boss->level_of(skill) : SkillLevel{};
}

int Caster::stat(const std::string& name) const {
  const auto found = stats.find(lowercase(name));
  return found != stats.end() ? found->second : 0;
}

int LearnedSkill::calc(const std::string& column) const {
  Effort effort;
  return calc(column, effort);
}

int LearnedSkill::calc(const std::string& column, Effort& effort) const {
  constexpr int deepest = 16;
  constexpr int most_cells = 2000;
  const Value* cell = row_.cell(column);
  if (cell == nullptr || cell->is(Value::Kind::integer)) return row_[column];

  const auto warn = [&](const char* code, const std::string& fault) {
    rows_.warn(cell->where(), code, fmt::format("{} of {} {}", column, quote(row_.name()), fault));
  };
  const bool outermost = effort.depth == 0;
  if (outermost) effort.cells = 0;
  if (effort.depth >= deepest || ++effort.cells > most_cells) throw Circular();
  const auto term = [&](const d2::Reference& reference) {
    try {
      return look_up(reference, effort);
    } catch (const Unknown& unknown) {
      warn(unknown.code, fmt::format("has a term that counts as 0: {}", unknown.what()));
      return 0;
    }
  };
  ++effort.depth;
  int value = 0;
  try {
    const d2::Calc formula(cell->as_text());
    value = formula.evaluate(term);
    for (const std::string& quirk : formula.quirks()) warn("formula", quirk);
    if (formula.has_rand())
      warn(approximated, "is approximated: rand gives the middle of its range");
  } catch (const d2::CalcError& error) {
    warn("formula", fmt::format("can't be evaluated, and counts as 0: {}", error.what()));
  } catch (const Circular& error) {
    if (!outermost) throw;
    warn("formula", fmt::format("can't be evaluated, and counts as 0: {}", error.what()));
    effort = {.depth = 1};
  }
  --effort.depth;
  return value;
}

int LearnedSkill::look_up(const d2::Reference& reference, Effort& effort) const {
  const auto& [function, subject, by_number, names] = reference;
  if (function.empty()) return named(names[0], effort);
  if (function == "stat") return caster_.stat(by_number ? stat_numbered(subject) : subject);
  if (function == "miss") return of_missile(reference, effort);
  if (!function.starts_with("sk"))
    throw Unknown(approximated, function + "() needs what is not simulated");
  const Row other =
      by_number ? rows_.at("skills", std::stoi(subject)) : rows_.find("skills", subject);
  if (!other) throw Unknown("formula", "skills has no row " + quote(subject));
  const Caster& caster = function == "sksrc" && caster_.boss != nullptr ? *caster_.boss : caster_;
  SkillLevel level = caster.level_of(other.name());
  if (function == "sklvl")
    level.total = level.base = std::clamp(named(names[0], effort), 0, 10'000);
  return LearnedSkill(rows_, other, level, caster).named(names.back(), effort);
}

int LearnedSkill::of_missile(const d2::Reference& reference, Effort& effort) const {
  const Row row = reference.by_number ? rows_.at("missiles", std::stoi(reference.subject))
                                      : rows_.find("missiles", reference.subject);
  if (!row) throw Unknown(approximated, "missiles has no row " + quote(reference.subject));
  const std::string& name = reference.names[0];
  if (name == "rang")
    return static_cast<int>(row["Range"] + std::int64_t{level()} * row["LevRange"]);
  if (!name.starts_with("ed") && !name.starts_with("par") && name != "lvl")
    throw Unknown(approximated, "a missile's " + quote(name) + " is not simulated");
  return with_missile(row).named(name, effort);
}

std::optional<int> LearnedSkill::from_params(const std::string& name) const {
  const auto param = [&](int number) -> std::int64_t {
    return row_["Param" + std::to_string(number)];
  };
  for (const char* prefix : {"par", "pa"}) {
    const std::optional<int> number = number_after(name, prefix);
    if (number && *number >= 1 && *number <= 20) return static_cast<int>(param(*number));
  }
  if (is_missile_ && name == "dl12")
    return static_cast<int>(row_["dParam1"] + std::int64_t{level() - 1} * row_["dParam2"]);
  const std::optional<int> linear = number_after(name, "ln");
  const std::optional<int> pair = linear ? linear : number_after(name, "dm");
  // Past the eighth, a name has no room for both numbers.
  static const std::map<int, int> firsts{{12, 1}, {34, 3}, {56, 5}, {78, 7}, {91, 9}, {21, 11}};
  const auto first = pair ? firsts.find(*pair) : firsts.end();
  if (first == firsts.end()) return std::nullopt;
  const std::int64_t a = param(first->second);
  const std::int64_t b = param(first->second + 1);
  const std::int64_t lvl = level();
  if (lvl < 1) return 0;
  return static_cast<int>(linear ? a + (lvl - 1) * b : a + 110 * lvl * (b - a) / (100 * (lvl + 6)));
}

int LearnedSkill::named(const std::string& name, Effort& effort) const {
  if (name == "lvl") return level_.total;
  if (name == "blvl") return level_.base;
  if (name == "ulvl") return caster_.level;
  if (const std::optional<int> value = from_params(name)) return *value;
  if (const std::optional<int> number = number_after(name, "clc"); number && *number <= 10) {
    return calc(fmt::format("calc{}", *number == 0 ? 10 : *number), effort);
  }
  if (const int number = number_after(name, "ast").value_or(0);
      number >= 1 && number <= d2::aura_stats)
    return calc(fmt::format("aurastatcalc{}", number), effort);
  if (const int number = number_after(name, "pst").value_or(0);
      number >= 1 && number <= d2::passive_stats)
    return calc(fmt::format("passivecalc{}", number), effort);
  if (name == "len") return calc("auralencalc", effort);
  if (name == "rng") return calc("aurarangecalc", effort);
  if (name == "pets") return calc("petmax", effort);
  if (name == "toht") return to_hit(effort);
  if (name == "edln" || name == "edma") return length(effort);

  // The least and the most, in points and in 256ths; then all four with the caster's mastery.
  constexpr std::array<std::string_view, 8> damages{"edmn", "edmx", "edns", "edxs",
                                                    "enma", "exma", "enms", "exms"};
  const auto which = std::find(damages.begin(), damages.end(), name) - damages.begin();
  if (which == std::ssize(damages))
    throw Unknown("formula", "the name " + quote(name) + " is unknown");
  const std::int64_t amount = fine_elemental(which % 2 == 1, which >= 4, effort);
  return static_cast<int>(std::min(amount / (which % 4 < 2 ? fine : 1), limits::amount));
}

/// In 256ths of a point.
std::int64_t LearnedSkill::fine_damage(const std::string& base, const std::string& step,
                                       const std::string& synergy, Effort& effort) const {
  if (level() < 1) return 0;
  const std::int64_t value = grown(row_, base, step, level(), {8, 16, 22, 28})
                             << std::clamp(row_["HitShift"], 0, 16);
  return value == 0 ? 0 : fine_percent_of(value, std::int64_t{100} + calc(synergy, effort));
}

std::int64_t LearnedSkill::fine_elemental(bool most, bool with_mastery, Effort& effort) const {
  const std::string base = most ? "EMax" : "EMin";
  const char* missile_step = most ? "MaxELev" : "MinELev";
  const std::string step = is_missile_ ? missile_step : base + "Lev";
  const bool mastered = with_mastery && (!is_missile_ || row_["ApplyMastery"] != 0);
  const int mastery = mastered ? caster_.stat("passive_" + row_.text("EType") + "_mastery") : 0;
  return fine_percent_of(fine_damage(base, step, "EDmgSymPerCalc", effort),
                         std::int64_t{100} + mastery);
}

Range LearnedSkill::physical() const {
  Effort effort;
  const auto end = [&](const std::string& which) {
    const std::string base = which + (is_missile_ ? "Damage" : "Dam");
    return fine_damage(base, which + "LevDam", "DmgSymPerCalc", effort);
  };
  const std::int64_t low = end("Min");
  return {low, std::max(low, end("Max"))};
}

int LearnedSkill::weapon_share() const {
  return std::clamp(row_[is_missile_ ? "SrcDamage" : "SrcDam"], 0, 32'767);
}

Range LearnedSkill::elemental() const {
  Effort effort;
  const std::int64_t low = fine_elemental(false, true, effort);
  return {low, std::max(low, fine_elemental(true, true, effort))};
}

int LearnedSkill::length() const {
  Effort effort;
  return length(effort);
}

int LearnedSkill::length(Effort& effort) const {
  return static_cast<int>(percent_of(grown(row_, "ELen", "ELevLen", level(), {8, 16}),
                                     std::int64_t{100} + calc("ELenSymPerCalc", effort)));
}

int LearnedSkill::to_hit() const {
  Effort effort;
  return to_hit(effort);
}

int LearnedSkill::to_hit(Effort& effort) const {
  if (row_.cell("ToHitCalc") != nullptr) return calc("ToHitCalc", effort);
  return static_cast<int>(row_["ToHit"] + std::int64_t{level() - 1} * row_["LevToHit"]);
}

}  // namespace skirmish::pet
