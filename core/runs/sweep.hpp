#pragma once

#include <string>
#include <vector>

namespace skirmish {

/// Assignments, as `--set` takes them.
using Variant = std::vector<std::string>;

/// Those of a variant's name, in which ";" joins them.
[[nodiscard]] Variant assignments_in(std::string_view name);

/// Every combination of the sweeps' values, the last sweep changing fastest; without sweeps, one
/// empty variant. A sweep is `KEY=A,B`, and a value may be a range: `1..5`, or `0..1:0.25`.
[[nodiscard]] std::vector<Variant> expand_sweeps(const std::vector<std::string>& sweeps);

}  // namespace skirmish
