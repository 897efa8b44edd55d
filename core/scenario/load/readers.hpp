#pragma once

#include "core/scenario/load/setup.hpp"
#include "core/state/fields.hpp"

// The parts of a scenario, in the order in which `load_scenario` reads them.
namespace skirmish {

inline constexpr Range any_amount{0, limits::amount};
inline constexpr int most_stacks = 10'000;

/// The key of a state or a skill.
[[nodiscard]] Symbol read_name(Setup& setup, const Input& entry);

/// Text as it is, and any other value as TOML.
[[nodiscard]] inline std::string as_typed(const Input& input) {
  return input.is(Value::Kind::text) ? input.text() : print_inline(input.value());
}

/// A number of stacks that the state can have; by default 1.
[[nodiscard]] int read_stacks(const Input& stacks, const StateDef& state);

/// Brings a scenario of an earlier release up to date, by dropping its models' `retired_keys`. Each
/// gets a warning. It throws if the command line turns one off, as that can't be obeyed.
void migrate_scenario(Value& document, const Registry& registry, Warnings& warnings);
[[nodiscard]] Map read_map(const Input& map);
[[nodiscard]] Factions read_factions(const Input& factions);
void read_states(Setup& setup, const Input& states);
/// `types` gives the names that summoning skills may use.
void read_skills(Setup& setup, const Input& skills, const Input& types);
void read_tags(Setup& setup, const Input& list, std::vector<Symbol>& tags);
void read_types(Setup& setup, const Input& types);
void read_spawns(Setup& setup, const Input& spawns);
/// Once models have added their types, skills and states: notes which mechanics of those the
/// scenario `uses`, and declares their words.
void note_mechanics(Setup& setup, const Input& skills);
void read_script(Setup& setup, const Input& script);

/// The metrics that every subject has. They come before all that are declared.
[[nodiscard]] std::vector<MetricDef> basic_metrics();
/// Lays out the subjects and rows, including the single units that `expectations` name.
void plan_metrics(Setup& setup, const Input& expectations);
/// Reads which events a trigger counts.
[[nodiscard]] EventPattern read_event_pattern(Setup& setup, TableReader& table);

/// The fields of a run, and for each a test of whether a unit has it.
struct RunField {
  FieldInfo info;
  std::function<bool(UnitId)> is_of;
};
/// Only a run knows them, as its brains make their tables. So this is defined beside `Simulation`.
[[nodiscard]] std::vector<RunField> fields_of_a_run(
    const std::shared_ptr<const Scenario>& scenario);

void read_expectations(Setup& setup, const Input& expectations,
                       const std::shared_ptr<const Scenario>& scenario);
void read_field_check(Setup& setup, TableReader& table, const std::vector<RunField>& fields,
                      Expectation& expect);

// These serve the scenarios of a game's own engine too.

[[nodiscard]] Seeds read_seeds(const Input& seeds);
/// The ticks, the entry and the value of an expectation on a field that may hold anything.
void read_datum_check(TableReader& table, Expectation& expect);
[[nodiscard]] inline bool holds_for_zero(const Expectation& expect) {
  return expect.min.value_or(0) <= 0 && expect.max.value_or(0) >= 0;
}

/// Looks up what an expectation names: in Skirmish's own scenario, or for a game's runs.
class ExpectationNames {
 public:
  ExpectationNames() = default;
  ExpectationNames(const ExpectationNames&) = delete;
  ExpectationNames& operator=(const ExpectationNames&) = delete;
  virtual ~ExpectationNames() = default;

  /// Sets `is_share` if it is a share of runs. Returns whether a least value of 0 is sure to hold.
  virtual bool read_metric(const Input& metric, Expectation& expect) = 0;
  /// All but the ticks.
  virtual EventPattern read_event(TableReader& table) = 0;
  virtual void read_field(TableReader& table, Expectation& expect) = 0;
  /// Throws unless a run can have such anomalies.
  virtual void check_anomaly(TableReader& table) = 0;
};

/// Reads one entry of `[[expect]]`, for runs of at most so many ticks. One that can never fail is a
/// finding of `Severity::error`, which the commands that judge expectations refuse. It is not
/// thrown, so that a stored run with one still opens.
[[nodiscard]] Expectation read_expectation(const Input& entry, ExpectationNames& names, Tick ticks,
                                           Warnings& findings);

}  // namespace skirmish
