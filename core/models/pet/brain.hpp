#pragma once

#include <memory>

#include "core/models/pet/config.hpp"

namespace skirmish::pet {

[[nodiscard]] std::unique_ptr<Brain> start_brain(const Config& config);

}  // namespace skirmish::pet
