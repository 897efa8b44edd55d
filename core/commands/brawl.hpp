#pragma once

#include <string>

#include "core/document/value.hpp"
#include "core/scenario/model.hpp"

namespace skirmish {

/// The benchmark workload, as an ordinary scenario: two hostile factions, mixed evenly at 0.1
/// units a tile on a square map that is 10% walls. The dead return at a random place.
[[nodiscard]] Value brawl_document(const Registry& registry, const std::string& model,
                                   std::int64_t units, Tick ticks);

}  // namespace skirmish
