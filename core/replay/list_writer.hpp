#pragma once

#include "core/replay/cells.hpp"
#include "core/replay/pattern_dictionary.hpp"
#include "core/replay/value_stream.hpp"

namespace skirmish::replay {

/// Keeps a copy of one list of each unit, and writes what changes in it.
///
/// In a unit's stored row, the list has its count of words, how many quads into `copies_` its copy
/// starts, and in the cell `note` how many cells of room that has.
class ListWriter {
 public:
  ListWriter(const FieldInfo& field, std::size_t stream, CellPlace place, std::size_t note,
             WriterState& writer_state);

  /// Writes the block of rows in hand, and returns a bit for each row that changed. `stored` has
  /// `width` cells for each unit.
  [[nodiscard]] std::uint64_t write(const std::int32_t* stored, std::size_t width);
  /// Likewise for a block of one row, which need not have been compared.
  void write_row();
  /// True only if a row's list is as it is stored. It is quick, for a short list.
  [[nodiscard, gnu::always_inline]] bool is_plainly_unchanged(const std::int32_t* cells,
                                                              const std::int32_t* lists,
                                                              const std::int32_t* stored) {
    const std::int32_t words = cells[place_.cell];
    if (words != stored[place_.cell]) return false;
    const std::size_t size = bits(words) * (place_.narrow ? 1 : 2);
    return size == 0 || (size <= 32 && few_differing<std::int32_t>(lists + cells[place_.cell + 1],
                                                                   copy_of(stored), size) == 0);
  }
  void begin_chunk() { patterns_.clear(); }
  void start_over() {
    copies_.clear();
    pass_keyframe();
  }
  /// As `ChangeWriter::store`.
  void store(const std::int32_t* stored, UnitId unit, FieldColumn& values);
  void pass_keyframe();

 private:
  using Masks = std::array<std::uint64_t, RowBlock::most_rows>;

  void move_copy(std::int32_t* stored, std::size_t cells);
  [[nodiscard]] std::int32_t* copy_of(const std::int32_t* stored) {
    return copies_.data() + bits(stored[place_.cell + 1]) * 4;
  }
  template <class Word>
  [[nodiscard]] std::uint64_t compare(Masks& masks);
  template <class Word>
  void write_row_of();
  template <class Word>
  void write_list(std::size_t at, std::uint64_t changed);

  WriterState* writer_state_;
  Varints* shapes_;
  CellPlace place_;
  std::size_t note_;
  std::vector<ValueStream> value_streams_;
  PatternDictionary patterns_;
  BigVector<std::int32_t> copies_;  // Each has zeros after its end.
};

}  // namespace skirmish::replay
