#pragma once

#include <array>

#include "core/base/unit_set.hpp"
#include "core/sim/tick/timer_wheel.hpp"

namespace skirmish::engine {

/// Who thinks when. The next few ticks have a set each, which is exact and in spawn order, and
/// later ones have reminders.
class ThinkSchedule {
 public:
  /// The first tick whose Think phase has not begun. Times below are not before it.
  [[nodiscard]] Tick next() const { return next_; }
  void start_at(Tick tick) { next_ = tick; }
  void make_room(UnitId last) {
    for (UnitSet& set : soon_) set.make_room(last);
  }

  [[nodiscard]] bool is_soon(Tick tick) const {
    return static_cast<std::uint32_t>(tick - next_) < soon_.size();
  }
  /// For a tick that `is_soon`.
  [[nodiscard]] UnitSet& thinkers_at(Tick tick) {
    return soon_[static_cast<std::uint32_t>(tick) % soon_.size()];
  }

  [[gnu::always_inline]] void add(UnitId unit, Tick tick) {
    if (is_soon(tick)) return thinkers_at(tick).insert(unit);
    add_reminder(unit, tick);
  }
  void withdraw(UnitId unit, Tick tick) {
    if (is_soon(tick)) thinkers_at(tick).erase(unit);
  }

  /// Begins the next tick, but only if it is plain that nobody is due in it. Returns whether it
  /// did.
  bool pass() {
    if (!thinkers_at(next_).is_plainly_empty() || later_.may_have(next_)) return false;
    ++next_;
    return true;
  }
  /// Begins the next tick. A reminder counts only if its unit is `still_due`. `visit` may `add` its
  /// unit again.
  [[gnu::always_inline]] void take(auto&& still_due, auto&& visit) {
    UnitSet& due = thinkers_at(next_);
    if (later_.may_have(next_)) {
      later_.take(next_, [&](UnitId unit) {
        if (still_due(unit)) due.insert(unit);
      });
    }
    due.for_each(visit);  // Until the tick has begun, no later one shares its set.
    due.clear();
    ++next_;
  }

 private:
  [[gnu::noinline]] void add_reminder(UnitId unit, Tick tick) { later_.add(unit, tick); }

  Tick next_ = 0;
  std::array<UnitSet, 16> soon_;
  TimerWheel later_;
};

}  // namespace skirmish::engine
