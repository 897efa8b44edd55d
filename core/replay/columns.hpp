#pragma once

#include <string>
#include <string_view>

#include "core/state/snapshot.hpp"

// One field's values for all units, as a keyframe holds them.
namespace skirmish::replay {

/// How many units and symbols there are. Reading checks every reference against them.
struct Bounds {
  std::size_t units;
  std::size_t symbols;
};

/// By `UnitId::raw()`: the unit that each has last named in a chunk, in a plain field or an event.
/// It is often named again.
using LatestNamed = std::vector<UnitId>;

/// Whether its words measure something. The others name something.
[[nodiscard]] inline bool is_quantity(const Part& part) {
  return part.kind == PartKind::number || part.kind == PartKind::distance ||
         part.kind == PartKind::real;
}
/// Throws if the word names nothing.
void check_word(std::int64_t value, const Part& part, Bounds bounds);

[[nodiscard]] std::string write_column(const FieldInfo& field, const FieldColumn& column,
                                       std::size_t units);
void read_column(std::string_view in, const FieldInfo& field, Bounds bounds, FieldColumn& column);

}  // namespace skirmish::replay
