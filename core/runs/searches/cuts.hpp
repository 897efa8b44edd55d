#pragma once

#include <functional>
#include <set>

#include "core/runs/runner.hpp"

// The ways in which a scenario can be made smaller.
namespace skirmish::design {

/// Some like parts of one document.
struct Cuts {
  std::size_t count = 0;
  /// The document without those from `first` up to `end`.
  std::function<Value(std::size_t first, std::size_t end)> without;
};

/// Inputs and units first, as the rest is quicker to try without them.
[[nodiscard]] std::vector<Cuts (*)(const Value&)> kinds_of_cuts();

/// Forms of the document in which any unit of a spawn can go, while the others keep their names
/// and places. The most faithful comes first.
[[nodiscard]] std::vector<Value> pinned_forms(const Value& document, const Runner& runner,
                                              std::uint64_t seed);

/// With a size and a list of walls instead of a picture.
[[nodiscard]] Value with_listed_walls(Value document);

/// With the points of each named place that gives a spawn several, so that its units can be cut.
[[nodiscard]] Value with_listed_places(Value document);

}  // namespace skirmish::design
