#include "core/replay/change_writer.hpp"

#include <utility>

namespace skirmish::replay {
namespace {

// Most of the moves in a chunk are rare, and a dictionary of them all would not stay in the cache.
constexpr std::size_t most_known_moves = 1024;
// Up to so many, going row by row is quicker.
constexpr std::size_t few_rows = 24;

}  // namespace

ChangeWriter::ChangeWriter(const Header& header, const Group& group,
                           std::span<const CellPlace> places, WriterState& writer_state)
    : writer_state_(&writer_state),
      streams_(&writer_state.streams[group.stream]),
      is_point_(group.is_point),
      of_mind_(header.fields[group.slots[0].field].aspect == Aspect::mind),
      patterns_(is_point_ ? PatternDictionary(most_known_moves) : PatternDictionary()),
      first_cell_(places[0].cell),
      cells_(places.back().cell - first_cell_ +
             (places.back().narrow && !group.slots.back().list ? 1 : 2)),
      width_(cells_) {
  writer_state.block.differs.resize(
      std::max(writer_state.block.differs.size(), cells_ + RowCells::slack));
  for (const Slot& slot : group.slots) {
    const FieldInfo& field = header.fields[slot.field];
    CellPlace place = places[columns_.size()];
    place.cell -= first_cell_;
    columns_.push_back(
        {slot, place, width_,
         ValueStream(field, field.parts[slot.part], writer_state.streams[slot.stream]),
         slot.list ? std::make_unique<ListWriter>(field, slot.stream, place, width_, writer_state)
                   : nullptr});
    width_ += slot.list || slot.quantity ? 1 : 0;
    columns_.back().slot_bit = std::uint64_t{1} << (columns_.size() - 1);
    if (cells_ > column_of_cell_.size()) continue;
    const std::size_t size = place.narrow && !slot.list ? 1 : 2;
    std::fill_n(&column_of_cell_[place.cell], size, columns_.size() - 1);
    columns_.back().cell_bits = ((std::uint64_t{1} << size) - 1) << place.cell;
    (slot.list ? list_cells_ : plain_cells_) |= columns_.back().cell_bits;
  }
}

void ChangeWriter::write_points(Tick now, const RowRun& rows) {
  const std::size_t count = rows.units.size();
  VarintCursor who = streams_[0].open(count + 1);
  VarintCursor moves = streams_[1].open(count);
  const UnitId* const units = rows.units.data();
  const std::int32_t* row = rows.cells + first_cell_;
  const std::size_t width = rows.width;
  std::int32_t* const all_stored = stored_.data();
  const std::uint64_t* const keys = of_mind_ ? writer_state_->unit_keys.data() : nullptr;
  UnitId last_unit = last_unit_;
  for (std::size_t i = 0; i < count; ++i, row += width) {
    if (i + 12 < count) load_soon(all_stored + units[i + 12].index() * 4);
    const UnitId unit = units[i];
    std::int32_t* const stored = all_stored + unit.index() * 4;
    const std::int64_t x = std::int64_t{row[0]} - std::exchange(stored[0], row[0]);
    const std::int64_t y = std::int64_t{row[1]} - std::exchange(stored[1], row[1]);
    if ((x | y) == 0) continue;
    const bool same = ((x ^ std::exchange(stored[2], low_half(bits(x)))) |
                       (y ^ std::exchange(stored[3], low_half(bits(y))))) == 0;
    if (keys != nullptr) {
      const std::uint64_t key = keys[unit.raw()];
      if (x != 0)
        writer_state_->mind_changes += change_hash(bits(row[0]), key ^ columns_[0].values.key);
      if (y != 0)
        writer_state_->mind_changes += change_hash(bits(row[1]), key ^ columns_[1].values.key);
    }
    if (!last_unit) [[unlikely]]
      who.put_small(bits(now - last_tick_));
    who.put_small(unit.raw() - std::exchange(last_unit, unit).raw());
    if (same) {
      moves.put_small(as_before);
      continue;
    }
    const auto [number, is_new] = patterns_.find(bits(x), bits(y));
    moves.put(is_new ? new_move : first_known_move + number);
    if (!is_new) continue;
    columns_[0].values.stream->put_signed(x);
    columns_[1].values.stream->put_signed(y);
  }
  last_unit_ = last_unit;
  streams_[0].close(who);
  streams_[1].close(moves);
}

/// Sets out the block's rows, and finds the cells that differ.
void ChangeWriter::compare() {
  RowBlock& block = writer_state_->block;
  const std::size_t count = block.units.size();
  for (std::size_t i = 0; i < count; ++i)
    block.rows[i] = {stored(block.units[i]), writer_state_->unit_keys[block.units[i].raw()], 0, 0};
  for (std::size_t cell = 0; cell < cells_; cell += 4) {
    const auto differing_rows = [&](std::size_t first, std::size_t end) {
      Quad rows = {};
#pragma GCC unroll 2
      for (std::size_t i = end; i > first; --i)
        rows += rows + 1 +
                agree(block.cells + (i - 1) * block.width + cell, block.rows[i - 1].stored + cell);
      return rows;
    };
    const Quad high = differing_rows(32, count);
    const Quad low = differing_rows(0, std::min<std::size_t>(count, 32));
    for (std::size_t i = 0; i < 4; ++i)
      block.differs[cell + i] = std::uint64_t{high[i]} << 32U | low[i];
  }

  const void** line = block.lines_ahead.data();
  for (const UnitId unit : block.units_ahead) {
    *line++ = stored(unit);
    if (width_ > 16) *line++ = stored(unit) + width_ / 2;
    if (width_ > 4) *line++ = stored(unit) + width_ - 1;
  }
  block.next_line = 0;
}

template <class Word>
[[gnu::always_inline]] inline void ChangeWriter::write_quantities(Column& column,
                                                                  std::uint64_t rows) {
  RowBlock& block = writer_state_->block;
  ValueStream& values = column.values;
  const std::size_t cell = column.place.cell;
  const std::int32_t* const cells = block.cells + cell;
  const std::size_t width = block.width;
  const std::size_t note = column.note;
  const std::uint64_t key = values.key;
  const std::uint64_t slot_bit = block.slot_bit;
  std::uint64_t hash = 0;
  std::uint64_t unsteady = 0;
  std::array<std::int64_t, RowBlock::most_rows> olds;
  for (; rows != 0; rows &= rows - 1) {
    const std::size_t i = lowest_bit(rows);
    RowBlock::Row& row = block.rows[i];
    const std::int64_t value = word_at<Word>(cells + i * width);
    const std::int64_t old = olds[i] = exchange_word<Word>(row.stored + cell, value);
    unsteady |= std::uint64_t{bits(value) - bits(old) != bits(row.stored[note]) ? 1U : 0U} << i;
    row.changed |= slot_bit;
    block.load_ahead();
    hash += change_hash(bits(value), row.key ^ key);
  }
  block.hash += hash;
  if (unsteady == 0) return;

  VarintCursor out = values.stream->open(2 * block.units.size());
  std::int64_t latest = values.latest;
  for (; unsteady != 0; unsteady &= unsteady - 1) {
    const std::size_t i = lowest_bit(unsteady);
    RowBlock::Row& row = block.rows[i];
    const std::int64_t value = word_at<Word>(cells + i * width);
    row.written |= slot_bit;
    block.load_ahead();
    put_quantity(out, value, latest, olds[i],
                 std::exchange(row.stored[note], low_half(bits(value) - bits(olds[i]))));
  }
  values.latest = latest;
  values.stream->close(out);
}

[[gnu::always_inline]] inline void ChangeWriter::write_name(const Column& column,
                                                            std::int64_t value, UnitId unit,
                                                            VarintCursor& out) const {
  if (column.slot.names_unit) return put_unit(out, value, writer_state_->named[unit.raw()]);
  out.put_small(bits(value));
}

[[gnu::always_inline]] inline void ChangeWriter::write_names(const Column& column,
                                                             std::uint64_t rows) {
  RowBlock& block = writer_state_->block;
  const ValueStream& values = column.values;
  const std::size_t cell = column.place.cell;
  const std::int32_t* const cells = block.cells + cell;
  const std::size_t width = block.width;
  const std::uint64_t key = values.key;
  const std::uint64_t slot_bit = block.slot_bit;
  const std::uint64_t* const names = values.value_keys(*writer_state_);
  std::uint64_t hash = 0;
  VarintCursor out = values.stream->open(block.units.size());
  for (; rows != 0; rows &= rows - 1) {
    const std::size_t i = lowest_bit(rows);
    RowBlock::Row& row = block.rows[i];
    const std::int64_t value = row.stored[cell] = cells[i * width];
    row.changed |= slot_bit;
    row.written |= slot_bit;
    block.load_ahead();
    hash += change_hash(names[value], row.key ^ key);
    write_name(column, value, block.units[i], out);
  }
  block.hash += hash;
  values.stream->close(out);
}

[[gnu::always_inline]] inline void ChangeWriter::write_form(UnitId unit, const RowBlock::Row& row,
                                                            UnitId& last_unit, VarintCursor& who,
                                                            VarintCursor& which) {
  const auto [number, is_new] = patterns_.find(row.changed, row.written);
  if (is_new) [[unlikely]] {
    streams_[2].put(row.changed);
    streams_[2].put(row.changed ^ row.written);
  }
  who.put_small(unit.raw() - std::exchange(last_unit, unit).raw());
  which.put_small(number);
}

[[gnu::always_inline]] inline void ChangeWriter::write_forms(Tick now, std::uint64_t rows) {
  RowBlock& block = writer_state_->block;
  VarintCursor who = streams_[0].open(block.units.size() + 1);
  VarintCursor which = streams_[1].open(block.units.size());
  UnitId last_unit = last_unit_;
  if (!last_unit) who.put_small(bits(now - last_tick_));
  for (; rows != 0; rows &= rows - 1) {
    const std::size_t i = lowest_bit(rows);
    block.load_ahead();
    write_form(block.units[i], block.rows[i], last_unit, who, which);
  }
  last_unit_ = last_unit;
  streams_[0].close(who);
  streams_[1].close(which);
}

[[gnu::always_inline]] inline void ChangeWriter::write_values(Column& column, std::uint64_t rows) {
  if (!column.slot.quantity) {
    write_names(column, rows);
  } else if (column.place.narrow) {
    write_quantities<std::int32_t>(column, rows);
  } else {
    write_quantities<std::int64_t>(column, rows);
  }
}

/// Returns false, and writes nothing, if it has changed as it last did.
[[gnu::always_inline]] inline bool ChangeWriter::write_quantity(Column& column,
                                                                const std::int32_t* cells,
                                                                RowBlock::Row& row,
                                                                std::uint64_t& hash) {
  const std::size_t cell = column.place.cell;
  const std::int64_t value = word_in(cells + cell, 0, column.place.narrow);
  const std::int64_t old = word_in(row.stored + cell, 0, column.place.narrow);
  fields::put_cells(row.stored + cell, value, column.place.narrow);
  hash += change_hash(bits(value), row.key ^ column.values.key);
  std::int32_t& last_change = row.stored[column.note];
  if (bits(value) - bits(old) == bits(last_change)) return false;
  VarintCursor out = column.values.stream->open(2);
  put_quantity(out, value, column.values.latest, old,
               std::exchange(last_change, low_half(bits(value) - bits(old))));
  column.values.stream->close(out);
  return true;
}

/// Goes row by row, and only to the columns that may differ.
void ChangeWriter::write_few(Tick now, const RowRun& rows) {
  RowBlock& block = writer_state_->block;
  VarintCursor who = streams_[0].open(rows.units.size() + 1);
  VarintCursor which = streams_[1].open(rows.units.size());
  UnitId last_unit = last_unit_;
  std::uint64_t hash = 0;
  const std::int32_t* cells = rows.cells + first_cell_;
  for (const UnitId& unit : rows.units) {
    RowBlock::Row row{stored(unit), writer_state_->unit_keys[unit.raw()], 0, 0};
    std::uint64_t left = list_cells_;
    if (plain_cells_ != 0)
      left |= differing<std::int32_t>(cells, row.stored, cells_) & plain_cells_;
    while (left != 0) {
      Column& column = columns_[column_of_cell_[lowest_bit(left)]];
      left &= ~column.cell_bits;
      bool is_written = true;
      if (column.slot.quantity) {
        is_written = write_quantity(column, cells, row, hash);
      } else if (!column.list) {
        const std::int64_t value = row.stored[column.place.cell] = cells[column.place.cell];
        hash += change_hash(column.values.value_keys(*writer_state_)[value],
                            row.key ^ column.values.key);
        VarintCursor out = column.values.stream->open(1);
        write_name(column, value, unit, out);
        column.values.stream->close(out);
      } else {
        if (column.list->is_plainly_unchanged(cells, rows.lists, row.stored)) continue;
        block.units = {&unit, 1};
        block.cells = cells;
        block.slot_bit = column.slot_bit;
        block.rows[0] = {row.stored, row.key, 0, 0};
        column.list->write_row();
        if (block.rows[0].changed == 0) continue;
      }
      row.changed |= column.slot_bit;
      row.written |= is_written ? column.slot_bit : 0;
    }
    cells += rows.width;
    if (row.changed == 0) continue;
    if (!last_unit) who.put_small(bits(now - last_tick_));
    write_form(unit, row, last_unit, who, which);
  }
  block.hash += hash;
  last_unit_ = last_unit;
  streams_[0].close(who);
  streams_[1].close(which);
}

/// Returns a bit for each row that changed.
std::uint64_t ChangeWriter::write_column(Column& column) {
  if (column.list) return column.list->write(stored_.data(), width_);
  const std::uint64_t* const differs = &writer_state_->block.differs[column.place.cell];
  const std::uint64_t rows = differs[0] | differs[column.place.narrow ? 0 : 1];
  if (rows != 0) write_values(column, rows);
  return rows;
}

void ChangeWriter::write_blocks(Tick now, const RowRun& rows) {
  RowBlock& block = writer_state_->block;
  const auto from = [&](std::size_t first) {
    return rows.units.subspan(first, std::min(RowBlock::most_rows, rows.units.size() - first));
  };
  for (std::size_t first = 0; first < rows.units.size(); first += RowBlock::most_rows) {
    block.units = from(first);
    block.units_ahead = from(first + block.units.size());
    block.cells = rows.cells + first * rows.width + first_cell_;
    compare();
    std::uint64_t changed = 0;
    for (Column& column : columns_) {
      block.slot_bit = column.slot_bit;
      changed |= write_column(column);
    }
    if (changed != 0) write_forms(now, changed);
  }
}

void ChangeWriter::write(Tick now, const RowRun& rows) {
  if (is_point_) return write_points(now, rows);
  RowBlock& block = writer_state_->block;
  block.width = rows.width;
  block.lists = rows.lists;
  block.hash = 0;
  if (rows.units.size() <= few_rows && cells_ <= column_of_cell_.size()) {
    write_few(now, rows);
  } else {
    write_blocks(now, rows);
  }
  if (of_mind_) writer_state_->mind_changes += block.hash;
}

void ChangeWriter::end_tick(Tick now) {
  if (!last_unit_) return;
  streams_[0].put(0);
  last_unit_ = {};
  last_tick_ = now;
}

void ChangeWriter::begin_chunk(Tick first) {
  last_tick_ = first;
  patterns_.clear();
  for (const Column& column : columns_) {
    if (column.list) column.list->begin_chunk();
  }
}

void ChangeWriter::start_over() {
  stored_.clear();
  last_unit_ = {};
  for (Column& column : columns_) {
    column.values.latest = 0;
    if (column.list) column.list->start_over();
  }
}

void ChangeWriter::store(Snapshot& keyframe) {
  for (std::size_t index = 0; index < keyframe.units.size(); ++index) {
    const UnitId unit = UnitId::at(index);
    for (const Column& column : columns_) {
      FieldColumn& values = keyframe.columns[column.slot.field];
      if (column.list) {
        column.list->store(stored(unit), unit, values);
        continue;
      }
      const std::int32_t* const cell = stored(unit) + column.place.cell;
      values.edit(unit, 0)[column.slot.part] = word_in(cell, 0, column.place.narrow);
      if (column.slot.quantity) stored(unit)[column.note] = 0;
    }
  }
  for (Column& column : columns_) {
    column.values.latest = 0;
    if (column.list) column.list->pass_keyframe();
  }
}

}  // namespace skirmish::replay
