#include "core/models/models.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/document/edit.hpp"
#include "core/document/toml.hpp"
#include "core/models/bot/config.hpp"
#include "core/scenario/load/setup.hpp"
#include "core/sim/ai/brain.hpp"
#include "core/sim/world/event.hpp"

namespace skirmish::bot {
namespace {

constexpr Range any_count{0, 1'000'000};
constexpr Range any_tiles{0, limits::map_side};
constexpr Range skill_points{0, 100};

// Doom's figures, in tiles and milliseconds.
const char* const stock_weapons = R"(
pistol = { damage = 5, dice = 3, period_ms = 400, distance = 4, preference = 1 }
shotgun = { damage = 5, dice = 3, pellets = 7, spread = 5.6, period_ms = 1057, distance = 3, ammo = 8, max_ammo = 50, preference = 2 }
rocket = { damage = 20, dice = 8, speed = 10.9375, radius = 0.172, splash = 128, period_ms = 571, distance = 7, min_range = 2.1875, ammo = 5, max_ammo = 50, preference = 3 }
plasma = { damage = 5, dice = 8, speed = 13.672, radius = 0.203, period_ms = 85, distance = 5, ammo = 40, max_ammo = 300, preference = 4 }
)";

const char* const brawler = R"(
[bot.weapons]
plasma = { damage = 100, dice = 1, period_ms = 1000, max_ammo = 0, distance = 1.5 }

[types.brawler]
model = "bot"
hp = 1000
speed = 5
ai = { weapons = ["plasma"], aim = 100, reaction = 100, sight_range = 8, dodge_range = 8, period_ms = 200 }
)";

int read_angle(const Input& degrees, Range range, int fallback) {
  return static_cast<int>(degrees.scaled(range, 65'536, std::int64_t{fallback} * 65'536) / 360);
}

Weapon read_weapon(Setup& setup, const Input& entry) {
  Setup::check_name(entry.name(), entry.value().key_where());
  TableReader table(entry, "for a weapon");
  Weapon weapon;
  weapon.name = setup.action(entry.name(), entry.where());
  weapon.damage = table["damage"].small({1, any_count.high});
  weapon.dice = table["dice"].small({1, 1000}, 1);
  const std::int64_t speed = table["speed"].distance({0, limits::tiles_per_second}, 0);
  weapon.speed = static_cast<Distance>((speed * setup.scenario().tick_ms + 999) / 1000);
  weapon.pellets = table["pellets"].small({1, speed > 0 ? 1 : 100}, 1);
  weapon.spread = read_angle(table["spread"], {0, 90}, 0);
  weapon.radius = table["radius"].distance({0, 4}, 0);
  weapon.splash = table["splash"].small({0, 2048}, 0);
  weapon.period = setup.period(table["period_ms"]);
  weapon.distance = table["distance"].distance(any_tiles, 5 * one_tile);
  weapon.min_range = table["min_range"].distance(any_tiles, 0);
  weapon.max_ammo = table["max_ammo"].small(any_count, table["ammo"].small(any_count, 0));
  weapon.ammo = std::min(table["ammo"].small(any_count, weapon.max_ammo), weapon.max_ammo);
  weapon.preference = table["preference"].small(any_count, 5);
  table.finish();
  return weapon;
}

class BotModel final : public Model {
 public:
  BotModel(Setup& setup, TableReader section) : item_tables_(section["items"].entries()) {
    config_.free_for_all = section["free_for_all"].flag(false);
    Value weapons = parse_toml(stock_weapons, "the stock weapons");
    if (const Input own = section["weapons"]; !own.entries().empty()) overlay(weapons, own.value());
    section.finish();
    for (const Input& entry : Input(weapons).entries()) {
      config_.weapons.push_back(read_weapon(setup, entry));
      weapon_names_.push_back(entry.name());
    }

    config_.reasons = {setup.reason("dodge"),   setup.reason("fight"), setup.reason("seek_health"),
                       setup.reason("fetch"),   setup.reason("hunt"),  setup.reason("resume"),
                       setup.reason("give_up"), setup.reason("roam")};
    config_.states = {setup.ai_state("dodge"), setup.ai_state("fight"), setup.ai_state("travel"),
                      setup.ai_state("roam")};
    config_.pickup_event = setup.event("pickup");
    setup.scenario().uses.projectiles = true;
    setup.share_of_state("roam_share", config_.states.roam);
    config_.meters = {setup.meter("frags", Measure::sum), setup.meter("pickups", Measure::sum),
                      setup.meter("missiles", Measure::sum),
                      setup.meter("missile_accuracy", Measure::mean),
                      setup.meter("missile_hit_share", Measure::mean)};
  }

  void read_type(facade::Setup& handle, TypeId id, TableReader& ai, UnitType& type) override {
    Setup& setup = behind(handle);
    const Scenario& scenario = setup.scenario();
    TypeConfig& own = config_.type_configs.add(id);
    const Span memory = ai["memory"].choice<Span>(Span::lists);
    own.destination_memory = ai["destination_memory"].choice<Span>(memory);
    own.enemy_memory = ai["enemy_memory"].choice<Span>(memory);
    own.missile_memory = ai["missile_memory"].choice<Span>(memory);
    own.overwrite = ai["overwrite"].flag(false);
    own.enemy_choice = ai["enemy_choice"].choice<EnemyChoice>(own.enemy_choice);
    if (own.overwrite && own.enemy_memory == Span::lists && own.missile_memory == Span::lists)
      setup.warn(ai["overwrite"].where(), "no-effect",
                 R"(this changes nothing unless "memory" is "single")");
    if (ai["enemy_choice"] && own.enemy_memory == Span::single)
      setup.warn(ai["enemy_choice"].where(), "no-effect",
                 R"(this changes nothing unless "memory" is "lists")");
    own.aim = ai["aim"].small(skill_points, own.aim);
    own.reaction = ai["reaction"].small(skill_points, own.reaction);
    own.self_preservation = ai["self_preservation"].small(skill_points, own.self_preservation);
    own.period = setup.period(ai["period_ms"], tics_in_ms(1));
    own.patience = setup.period(ai["patience_ms"], tics_in_ms(140));
    own.turn_rate = static_cast<int>(std::clamp<std::int64_t>(
        std::int64_t{read_angle(ai["turn_rate"], {1, 100'000}, 525)} * scenario.tick_ms / 1000, 1,
        32'768));
    own.sight = ai["sight_range"].distance({1, limits::map_side}, 24 * one_tile);
    own.dodge_range = ai["dodge_range"].distance({0, 64}, 687 * map_unit);
    own.view = heading_of(static_cast<Angle>(read_angle(ai["field_of_view"], {0, 360}, 120) / 2));
    own.missile_view =
        heading_of(static_cast<Angle>(read_angle(ai["missile_view"], {0, 360}, 90) / 2));
    if (const Input facing = ai["facing"])
      own.facing = static_cast<Angle>(read_angle(facing, {0, 360}, 0));
    const Input weapons = ai["weapons"];
    for (const Input& name : weapons.items()) own.weapons.push_back(&weapon_named(name));
    if (!weapons) own.weapons = {config_.weapons.data()};

    type.hp = 100;
    type.speed = 1667 * map_unit * 35 / 100;
    type.uses_skills = false;
    type.armour = true;
    type.free_for_all = config_.free_for_all;
    type.dodge_range = own.dodge_range;
    type.hears = notice_mask(NoticeKind::attacked);
    type.asks_who_targets = false;
    for (const Weapon& weapon : config_.weapons) {
      SkillDef& skill = type.own_skills.emplace_back();
      skill.name = weapon.name;
      skill.kind = SkillKind::ranged;
      skill.homing = false;
      skill.girth = weapon.radius;
      skill.model_impact = true;
      type.actions.push_back(weapon.name);
    }
  }

  void link(facade::Setup& setup) override {
    for (const Input& entry : item_tables_) read_items(behind(setup), entry);
    item_tables_.clear();
  }

  [[nodiscard]] std::unique_ptr<Brain> start(const facade::World& /*world*/) const override {
    return start_brain(config_);
  }

 private:
  [[nodiscard]] const Weapon& weapon_named(const Input& name) const {
    return config_.weapons[name.one_of(weapon_names_, "weapon")];
  }

  void read_items(Setup& setup, const Input& entry) {
    TableReader table(entry, "");
    Item item;
    item.name = setup.scenario().symbols.intern(entry.name());
    item.kind = table["kind"].choice<ItemKind>();
    table.set_context("for an item of kind " + quote(table["kind"].text()));
    int usual = item.kind == ItemKind::health ? 25 : 100;
    if (item.kind == ItemKind::weapon || item.kind == ItemKind::ammo) {
      item.weapon = &weapon_named(table["weapon"]);
      usual = item.weapon->ammo;
      if (item.kind == ItemKind::ammo && item.weapon->max_ammo == 0)
        table["weapon"].fail("this weapon needs no ammunition");
    }
    item.amount = table["amount"].small({1, any_count.high}, usual);
    const Tick respawn = setup.duration(table["respawn_ms"], setup.scenario().ticks_for(30'000));

    UnitType type = setup.blank_type("item." + entry.name());
    type.hp = 1;
    type.speed = 0;
    type.solid = false;
    type.prop = true;
    type.asks_who_targets = false;
    const TypeId id = setup.add_type(std::move(type), entry.where());
    config_.item_types.add(id, item);

    const Input at = table["at"];
    const std::vector<Input> places = setup.points(at);
    table.finish();
    setup.add_prop_spawn(entry.name(), entry.value().key_where());
    for (std::int64_t i = 0; i < std::ssize(places); ++i) {
      const Post post{setup.floor(places[static_cast<std::size_t>(i)]), 0, respawn};
      config_.items.push_back(setup.add_unit(id, setup.add_post(post),
                                             places.size() > 1 ? std::optional(i) : std::nullopt));
    }
  }

  Config config_;
  std::vector<std::string> weapon_names_;
  std::vector<Input> item_tables_;  // They point into the document, and serve only until `link`.
};

}  // namespace

ModelKind model_kind() {
  return {"bot",
          "bot",
          [](facade::Setup& setup, const Input& section) {
            return std::make_unique<BotModel>(behind(setup), TableReader(section, "in [bot]"));
          },
          brawler,
          "",
          {"steady"}};
}

}  // namespace skirmish::bot
