#include "core/games/d2/generic_pet.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/models/pet/tables/dead_ends.hpp"
#include "core/models/pet/tables/layout.hpp"
#include "core/models/pet/tables/missiles.hpp"
#include "core/models/pet/tables/routines.hpp"

namespace skirmish::init {
namespace {

using pet::AiType;

struct Guess {
  pet::Row skill;
  AiType type = AiType::none;
  std::string why;
  int flight = 0;  // In squares, if it has a missile that flies.
};

std::string cell_line(const std::string& column, const std::string& value,
                      const std::string& comment) {
  const std::string key = column.ends_with(')') ? quote(column) : column;
  return fmt::format("{:<20}# {}\n", key + " = " + value + " ", comment);
}

class Conversion {
 public:
  Conversion(pet::Rows& rows, const PetChoice& choice, int level)
      : rows_(rows),
        monster_(choice.monster),
        summoning_(choice.skill),
        hired_with_(choice.hired_with),
        level_(level),
        // The shadows take their speed and weapons from the player.
        is_shadow_(lowercase(monster_.text("AI")).starts_with("shadow") && monster_["A1MaxD"] == 0),
        has_blow_(is_shadow_ || choice.hireling || monster_["A1MaxD"] > 0 ||
                  monster_.cell("SkillDamage") != nullptr || monster_.cell("MissA1") != nullptr) {}

  /// `suffix` is that of the difficulty's columns.
  Draft draft(const std::string& suffix) {
    for (int i = 1; i <= d2::monster_skills; ++i) {
      const std::string name = monster_.text(fmt::format("Skill{}", i));
      if (is_learned(name, monster_[fmt::format("Sk{}lvl", i)])) consider(name);
    }
    for (const pet::KnownSkill& known : hired_with_) consider(known.row.name());
    Draft draft;
    draft.notes.push_back(
        fmt::format("{} has the AI {}, which is not simulated. The cells at the end move it to the "
                    "Generic Pet AI.",
                    quote(monster_.name()), quote(monster_.text("AI"))));
    draft.toml = fmt::format(
        "\n# Put these in your tables to make the move in the game.\n[d2.monstats.{}]\n",
        quote(monster_.name()));
    draft.toml += cell_line("AI", R"("GenericPet")", "was " + quote(monster_.text("AI")));
    for (const pet::ParamCell& cell : pet::cells_of(params()))
      draft.toml += cell_line(cell.column, std::to_string(cell.value),
                              cell.key + (cell.word.empty() ? "" : ": " + cell.word));
    if (is_shadow_) arm_shadow(suffix, draft);
    if (lowercase(monster_.text("AI")) == "vines")
      draft.toml += cell_line("aidel" + suffix, std::to_string(monster_["aip1" + suffix]),
                              "the pause that its own AI keeps between attacks");
    for (const Guess& guess : guesses_) {
      const auto number = static_cast<std::size_t>(guess.type);
      draft.toml += fmt::format("\n[d2.skills.{}]\n", quote(guess.skill.name())) +
                    cell_line("aitype", std::to_string(number),
                              fmt::format("{}: {}", pet::choices(guess.type)[number], guess.why));
    }
    return draft;
  }

 private:
  /// Whether the pet has a skill of its row to use. The summoning skill may set its level anew.
  [[nodiscard]] bool is_learned(const std::string& name, int level) const {
    for (int i = 1; i <= d2::summon_skills; ++i) {
      if (summoning_ && lowercase(summoning_.text(fmt::format("sumskill{}", i))) == lowercase(name))
        return !pet::is_for_synergy(summoning_, i) ||
               lowercase(name) == lowercase(summoning_.name());
    }
    return level > 0;
  }

  void consider(const std::string& name) {
    const pet::Row row = rows_.find("skills", name);
    if (!row || std::ranges::any_of(
                    guesses_, [&](const Guess& known) { return known.skill.name() == row.name(); }))
      return;
    guesses_.push_back(guess_for({rows_, row, {level_, level_}, caster_}));
  }

  [[nodiscard]] Guess guess_for(const pet::LearnedSkill& skill) const {
    const pet::Row& row = skill.row();
    const int function = row["srvdofunc"];
    const int stated = row["aitype"];
    const bool calls_itself = lowercase(row.text("summon")) == lowercase(monster_.name());
    const pet::LearnedSkill source = pet::damage_source(rows_, skill);
    const char* missile = pet::missile_column(row);
    pet::MissileKind kind = pet::plain_missile(
        rows_.find("missiles", missile != nullptr ? row.text(missile) : ""), level_);
    pet::fit_to_routine(skill, kind);
    const int flight = pet::flight_of(skill, kind) / one_tile;
    if (calls_itself && !has_blow_ && source.has_damage())
      return {row, AiType::ranged, "this skill summons the pet, and has its damage too", flight};
    if (stated > 0 && stated < std::ssize(pet::choices(AiType{})))
      return {row, static_cast<AiType>(stated), "as in the table", flight};
    if (row["passive"] != 0) return {row, AiType::passive, "it works without being used"};
    if (row.cell("summon") != nullptr)
      return {row, AiType::none, "it only names what summons the pet"};
    if (pet::is_aura_routine(function)) return {row, AiType::aura, "by its srvdofunc"};
    if (pet::is_among(function, {pet::routine::curse, pet::routine::inner_sight}))
      return {row, AiType::debuff, "its srvdofunc is a curse's"};
    if (function == pet::routine::fenris_rage)
      return {row, AiType::buff, "it eats a corpse for a state"};
    if (function == pet::routine::static_field)
      return {row, AiType::area_ranged, "it hurts all round its user"};
    if (row["TargetCorpse"] != 0)
      return {row, AiType::none, "what it does with a corpse is not simulated"};
    if (source.weapon_share() > 0 && missile == nullptr)
      return {row, AiType::melee, "it has SrcDam and no missile"};
    if (source.has_damage() || source.weapon_share() > 0)
      return {row, AiType::ranged,
              missile != nullptr ? "it fires a missile" : "it has damage of its own", flight};
    if (row.cell("aurastate") != nullptr) return {row, AiType::buff, "it gives a state"};
    return {row, AiType::none, "the tables give it no effect that is simulated"};
  }

  /// As the stock Generic Pets have them, where the pet's skills allow.
  [[nodiscard]] pet::Params params() const {
    pet::Params params;
    params.gather_type =
        hired_with_.empty() ? pet::Params::monstats_skills : pet::Params::all_skills;
    params.choose_type = pet::Params::roll;
    if (monster_["Velocity"] == 0 && !is_shadow_) params.wander_chance = 0;
    bool shoots = false;
    for (const Guess& guess : guesses_) {
      if (!pet::is_shot(guess.type)) continue;
      shoots = true;
      if (guess.flight > 0) params.ranged_max = std::min(params.ranged_max, guess.flight);
    }
    const bool casts = shoots && !is_shadow_;
    if (has_blow_ && !casts)
      params.mode_attack_type =
          static_cast<int>(monster_["rangedtype"] != 0 ? AiType::ranged : AiType::melee);
    params.mode_attack_bonus = has_blow_ && !casts ? level_ : 0;
    params.ranged_bonus = casts ? 10 : 0;
    return params;
  }

  static void arm_shadow(const std::string& suffix, Draft& draft) {
    draft.notes.emplace_back(
        "In the game this pet has the player's speed and weapons, so those are made up here.");
    draft.toml += cell_line("Velocity", "8", "made up");
    draft.toml += cell_line("A1MinD" + suffix, "20", "made up");
    draft.toml += cell_line("A1MaxD" + suffix, "40", "made up");
  }

  pet::Rows& rows_;
  pet::Row monster_;
  pet::Row summoning_;
  const std::vector<pet::KnownSkill>& hired_with_;
  int level_;
  bool is_shadow_;
  bool has_blow_;
  pet::Caster caster_;
  std::vector<Guess> guesses_;
};

}  // namespace

Draft generic_cells(pet::Rows& rows, const PetChoice& choice, int level, std::size_t difficulty) {
  return Conversion(rows, choice, level).draft(std::array{"", "(N)", "(H)"}[difficulty]);
}

}  // namespace skirmish::init
