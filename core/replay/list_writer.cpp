#include "core/replay/list_writer.hpp"

#include <utility>

namespace skirmish::replay {

ListWriter::ListWriter(const FieldInfo& field, std::size_t stream, CellPlace place,
                       std::size_t note, WriterState& writer_state)
    : writer_state_(&writer_state),
      shapes_(&writer_state.streams[stream]),
      place_(place),
      note_(note) {
  for (const Part& part : field.parts)
    value_streams_.emplace_back(field, part, writer_state.streams[++stream]);
}

/// The room that it leaves is not used again, but is never more than twice what it gets.
[[gnu::noinline]] void ListWriter::move_copy(std::int32_t* stored, std::size_t cells) {
  const std::size_t start = copies_.size();
  const std::size_t room = (cells + cells / 2 + 3) / 4 * 4;
  copies_.resize(start + room);
  std::copy_n(copy_of(stored), stored[note_], &copies_[start]);
  stored[place_.cell + 1] = static_cast<std::int32_t>(start / 4);
  stored[note_] = static_cast<std::int32_t>(room);
}

/// Gives each row that changed a mask of its first 64 words.
template <class Word>
std::uint64_t ListWriter::compare(Masks& masks) {
  RowBlock& block = writer_state_->block;
  const std::int32_t* const cells = block.cells + place_.cell;
  const std::size_t width = block.width;
  std::uint64_t filled = 0;
  for (std::size_t i = block.units.size(); i-- > 0;) {
    const std::size_t size = bits(cells[i * width]) * cells_in<Word>;
    if (size > bits(block.rows[i].stored[note_])) [[unlikely]]
      move_copy(block.rows[i].stored, size);
    filled = 2 * filled + (size != 0 ? 1 : 0);
  }
  std::uint64_t changed = block.differs[place_.cell];
  for (filled |= changed; filled != 0; filled &= filled - 1) {
    const std::size_t i = lowest_bit(filled);
    const std::size_t words = bits(cells[i * width]);
    const std::int32_t* const value = block.lists + cells[i * width + 1];
    const std::int32_t* const copy = copy_of(block.rows[i].stored);
    block.load_ahead();
    block.load_ahead();
    masks[i] = differing<Word>(value, copy, words);
    changed |= std::uint64_t{masks[i] != 0 ? 1U : 0U} << i;
    if (words > 64 && !std::equal(value, value + words * cells_in<Word>, copy))
      changed |= std::uint64_t{1} << i;
  }
  return changed;
}

template <class Word>
[[gnu::always_inline]] inline void ListWriter::write_list(std::size_t at, std::uint64_t changed) {
  constexpr std::size_t step = cells_in<Word>;
  RowBlock& block = writer_state_->block;
  RowBlock::Row& row = block.rows[at];
  const std::int32_t* const cells = block.cells + at * block.width + place_.cell;
  const std::size_t words = bits(cells[0]);
  const std::int32_t* const value = block.lists + cells[1];
  std::int32_t* const copy = copy_of(row.stored);
  for (std::size_t i = bits(std::exchange(row.stored[place_.cell], cells[0])); i > words; --i)
    exchange_word<Word>(copy + (i - 1) * step, 0);
  row.changed |= block.slot_bit;
  row.written |= block.slot_bit;

  const auto parts = static_cast<std::uint32_t>(value_streams_.size());
  const std::uint32_t entries = static_cast<std::uint32_t>(words) / parts;
  const auto [pattern, is_new] = patterns_.find(entries, changed);
  shapes_->put(pattern);
  if (is_new) [[unlikely]] {
    shapes_->put(entries);
    shapes_->put(changed);
  }
  std::uint64_t hash = change_hash(entries, row.key ^ value_streams_[0].key);
  // What a list names counts only within it.
  UnitId named = writer_state_->named[block.units[at].raw()];
  for (std::size_t first = 0;;) {
    for (; changed != 0; changed &= changed - 1) {
      const std::size_t i = first + lowest_bit(changed);
      ValueStream& values = value_streams_[static_cast<std::uint32_t>(i) % parts];
      const std::int64_t now = word_at<Word>(value + i * step);
      const std::int64_t old = exchange_word<Word>(copy + i * step, now);
      std::uint64_t digest = bits(now);
      VarintCursor out = values.stream->open(2);
      if (values.kind == PartKind::unit) {
        put_unit(out, now, named);
        digest = writer_state_->unit_keys[digest];
      } else if (const std::uint64_t* const keys = values.value_keys(*writer_state_)) {
        out.put_small(digest);
        digest = keys[digest];
      } else {
        put_quantity(out, now, values.latest, old, 0);
      }
      values.stream->close(out);
      hash += change_hash(digest, (row.key ^ values.key) + (i + 1) * golden_step);
    }
    first += 64;
    if (first >= words) break;
    changed = differing<Word>(value + first * step, copy + first * step, words - first);
    shapes_->put(changed);
  }
  block.hash += hash;
}

std::uint64_t ListWriter::write(const std::int32_t* stored, std::size_t width) {
  Masks masks;
  const std::uint64_t changed =
      place_.narrow ? compare<std::int32_t>(masks) : compare<std::int64_t>(masks);
  std::span<const UnitId> ahead = writer_state_->block.units_ahead;
  for (std::uint64_t rest = changed; rest != 0; rest &= rest - 1) {
    for (int i = 0; i < 4 && !ahead.empty(); ++i, ahead = ahead.subspan(1))
      load_entries_soon(copy_of(stored + ahead[0].index() * width));
    const std::size_t at = lowest_bit(rest);
    if (place_.narrow) {
      write_list<std::int32_t>(at, masks[at]);
    } else {
      write_list<std::int64_t>(at, masks[at]);
    }
  }
  return changed;
}

template <class Word>
[[gnu::always_inline]] inline void ListWriter::write_row_of() {
  const RowBlock& block = writer_state_->block;
  std::int32_t* const stored = block.rows[0].stored;
  const std::int32_t* const cells = block.cells + place_.cell;
  const std::size_t words = bits(cells[0]);
  if (const std::size_t needed = words * cells_in<Word>; needed > bits(stored[note_])) [[unlikely]]
    move_copy(stored, needed);
  const std::int32_t* const value = block.lists + cells[1];
  const std::uint64_t mask = differing<Word>(value, copy_of(stored), words);
  if (mask != 0 || cells[0] != stored[place_.cell] ||
      (words > 64 && !std::equal(value, value + words * cells_in<Word>, copy_of(stored))))
    write_list<Word>(0, mask);
}

void ListWriter::write_row() {
  place_.narrow ? write_row_of<std::int32_t>() : write_row_of<std::int64_t>();
}

void ListWriter::store(const std::int32_t* stored, UnitId unit, FieldColumn& values) {
  const std::span<std::int64_t> words = values.edit(unit, bits(stored[place_.cell]));
  for (std::size_t i = 0; i < words.size(); ++i)
    words[i] = word_in(copy_of(stored), i, place_.narrow);
}

void ListWriter::pass_keyframe() {
  for (ValueStream& values : value_streams_) values.latest = 0;
}

}  // namespace skirmish::replay
