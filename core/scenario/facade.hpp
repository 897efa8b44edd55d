#pragma once

#include "core/base/symbols.hpp"
#include "core/scenario/definitions.hpp"

// What users' code sees of a scenario. The engine's class of each name derives from the one here,
// and `behind` leads from one to the other. The public headers give these the short names.
namespace skirmish {

/// How a metric comes from its counter.
enum class Measure : std::uint8_t {
  sum,
  time,
  time_each,  ///< Its time, over the count of the counter `whole`.
  present,
  distance,
  mean,   ///< Of samples in thousandths.
  share,  ///< Its time, over the time of the counter `whole`.
};

/// A change to a counter.
struct Reading {
  std::uint32_t counter = 0;
  std::int64_t sum = 0;
  std::int64_t running = 0;  ///< Clocks started, or samples taken.
};

/// The counter of a metric that a model defines. The default one counts toward nothing.
struct Meter {
  std::uint32_t counter = 0;

  [[nodiscard]] Reading add(std::int64_t amount = 1) const { return {counter, amount, 0}; }
  [[nodiscard]] Reading sample(std::int64_t thousandths) const { return {counter, thousandths, 1}; }
  /// For measures of time. Each start needs at most one stop.
  [[nodiscard]] Reading start(Tick now) const { return {counter, -now, 1}; }
  [[nodiscard]] Reading stop(Tick now) const { return {counter, now, -1}; }
};

namespace facade {

struct Scenario {
  int tick_ms = 40;
  Symbols symbols;

  /// Milliseconds as ticks, rounded up.
  [[nodiscard]] Tick ticks_for(std::int64_t ms) const {
    return static_cast<Tick>(std::min<std::int64_t>((ms + tick_ms - 1) / tick_ms, never));
  }
};

/// The ground, which never changes.
class Map {
 public:
  explicit Map(const Scenario& scenario) : scenario_(&scenario) {}

  [[nodiscard]] int width() const;
  [[nodiscard]] int height() const;
  /// Whether the tile is on the map, and not a wall.
  [[nodiscard]] bool walkable(Tile tile) const;

 private:
  const Scenario* scenario_;
};

/// A scenario while it is being loaded.
class Setup {
 public:
  virtual ~Setup() = default;

  /// The scenario as far as it has been read. States and skills come before types, and types before
  /// spawns.
  [[nodiscard]] virtual const Scenario& scenario() = 0;
  /// Gives the user a warning about a value, whose place is `Input::where`. `code` is the kind of
  /// finding that `lint` shows.
  virtual void warn(const Location& where, const char* code, const std::string& message) = 0;

  // Reading values. Each throws an `InputError` at the value if it is missing or will not do.

  /// Milliseconds, rounded up to ticks. The fallback is in ticks.
  [[nodiscard]] virtual Tick duration(const Input& ms, std::optional<Tick> fallback = {}) const = 0;
  /// A position that is on the map and not in a wall.
  [[nodiscard]] virtual Point floor(const Input& input) const = 0;
  /// A unit or a spawn, by name.
  [[nodiscard]] virtual std::vector<UnitId> units(const Input& name) const = 0;
  /// One of the scenario's `[skills]`. The reference lasts as long as the scenario.
  [[nodiscard]] virtual const SkillDef& skill(const Input& name) const = 0;
  /// One of the scenario's `[states]`: a buff or debuff.
  [[nodiscard]] virtual Symbol state(const Input& name) const = 0;
  /// One of the `[types]` that have been read so far.
  [[nodiscard]] virtual TypeId type(const Input& name) const = 0;

  // Declaring a model's words. Declaring one again gives the same symbol.

  /// Why a unit decided as it did. Diffs and events show it, coverage reports on it, and the metric
  /// `reason.NAME` counts it.
  virtual Symbol reason(std::string_view name) = 0;
  /// What a unit is about, such as "hunt". The metric `state_ms.NAME` times it.
  virtual Symbol ai_state(std::string_view name) = 0;
  /// A word that units of the type being read can send and hear. Each one sent is an event
  /// "message".
  virtual Symbol message(std::string_view name) = 0;
  /// Something that a unit does with `Thinker::act`. If `UnitType::actions` lists it, the metric
  /// `skill.NAME` counts it. With `where`, it is a skill that the user wrote there, and coverage
  /// reports on it.
  virtual Symbol action(std::string_view name, const Location& where = {}) = 0;
  /// A rule that coverage reports on. Returns what `Intent::rule` takes when it fires.
  virtual std::uint32_t rule(std::string name, const Location& where) = 0;
  /// A kind of event of the model's own, which expectations can count.
  virtual Symbol event(std::string_view name) = 0;
  /// A metric of the model's own.
  virtual Meter meter(std::string name, Measure measure) = 0;

  // Adding to the spawn that `Model::read_spawn` reads.

  /// A type of the model being read, with the engine's defaults.
  [[nodiscard]] virtual UnitType blank_type(std::string name) const = 0;
  virtual TypeId add_type(UnitType type, const Location& where) = 0;
  virtual std::uint32_t add_post(const Post& post) = 0;
  /// Adds a unit named `<spawn>#<number>`, or `<spawn>` without a number. It shares its mind with
  /// `squad`, if that is given.
  virtual UnitId add_unit(TypeId type, std::uint32_t post, std::optional<std::int64_t> number,
                          UnitId squad = {}) = 0;
};

}  // namespace facade
}  // namespace skirmish
