#pragma once

#include <array>

#include "core/base/wide.hpp"
#include "core/document/reader.hpp"
#include "core/runs/traces/transcript.hpp"

namespace skirmish::traces {

/// The metrics that every trace has, for "all" and for each faction.
inline constexpr std::array counted_metrics{"damage_dealt", "damage_taken", "healing_done",
                                            "kills",        "deaths",       "survivors"};

/// "subject.metric". One without a subject is of "all". Throws if it can't be a name.
[[nodiscard]] std::string metric_name(const std::string& given, const Location& where);
/// Counted metrics are whole, and the game's own are in thousandths.
[[nodiscard]] std::int64_t scale_of(std::string_view metric_name);

/// Whether a unit with this `status` is out of the fight.
[[nodiscard]] inline bool is_down(std::string_view status) {
  return status == "dead" || status == "gone" || status == "left" || status == "absent";
}

/// Counts the events `hit`, `heal` and `death`.
class Tally {
 public:
  void add(std::string_view kind, const Event& event);
  /// A `death` counts until a `spawn`, or until the status comes back from being down.
  void set_status(std::size_t unit, std::string_view status);

  /// With the game's own, which replace counted ones of their name.
  [[nodiscard]] std::vector<replay::Metric> metrics(const Transcript& transcript,
                                                    const std::vector<Input>& own);

 private:
  enum : std::size_t { damage_dealt, damage_taken, healing_done, kills, deaths, survivors };
  /// In thousandths, but for the last three, so that no order of adding matters.
  using Counts = std::array<Wide, counted_metrics.size()>;

  Counts& of(std::size_t unit) {
    if (unit >= units_.size()) units_.resize(unit + 1, {0, 0, 0, 0, 0, 1});
    return units_[unit];
  }

  std::vector<Counts> units_;
  std::vector<bool> down_;
};

}  // namespace skirmish::traces
