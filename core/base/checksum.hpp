#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace skirmish {

/// XXH3, of 64 bits.
[[nodiscard]] std::uint64_t checksum(std::string_view bytes, std::uint64_t seed = 0);

/// Of a file's bytes, a mebibyte at a time, each seeded with the one before. Nothing if it can't be
/// read.
[[nodiscard]] std::optional<std::uint64_t> file_checksum(const std::filesystem::path& path);

/// Extends a checksum by whole lines of text, one at a time and without their ends, so that it
/// doesn't matter which line ends a copy has.
[[nodiscard]] std::uint64_t lines_checksum(std::string_view lines, std::uint64_t seed = 0);
/// Likewise for a file. Nothing if it can't be read, or its last line is cut.
[[nodiscard]] std::optional<std::uint64_t> text_file_checksum(const std::filesystem::path& path);

}  // namespace skirmish
