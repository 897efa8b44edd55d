#pragma once

#include "core/scenario/scenario.hpp"

namespace skirmish::lint {

struct Salvage {
  std::vector<InputError> errors;
  std::shared_ptr<const Scenario> scenario;  ///< Null if not enough was left.
  Warnings warnings;
  bool lost_entries = false;  ///< Whether a type, spawn or the like had to go.
};

/// Finds all errors of a document: after each, it repairs or removes what was at fault, and loads
/// again. Errors that only follow from a removal are left out.
[[nodiscard]] Salvage salvage(Value& document, const Registry& registry);

}  // namespace skirmish::lint
