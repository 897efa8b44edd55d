#pragma once

#include <cstdint>

// For hot loops whose conditions a processor can't predict. Each does the same work either way.
namespace skirmish {

/// `a && b`, but both are always worked out.
[[nodiscard, gnu::always_inline]] inline bool both(bool a, bool b) {
  return (static_cast<unsigned>(a) & static_cast<unsigned>(b)) != 0;
}
/// `a || b`, likewise.
[[nodiscard, gnu::always_inline]] inline bool either(bool a, bool b) {
  return (static_cast<unsigned>(a) | static_cast<unsigned>(b)) != 0;
}

/// Whether `value` is from `-limit` to `limit`, which must not be negative.
[[nodiscard, gnu::always_inline]] inline bool is_within_either_way(std::int64_t value,
                                                                   std::int64_t limit) {
  return static_cast<std::uint64_t>(value + limit) <= 2 * static_cast<std::uint64_t>(limit);
}

/// Appends to the list that ends at `end`, if `condition` holds. There must be room even if not.
template <class T>
[[gnu::always_inline]] inline void append_if(T*& end, T value, bool condition) {
  *end = value;
  end += condition ? 1 : 0;
}

}  // namespace skirmish
