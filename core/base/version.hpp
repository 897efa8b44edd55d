#pragma once

#include <string>

namespace skirmish {

/// The version, compiler and processor of this build, such as "0.1.0 GNU-12.2.0 x86_64".
[[nodiscard]] std::string build_name();

}  // namespace skirmish
