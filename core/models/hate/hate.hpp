#pragma once

#include "core/scenario/model.hpp"

namespace skirmish::hate {

/// An MMO's monster, with a hate list.
[[nodiscard]] ModelKind model_kind();

}  // namespace skirmish::hate
