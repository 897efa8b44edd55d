#pragma once

#include <initializer_list>
#include <string>
#include <utility>

#include "core/base/error.hpp"

namespace skirmish::cli {

/// Throws for the first of these options that was given, as none of them applies to `input`.
inline void refuse_options(std::initializer_list<std::pair<const char*, bool>> options,
                           const std::string& input) {
  for (const auto& [name, is_given] : options) {
    if (is_given) throw InputError(name + (" does not apply to " + input) + "; leave it out");
  }
}

}  // namespace skirmish::cli
