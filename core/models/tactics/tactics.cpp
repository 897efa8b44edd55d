#include "core/models/models.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/models/tactics/config.hpp"
#include "core/scenario/load/setup.hpp"
#include "core/sim/ai/brain.hpp"
#include "core/sim/world/units.hpp"

namespace skirmish::tactics {
namespace {

enum class Stance : std::uint8_t { offensive, defensive, cowardly };
constexpr std::array<std::string_view, 3> choices(Stance /*tag*/) {
  return {"offensive", "defensive", "cowardly"};
}

const char* const brawler = R"(
[tactics]
turns = 5
turn_ms = 200
diagonals = true

[skills.strike]
kind = "melee"
damage = 100
cooldown_ms = 0

[types.brawler]
model = "tactics"
hp = 1000
skills = ["strike"]
ai = { move_range = 5, awareness = 8 }
)";

bool draws_hate(const SkillDef& skill) {
  return skill.kind == SkillKind::hate && (skill.taunt > 0 || skill.hate > 0);
}

class TacticsModel final : public Model {
 public:
  TacticsModel(Setup& setup, TableReader section) {
    constexpr Range any_hate{0, limits::amount};
    config_.turn =
        std::max(setup.scenario().ticks_for(section["turn_ms"].integer({1, 100'000}, 600)), 2);
    config_.turns = section["turns"].small({1, 10'000}, 0);
    config_.diagonals = section["diagonals"].flag(false);
    config_.decay = section["hate_decay"].integer(any_hate, 1);
    TableReader hate(section["hate"], "in tactics.hate");
    const std::int64_t attack = hate["attack"].integer(any_hate, 3);
    config_.hate = {attack,
                    attack,
                    attack,
                    hate["heal"].integer(any_hate, 8),
                    hate["buff"].integer(any_hate, 2),
                    hate["debuff"].integer(any_hate, 4),
                    hate["summon"].integer(any_hate, 4),
                    hate["teleport"].integer(any_hate, 0),
                    0,
                    attack};
    config_.defend_hate = hate["defend"].integer(any_hate, 0);
    hate.finish();
    section.finish();

    config_.reasons = {setup.reason("heal_and_retreat"),
                       setup.reason("most_hated"),
                       setup.reason("most_hated_in_reach"),
                       setup.reason("most_combined_hate"),
                       setup.reason("advance"),
                       setup.reason("buff"),
                       setup.reason("defend")};
    const std::vector<SkillDef>& skills = setup.scenario().skills;
    config_.has_duties = config_.has_taunts =
        std::ranges::any_of(skills, [](const SkillDef& skill) { return skill.taunt > 0; });
    if (std::ranges::any_of(skills, draws_hate)) config_.key_reasons.taunt = setup.reason("taunt");
    config_.states = {setup.ai_state("wait"), setup.ai_state("move")};
    config_.defend = setup.action("tactics.defend");
    config_.defending = setup.edit_state(setup.scenario().symbols.intern("tactics.defending")).name;
  }

  void read_type(facade::Setup& handle, TypeId id, TableReader& ai, UnitType& type) override {
    Setup& setup = behind(handle);
    constexpr std::array awareness_percent{300, 200, 150};
    constexpr std::array heal_below{25, 35, 50};
    TypeConfig& type_config = config_.type_configs.add(id);
    const auto stance = static_cast<std::size_t>(ai["stance"].choice<Stance>(Stance::offensive));
    type_config.move_range =
        ai["move_range"].small({0, NextSteps::capacity}, type_config.move_range);
    type_config.awareness = ai["awareness"].small(
        {1, 100}, std::max(type_config.move_range, 2) * awareness_percent[stance] / 100);
    type_config.heal_below = ai["heal_below"].small({0, 100}, heal_below[stance]);
    type_config.initiative = ai["initiative"].small({-1'000'000, 1'000'000}, 0);
    type_config.area_choice = ai["area_choice"].choice<AreaChoice>(type_config.area_choice);

    setup.edit_state(config_.defending)
        .variants.push_back({.source = id, .guard = ai["defend_resist"].chance(certain / 2)});
    type.speed = speed_needed(setup.scenario(), type_config);
    type.gives_way = false;  // It moves only in its turn.
    type.actions = {config_.defend};
    type.hears = notice_mask(NoticeKind::walk_ended);
    read_duties(setup, ai, type, type_config);
  }

  void link(facade::Setup& setup) override {
    constexpr std::int64_t most_turns = 64;
    Scenario& scenario = behind(setup).scenario();
    const std::int64_t fighters = std::count_if(
        scenario.identities.begin() + 1, scenario.identities.end(), [&](const Identity& identity) {
          return config_.type_config(identity.type) != nullptr &&
                 scenario.factions.takes_part(identity.faction);
        });
    if (config_.turns == 0)
      config_.turns = static_cast<int>(std::clamp<std::int64_t>(fighters, 1, most_turns));
    for (const TypeId id : config_.type_configs.types())
      sort_skills(behind(setup), scenario.types[id], config_.type_configs[id]);
  }

  [[nodiscard]] std::unique_ptr<Brain> start(const facade::World& world) const override {
    return start_brain(config_, behind(world));
  }

  void lint(const facade::Scenario& scenario, Warnings& findings) const override {
    lint_awareness(config_, behind(scenario), findings);
  }

 private:
  void read_duties(Setup& setup, TableReader& ai, UnitType& type, TypeConfig& own) {
    const Input range = ai["hold_range"];
    if (const Input at = ai["hold_at"]) own.hold_at = tile_of(setup.floor(at));
    if (range || own.hold_at) own.hold_range = range.small({0, limits::map_side}, 0);
    type.passes_friends = ai["passes_allies"].flag(false);
    own.heal_allies_below = ai["heal_allies_below"].small({0, 100}, 0);
    own.buffs_allies = ai["buffs_allies"].flag(false);
    own.answers_attacks = ai["answers_attacks"].flag(false);
    own.notices_in_range = ai["notices_in_range"].flag(false);
    if (own.answers_attacks || config_.has_taunts)
      type.hears |= notice_mask(NoticeKind::attacked, NoticeKind::message);
    config_.has_duties |= own.hold_range || own.heal_allies_below > 0 || own.answers_attacks;
    const auto declare = [&](bool used, Symbol& reason, const char* name) {
      if (used && !reason) reason = setup.reason(name);
    };
    declare(own.hold_range.has_value(), config_.key_reasons.hold, "hold");
    declare(own.heal_allies_below > 0, config_.key_reasons.heal_ally, "heal_ally");
    declare(own.buffs_allies, config_.key_reasons.buff_ally, "buff_ally");
  }

  /// To end its longest move before the last tick of its turn, with a tile to spare.
  [[nodiscard]] Distance speed_needed(const Scenario& scenario,
                                      const TypeConfig& type_config) const {
    const std::int64_t way = std::int64_t{type_config.move_range + 1} *
                             (config_.diagonals ? one_tile * 3 / 2 : one_tile);
    return static_cast<Distance>(
        std::min(way * 1000 / (std::int64_t{config_.turn - 1} * scenario.tick_ms),
                 limits::tiles_per_second * one_tile));
  }

  /// A wait that ends in time for the first turn at least this long after, whenever in its turn it
  /// began.
  [[nodiscard]] Tick in_whole_rounds(Tick wait) const {
    return wait == 0 ? 0 : (wait - 1) / config_.round() * config_.round() + 1;
  }

  void sort_skills(Setup& setup, UnitType& type, TypeConfig& type_config) const {
    const Scenario& scenario = setup.scenario();
    type.own_skills.reserve(type.skills.size());
    for (const Symbol name : type.skills) {
      SkillDef* skill = &type.own_skills.emplace_back(*scenario.skill(name));
      skill->cooldown = in_whole_rounds(skill->cooldown);
      skill->recovery = in_whole_rounds(skill->recovery);
      if (skill->is_attack()) {
        type_config.attacks.push_back(skill);
      } else if (skill->heals() || skill->kind == SkillKind::buff) {
        (skill->heals() ? type_config.heals : type_config.buffs).push_back(skill);
      } else if (draws_hate(*skill)) {
        type_config.taunts.push_back(skill);
      } else {
        setup.warn(type.where, "unused-skill",
                   fmt::format("{} never uses {}: this model only attacks, heals, buffs and taunts",
                               quote(type.name), quote(scenario.symbols.name(name))));
      }
    }
    const auto warn_unless = [&](bool fits, const char* key, const char* kind) {
      if (!fits)
        setup.warn(type.where, "no-effect",
                   fmt::format(R"({} has "{}", but no {})", quote(type.name), key, kind));
    };
    warn_unless(type_config.heal_allies_below == 0 || !type_config.heals.empty(),
                "heal_allies_below", "heal");
    warn_unless(!type_config.buffs_allies || !type_config.buffs.empty(), "buffs_allies", "buff");
    if (std::int64_t{type.speed} * (type_config.move_range + 1) <
        std::int64_t{speed_needed(scenario, type_config)} * type_config.move_range) {
      setup.warn(
          type.where, "too-slow",
          quote(type.name) +
              R"( is too slow to cover its "move_range" in a turn, so its moves are cut short)");
    }
  }

  Config config_;
};

}  // namespace

ModelKind model_kind() {
  return {"tactics",
          "tactics",
          [](facade::Setup& setup, const Input& section) {
            return std::make_unique<TacticsModel>(behind(setup),
                                                  TableReader(section, "in [tactics]"));
          },
          brawler,
          "",
          {"taunts"}};
}

}  // namespace skirmish::tactics
