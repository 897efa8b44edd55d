#pragma once

#include <cstdint>
#include <string>

namespace skirmish {

/// Goes up whenever Skirmish itself changes what some scenario does. docs/upgrading.md lists them.
inline constexpr int rules_revision = 3;

/// The version, compiler and processor of this build, such as "0.2.0 GNU-12.2.0 x86_64".
[[nodiscard]] std::string build_name();

/// A checksum of all the code that this program runs, a user's own models and the system's
/// libraries included, as it stood at the first call. 0 if that can't be read.
[[nodiscard]] std::uint64_t program_fingerprint();

}  // namespace skirmish
