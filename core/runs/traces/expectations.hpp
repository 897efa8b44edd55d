#pragma once

#include "core/document/reader.hpp"
#include "core/replay/replay.hpp"
#include "core/sim/anomalies.hpp"
#include "core/sim/expectations.hpp"

namespace skirmish::traces {

/// What an `Expectation` is about. Only a run can tell which units, fields and events there are, so
/// they go by name.
struct Subject {
  std::string metric;
  std::string field;
  std::string unit;  ///< For a field. Or what comes before the "#" in their names.
  Value event;       ///< The members that an event must have.
};

/// Reads one entry of `[[expect]]`, for runs of at most so many ticks.
[[nodiscard]] std::pair<Expectation, Subject> read_expectation(const Input& entry, Tick ticks,
                                                               Warnings& findings);

/// A name without which an expectation would hold in every run. Some run must have it, or else it
/// may be misspelt.
struct SoughtName {
  std::string kind;  ///< "unit", "faction", "field", or a member of an event.
  std::string name;
  Location where;
};
[[nodiscard]] std::vector<SoughtName> names_sought_by(const Expectation& expect,
                                                      const Subject& subject);
/// For each name, whether the run has it.
[[nodiscard]] std::vector<bool> find_names(const std::vector<SoughtName>& names,
                                           const replay::Replay& replay);

/// Judges a whole run. Expectations on shares are a batch's to judge.
[[nodiscard]] std::vector<ExpectationChecker::Failure> failures_of(
    const std::vector<Expectation>& expectations, const std::vector<Subject>& subjects,
    const replay::Replay& replay);

/// By the fields `status`, `position` and `target`, and by events. A trace doesn't say who means to
/// walk, so none of its units is stuck.
[[nodiscard]] std::vector<engine::Anomaly> find_anomalies(const replay::Replay& replay);

}  // namespace skirmish::traces
