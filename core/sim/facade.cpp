#include "core/sim/ai/casting.hpp"

namespace skirmish::facade {

Sides World::enemies_of(UnitId unit) const { return {&behind(*this).enemies_of(unit)}; }
Sides World::friends_of(UnitId unit) const { return {&behind(*this).friends_of(unit)}; }

CastStep cast_wait_or_chase(Thinker& thinker, Intent& intent, const CastPlan& plan, Distance reach,
                            Point ground) {
  return skirmish::cast_wait_or_chase(behind(thinker), intent, plan, reach, ground);
}

}  // namespace skirmish::facade
