#include "core/models/pet/tables/hirelings.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"

namespace skirmish::pet {
namespace {

/// What the name of a row of hireling.txt says.
struct HirelingKey {
  int version = 0;
  int id = 0;
  int level = 0;
  const Value* row = nullptr;
};

std::vector<HirelingKey> hireling_keys(const Rows& rows) {
  std::vector<HirelingKey> keys;
  for (const Value& row : rows.all("hireling")) {
    std::vector<int> numbers;
    for (const std::string_view part : split(row.key(), '-')) {
      const std::int64_t number = parse_integer(part).value_or(-1);
      numbers.push_back(number <= 1'000'000 ? static_cast<int>(number) : -1);
    }
    if (numbers.size() != 3 || std::ranges::min(numbers) < 0) {
      throw InputError(row.where(),
                       fmt::format(R"(a row of hireling needs a number for its Version, Id and )"
                                   R"(Level, as in "100-9-43", but this one has {})",
                                   quote(row.key())));
    }
    keys.push_back({numbers[0], numbers[1], numbers[2], &row});
  }
  if (keys.empty()) return keys;
  const int version = std::ranges::max(keys, {}, &HirelingKey::version).version;
  std::erase_if(keys, [&](const HirelingKey& key) { return key.version != version; });
  return keys;
}

}  // namespace

std::vector<int> hireling_ids(const Rows& rows) {
  std::vector<int> ids;
  for (const HirelingKey& key : hireling_keys(rows)) {
    if (std::ranges::count(ids, key.id) == 0) ids.push_back(key.id);
  }
  return ids;
}

Hireling::Hireling(Rows& rows, int id, int level, const Location& named_at)
    : rows_(rows), level_(level) {
  std::optional<HirelingKey> best;
  for (const HirelingKey& key : hireling_keys(rows)) {
    if (key.id == id && (!best || key.level <= level)) best = key;
  }
  if (!best) {
    const auto ids = names_of(hireling_ids(rows), [](int one) { return std::to_string(one); });
    throw InputError(
        named_at,
        ids.empty()
            ? R"(a mercenary needs the table hireling; name its folder with `import.d2 = "..."`)"
            : fmt::format("hireling has no Id {}; it has {}", id, join(ids, ", ")));
  }
  row_ = rows.involve(rows.find("hireling", best->row->key()));
  gained_ = level - best->level;
  monster_ = rows.at("monstats", row_["Class"]);
  if (!monster_) {
    throw InputError(row_.where("Class"),
                     fmt::format("Class is {}, but monstats has only {} rows, which count from 0",
                                 row_["Class"], rows.all("monstats").size()));
  }
}

std::int64_t Hireling::grown(const std::string& base, const std::string& step, int parts,
                             std::int64_t least) const {
  return std::clamp(row_[base] + std::int64_t{gained_} * row_[step] / parts, least, limits::amount);
}

std::vector<KnownSkill> Hireling::skills() const {
  constexpr std::int64_t highest = 32;
  std::vector<KnownSkill> all;
  for (int i = 1; i <= d2::hireling_skills; ++i) {
    const auto column = [&](const char* stem) { return stem + std::to_string(i); };
    const Row skill =
        rows_.follow(row_, column("Skill"), "skills", "the mercenary goes without it");
    const int mode = row_[column("Mode")];
    if (!skill || mode < 0 || mode >= std::ssize(mode_codes)) break;
    const std::int64_t gain = std::int64_t{gained_} * row_[column("LvlPerLvl")] >> 5;
    const std::int64_t level = std::min(row_[column("Level")] + gain, highest);
    if (level > 0 && level_ >= skill["reqlevel"])
      all.push_back({skill, KnownSkill::Source::other, static_cast<int>(level), 0,
                     std::string(mode_codes[static_cast<std::size_t>(mode)])});
  }
  return all;
}

void Hireling::equip(const DifficultyRules& rules, Recipe& recipe, UnitType& type) const {
  type.hp = grown("HP", "HP/Lvl", 1, 40);
  type.stats[Stat::defence_rate] = grown("Defense", "Def/Lvl", 1, 0);
  type.stats[Stat::attack_rate] = grown("AR", "AR/Lvl", 1, 0);
  Bonuses bonuses;
  bonuses.add("strength", grown("Str", "Str/Lvl", 8, 10));
  bonuses.add("dexterity", grown("Dex", "Dex/Lvl", 8, 10));
  bonuses.add("mindamage", grown("Dmg-Min", "Dmg/Lvl", 8, 0));
  bonuses.add("maxdamage", grown("Dmg-Max", "Dmg/Lvl", 8, 1));
  bonuses.add_to(recipe.caster);
  for (const auto& [element, own] : {std::pair(Element::fire, "ResistFire"),
                                     {Element::cold, "ResistCold"},
                                     {Element::lightning, "ResistLightning"},
                                     {Element::poison, "ResistPoison"}}) {
    const std::string column = row_.has(own) ? own : "Resist";
    type.stats[resistance_to(element)] =
        (grown(column, column + "/Lvl", 4, 0) + rules.resist_penalty) * 100;
  }
  for (const KnownSkill& skill : skills()) {
    KnownSkill& known = recipe.learn(skill.row, skill.source);
    known.level = skill.level;
    if (skill.mode != "SQ")
      known.mode = skill.mode;  // Else its row of monstats names the sequence.
  }
}

}  // namespace skirmish::pet
