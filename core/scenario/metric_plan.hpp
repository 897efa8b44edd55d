#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/scenario/facade.hpp"

namespace skirmish {

/// The counters that every bucket of units has. A scenario's skills, AI states and reasons follow.
struct Counter {
  enum : std::uint32_t {
    unused,  // Takes whatever was not declared.
    damage_dealt,
    damage_taken,
    healing_done,
    healing_received,
    hits,
    misses,
    kills,
    deaths,
    spawns,
    target_switches,
    decisions,
    alive,
    straight_distance,
    diagonal_distance,  // Along one axis.
    first_declared,
  };
};

/// Each spawn has a bucket for its own units and one for their summons. Units that an expectation
/// names have buckets after these.
[[nodiscard]] constexpr std::uint32_t own_bucket(std::uint32_t spawn) { return 2 * spawn; }
[[nodiscard]] constexpr std::uint32_t summons_bucket(std::uint32_t spawn) { return 2 * spawn + 1; }

/// "wins.FACTION" names the share of runs that a faction wins, alone or with others.
inline constexpr std::string_view wins_prefix = "wins.";

struct MetricDef {
  std::string name;
  std::uint32_t counter = 0;
  Measure measure = Measure::sum;
  std::uint32_t whole = Counter::alive;

  /// Values are integers: this many make 1.
  [[nodiscard]] std::int64_t scale() const { return measure >= Measure::distance ? 1000 : 1; }
};

/// All units, a faction, a spawn or a unit.
struct Subject {
  std::string name;
  std::vector<std::uint32_t> buckets;
};

struct MetricRow {
  std::size_t subject = 0;
  std::size_t metric = 0;
};

/// What a scenario measures. Every run of it gives one value for each of `rows`.
struct MetricPlan {
  std::uint32_t counters = Counter::first_declared;
  std::uint32_t buckets = 0;
  SymbolMap<std::uint32_t> action_counter;
  SymbolMap<std::uint32_t> ai_state_counter;
  SymbolMap<std::uint32_t> reason_counter;
  std::vector<MetricDef> metrics;
  std::vector<Subject> subjects;
  std::vector<MetricRow> rows;

  /// Metrics that every subject has, but only in a scenario that uses what they count.
  struct {
    Meter casting_time, interrupts, interrupted, fizzles, projectiles, projectile_misses,
        ground_damage_taken, triggered_orders, dropped_orders, afraid_time, silenced_time,
        asleep_time, states_broken, damage_absorbed, damage_reflected, knockbacks, pulses;
  } meters = {};
  std::vector<std::size_t> common_metrics = {};  ///< Those of them that are declared.

  /// The metric of a declared counter. Each has one, and they are added together.
  [[nodiscard]] std::size_t metric_for(std::uint32_t counter) const {
    return metrics.size() - (counters - counter);
  }
  /// "subject.metric".
  [[nodiscard]] std::string name(const MetricRow& row) const {
    return subjects[row.subject].name + "." + metrics[row.metric].name;
  }
  [[nodiscard]] std::optional<std::size_t> find_row(const std::string& wanted) const {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (name(rows[i]) == wanted) return i;
    }
    return std::nullopt;
  }
};

/// A value with a scale of 1 or 1000, without trailing zeros.
[[nodiscard]] std::string metric_text(std::int64_t value, std::int64_t scale);

}  // namespace skirmish
