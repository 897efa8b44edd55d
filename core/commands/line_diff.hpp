#pragma once

#include <functional>
#include <string>
#include <vector>

namespace skirmish::commands {

/// The lines that only one of two texts has, as "-12  old" and "+12  new". Where as many came as
/// went, each stands beside its twin, and `shorten` may cut the two down.
[[nodiscard]] std::vector<std::string> changed_lines(
    std::string before, std::string after,
    const std::function<void(std::string&, std::string&)>& shorten = {});

}  // namespace skirmish::commands
