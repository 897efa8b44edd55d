#pragma once

#include <string>
#include <vector>

namespace skirmish {

struct SweptValue {
  std::string key;
  std::string value;  ///< As `--set` takes it.

  bool operator==(const SweptValue&) const = default;
};
using Variant = std::vector<SweptValue>;

/// Each as `--set` takes it. With ";" between them, they are the variant's name.
[[nodiscard]] std::vector<std::string> assignments_of(const Variant& variant);
/// For a ledger, which has only the name.
[[nodiscard]] Variant variant_named(std::string_view name);

/// Every combination of the sweeps' values, the last sweep changing fastest; without sweeps, one
/// empty variant. A sweep is `KEY=A,B`, and a value may be a range: `1..5`, or `0..1:0.25`.
[[nodiscard]] std::vector<Variant> expand_sweeps(const std::vector<std::string>& sweeps);

}  // namespace skirmish
