#pragma once

#include "core/report/entry_report.hpp"
#include "core/report/sample.hpp"
#include "core/runs/statistics/comparison.hpp"

namespace skirmish::report {

/// One line of a report's summary.
struct Finding {
  enum class Kind : std::uint8_t { failed, moved, odd, approximated };

  Kind kind = Kind::odd;
  std::string scenario;
  std::string variant;  ///< The first that shows it.
  std::string text;
  std::string command = {};  ///< Opens it in the viewer, if one run shows it.

  [[nodiscard]] Value to_value() const;
};
constexpr std::array<std::string_view, 4> choices(Finding::Kind /*tag*/) {
  return {"failed", "moved", "odd", "approximated"};
}

/// What was looked at, as a report may give the all-clear only for that.
struct Scope {
  std::int64_t runs = 0;
  std::int64_t entries = 0;  ///< Scenarios and variants.
  std::int64_t entries_with_expectations = 0;
  std::int64_t entries_unjudged = 0;  ///< In a shard, and with expectations on shares of the runs.
  std::int64_t watched_runs = 0;
  std::int64_t watched_entries = 0;

  /// For `failed` and `odd`: the `title` that stands if there is no such finding, and in `checked`
  /// what was looked for.
  [[nodiscard]] Value to_value() const;
};

/// Sums up whole batches. A finding covers all the variants of its scenario.
class Findings {
 public:
  /// With two batches, each finding names its folder.
  explicit Findings(bool names_folders) : names_folders_(names_folders) {}

  void add(const Stored& stored, const ScenarioSummary& summary, const EntryReport& report,
           const Sample& sample, bool has_all_seeds);
  /// `command` opens the pair of runs that differs most, or is empty.
  void add(const ScenarioComparison& scenario, const std::string& command);
  void add(const Unpaired& runs);

  /// By kind, and then in the order of the batches.
  [[nodiscard]] std::vector<Finding> list() const;
  [[nodiscard]] Scope scope() const { return scope_; }

 private:
  /// A scenario in a folder, or in the comparison.
  struct Whole {
    std::int64_t runs = 0;
    std::int64_t sampled = 0;
    bool has_winners = false;
  };
  enum class Share : std::uint8_t { none, of_runs, of_sample, of_runs_if_any_won };
  struct Tally {
    Finding first;  ///< Its text is the example.
    std::string folder;
    std::string what;
    Share share = Share::none;
    std::int64_t runs = 0;
    std::int64_t variants = 1;
  };

  void count(Tally tally);
  void add_anomalies(const Stored& stored, const Sample& sample);
  /// Such as "in out/a, 3 of 20 runs". It may be empty.
  [[nodiscard]] std::string extent_of(const Tally& tally) const;

  Scope scope_;
  bool names_folders_;
  std::map<std::array<std::string, 2>, Whole> wholes_;
  std::map<std::array<std::string, 3>, std::size_t> places_;
  std::vector<Tally> tallies_;
};

/// The first win rate or metric that moved for sure, or null.
[[nodiscard]] const MetricShift* first_moved(const ScenarioComparison& scenario);

}  // namespace skirmish::report
