#pragma once

#include <functional>
#include "core/sim/simulation.hpp"

// Behaviour that is seldom meant. docs/balancing.md gives the rules.
namespace skirmish::engine {

struct Anomaly {
  enum class Kind : std::uint8_t {
    stuck,
    target_flips,
    direction_flips,
    idle_under_fire,
    never_hits,
    stall
  };

  Kind kind = Kind::stuck;
  std::string unit;  ///< Empty for a stall.
  Tick tick = 0;     ///< Where it began.
  Tick until = 0;    ///< Where it was sure.

  [[nodiscard]] std::string kind_name() const;
};
constexpr std::array<std::string_view, 6> choices(Anomaly::Kind /*tag*/) {
  return {"stuck", "target_flips", "direction_flips", "idle_under_fire", "never_hits", "stall"};
}

inline std::string Anomaly::kind_name() const {
  return std::string(choices(kind)[static_cast<std::size_t>(kind)]);
}

/// Finds the first anomaly of each kind for each unit. It needs only what any engine can tell.
class AnomalyFinder {
 public:
  /// A living unit after a tick.
  struct Glimpse {
    double x = 0;
    double y = 0;
    UnitId target;
    double stride = 0;  ///< In tiles: how far it means to walk in a tick.
    bool is_armed = false;
    bool is_held =
        false;  ///< It is stunned, afraid or casting, or waits at the edge of harmful ground.
    bool has_arrived = false;
  };
  /// For a blow, `unit` is who dealt it.
  enum class Deed : std::uint8_t { act, attempt, hit };

  explicit AnomalyFinder(int tick_ms) : tick_ms_(tick_ms) {}

  // For each tick, in this order.
  void note(Tick now, Deed deed, UnitId unit, UnitId target);
  void see(Tick now, UnitId unit, const Glimpse& glimpse);

  /// `is_open` if the run has ended with a fight that should have had a winner.
  [[nodiscard]] std::vector<Anomaly> finish(
      Tick ticks, bool is_open, const std::function<std::string(UnitId)>& name_of) const;

 private:
  /// Something that keeps happening.
  struct Streak {
    Tick first = 0;
    Tick last = 0;
    double count = 0;

    void add(Tick now, Tick longest_gap, double amount = 1) {
      if (count == 0 || now - last > longest_gap) *this = {now, now, 0};
      last = now;
      count += amount;
    }
  };
  struct Track {
    Tick seen = -2;
    Glimpse before;
    double anchor_x = 0;  ///< Where it was when it last got anywhere.
    double anchor_y = 0;
    double step_x = 0;
    double step_y = 0;
    UnitId latest_target;
    UnitId earlier_target;
    Streak striving, target_flips, turns, blows_taken, attempts, aiming;
    bool has_hit = false;
    std::uint8_t found = 0;  ///< A bit for each kind.
  };

  [[nodiscard]] Tick ticks_in(int ms) const { return (ms + tick_ms_ - 1) / tick_ms_; }
  Track& track(UnitId unit);
  void report(Anomaly::Kind kind, UnitId unit, const Streak& streak);
  void follow_steps(Tick now, UnitId unit, const Glimpse& glimpse);
  void follow_target(Tick now, UnitId unit, const Glimpse& glimpse);

  int tick_ms_;
  Tick last_hit_ = 0;
  std::vector<Track> tracks_;
  std::vector<std::pair<UnitId, Anomaly>> found_;
};

/// Shows a simulation to a finder.
class AnomalyWatch final : public Observer {
 public:
  explicit AnomalyWatch(const Scenario& scenario) : finder_(scenario.tick_ms) {}

  void after_tick(const Simulation& simulation) override;
  /// Once the run has finished.
  [[nodiscard]] const std::vector<Anomaly>& found() const { return found_; }

 private:
  AnomalyFinder finder_;
  std::vector<std::optional<Point>> goals_;  // Each unit's latest, which it forgets on arrival.
  std::vector<Anomaly> found_;
};

/// Why an expectation on anomalies has failed, or empty.
[[nodiscard]] std::string anomaly_fault(const Expectation& expect, const AnomalyCheck& check,
                                        const std::vector<Anomaly>& found);

}  // namespace skirmish::engine
