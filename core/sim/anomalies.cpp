#include "core/sim/anomalies.hpp"

#include <fmt/core.h>

#include <map>
#include "core/scenario/vocabulary.hpp"
#include "core/sim/field_watch.hpp"
#include "core/sim/world/world.hpp"

namespace skirmish::engine {
namespace {

constexpr int patience_ms = 5000;
constexpr int long_wait_ms = 30'000;

std::optional<AnomalyFinder::Deed> deed_of(const World& world, const Event& event) {
  using Deed = AnomalyFinder::Deed;
  if (event.kind == vocabulary::hit) return Deed::hit;
  if (event.kind != vocabulary::cast) return std::nullopt;
  const SkillDef* skill = world.scenario().skill(event.detail);
  const bool is_attack = skill != nullptr
                             ? skill->is_attack()
                             : event.target && world.is_enemy(event.unit, event.target);
  return is_attack ? Deed::attempt : Deed::act;
}

bool keeps_off_a_hazard(const World& world, UnitId unit) {
  return world.scenario().uses.grounds && world.type(unit).avoids_ground &&
         std::ranges::any_of(
             steps, [&](Tile step) { return world.is_hazard(unit, world.tile(unit) + step); });
}

/// Whether anyone who lives has an enemy who does.
bool has_living_foes(const World& world) {
  std::map<FactionId, UnitId> living;
  for (std::size_t i = 0; i < world.unit_count(); ++i) {
    if (world.alive(UnitId::at(i))) living[world.faction(UnitId::at(i))] = UnitId::at(i);
  }
  return std::ranges::any_of(living, [&](const auto& one) {
    return std::ranges::any_of(living, [&](const auto& other) {
      return one != other && world.is_enemy(one.second, other.second);
    });
  });
}

}  // namespace

AnomalyFinder::Track& AnomalyFinder::track(UnitId unit) {
  if (unit.raw() >= tracks_.size()) tracks_.resize(unit.raw() + 1);
  return tracks_[unit.raw()];
}

void AnomalyFinder::report(Anomaly::Kind kind, UnitId unit, const Streak& streak) {
  const auto bit = static_cast<std::uint8_t>(1U << static_cast<unsigned>(kind));
  if ((track(unit).found & bit) != 0) return;
  track(unit).found |= bit;
  found_.emplace_back(unit, Anomaly{kind, "", streak.first, streak.last});
}

void AnomalyFinder::note(Tick now, Deed deed, UnitId unit, UnitId target) {
  if (deed == Deed::hit) last_hit_ = now;
  if (deed == Deed::hit && target != unit)
    track(target).blows_taken.add(now, ticks_in(patience_ms));
  Track& own = track(unit);
  if (deed == Deed::attempt) own.attempts.add(now, never);
  if (deed == Deed::act) own.aiming = {};
  own.has_hit |= deed == Deed::hit;
  own.striving = own.turns = own.blows_taken = {};
}

void AnomalyFinder::see(Tick now, UnitId unit, const Glimpse& glimpse) {
  Track& own = track(unit);
  if (std::exchange(own.seen, now) != now - 1) {
    own.before = glimpse;
    own.striving = own.turns = own.blows_taken = own.target_flips = {};
  }
  follow_steps(now, unit, glimpse);
  follow_target(now, unit, glimpse);
  const bool has_moved = glimpse.x != own.before.x || glimpse.y != own.before.y;
  if (has_moved || glimpse.stride > 0 || glimpse.is_held || !glimpse.is_armed) own.blows_taken = {};
  if (own.blows_taken.count >= 3 &&
      own.blows_taken.last - own.blows_taken.first >= ticks_in(patience_ms))
    report(Anomaly::Kind::idle_under_fire, unit, own.blows_taken);
  own.before = glimpse;
}

void AnomalyFinder::follow_steps(Tick now, UnitId unit, const Glimpse& glimpse) {
  constexpr double leeway = 2;
  constexpr double wasted_tiles = 10;
  constexpr double many_turns = 8;
  Track& own = track(unit);
  const double away_x = glimpse.x - own.anchor_x;
  const double away_y = glimpse.y - own.anchor_y;
  if (own.striving.count == 0 || glimpse.has_arrived ||
      away_x * away_x + away_y * away_y > leeway * leeway) {
    own.anchor_x = glimpse.x;
    own.anchor_y = glimpse.y;
    own.striving = {};
  }
  if (glimpse.stride > 0 && !glimpse.is_held) own.striving.add(now, ticks_in(1000), glimpse.stride);

  const double x = glimpse.x - own.before.x;
  const double y = glimpse.y - own.before.y;
  if (x != 0 || y != 0) {
    const double along = x * own.step_x + y * own.step_y;
    // Over 135 degrees.
    if (along < 0 &&
        2 * along * along > (x * x + y * y) * (own.step_x * own.step_x + own.step_y * own.step_y))
      own.turns.add(now, ticks_in(750));
    own.step_x = x;
    own.step_y = y;
  }
  if (own.turns.count >= many_turns) {
    report(Anomaly::Kind::direction_flips, unit, own.turns);
    own.striving = {};
  } else if (own.striving.count >= wasted_tiles &&
             own.striving.last - own.striving.first >= ticks_in(patience_ms)) {
    report(Anomaly::Kind::stuck, unit, own.striving);
  }
}

void AnomalyFinder::follow_target(Tick now, UnitId unit, const Glimpse& glimpse) {
  constexpr double many_flips = 8;
  Track& own = track(unit);
  if (glimpse.target && glimpse.is_armed) own.aiming.add(now, never);
  if (!glimpse.target || glimpse.target == own.latest_target) return;
  if (glimpse.target != own.earlier_target) own.target_flips = {};
  if (glimpse.target == own.earlier_target) own.target_flips.add(now, ticks_in(1000));
  own.earlier_target = std::exchange(own.latest_target, glimpse.target);
  if (own.target_flips.count >= many_flips)
    report(Anomaly::Kind::target_flips, unit, own.target_flips);
}

std::vector<Anomaly> AnomalyFinder::finish(
    Tick ticks, bool is_open, const std::function<std::string(UnitId)>& name_of) const {
  constexpr double many_attempts = 20;
  std::vector<Anomaly> all;
  for (const auto& [unit, anomaly] : found_) all.emplace_back(anomaly).unit = name_of(unit);
  for (std::size_t raw = 1; raw < tracks_.size(); ++raw) {
    const Track& own = tracks_[raw];
    const Streak& sign = own.attempts.count >= many_attempts ? own.attempts : own.aiming;
    if (!own.has_hit && (&sign == &own.attempts || sign.count >= ticks_in(long_wait_ms)))
      all.push_back(
          {Anomaly::Kind::never_hits, name_of(UnitId::from_raw(raw)), sign.first, sign.last});
  }
  if (is_open && ticks - last_hit_ >= ticks_in(long_wait_ms))
    all.push_back({Anomaly::Kind::stall, "", last_hit_, ticks - 1});
  std::ranges::stable_sort(all, {}, &Anomaly::tick);
  return all;
}

void AnomalyWatch::after_tick(const Simulation& simulation) {
  const World& world = simulation.world();
  const Scenario& scenario = world.scenario();
  for (const Event& event : simulation.events()) {
    if (const auto deed = deed_of(world, event))
      finder_.note(world.now(), *deed, event.unit, event.target);
  }
  goals_.resize(world.unit_count());
  for (std::size_t i = 0; i < world.unit_count(); ++i) {
    const UnitId unit = UnitId::at(i);
    if (!world.alive(unit)) continue;
    if (const Goal& goal = world.journey[unit].goal; world.is_walking(unit))
      goals_[i] = goal.follow ? std::nullopt : std::optional(goal.to);
    const UnitType& type = world.type(unit);
    const Point at = world.position(unit);
    const UnitId target = world.target(unit);
    finder_.see(world.now(), unit,
                {static_cast<double>(at.x) / one_tile, static_cast<double>(at.y) / one_tile,
                 world.alive(target) && world.is_enemy(unit, target) ? target : UnitId(),
                 world.is_walking(unit)
                     ? static_cast<double>(type.speed) * scenario.tick_ms / 1000 / one_tile
                     : 0,
                 scenario.can_attack(type) || type.damage.high > 0 || !type.actions.empty(),
                 world.stunned(unit) || world.afraid(unit) || world.is_casting(unit) ||
                     keeps_off_a_hazard(world, unit),
                 goals_[i] == at});
  }
  if (!simulation.finished()) return;
  found_ = finder_.finish(simulation.ticks(),
                          scenario.stop == StopRule::one_side_left && simulation.winner().empty() &&
                              has_living_foes(world),
                          [&](UnitId unit) { return world.name(unit); });
}

std::string anomaly_fault(const Expectation& expect, const AnomalyCheck& check,
                          const std::vector<Anomaly>& found) {
  std::vector<Anomaly> counted = found;
  std::erase_if(counted, [&](const Anomaly& one) {
    return (check.kind != "any" && check.kind != one.kind_name()) ||
           (!check.unit.empty() && check.unit != one.unit &&
            !one.unit.starts_with(check.unit + "#"));
  });
  std::string fault = bounds_fault(expect, std::ssize(counted), 1);
  if (fault.empty() || counted.empty()) return fault;
  const Anomaly& first = counted.front();
  return fault.insert(fault.rfind("; expected"),
                      fmt::format(" ({}{}{} from tick {})", first.unit,
                                  first.unit.empty() ? "" : " ", first.kind_name(), first.tick));
}

}  // namespace skirmish::engine
