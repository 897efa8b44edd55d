#include "core/models/models.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/calendar.hpp"
#include "core/base/text.hpp"
#include "core/models/automata/breeder.hpp"
#include "core/models/automata/classes.hpp"

namespace skirmish::automata {
namespace {

constexpr Range any_tiles{0, limits::map_side};
constexpr Range any_id{0, 9999};

/// The parameters that `[mu]` gives to all monsters, and a type's or spawn's `ai` to its own.
struct Settings {
  Params params;
  std::vector<Input> reinforcements;

  /// `common` is `[mu]`. Keys that neither table has take the evaluator's own values.
  Settings(Setup& setup, TableReader& common, TableReader& own) {
    constexpr Range any_period{1, limits::duration_ms};
    const auto key = [&](const char* name) { return own[name] ? own[name] : common[name]; };
    params.evaluator = key("evaluator").choice<Evaluator>(Evaluator::spec);
    const bool webzen = params.evaluator == Evaluator::webzen;
    params.period = key("period_ms").integer(any_period, webzen ? 1011 : 100);
    params.viewport_period =
        setup.scenario().ticks_for(key("viewport_ms").integer(any_period, 1000));
    params.viewport.range = key("viewport_range").small(any_tiles, webzen ? 15 : 10);
    params.target_range = key("target_range").small(any_tiles, 7);
    params.viewport.needs_sight = key("sight").flag(false);
    params.viewport.forgets_unseen = key("forget_unseen").flag(webzen);
    // MuEmu doesn't know an enemy that comes back into view.
    params.viewport.lists_twice = params.evaluator == Evaluator::muemu;
    params.viewport.slots = static_cast<std::size_t>(
        key("aggro_slots").integer({1, most_watch_slots}, webzen ? 100 : 20));
    reinforcements = key("reinforcements").one_or_more();
  }
};

Config config_for(const Input& server) {
  Config config{};
  config.server = read_server_settings(server);
  return config;
}

std::int64_t read_clock(const Input& clock) {
  const std::optional<std::int64_t> seconds = parse_calendar_time(clock.text("2000-01-01 00:00"));
  if (!seconds) clock.mismatch("a date and time such as \"2026-12-25 20:30\"");
  return *seconds;
}

std::map<Symbol, int> read_skill_numbers(Setup& setup, const Input& table) {
  std::map<Symbol, int> numbers;
  for (const Input& entry : table.entries()) {
    const Value name = Value::text(entry.name(), entry.value().key_where());
    numbers[setup.skill(Input(name, "skill")).name] = entry.small(any_id);
  }
  return numbers;
}

/// A type that was written for the standard rules would hit one time in twenty, with no sign of
/// why.
void warn_of_missing_rates(Setup& setup, const Formula& formula) {
  const Scenario& scenario = setup.scenario();
  const bool any_evades = std::ranges::any_of(scenario.types, [&](const UnitType& type) {
    return type.formula == &formula && type.stats[Stat::defence_rate] > 0;
  });
  for (const UnitType& type : scenario.types) {
    if (any_evades && !scenario.standard_combat && scenario.can_attack(type) &&
        type.stats[Stat::attack_rate] == 0) {
      setup.warn(
          type.where, "no-attack-rate",
          quote(type.name) + " has no \"attack_rate\", so by MU's rules only 5% of its blows land");
    }
  }
}

class AutomataModel final : public Model {
 public:
  AutomataModel(Setup& setup, TableReader section)
      : section_(std::move(section)),
        rows_(section_, section_["evaluator"].choice<Evaluator>(Evaluator::spec) == Evaluator::spec
                            ? nullptr
                            : &setup.warnings()),
        config_(config_for(section_["server"])),
        linker_(rows_, accounts_, read_clock(section_["clock"]),
                read_skill_numbers(setup, section_["skill_numbers"]), config_.server.later_season),
        formula_(section_["player_damage_percent"].integer({0, 10'000}, 100)),
        breeder_(rows_, accounts_, linker_, formula_, config_, read_rates(section_["rates"])),
        items_(section_["items"].entries()),
        short_push_(section_["short_push"].one_or_more()) {
    (void)Settings(setup, section_, section_);
    section_.finish();
    declare_words(setup, section_.where());
  }

  void read_type(facade::Setup& handle, TypeId id, TableReader& ai, UnitType& type) override {
    Setup& setup = behind(handle);
    const Settings settings(setup, section_, ai);
    TypeConfig type_config;
    type_config.params = settings.params;
    const Input monster = ai["monster"];
    const Input units = ai["unit"];
    const int map = ai["map"].small(any_id, -1);
    if (monster)
      breeder_.adopt_class(setup, monster.small(any_id), map, monster.where(),
                           static_cast<bool>(units), type, type_config);
    Nature& nature = type_config.nature;
    nature.view_range = ai["view_range"].small(any_tiles, nature.view_range);
    nature.attack_delay = ai["attack_ms"].integer({0, limits::duration_ms}, nature.attack_delay);
    nature.leash = ai["leash"].small(any_tiles, nature.leash);
    type_config.attack_range = ai["attack_range"].small(any_tiles, type_config.attack_range);
    type_config.move_range = ai["move_range"].small(any_tiles, type_config.move_range);
    if (map >= 0) {
      type_config.waypoints = waypoints_of(map);
      if (type_config.waypoints.empty() && breeder_.custom_rows(type_config.monster_class).empty())
        ai["map"].fail(
            "mu.waypoint has no rows for this map, and mu.custom_monster none for the class");
    }
    if (units &&
        (units.value().children().size() > type_config.ai.size() || units.one_or_more().empty())) {
      units.mismatch("a unit's number, or [StartAI, AI1, AI2, AI3]");
    }
    for (std::size_t slot = 0; const Input& unit : units.one_or_more())
      type_config.ai[slot++] = linker_.unit(setup, unit.small({0, 99}), unit.where());
    read_mayas_keys(id, ai, type, type_config);
    add_breed(setup, id, std::move(type_config), settings, type);
  }

  void read_spawn(facade::Setup& handle, TableReader& spawn) override {
    Setup& setup = behind(handle);
    TableReader ai(spawn["ai"], "for a group of model \"automata\"");
    const Settings settings(setup, section_, ai);
    ai.finish();
    const Input number = spawn["group"];
    if (!number && spawn["map"]) return place_listed(setup, spawn, settings);
    const int id = number.small({0, 49});
    const std::map<int, const Value*> members =
        numbered(rows_.get("group", id, number.where()), "member");
    if (members.empty()) number.fail(fmt::format("group {} has no members", id));
    if (config_.groups.contains(id))
      number.fail(fmt::format("group {} is in an earlier spawn already", id));

    Group& group = config_.groups[id];
    group.number = id;
    for (const auto& [guid, cells] : members) {
      const Row row(*cells);
      accounts_.add("group", fmt::format("{}.member.{}", id, guid), row);
      for (const char* column : {"Monster", "X", "Y"}) {
        if (!row.has(column))
          throw InputError(
              row.where(),
              fmt::format("the member lacks {}; set mu.group.{}.member.{}.{} in the scenario",
                          quote(column), id, guid, column));
      }
      const TypeId type = add_row_type(setup, row, &group, settings);
      const UnitId unit =
          setup.add_unit(type, setup.add_post(post_of(setup, type, row, settings.params)),
                         members.size() > 1 ? std::optional(guid) : std::nullopt,
                         group.members.empty() ? UnitId() : group.members.front());
      group.members.push_back(unit);
      if (row["Rank"] == 0 && !group.leader) group.leader = unit;
    }
  }

  [[nodiscard]] std::vector<std::string> verbs() const override { return {"order"}; }

  std::size_t read_order(facade::Setup& setup, std::size_t /*verb*/, TableReader& order,
                         std::span<const UnitId> units) override {
    const auto slot = static_cast<std::size_t>(order["ai"].integer({0, 3}));
    for (const UnitId unit : units) {
      const TypeId type = behind(setup).scenario().identities[unit.raw()].type;
      if (config_.type_config(type)->ai[slot] == nullptr) breeder_.allow_default_ai(behind(setup));
    }
    return slot;
  }

  void link(facade::Setup& handle) override {
    Setup& setup = behind(handle);
    link_reinforcements(setup);
    link_maya(setup);
    breeder_.finish(setup);
    for (const Input& name : short_push_) {
      for (const TypeId type : setup.types_called(name)) config_.short_push.insert(type);
    }
    for (const Input& wearer : items_) {
      const Value name = Value::text(wearer.name(), wearer.value().key_where());
      const std::vector<TypeId> types = setup.types_called(Input(name, "type"));
      for (const Input& item : wearer.items()) {
        if (item.value().children().size() != 2)
          wearer.mismatch("a list of items, [[group, index], ...]");
        const int group = item.items()[0].small(any_id);
        for (const TypeId type : types)
          config_.items.emplace(type, group, item.items()[1].integer(any_id));
      }
    }
    config_.units = linker_.linked_units();
    if (linker_.links(ElementType::change_ai)) breeder_.allow_default_ai(setup);
    link_immunities(setup);
    if (linker_.links(ElementType::teleport) || linker_.links(SkillEffect::blink)) {
      config_.absences.teleporting = add_absence(setup, "mu.teleporting");
      formula_.set_teleporting(config_.absences.teleporting);
    }
    report_unread_settings(setup, section_["server"], config_, linker_);
    warn_of_missing_rates(setup, formula_);
    if (!setup.is_stored) accounts_.settle(setup);
    rows_.warn_of_idle_changes(setup);
  }

  void prune(Value& section) const override {
    rows_.prune(section);
    if (Value* server = section.find("server")) {
      server->erase("unread");
      if (server->children().empty()) section.erase("server");
    }
  }

  void describe(const facade::Scenario& scenario, TypeId type, Value& sheet) const override {
    fill_sheet(behind(scenario), *config_.type_config(type), sheet);
  }

  [[nodiscard]] bool may_give(const facade::Scenario& /*scenario*/, Symbol reason) const override {
    return is_possible(config_, reason);
  }

  [[nodiscard]] std::unique_ptr<Brain> start(const facade::World& /*world*/) const override {
    return start_brain(config_);
  }

 private:
  void declare_words(Setup& setup, const Location& where) {
    for (int type = 0; type <= static_cast<int>(Transition::support_heal); ++type) {
      const std::string_view reason = reason_for(static_cast<Transition>(type));
      if (!reason.empty()) setup.reason(reason);
    }
    config_.reasons = {setup.reason("no_rule"), setup.reason("element_failed"), {}};
    config_.actions = {setup.action("mu.attack"), setup.action("mu.area_attack"),
                       setup.action("mu.immunity"), setup.action("mu.reinforce"),
                       setup.action("mu.teleport")};
    config_.events = {setup.event("transition"), setup.event("ai_change")};
    for (std::size_t i = 0; i < state_count; ++i)
      config_.state_names[i] = setup.ai_state(choices(State{})[i]);
    immunities_ = add_immunities(setup, "", where);
  }

  static std::array<Symbol, 2> add_immunities(Setup& setup, const std::string& suffix,
                                              const Location& where) {
    std::array<Symbol, 2> names;
    for (const bool physical : {true, false}) {
      StateDef state;
      state.name = setup.scenario().symbols.intern(
          (physical ? "mu.immune_physical" : "mu.immune_magic") + suffix);
      (physical ? state.immune_physical : state.immune_magic) = true;
      names[physical ? 0 : 1] = state.name;
      setup.add_state(std::move(state), where);
    }
    return names;
  }

  static Symbol add_absence(Setup& setup, const char* name) {
    StateDef& state = setup.edit_state(setup.scenario().symbols.intern(name));
    state.immune_physical = state.immune_magic = true;
    return state.name;
  }

  /// MuEmu's have names of their own only where a scenario has another evaluator too.
  void link_immunities(Setup& setup) {
    std::array<std::vector<TypeConfig*>, 2> by_muemu;
    for (const TypeId id : config_.type_configs.types()) {
      TypeConfig& type_config = config_.type_configs[id];
      by_muemu[type_config.params.evaluator == Evaluator::muemu ? 1 : 0].push_back(&type_config);
    }
    for (TypeConfig* type_config : by_muemu[0]) type_config->immunities = immunities_;
    if (by_muemu[1].empty()) return;
    if (!by_muemu[0].empty()) immunities_ = add_immunities(setup, ".muemu", section_.where());
    linker_.make_muemu_immunities(setup.scenario(), setup.edit_state(immunities_[0]),
                                  setup.edit_state(immunities_[1]));
    for (TypeConfig* type_config : by_muemu[1]) type_config->immunities = immunities_;
  }

  void read_mayas_keys(TypeId id, TableReader& ai, UnitType& type, TypeConfig& type_config) {
    const Input hands = ai["hands"];
    const Input wave = ai["wave"];
    if (wave && !hands) wave.fail(R"("wave" needs "hands", the spawn that comes after it)");
    if (!hands) return;
    if (type_config.monster_class != maya_class || type_config.ai[0] != nullptr)
      hands.fail(fmt::format(R"("hands" is for Maya, whose "monster" is {} and who has no "unit")",
                             maya_class));
    type_config.routine = Routine::maya;
    type_config.nature.conduct = Conduct::passive;
    type.solid = false;
    mayas_.push_back({id, hands, wave});
  }

  void link_maya(Setup& setup) {
    std::set<TypeId> directed;
    for (const auto& [id, hands, wave] : mayas_) {
      TypeConfig& maya = config_.type_configs[id];
      maya.hands = setup.units(hands);
      if (wave) maya.wave = setup.units(wave);
      for (const UnitId hand : maya.hands)
        directed.insert(setup.scenario().identities[hand.raw()].type);
    }
    for (const TypeId id : config_.type_configs.types()) {
      if (config_.type_configs[id].monster_class == maya_class &&
          config_.type_configs[id].routine != Routine::maya) {
        report_approximation(setup, setup.scenario().types[id].where,
                             "Maya is an ordinary monster here, as she has no `ai.hands`; in the "
                             "game she can't be hurt, and the fight is with her hands");
      }
      if (!is_mayas_hand(config_.type_configs[id].monster_class) || directed.contains(id)) continue;
      report_approximation(setup, setup.scenario().types[id].where,
                           "Maya's hand fights without her broken shower, as no type of her class "
                           "names its spawn in `ai.hands`");
    }
  }

  void link_reinforcements(Setup& setup) {
    for (const auto& [type, name] : reinforcements_) {
      std::vector<std::vector<UnitId>>& lists = config_.type_configs[type].reinforcements;
      for (const UnitId unit : setup.units(name)) {
        if (lists.empty() || !copies_.contains(unit)) lists.emplace_back();
        lists.back().push_back(unit);
      }
    }
  }

  /// The monsters that the spawn lists have for a map. Traps and those that never attack are left
  /// out.
  void place_listed(Setup& setup, TableReader& spawn, const Settings& settings) {
    const Input map = spawn["map"];
    const int number = map.small(any_id);
    const int stage = spawn["stage"].small(any_id, -1);
    const bool events = spawn["events"].flag(false);
    const int copies = spawn["copies"].small({1, 99}, 1);
    const std::vector<Row> rows = rows_.select("spawn", [&](const Row& row) {
      return row["Map"] == number && row["Stage"] == stage && (events || row["Event"] < 1);
    });
    std::map<std::pair<int, int>, TypeId> types;  // By class and leash.
    std::int64_t placed = 0;
    for (const Row& row : rows) {
      const Value* cells = rows_.follow("monster", row["Monster"], row.where());
      if (cells == nullptr || !is_hunted(row["Monster"], Row(*cells))) continue;
      const std::optional<Tile> place = place_of(row, setup.scenario().map);
      if (!place) {
        setup.warnings().push_back(placing_fault(row, setup.scenario().map));
        continue;
      }
      const auto [type, is_new] = types.try_emplace({row["Monster"], row["Range"]});
      if (is_new) type->second = add_row_type(setup, row, nullptr, settings);
      Post post{centre(*place)};
      if (const auto box = box_of(row); box[0] != box[1]) post.box = box;
      if (stage < 0 && row["Event"] < 1)
        post.respawn = let_respawn(setup, type->second, Row(*cells));
      const std::uint32_t index = setup.add_post(post);
      accounts_.add("spawn", "", row);
      for (int i = 0; i < count_of(row) * copies; ++i) {
        const UnitId unit = setup.add_unit(type->second, index, placed++);
        if (i % copies > 0) copies_.insert(unit);
      }
    }
    if (placed == 0) {
      map.fail(
          fmt::format("mu.spawn has no monster to place on map {}; name the spawn lists with "
                      R"(`import.mu_spawns`, and see "stage" and "events")",
                      number));
    }
  }

  /// Returns the time from a death to the respawn. A server removes a dead monster whose Attribute
  /// is that of a summoned or an event's monster.
  Tick let_respawn(Setup& setup, TypeId type, const Row& monster) {
    if (monster["Attribute"] >= 60 && monster["Attribute"] <= 62) return never;
    config_.type_configs[type].regenerates = true;
    config_.absences.respawning = add_absence(setup, "mu.respawning");
    formula_.add_regenerating(type);
    return setup.scenario().ticks_for((std::int64_t{std::max(monster["RegenTime"], 0)} + 1) * 1000);
  }

  std::vector<Tile> waypoints_of(int map) {
    std::vector<Tile> tiles;
    for (const Row& row : rows_.select("waypoint", "Map", map)) {
      accounts_.add("waypoint", "", row);
      tiles.push_back({std::min(row["X"], limits::map_side), std::min(row["Y"], limits::map_side)});
    }
    return tiles;
  }

  /// For a member of `group`, or without one, for a row of the spawn lists.
  TypeId add_row_type(Setup& setup, const Row& row, const Group* group, const Settings& settings) {
    UnitType type = setup.blank_type(fmt::format("mu.monster.{}", row["Monster"]));
    TypeConfig type_config;
    type_config.params = settings.params;
    const bool is_member = group != nullptr;
    breeder_.adopt_class(setup, row["Monster"], row["Map"],
                         is_member ? row.where("Monster") : row.where(), is_member, type,
                         type_config);
    if (is_member) {
      for (std::size_t slot = 0; const char* column : ai_columns)
        type_config.ai[slot++] = linker_.unit(setup, row[column], row.where(column));
      type_config.group = group;
      type_config.returns = row["RegenType"] != -1;
      type_config.waypoints = waypoints_of(row["Map"]);
    } else if (row.has("Range")) {
      type_config.nature.leash = row["Range"];
    }
    add_breed(setup, static_cast<TypeId>(setup.scenario().types.size()), std::move(type_config),
              settings, type);
    return setup.add_type(std::move(type), row.where());
  }

  Post post_of(Setup& setup, TypeId type, const Row& row, const Params& params) {
    constexpr int scatter = 10;
    const Tile tile{row["X"], row["Y"]};
    setup.require_floor(tile, row.where("X"), "the member's place");
    Post post{centre(tile), row["CreateType"] == 1 ? scatter * one_tile : 0};
    post.starts_dead =
        params.evaluator == Evaluator::webzen && row.has("CreateType") && row["CreateType"] == -1;
    // MuEmu looks for the member's place in the spawn lists, and finds none.
    if (row["RegenType"] == 0 && params.evaluator != Evaluator::muemu)
      post.respawn =
          let_respawn(setup, type, Row(rows_.get("monster", row["Monster"], row.where())));
    return post;
  }

  void add_breed(Setup& setup, TypeId id, TypeConfig type_config, const Settings& settings,
                 UnitType& type) {
    for (const Input& name : settings.reinforcements) reinforcements_.emplace_back(id, name);
    breeder_.add_breed(setup, id, std::move(type_config), type);
  }

  TableReader section_;  // Serves only until `link`.
  Rows rows_;
  Accounts accounts_;
  Config config_;
  Linker linker_;
  MuFormula formula_;
  Breeder breeder_;
  std::array<Symbol, 2> immunities_;
  std::set<UnitId> copies_;  // Each is a further copy of the unit before it.

  // These point into the document, and serve only until `link`.

  struct Maya {
    TypeId type;
    Input hands;
    Input wave;
  };
  std::vector<Input> items_;
  std::vector<Input> short_push_;
  std::vector<Maya> mayas_;
  std::vector<std::pair<TypeId, Input>> reinforcements_;
};

}  // namespace

ModelKind model_kind() {
  return {"automata",
          "mu",
          [](facade::Setup& setup, const Input& section) {
            return std::make_unique<AutomataModel>(behind(setup), TableReader(section, "in [mu]"));
          },
          brawler_toml(),
          "",
          {"default_ai"}};
}

}  // namespace skirmish::automata
