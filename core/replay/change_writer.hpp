#pragma once

#include <memory>

#include "core/replay/list_writer.hpp"

namespace skirmish::replay {

/// Consecutive rows of `RowCells`.
struct RowRun {
  std::span<const UnitId> units;
  const std::int32_t* cells;
  std::size_t width;
  const std::int32_t* lists;
};

/// Compares one group of edited rows with its own copy of them, and writes what differs. It takes a
/// block of rows at a time, slot by slot, so that each loop is short and does one kind of thing.
class ChangeWriter {
 public:
  /// `places` has each slot's place in a row of `AnyTable::copy_rows`.
  ChangeWriter(const Header& header, const Group& group, std::span<const CellPlace> places,
               WriterState& writer_state);

  void make_room(std::size_t units) { stored_.resize(units * width_ + RowCells::slack); }
  /// Within a tick, units come in spawn order.
  void write(Tick now, const RowRun& rows);
  void end_tick(Tick now);
  void begin_chunk(Tick first);
  /// Forgets all units and their values.
  void start_over();
  /// Gives a keyframe its values, and forgets what a reader who starts there won't know.
  void store(Snapshot& keyframe);

 private:
  struct Column {
    Slot slot;
    CellPlace place;     ///< Counted from the group's first cell.
    std::size_t note;    ///< The stored cell of a quantity's last change.
    ValueStream values;  ///< Unless it is a list.
    std::unique_ptr<ListWriter> list;
    std::uint64_t cell_bits = 0;
    std::uint64_t slot_bit = 0;
  };

  [[nodiscard]] std::int32_t* stored(UnitId unit) { return &stored_[unit.index() * width_]; }
  void write_points(Tick now, const RowRun& rows);
  void write_few(Tick now, const RowRun& rows);
  [[nodiscard]] static bool write_quantity(Column& column, const std::int32_t* cells,
                                           RowBlock::Row& row, std::uint64_t& hash);
  void write_name(const Column& column, std::int64_t value, UnitId unit, VarintCursor& out) const;
  void write_form(UnitId unit, const RowBlock::Row& row, UnitId& last_unit, VarintCursor& who,
                  VarintCursor& which);
  void write_blocks(Tick now, const RowRun& rows);
  void compare();
  void write_values(Column& column, std::uint64_t rows);
  [[nodiscard]] std::uint64_t write_column(Column& column);
  template <class Word>
  void write_quantities(Column& column, std::uint64_t rows);
  void write_names(const Column& column, std::uint64_t rows);
  void write_forms(Tick now, std::uint64_t rows);

  WriterState* writer_state_;
  Varints* streams_;  // The group's own three.
  bool is_point_;
  bool of_mind_;
  std::vector<Column> columns_;
  PatternDictionary patterns_;
  std::size_t first_cell_;  // The group's cells in a row.
  std::size_t cells_;
  std::size_t width_;
  BigVector<std::int32_t> stored_;  // So many for each unit: its cells, then its columns' notes.
  // For `write_few`, if it has no more cells than this.
  std::array<std::uint8_t, 64> column_of_cell_{};
  std::uint64_t plain_cells_ = 0;
  std::uint64_t list_cells_ = 0;
  Tick last_tick_ = 0;
  UnitId last_unit_;  // In this tick.
};

}  // namespace skirmish::replay
