#pragma once

#include <string>
#include <vector>

#include "core/base/error.hpp"

namespace skirmish {

struct SweptValue {
  std::string key;
  std::string value;  ///< As `--set` takes it.

  bool operator==(const SweptValue&) const = default;
  /// The value, without its quotes if it is text.
  [[nodiscard]] std::string text() const;
};
using Variant = std::vector<SweptValue>;

/// Each as `--set` takes it. The key "variant" has the name of one of the scenario's own variants,
/// or is empty for the unchanged scenario beside those.
[[nodiscard]] std::vector<std::string> assignments_of(const Variant& variant);
/// Such as "tough;types.wolf.hp=300;ticks=90".
[[nodiscard]] std::string name_of_variant(const Variant& variant);
/// For a ledger, which has only the name.
[[nodiscard]] Variant variant_named(std::string_view name);

/// Each of `first` with each of `second`, which changes fastest. Throws at `where` if they are too
/// many.
[[nodiscard]] std::vector<Variant> combined(const std::vector<Variant>& first,
                                            const std::vector<Variant>& second,
                                            const Location& where);

/// Every combination of the sweeps' values, the last sweep changing fastest; without sweeps, one
/// empty variant. A sweep is `KEY=A,B`, and a value may be a range: `1..5`, or `0..1:0.25`.
[[nodiscard]] std::vector<Variant> expand_sweeps(const std::vector<std::string>& sweeps);

}  // namespace skirmish
