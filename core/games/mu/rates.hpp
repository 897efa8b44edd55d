#pragma once

#include <filesystem>

#include "core/document/value.hpp"

namespace skirmish::mu {

/// Adds to `tables` as "rates" the percentages for all monsters that a MuEmu server's settings
/// give, if those are in their usual place beside the monster folder.
void import_rates(const std::filesystem::path& folder, const std::string& encoding, Value& tables);

}  // namespace skirmish::mu
