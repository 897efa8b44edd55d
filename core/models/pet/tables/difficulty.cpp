#include "core/models/pet/tables/difficulty.hpp"

namespace skirmish::pet {

DifficultyRules rules_of(Rows& rows, const Game& game) {
  const Row row = rows.involve(rows.at("difficultylevels", static_cast<int>(game.difficulty)));
  const auto amount = [&](const char* column, int stock) {
    return std::clamp(row.number(column, stock), 0, 10'000);
  };
  const auto divisor = [&](const char* column) {
    return std::max(amount(column, game.pick(1, 2, 4)), 1);
  };
  return {.resist_penalty = row.number("ResistPenalty", game.pick(0, -40, -100)),
          .skill_bonus = amount("MonsterSkillBonus", game.pick(0, 3, 7)),
          .freeze_divisor = divisor("MonsterFreezeDivisor"),
          .cold_divisor = divisor("MonsterColdDivisor"),
          .curse_divisor = divisor("AiCurseDivisor"),
          .champion_bonus = amount("ChampionDamageBonus", game.pick(90, 75, 66)),
          .static_field_floor = amount("StaticFieldMin", game.pick(0, 33, 50)),
          .longest_mercenary_stun = amount("MercenaryMaxStunLength", 13),
          .mercenary_on_player = amount("MercenaryDamagePercentVSPlayer", 17),
          .mercenary_on_mercenary = amount("MercenaryDamagePercentVSMercenary", 25),
          .mercenary_on_boss = amount("MercenaryDamagePercentVSBoss",
                                      amount("HireableBossDamagePercent", game.pick(50, 35, 25))),
          .prime_evil_on_player = amount("PrimeEvilDamagePercentVSPlayer", 100),
          .prime_evil_on_mercenary = amount("PrimeEvilDamagePercentVSMercenary", 200),
          .prime_evil_on_pet = amount("PrimeEvilDamagePercentVSPet", 400),
          .pet_on_player = amount("PetDamagePercentVSPlayer", 17)};
}

}  // namespace skirmish::pet
