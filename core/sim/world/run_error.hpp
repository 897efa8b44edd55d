#pragma once

#include "core/sim/world/world.hpp"

namespace skirmish {

/// Throws the exception in flight again as a `RunError` that names the tick, and the model and the
/// unit where they are known. A failure of the machine stays what it is.
[[noreturn, gnu::cold]] void rethrow_as_run_error(const World& world,
                                                  std::optional<std::size_t> model, UnitId unit);

/// Calls a model's code for one unit.
[[gnu::always_inline]] inline decltype(auto) call_for_unit(const World& world, UnitId unit,
                                                           auto&& call) {
  try {
    return call();
  } catch (...) {
    rethrow_as_run_error(world, world.type(unit).model, unit);
  }
}

/// Calls a model's code that is for no one unit.
inline decltype(auto) call_for_model(const World& world, std::size_t model, auto&& call) {
  try {
    return call();
  } catch (...) {
    rethrow_as_run_error(world, model, {});
  }
}

}  // namespace skirmish
