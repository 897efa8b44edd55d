#include "core/sim/stage.hpp"

#include "core/sim/combat/resolver.hpp"

namespace skirmish {

void Stage::emit(const Effect& effect) { resolver_.queue(effect); }
void Stage::take(UnitId prop) { population_.take(prop); }

}  // namespace skirmish
