#include "core/sim/world/run_error.hpp"

#include <fmt/core.h>

#include "core/base/platform.hpp"
#include "core/base/text.hpp"

namespace skirmish {

void rethrow_as_run_error(const World& world, std::optional<std::size_t> model, UnitId unit) {
  std::string cause = "an exception that is no std::exception";
  try {
    throw;
  } catch (const RunError&) {
    throw;
  } catch (const IoError&) {
    throw;
  } catch (const Interrupted&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    cause = error.what();
  } catch (const char* text) {
    cause = text;
  } catch (const std::string& text) {
    cause = text;
  } catch (...) {
  }
  if (model)
    cause =
        fmt::format("the model {} threw: {}", quote(world.scenario().model_names[*model]), cause);
  throw RunError(
      fmt::format("tick {}{}: {}", world.now(), unit ? ", unit " + world.name(unit) : "", cause));
}

}  // namespace skirmish
