#include "core/models/models.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/text.hpp"
#include "core/models/hate/config.hpp"
#include "core/scenario/load/setup.hpp"

namespace skirmish::hate {
namespace {

constexpr Range any_distance{0, limits::map_side};
constexpr Range any_percent{0, 100'000};
constexpr int clever = 50;

const char* const brawler = R"(
[types.brawler]
model = "hate"
hp = 1000
speed = 5
damage = 100
ai = { watchful = true, area_radius = 32, chase_range = 64, heals_at_home = false, stay_ms = 0, stroll_percent = 100 }
)";

/// From 0 to 100. No beast, undead or construct is clever, whatever its level.
int default_wits(Kind kind, int level) {
  constexpr std::array by_kind{20, 60, 40, 10, 0};
  return by_kind[static_cast<std::size_t>(kind)] + std::min(level / 2, 25);
}

Area make_area(const Map& map, std::optional<Tile> centre, Distance radius,
               const TypeConfig& type_config, std::int64_t units) {
  constexpr int widest = 256;  // Stay points lie no further out, which bounds memory.
  Area area{centre, radius, {}, 0};
  const int reach = std::min(radius / one_tile, widest);
  for (Tile offset{0, -reach}; offset.y <= reach; ++offset.y) {
    for (offset.x = -reach; offset.x <= reach; ++offset.x) {
      const bool open =
          !centre || (map.walkable(*centre + offset) && map.connected(*centre, *centre + offset));
      if (open && within({}, offset, radius)) area.offsets.push_back(offset);
    }
  }
  const std::int64_t usual = std::max<std::int64_t>(6, centre ? 2 * units : 0);
  area.stay_count =
      std::min<std::int64_t>(type_config.stay_count.value_or(usual), std::ssize(area.offsets));
  return area;
}

class HateModel final : public Model {
 public:
  explicit HateModel(Setup& setup) {
    const auto reason = [&](const char* name) { return setup.reason(name); };
    config_.reasons = {reason("stay"),         reason("stroll"),        reason("alerted"),
                       reason("provoked"),     reason("answered_call"), reason("most_hate"),
                       reason("lowest_hp"),    reason("nearest"),       reason("lowest_level"),
                       reason("earlier_rank"), reason("within_reach"),  reason("within_margin"),
                       reason("taunted"),      reason("chase"),         reason("skill"),
                       reason("wait"),         reason("escape"),        reason("flee"),
                       reason("call_help"),    reason("list_empty"),    reason("unreachable"),
                       reason("home"),         reason("not_immune")};
    config_.states = {setup.ai_state("stay"), setup.ai_state("stroll"), setup.ai_state("fight"),
                      setup.ai_state("flee"), setup.ai_state("go_home")};
    config_.events = {setup.event("escape"), setup.event("call"), setup.event("reset"), {}};
    auto& meters = config_.meters;
    meters.fights = setup.meter("fights", Measure::sum);
    meters.fight_time = setup.meter("target_ms", Measure::time);
    meters.first_pull = setup.meter("first_pull_ms", Measure::time_each, meters.fights);
    meters.pulls = setup.meter("pulls", Measure::sum);
    meters.escapes = setup.meter("escapes", Measure::sum);
    meters.calls = setup.meter("calls", Measure::sum);
    meters.resets = setup.meter("resets", Measure::sum);
    if (std::ranges::any_of(setup.scenario().skills,
                            [](const SkillDef& skill) { return skill.transfer_percent > 0; })) {
      config_.events.transfer = setup.event("hate_transfer");
      meters.transferred = setup.meter("hate_transferred", Measure::sum);
    }
  }

  void read_type(facade::Setup& handle, TypeId id, TableReader& ai, UnitType& type) override {
    Setup& setup = behind(handle);
    TypeConfig& type_config = config_.type_configs.add(id);
    type_config.kind = ai["kind"].choice<Kind>(type_config.kind);
    type_config.sex = ai["sex"].choice<Sex>(type_config.sex);
    const int wits = ai["wits"].small(
        {0, 100}, default_wits(type_config.kind, type.stated_level.value_or(type.level)));
    type_config.escape_rate = static_cast<Chance>(
        ai["escape_rate"].scaled({0, 1}, certain, wits >= clever ? wits * 100 : 0));
    type_config.flee = setup.period(ai["flee_ms"], 10'000);
    type_config.call_range = ai["call_range"].distance(any_distance, type_config.call_range);
    read_peace(setup, ai, type_config);
    read_hate(setup, ai, type_config);
    read_encounter(setup, ai, type_config);
    config_.any_decays |= type_config.decay > 0 || type_config.decay_share > 0;
    config_.any_turns_from_controlled |= type_config.turns_from_controlled;

    SkillDef attack;
    attack.name = setup.action("normal_attack");
    attack.range = ai["attack_range"].distance({1, limits::map_side}, one_tile + half_tile);
    attack.kind = attack.range > 2 * one_tile ? SkillKind::ranged : SkillKind::melee;
    attack.recovery = setup.period(ai["attack_ms"], 1000);
    drafts_.push_back({id, wits, attack, ai["priorities"], ai["tank"], ai["stay_points"],
                       ai["attack_range"] ? ai["attack_range"] : ai["attack_ms"], ai["adds"],
                       ai["joins_to_heal"]});
    type.uses_damage = true;
    type.evades_in = config_.states.go_home;
    type.hears = notice_mask(NoticeKind::attacked, NoticeKind::target_lost, NoticeKind::walk_ended,
                             NoticeKind::message);
  }

  void link(facade::Setup& handle) override {
    Setup& setup = behind(handle);
    const Scenario& scenario = setup.scenario();
    config_.summon_areas.resize(scenario.types.size());
    config_.areas.resize(scenario.posts.size());
    for (const Draft& draft : drafts_) {
      link_skills(setup, draft);
      link_areas(setup, draft);
    }
    declare_target_shares(setup);
    config_.has_calls_to_all =
        config_.events.transfer || std::ranges::any_of(scenario.skills, &SkillDef::all_haters);
    drafts_.clear();
  }

  [[nodiscard]] std::unique_ptr<Brain> start(const facade::World& /*world*/) const override {
    return start_brain(config_);
  }

 private:
  /// What must wait until skills and spawns are known. It points into the document.
  struct Draft {
    TypeId type;
    int wits;
    SkillDef attack;
    Input priorities;
    Input tank;
    Input stay_points;
    Input attack_key;
    Input adds;
    Input joins_to_heal;
  };

  static void read_peace(Setup& setup, TableReader& ai, TypeConfig& type_config) {
    type_config.active = ai["active"].flag(true);
    type_config.alert_range = ai["alert_range"].distance(any_distance, type_config.alert_range);
    type_config.alert_needs_sight = ai["alert_needs_sight"].flag(true);
    type_config.watchful = ai["watchful"].flag(false);
    type_config.look = setup.period(ai["look_ms"], 200);
    if (const Input radius = ai["area_radius"])
      type_config.area_radius = radius.distance(any_distance);
    const Range stay = ai["stay_ms"].span({0, limits::duration_ms}, Range{2000, 5000});
    type_config.stay = {setup.scenario().ticks_for(stay.low),
                        setup.scenario().ticks_for(stay.high)};
    type_config.stroll_percent = ai["stroll_percent"].small({1, 100}, type_config.stroll_percent);
    const Input points = ai["stay_points"];
    if (!points.is(Value::Kind::array)) {
      if (points) type_config.stay_count = points.small({0, limits::units});
      return;
    }
    type_config.stay_count = 0;
    for (const Input& point : points.items()) {
      const Tile tile = tile_of(setup.floor(point));
      if (std::ranges::count(type_config.stay_points, tile) > 0)
        point.fail("this stay point is given twice");
      type_config.stay_points.push_back(tile);
    }
  }

  static void read_hate(Setup& setup, TableReader& ai, TypeConfig& type_config) {
    type_config.initial_hate =
        ai["initial_hate"].integer({1, limits::amount}, type_config.initial_hate);
    type_config.damage_hate = ai["damage_hate"].small(any_percent, type_config.damage_hate);
    type_config.assist_hate = ai["assist_hate"].small(any_percent, type_config.assist_hate);
    type_config.buff_hate = ai["buff_hate"].integer({0, limits::amount}, type_config.buff_hate);
    type_config.decay = ai["hate_decay"].integer({0, limits::amount}, 0);
    type_config.decay_share = ai["hate_decay_percent"].chance(0);
    type_config.refresh = setup.period(ai["refresh_ms"], 3000);
    type_config.chase_range =
        ai["chase_range"].distance({1, limits::map_side}, type_config.chase_range);
    type_config.heals_at_home = ai["heals_at_home"].flag(true);
    const Input margins = ai["switch_margins"];
    if (!margins.is(Value::Kind::boolean) && margins) {
      const Range both = margins.span({100, any_percent.high});
      type_config.melee_margin = static_cast<int>(both.low);
      type_config.ranged_margin = static_cast<int>(both.high);
    } else if (margins.flag(false)) {
      type_config.melee_margin = 110;
      type_config.ranged_margin = 130;
    }
  }

  void read_encounter(Setup& setup, TableReader& ai, TypeConfig& type_config) {
    type_config.reset_grace = setup.duration(ai["reset_grace_ms"], 0);
    type_config.reset_clears = ai["reset_clears"].flag(true);
    type_config.assist_range = ai["assist_range"].distance(any_distance, 0);
    const Input sight = ai["assist_needs_sight"];
    type_config.assist_needs_sight = sight.flag(true);
    if (sight && !ai["assist_range"]) sight.fail(R"(this needs an "assist_range")");
    type_config.joins_to_heal = ai["joins_to_heal"].flag(false);
    type_config.holds_range = ai["holds_range"].flag(false);
    type_config.turns_from_immune = ai["turns_from_immune"].flag(true);
    type_config.turns_from_controlled = ai["turns_from_controlled"].flag(false);
    const auto declare = [&](bool used, Symbol& reason, const char* name) {
      if (used && !reason) reason = setup.reason(name);
    };
    declare(type_config.assist_range > 0, config_.key_reasons.assisted, "assisted");
    declare(type_config.joins_to_heal, config_.key_reasons.joined_to_heal, "joined_to_heal");
    declare(type_config.turns_from_controlled, config_.key_reasons.not_controlled,
            "not_controlled");
  }

  void link_skills(Setup& setup, const Draft& draft) {
    UnitType& type = setup.scenario().types[draft.type];
    TypeConfig& type_config = config_.type_configs[draft.type];
    type.immunities.knockback |= type.speed == 0;  // It could never get back to its place.
    if (type.damage.high > 0) {
      type.own_skills.push_back(draft.attack);
      type.own_skills.back().amount = type.damage;
      type.actions.push_back(draft.attack.name);
    } else if (draft.attack_key) {
      draft.attack_key.fail(R"(this is for the normal attack, which needs the type's "damage")");
    }
    type_config.priorities.rules = read_skill_rules(
        setup, type, draft.priorities,
        {.heal_below = 50, .group_size = draft.wits >= clever ? 2 : 1, .has_hate_list = true});
    for (const SkillRule& rule : type_config.priorities.rules) {
      type_config.picks |= rule.pick != SkillRule::Pick::target;
      if (rule.skill->kind == SkillKind::melee)
        type_config.melee_range = std::max(type_config.melee_range, rule.skill->range);
    }
    for (const Input& name : draft.tank.one_or_more()) {
      for (const UnitId unit : setup.units(name)) type_config.tanks.push_back(unit);
    }
    std::sort(type_config.tanks.begin(), type_config.tanks.end());
    for (const Input& name : draft.adds.one_or_more()) {
      for (const UnitId unit : setup.units(name)) {
        if (setup.scenario().identities[unit.raw()].type == draft.type)
          name.fail("a monster can't be its own add");
        type_config.adds.push_back(unit);
      }
    }
    if (type_config.joins_to_heal &&
        std::ranges::none_of(type_config.priorities.rules, heals_others))
      draft.joins_to_heal.fail("the type has no skill that heals a friend");
    config_.widest_chase = std::max(config_.widest_chase, type_config.chase_range / one_tile + 1);
  }

  void link_areas(Setup& setup, const Draft& draft) {
    const Scenario& scenario = setup.scenario();
    const TypeConfig& type_config = config_.type_configs[draft.type];
    config_.summon_areas[draft.type] =
        make_area(scenario.map, {}, type_config.area_radius.value_or(0), type_config, 1);
    for (const Spawn& spawn : scenario.spawns) {
      const Identity& identity = scenario.identities[spawn.units.front().raw()];
      if (identity.type != draft.type) continue;
      const Post& post = scenario.posts[identity.post];
      const std::optional<Tile> middle = post.at ? std::optional(tile_of(*post.at)) : std::nullopt;
      const Distance radius = type_config.area_radius.value_or(post.radius);
      config_.areas[identity.post] =
          make_area(scenario.map, middle, radius, type_config, std::ssize(spawn.units));
      if (radius > type_config.chase_range) {
        setup.warn(
            scenario.types[draft.type].where, "no-effect",
            fmt::format(
                R"(the area of {} is wider than its "chase_range", so at its edge they fight nobody)",
                quote(spawn.name)));
      }
      for (const Tile point : type_config.stay_points) {
        if (middle && within(*middle, point, radius)) continue;
        draft.stay_points.fail(fmt::format("the stay point [{}, {}] is outside the area of {}",
                                           point.x, point.y, quote(spawn.name)));
      }
    }
  }

  /// A share for each spawn that a monster could hate, or if they are many, for each faction.
  void declare_target_shares(Setup& setup) {
    constexpr int most_spawns = 64;
    const Scenario& scenario = setup.scenario();
    std::set<FactionId> own;
    for (const Spawn& spawn : scenario.spawns) {
      if (config_.of(scenario.identities[spawn.units.front().raw()].type) != nullptr)
        own.insert(spawn.faction);
    }
    const auto could_be_hated = [&](const Spawn& spawn) {
      return !setup.type_of(spawn.units.front()).prop &&
             (own.empty() || std::any_of(own.begin(), own.end(), [&](FactionId faction) {
                return !scenario.factions.friends(faction).contains(spawn.faction);
              }));
    };
    const bool by_faction = std::ranges::count_if(scenario.spawns, could_be_hated) > most_spawns;
    config_.meters.summons_share =
        setup.meter("summons_share", Measure::share, config_.meters.fight_time);
    for (const Spawn& spawn : scenario.spawns) {
      const std::string name =
          "target_share." + (by_faction ? scenario.factions.names()[spawn.faction] : spawn.name);
      config_.meters.target_shares.push_back(
          could_be_hated(spawn) ? setup.meter(name, Measure::share, config_.meters.fight_time)
                                : Meter{});
    }
  }

  Config config_;
  std::vector<Draft> drafts_;
};

}  // namespace

ModelKind model_kind() {
  return {"hate", "",
          [](facade::Setup& setup, const Input& /*section*/) {
            return std::make_unique<HateModel>(behind(setup));
          },
          brawler};
}

}  // namespace skirmish::hate
