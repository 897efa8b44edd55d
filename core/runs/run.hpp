#pragma once

#include <filesystem>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/replay/lockstep.hpp"
#include "core/replay/sides.hpp"
#include "core/runs/skill_use.hpp"
#include "core/runs/sweep.hpp"
#include "core/runs/traces/expectations.hpp"
#include "core/scenario/metric_plan.hpp"

namespace skirmish {

struct MetricName {
  std::string subject;
  std::string metric;
  std::int64_t scale = 1;

  bool operator==(const MetricName&) const = default;
  [[nodiscard]] std::string full() const { return subject + "." + metric; }
};

/// An expectation on a share of the runs.
struct ShareBound {
  std::size_t expectation = 0;
  std::string share;     ///< "wins.FACTION", "draws" or "timeouts".
  std::int64_t min = 0;  ///< In thousandths.
  std::int64_t max = 1000;
};

/// What each run of a scenario reports. A sweep's variants mostly share one.
struct ResultSchema {
  std::vector<MetricName> metrics;
  std::vector<std::string> expectations;
  /// Their locations have file names without folders, as results don't depend on where they ran.
  std::vector<Probe> probes;
  std::vector<std::string> factions;
  replay::Sides sides;
  std::vector<ShareBound> share_bounds;
  /// The rules of its game that the scenario lacks or approximates, as `approximations_in` words
  /// them.
  std::vector<std::string> approximations;
  /// Whether a run may lack some of the metrics, and have other metrics and factions, as a game's
  /// may. A ledger of format 2 gives such a run 0 for what it lacks, and drops the rest.
  bool is_open = false;
  std::vector<traces::SoughtName> sought;  ///< With locations like those of the probes.

  /// For a game, it has only the expectations.
  [[nodiscard]] static ResultSchema of(const Scenario& scenario);
  /// If this is true, `of` gives the same for both. It costs much less.
  [[nodiscard]] static bool is_same_for(const Scenario& a, const Scenario& b);

  /// Every scenario of Skirmish's own has a spawn or a probe.
  [[nodiscard]] bool is_of_a_game() const { return probes.empty() && sides.empty(); }
  /// Takes in a game's "subject.metric" or "wins.FACTION", and the faction that it tells of.
  void learn(const std::string& name);

  [[nodiscard]] std::optional<std::size_t> find_metric(const std::string& full_name) const;
  /// Whether the name is "wins.FACTION" for one of its factions.
  [[nodiscard]] bool has_wins(const std::string& name) const;
  /// Whether it is that, or "draws" or "timeouts".
  [[nodiscard]] bool has_share(const std::string& name) const {
    return has_wins(name) || end_counted_by(name);
  }
};

/// One scenario, or one variant of it, as its results know it. It needs no simulation.
struct EntryInfo {
  std::string scenario;
  std::string variant = {};  ///< Its name, for show, such as "types.wolf.hp=300;ticks=90".
  std::uint64_t definition = 0;
  std::shared_ptr<const ResultSchema> schema = {};
  Variant swept = {};

  /// A hash of a resolved scenario, whichever line ends it has.
  [[nodiscard]] static std::uint64_t definition_of(std::string_view resolved);

  /// The scenario's name, and the variant's if there is one.
  [[nodiscard]] std::string title() const;
  /// Like the title, but the same in whichever order the sweeps were given.
  [[nodiscard]] std::string key() const;
  /// What a command that runs it again must add. No file names a game's command, so the user must.
  [[nodiscard]] const char* engine_option() const {
    return schema->is_of_a_game() ? " --engine YOUR_GAME" : "";
  }
  /// Within a result folder.
  [[nodiscard]] std::filesystem::path replay_path(std::uint64_t seed) const;
  [[nodiscard]] std::filesystem::path scenario_path() const;
};

/// Without the folders of its file.
[[nodiscard]] Location portable_location(const Location& where);

/// Those of the findings that are `approximated`, each once, as "file:line: message". Their files
/// have no folders.
[[nodiscard]] std::vector<std::string> approximations_in(const Warnings& findings);

struct RunResult {
  /// In `metrics`, for one that the run lacks.
  static constexpr std::int64_t no_value = std::numeric_limits<std::int64_t>::min();

  std::shared_ptr<const EntryInfo> info;
  std::uint64_t entry = 0;  ///< The place of its scenario or variant in the batch.
  std::uint64_t index = 0;  ///< The run's.
  std::uint64_t seed = 0;
  Tick ticks = 0;
  std::string winner;
  /// No comparison of runs goes by it, as an older file may not know it.
  FightEnd ending = FightEnd::undecided;
  std::uint64_t hash = 0;
  std::vector<std::int64_t> metrics;
  std::vector<replay::Metric> unlisted;  ///< Those that an open schema lacks.
  std::optional<std::uint64_t> outcome;  ///< A game's `outcome_hash`. Format 2 doesn't say.
  std::vector<bool> fired;               ///< For each probe.
  std::vector<bool> found;               ///< For each sought name.
  std::vector<ExpectationChecker::Failure> failures;
  std::string error;  ///< Why it could not be finished. It then has no other results.
  /// The `file_checksum` of its replay, if it has one. A ledger of format 1 doesn't say.
  std::optional<std::uint64_t> replay_checksum;
  SkillUse skill_use;                      ///< If it was asked for. No ledger keeps it.
  std::vector<engine::Anomaly> anomalies;  ///< Likewise.

  /// One that is yet to be run.
  [[nodiscard]] static RunResult of(std::shared_ptr<const EntryInfo> info, std::uint64_t seed);

  [[nodiscard]] bool failed() const { return !failures.empty() || !error.empty(); }
  /// Whether a second run of the same scenario and seed came out the same.
  [[nodiscard]] bool agrees_with(const RunResult& other) const;
  [[nodiscard]] bool is_recorded_in(const replay::Replay& replay) const;
  /// A faction that only has a new name in the other run counts as the same.
  [[nodiscard]] bool has_winner_of(const RunResult& other) const;
  /// The unlisted too.
  [[nodiscard]] std::map<std::string, replay::Metric> metrics_by_name() const;
  /// Whether its metric is known to be there. An older ledger's 0 may stand for none.
  [[nodiscard]] bool surely_has(std::int64_t value) const {
    return value != no_value && (value != 0 || outcome);
  }
  /// For two runs of a game: the first metric in which they are known to differ.
  [[nodiscard]] std::optional<replay::Difference> changed_metric(const RunResult& other) const;
  /// Likewise whether their metrics and survivors are alike, as far as is known.
  [[nodiscard]] bool has_outcome_of(const RunResult& other) const;
  /// Takes on an entry that `widened` has given for it, so that no metric is unlisted.
  void widen_to(std::shared_ptr<const EntryInfo> wide);
};

/// `info` itself, or if the run has metrics or factions that it lacks, a copy that ends with those.
[[nodiscard]] std::shared_ptr<const EntryInfo> widened(std::shared_ptr<const EntryInfo> info,
                                                       const RunResult& run);

}  // namespace skirmish
