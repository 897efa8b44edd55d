#pragma once

#include <array>
#include <bit>
#include <vector>

#include "core/replay/varint.hpp"

// What the writer and the reader of changes agree on. Each kind of number has a stream of its own,
// so that like bytes lie together for zstd. docs/replay-format.md gives the bytes.
namespace skirmish::replay {

/// One part of a plain field, or a whole list.
struct Slot {
  std::size_t field = 0;
  std::size_t part = 0;
  std::size_t stream = 0;  ///< A list's is followed by one for each of its parts.
  bool list = false;
  bool quantity = false;
  bool names_unit = false;
};

/// Slots that tend to change together, as those of one table do.
struct Group {
  static constexpr std::size_t most_slots = 64;

  std::size_t stream = 0;  ///< It says who changed. The next two give each change's form.
  std::vector<Slot> slots;
  bool is_point = false;  ///< Whether it is just two distances, which then change as one.
};

struct Layout {
  /// Throws if the header's groups don't fit its fields.
  explicit Layout(const Header& header);

  std::vector<Group> groups;
  std::size_t streams = 0;
};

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

// The codes of a quantity.
inline constexpr std::uint64_t spelt_out = 0;
inline constexpr std::uint64_t shifted = 1;  // By four bits, as a route is after a step.
inline constexpr std::uint64_t first_guess = 2;

/// What a quantity may well become: what it last did for any unit, as timers do; what it is, or was
/// before it was cleared; what it would be if it changed as before; and zero.
inline std::array<std::uint64_t, 4> guesses(std::int64_t latest, std::int64_t old,
                                            std::int64_t last_change) {
  const std::uint64_t cleared = old == 0 ? ~std::uint64_t{0} : 0;
  return {bits(latest), bits(old) - (bits(last_change) & cleared), bits(old) + bits(last_change),
          0};
}

/// What is remembered of a change.
constexpr std::int32_t low_half(std::uint64_t change) { return static_cast<std::int32_t>(change); }

// The codes of a point's move.
inline constexpr std::uint64_t as_before = 0;
inline constexpr std::uint64_t new_move = 1;
inline constexpr std::uint64_t first_known_move = 2;

inline std::size_t lowest_bit(std::uint64_t mask) {
  return static_cast<unsigned>(std::countr_zero(mask));
}

}  // namespace skirmish::replay
