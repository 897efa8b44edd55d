#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace skirmish::report {

/// A page about one result folder, or about how a second differs from the first.
[[nodiscard]] std::string batch_page(const std::vector<std::filesystem::path>& folders);

}  // namespace skirmish::report
