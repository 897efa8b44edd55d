#pragma once

#include <memory>

#include "core/models/hate/config.hpp"

namespace skirmish::hate {

[[nodiscard]] std::unique_ptr<Brain> start_brain(const Config& config);

}  // namespace skirmish::hate
