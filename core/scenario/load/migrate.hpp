#pragma once

#include "core/scenario/model.hpp"

namespace skirmish {

/// Brings a scenario of an earlier release up to date, by dropping its models' `retired_keys`. Each
/// gets a warning. It throws if the command line turns one off, as that can't be obeyed.
void migrate_scenario(Value& document, const Registry& registry, Warnings& warnings);

}  // namespace skirmish
