#pragma once

#include <string>
#include <vector>

namespace skirmish {

/// Assignments, as `--set` takes them.
using Variant = std::vector<std::string>;

/// Every combination of the sweeps' values, the last sweep changing fastest; without sweeps, one
/// empty variant. A sweep is `KEY=A,B`, and a value may be a range: `1..5`, or `0..1:0.25`.
[[nodiscard]] std::vector<Variant> expand_sweeps(const std::vector<std::string>& sweeps);

}  // namespace skirmish
