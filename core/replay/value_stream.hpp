#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/replay/changes.hpp"

// What the writers of plain slots and of lists share.
namespace skirmish::replay {

/// Up to 64 edited rows of one group, while their changes are being written.
struct RowBlock {
  static constexpr std::size_t most_rows = 64;

  struct Row {
    std::int32_t* stored;   ///< The writer's own copy.
    std::uint64_t key;      ///< Of the unit's name.
    std::uint64_t changed;  ///< A bit for each slot.
    std::uint64_t written;  ///< The other slots changed as they last did.
  };

  /// Starts to load one more line of the next block's copies. Every loop does, as a processor drops
  /// such requests when they come all at once.
  [[gnu::always_inline]] void load_ahead() { load_soon(lines_ahead[next_line++]); }

  std::span<const UnitId> units;
  std::span<const UnitId> units_ahead;
  const std::int32_t* cells;  ///< As in `RowCells`, from the group's first.
  std::size_t width;
  const std::int32_t* lists;
  std::uint64_t slot_bit;  ///< Of the slot in hand.
  std::uint64_t hash;      ///< The sum of its changes' hashes.
  std::array<Row, most_rows> rows;
  /// For each cell, a bit for each row in which it differs from the copy.
  std::vector<std::uint64_t> differs;
  std::array<const void*, 256> lines_ahead;
  std::uint8_t next_line;
};

/// What all the writers of one replay work on.
struct WriterState {
  std::vector<Varints> streams;
  LatestNamed named = {};
  std::vector<std::uint64_t> unit_keys = {0};  ///< As in `NameKeys`.
  std::vector<std::uint64_t> symbol_keys = {};
  std::uint64_t mind_changes = 0;  ///< The sum of their hashes, in this tick.
  RowBlock block = {};
};

/// The values of a plain slot, or of one part of a list's entries.
struct ValueStream {
  ValueStream(const FieldInfo& field, const Part& part, Varints& out)
      : kind(part.kind), stream(&out), key(name_key(field.name + "." + part.name)) {
    if (kind == PartKind::flag) choice_keys = {0, 1};
    for (const std::string& choice : part.choices) choice_keys.push_back(name_key(choice));
  }

  /// What stands for each of its values in a hash. Null for a quantity, which stands for itself.
  [[nodiscard]] const std::uint64_t* value_keys(const WriterState& writer_state) const {
    if (kind == PartKind::unit) return writer_state.unit_keys.data();
    if (kind == PartKind::symbol) return writer_state.symbol_keys.data();
    return choice_keys.empty() ? nullptr : choice_keys.data();
  }

  PartKind kind;
  Varints* stream;
  std::uint64_t key;
  std::vector<std::uint64_t> choice_keys;
  std::int64_t latest = 0;
};

/// `place` stands for the unit and the stream.
[[gnu::always_inline]] inline std::uint64_t change_hash(std::uint64_t value, std::uint64_t place) {
  return fold_product(value + golden_step, place);
}

/// Writes two numbers at most.
[[gnu::always_inline]] inline void put_quantity(VarintCursor& out, std::int64_t value,
                                                std::int64_t& latest, std::int64_t old,
                                                std::int64_t last_change) {
  constexpr std::uint64_t hopeless = std::uint64_t{1} << 61U;
  const std::array guess = guesses(latest, old, last_change);
  const auto code = [&](std::size_t i) {
    return std::min(zigzag(bits(value) - guess[i]), hopeless) << 2U | i;
  };
  const std::uint64_t best = std::min(std::min(code(0), code(1)), std::min(code(2), code(3)));
  latest = value != 0 ? value : latest;
  if (best >> 2U != hopeless) [[likely]]
    return out.put(value == old >> 4 && value != 0 ? shifted : best + first_guess);
  out.put_small(spelt_out);
  out.put_signed(value);
}

/// 0 is none, 1 the unit that was last named, and any other is its number plus 1.
[[gnu::always_inline]] inline void put_unit(VarintCursor& out, std::int64_t raw, UnitId& named) {
  const std::uint64_t some = raw != 0 ? ~std::uint64_t{0} : 0;
  const std::uint64_t other = raw != named.raw() ? ~std::uint64_t{0} : 0;
  out.put(((bits(raw) & other) + 1) & some);
  named = UnitId::from_raw(bits(raw) | (named.raw() & ~some));
}

}  // namespace skirmish::replay
