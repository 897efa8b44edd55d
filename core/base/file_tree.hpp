#pragma once

#include <filesystem>
#include <vector>

namespace skirmish {

/// All files in a folder and the folders within it, in order of path. Links are followed, and one
/// that leads nowhere counts as a file. What Git, Mercurial and Subversion keep there is left out.
[[nodiscard]] std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder);

/// Whether two files have the same bytes, however large they are.
[[nodiscard]] bool have_same_bytes(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace skirmish
