#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/angle.hpp"
#include "core/scenario/definitions.hpp"
#include "core/scenario/metric_plan.hpp"
#include "core/scenario/model.hpp"
#include "core/space/factions.hpp"
#include "core/space/map.hpp"
#include "core/space/sight.hpp"

namespace skirmish {

/// What a state does to stats when a unit of one type has applied it.
struct StateVariant {
  TypeId source = 0;
  Stats modify = {};
  Stats percent = {};  ///< Of the bearer's own value, in whole percent.
  /// Whether it lowers a resistance of 100 or more by only a fifth as much.
  bool fifth_on_immune = false;
  /// The part of a blow on a bearer that each other bearer takes too, if one unit marked both.
  Chance shared_damage = 0;
  /// The part that it stops of the damage that the bearer's resistances let through.
  Chance guard = 0;
};

/// A timed buff or debuff.
struct StateDef {
  Symbol name;
  Tick duration = never;
  Symbol group;  ///< A unit has at most one state of a group: the newest.
  Stats modify;
  std::vector<StateVariant> variants;  ///< Added to `modify`, for these sources.
  int stacks = 0;        ///< If above 0, applying it again adds to its strength, up to this.
  bool stun = false;     ///< It neither thinks nor moves.
  bool fear = false;     ///< It runs from the state's source, and uses no skill.
  bool silence = false;  ///< It uses only physical attacks.
  bool breaks_on_damage = false;
  bool shatters =
      false;  ///< A unit that dies with it, or of the blow that gives it, leaves no corpse.
  bool stops_regeneration = false;  ///< Of life.
  std::int64_t absorb = 0;          ///< The damage that it takes for each stack, before it ends.
  bool immune_physical = false;
  bool immune_magic = false;
  bool immune_plain = false;      ///< To blows that are not a scenario's skill.
  std::vector<Symbol> immune_to;  ///< To these skills.
  Tick period = 0;                ///< Between pulses.
  std::vector<Effect> pulses;     ///< Their amounts are multiplied by its strength.
  bool fades = false;             ///< Whether each pulse takes 1 from its strength.
  engine::Immunities immunities = {};

  /// Whether it keeps its bearer out of the fight until someone does it damage.
  [[nodiscard]] bool is_sleep() const { return breaks_on_damage && (stun || fear); }
  [[nodiscard]] bool is_stopped_by(const engine::Immunities& immune) const {
    return (immune.stun && stun) || (immune.fear && fear) || (immune.silence && silence) ||
           (immune.breaks_on_damage && breaks_on_damage) || (immune.absorb && absorb > 0) ||
           std::ranges::count(immune.states, name) > 0;
  }
};

struct Spawn {
  std::string name;
  FactionId faction = 0;
  bool waits = false;        ///< For an order, instead of entering at tick 0.
  Tick interval = 0;         ///< If above 0, its units enter one by one, this far apart.
  std::int64_t initial = 0;  ///< Those that enter at once all the same.
  std::vector<UnitId> units;
  /// Its `count` is 0. It has one unit all the same, which never enters, so that all that names the
  /// spawn still has someone to name.
  bool is_empty = false;
};

/// What never changes about a unit.
struct Identity {
  TypeId type = 0;
  FactionId faction = 0;
  std::uint32_t spawn = 0;
  std::uint32_t post = 0;
  std::uint32_t bucket = 0;  ///< Where its metrics are summed.
  UnitId squad;              ///< The first of the units that share its mind.
  UnitId owner;              ///< Its summoner.
};

enum class OrderKind : std::uint8_t { set, spawn, leave, model, effect };

/// One entry of `[[script]]`.
struct Order {
  Tick tick = 0;
  OrderKind kind = OrderKind::model;
  std::vector<UnitId> units;
  std::size_t index = 0;  ///< What the model returned when it read the order.
  std::optional<std::int64_t> hp;
  std::optional<std::int64_t> mana;
  std::optional<std::int64_t> shield;
  std::optional<Point> at;
  Effect effect = {};  ///< Which each unit has on itself.
};

enum class StopRule : std::uint8_t { last_tick, one_side_left };
constexpr std::array<std::string_view, 2> choices(StopRule /*tag*/) {
  return {"never", "one_side_left"};
}

/// Both ends are included.
struct SeedRange {
  std::uint64_t first = 1;
  std::uint64_t last = 1;
};

/// Seeds in ascending order, none twice.
using Seeds = std::vector<SeedRange>;

/// Reads "7", "1..100" or "1,5,10..20".
[[nodiscard]] Seeds parse_seeds(std::string_view text, const Location& where);

/// The events that an expectation counts. Members that are empty match anything.
struct EventPattern {
  Symbol kind;
  std::vector<UnitId> units;
  std::vector<UnitId> targets;
  Symbol detail;
  Symbol reason;
  std::optional<std::int64_t> value;
  Tick from = 0;
  Tick by = never;
};

namespace engine {

/// An order that waits for its `when`. Its `tick` is the delay.
struct Trigger {
  /// Either so many events, or else one of these units while it lives and meets all the rest.
  std::optional<EventPattern> events;
  std::int64_t count = 1;
  std::vector<UnitId> units;
  std::optional<std::int64_t> hp_below;  ///< In hundredths of a percent.
  std::optional<std::int64_t> hp_above;
  Symbol state;
  int stacks = 1;

  Order order;
  int number = 0;          ///< Its place in `[[script]]`, from 1.
  std::uint32_t rule = 0;  ///< For coverage.
};

/// The anomalies that an expectation counts.
struct AnomalyCheck {
  std::string kind;  ///< Or "any".
  std::string unit;  ///< Or a spawn, or empty for all.
};

/// What an expectation asks of a field of some units.
struct FieldCheck {
  std::vector<UnitId> units;
  std::optional<Tick> from;  ///< Without these two, it looks at the run's last tick.
  std::optional<Tick> by;
  bool ever = false;  ///< Whether it is enough that it holds in one of the ticks.

  std::size_t field = 0;              ///< Among `Simulation::fields`.
  std::optional<std::int64_t> entry;  ///< The first word of the list's entry that is meant.
  std::optional<std::size_t> part;    ///< Of the entry or field. Without one: how many entries.
  std::optional<std::int64_t> equals;
  std::string equals_text;
  Value key = {};    ///< For a field that may hold anything: the entry that is meant,
  Value datum = {};  ///< and what it must equal.
  std::optional<std::array<int, 4>> within;  ///< Tiles, for `part` and the part after it.
};

}  // namespace engine

/// One entry of `[[expect]]`: bounds on a metric, a count of events, a share of runs or a field.
struct Expectation {
  Location where;
  std::string label;
  std::size_t row = 0;  ///< Of the metric plan, if there is no pattern.
  std::optional<EventPattern> pattern;
  std::optional<std::int64_t> min;  ///< In thousandths.
  std::optional<std::int64_t> max;
  /// Whether the label names a share of all runs. A batch judges that, and no one run.
  bool is_share = false;
  std::optional<engine::FieldCheck> field = {};
  std::optional<engine::AnomalyCheck> anomaly = {};
};

/// A rule, skill, reason or node of a behaviour tree, whose use in a run is watched.
struct Probe {
  enum class Kind : std::uint8_t { rule, skill, reason, node };

  Kind kind = Kind::rule;
  std::string name;
  Location where;
  std::uint32_t counter =
      Counter::unused;    ///< Of a skill or reason. Intents name rules themselves.
  std::size_t model = 0;  ///< Whose reason it is.
  bool moot = false;      ///< Nothing in the scenario could make it fire.
};
constexpr std::array<std::string_view, 4> choices(Probe::Kind /*tag*/) {
  return {"rule", "skill", "reason", "node"};
}

/// The name of each item, as `Input::one_of` and `suggestion` take them.
[[nodiscard]] std::vector<std::string> names_of(const auto& items, const auto& name_of) {
  std::vector<std::string> names;
  for (const auto& item : items) names.emplace_back(std::invoke(name_of, item));
  return names;
}

/// A checked scenario. It never changes, so any number of runs can share it.
struct Scenario : facade::Scenario {
  std::string name;
  Tick ticks = 0;
  StopRule stop = StopRule::last_tick;
  bool standard_combat = false;  ///< For all blows, whatever rules the models bring.
  Seeds seeds;

  Map map;

  Factions factions;

  std::vector<StateDef> states;
  std::vector<SkillDef> skills;
  std::vector<UnitType> types;
  SymbolMap<std::size_t> state_number;  ///< From 1.
  SymbolMap<std::size_t> skill_number;

  std::vector<std::unique_ptr<Model>> models;
  std::vector<std::string> model_names;
  std::vector<Symbol> other_tags;  ///< Known, though only the types of other fights have them.
  std::vector<Spawn> spawns;
  std::vector<Post> posts;
  static constexpr std::int32_t unnumbered = std::numeric_limits<std::int32_t>::min();
  /// These three are indexed by `UnitId::raw()`, and leave out summons.
  BigVector<Identity> identities{Identity{}};
  std::vector<std::int32_t> unit_numbers{unnumbered};  ///< What follows the "#" in their names.
  BigVector<std::uint64_t> unit_keys{0};
  std::vector<UnitId> masters;  ///< Likewise: whose pet each is. Empty if no model has pets.

  std::vector<Order> script;              ///< By tick, then in file order.
  std::vector<engine::Trigger> triggers;  ///< In file order.
  /// What it uses of the things that have tables of their own. A run has only those tables.
  struct {
    bool casts = false;
    bool projectiles = false;
    bool grounds = false;
    bool fight_clocks = false;
    bool links = false;  ///< States with `shared_damage`, which need no table.
    bool sleep = false;  ///< A model whose units may `Thinker::sleep`.
    bool fear = false;
    bool control = false;  ///< States with `fear`, `silence` or `breaks_on_damage`.
    bool shields = false;
    bool absorbs = false;
    bool reflection = false;
    bool reactions = false;  ///< Any of the last five, or `links`: damage does more than take life.
  } uses;
  /// The engine's words that only a scenario which uses their mechanic has.
  struct {
    Symbol absorb;     ///< An event.
    Symbol reflected;  ///< The detail of a `drain` event.
    Symbol fear;       ///< A reason.
  } words;
  MetricPlan metrics;
  std::vector<Expectation> expectations;
  std::vector<Probe> probes;

  /// The scenario as TOML that needs no other file.
  std::string resolved;

  /// Empty for the none unit.
  [[nodiscard]] std::string unit_name(UnitId unit) const {
    if (!unit) return "";
    const std::string& spawn = spawns[identities[unit.raw()].spawn].name;
    const std::int32_t number = unit_numbers[unit.raw()];
    return number == unnumbered ? spawn : spawn + "#" + std::to_string(number);
  }
  [[nodiscard]] const StateDef& state(Symbol symbol) const {
    return states[state_number[symbol] - 1];
  }
  /// Null if the symbol is not a skill's name.
  [[nodiscard]] const SkillDef* skill(Symbol symbol) const {
    return skill_number[symbol] == 0 ? nullptr : &skills[skill_number[symbol] - 1];
  }
  [[nodiscard]] std::vector<std::string> state_names() const {
    return names_of(states, [&](const StateDef& each) { return symbols.name(each.name); });
  }
  /// Those of all its types, and its `other_tags`. One may come more than once.
  [[nodiscard]] std::vector<std::string> tag_names() const {
    std::vector<std::string> names =
        names_of(other_tags, [&](Symbol tag) { return symbols.name(tag); });
    for (const UnitType& type : types) {
      for (const Symbol tag : type.tags) names.push_back(symbols.name(tag));
    }
    return names;
  }
  /// Whether it has a melee, ranged or area skill.
  [[nodiscard]] bool can_attack(const UnitType& type) const {
    return std::any_of(type.skills.begin(), type.skills.end(),
                       [&](Symbol s) { return skill(s)->is_attack(); });
  }
};

[[nodiscard]] inline const Scenario& behind(const facade::Scenario& scenario) {
  return static_cast<const Scenario&>(scenario);
}

/// Checks a document whose imports are resolved. Throws an `InputError` at the first fault.
[[nodiscard]] std::shared_ptr<const Scenario> load_scenario(Value document,
                                                            const Registry& registry,
                                                            Warnings& warnings);
/// Loads the scenario of a replay or a result folder, which an earlier release may have written.
[[nodiscard]] std::shared_ptr<const Scenario> load_stored_scenario(Value document,
                                                                   const Registry& registry);

}  // namespace skirmish
