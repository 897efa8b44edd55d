#include "core/sim/world/run_error.hpp"

#include <fmt/core.h>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace skirmish {

void rethrow_as_run_error(const World& world, std::optional<std::size_t> model, UnitId unit) {
  std::string cause;
  try {
    throw;
  } catch (const RunError&) {
    throw;
  } catch (...) {
    cause = words_of_exception();
  }
  if (model)
    cause =
        fmt::format("the model {} threw: {}", quote(world.scenario().model_names[*model]), cause);
  throw RunError(
      fmt::format("tick {}{}: {}", world.now(), unit ? ", unit " + world.name(unit) : "", cause));
}

}  // namespace skirmish
