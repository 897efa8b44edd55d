#include "core/replay/changes.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace skirmish::replay {
namespace {

// The codes of a quantity.
constexpr std::uint64_t spelt_out = 0;
constexpr std::uint64_t shifted = 1;  // By four bits, as a route is when a step has been taken.
constexpr std::uint64_t first_guess = 2;

/// What a quantity may well become: what it last did for any unit, as timers do; what it is, or was
/// before it was cleared; what it would be if it changed as before; and zero.
std::array<std::uint64_t, 4> guesses(std::int64_t latest, std::int64_t old,
                                     std::int64_t last_change) {
  const std::uint64_t cleared = old == 0 ? ~std::uint64_t{0} : 0;
  return {bits(latest), bits(old) - (bits(last_change) & cleared), bits(old) + bits(last_change),
          0};
}

[[gnu::always_inline]] inline void put_quantity(Varints& out, std::int64_t value,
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
  out.put(spelt_out);
  out.put_signed(value);
}

std::int64_t take_quantity(std::string_view& in, std::int64_t& latest, std::int64_t old,
                           std::int64_t last_change) {
  const std::uint64_t code = take_unsigned(in);
  std::int64_t value = old >> 4;
  if (code == spelt_out) value = take_signed(in);
  if (code >= first_guess)
    value = word(guesses(latest, old, last_change)[(code - first_guess) % 4] +
                 unzigzag((code - first_guess) / 4));
  if (value != 0) latest = value;
  return value;
}

// The codes of a point's move.
constexpr std::uint64_t as_before = 0;
constexpr std::uint64_t new_move = 1;
constexpr std::uint64_t first_known_move = 2;

/// 0 is none, 1 the unit that was last named, and any other is its number plus 1.
[[gnu::always_inline]] inline void put_unit(Varints& out, std::int64_t raw, UnitId& named) {
  out.put(raw == 0 ? 0 : raw == named.raw() ? 1 : bits(raw) + 1);
  if (raw != 0) named = UnitId::from_raw(static_cast<std::size_t>(raw));
}

std::int64_t take_unit(std::string_view& in, std::size_t units, UnitId& named) {
  const std::uint64_t code = take_unsigned(in);
  if (code == 0) return 0;
  if (code - 1 > units) throw Malformed("a value refers to nothing");
  if (code > 1) named = UnitId::from_raw(code - 1);
  return named.raw();
}

/// A form is two numbers. They follow in `meanings` when the glossary first has them.
[[gnu::always_inline]] inline void put_form(Glossary& glossary, Form form, Varints& numbers,
                                            Varints& meanings) {
  const std::size_t known = glossary.size();
  const std::size_t number = glossary.number_of(form.first, form.second);
  numbers.put(number);
  if (number < known) [[likely]]
    return;
  meanings.put(form.first);
  meanings.put(form.second);
}

Form take_form(std::vector<Form>& glossary, std::string_view& numbers, std::string_view& meanings) {
  const std::uint64_t number = take_unsigned(numbers);
  if (number > glossary.size()) throw Malformed("a change has no form");
  if (number == glossary.size()) {
    glossary.emplace_back().first = take_unsigned(meanings);
    glossary.back().second = take_unsigned(meanings);
  }
  return glossary[number];
}

std::size_t lowest_bit(std::uint64_t mask) { return static_cast<unsigned>(std::countr_zero(mask)); }

}  // namespace

Layout::Layout(const Header& header) {
  auto size = header.groups.begin();
  for (std::size_t field = 0; field < header.fields.size(); ++field) {
    const FieldInfo& info = header.fields[field];
    for (std::size_t part = 0; part < (info.list ? 1 : info.parts.size()); ++part) {
      if (groups.empty() || groups.back().slots.size() == size[-1]) {
        if (size == header.groups.end() || *size == 0 || *size > Group::most_slots)
          throw Malformed("a field is in no group");
        ++size;
        groups.push_back({streams, {}});
        streams += 3;
      }
      groups.back().slots.push_back({field, part, streams, info.list,
                                     !info.list && is_quantity(info.parts[part]),
                                     !info.list && info.parts[part].kind == PartKind::unit});
      streams += 1 + (info.list ? info.parts.size() : 0);
    }
  }
  for (Group& group : groups) {
    group.is_point =
        group.slots.size() == 2 && std::ranges::all_of(group.slots, [&](const Slot& slot) {
          return !slot.list &&
                 header.fields[slot.field].parts[slot.part].kind == PartKind::distance;
        });
  }
}

ChangeWriter::ChangeWriter(const Header& header, Group group, std::vector<std::size_t> sources,
                           std::span<Varints> streams, LatestNamed& named)
    : header_(&header),
      group_(std::move(group)),
      sources_(std::move(sources)),
      streams_(streams),
      named_(&named),
      lists_(sources_.size()) {
  for (std::size_t i = 0; i < group_.slots.size(); ++i)
    list_slots_ |= std::uint64_t{group_.slots[i].list ? 1U : 0U} << i;
  const Slot& last = group_.slots.back();
  latest_.resize(last.stream + 1 + header.fields[last.field].parts.size() - group_.stream);
}

void ChangeWriter::make_room(std::size_t units) {
  stored_.resize(units * 2 * sources_.size());
  for (std::uint64_t rest = list_slots_; rest != 0; rest &= rest - 1)
    lists_[lowest_bit(rest)].resize(units);
}

/// Starts to load the copy of a row that comes later, and the lists of one that comes sooner.
[[gnu::always_inline]] inline void ChangeWriter::load_ahead(std::span<const UnitId> units) const {
  if (units.size() <= 8) return;
  const std::size_t width = 2 * sources_.size();
  const std::int64_t* stored = &stored_[units[8].index() * width];
  for (std::size_t i = 0; i < width; i += 8) load_soon(stored + i);
  load_soon(stored + width - 1);
  for (std::uint64_t rest = list_slots_; rest != 0; rest &= rest - 1) {
    const BigVector<Few<std::int64_t>>& lists = lists_[lowest_bit(rest)];
    load_soon(&lists[units[8].index()]);
    load_entries_soon(lists[units[4].index()].begin());
    load_soon(lists[units[4].index()].end());
  }
}

std::uint64_t ChangeWriter::changed_lists(UnitId unit, const std::int64_t* row,
                                          const RowRun& rows) const {
  std::uint64_t changed = 0;
  for (std::uint64_t rest = list_slots_; rest != 0; rest &= rest - 1) {
    const std::size_t i = lowest_bit(rest);
    const WordSpan value = rows.list(row + sources_[i]);
    if (!value.empty() && !std::ranges::equal(value, lists_[i][unit.index()]))
      changed |= std::uint64_t{1} << i;
  }
  return changed;
}

[[gnu::always_inline]] inline void ChangeWriter::write_who(Tick now, UnitId unit) {
  Varints& who = streams_[group_.stream];
  if (!last_unit_) who.put(bits(now - last_tick_));
  who.put(unit.raw() - std::exchange(last_unit_, unit).raw());
}

void ChangeWriter::write_points(Tick now, const RowRun& rows) {
  Varints& moves = streams_[group_.stream + 1];
  for (std::size_t i = 0; i < rows.units.size(); ++i) {
    if (i + 12 < rows.units.size()) load_soon(&stored_[rows.units[i + 12].index() * 4]);
    const std::int64_t* const row = rows.words + i * rows.width;
    std::int64_t* const stored = &stored_[rows.units[i].index() * 4];
    const std::int64_t x =
        word(bits(row[sources_[0]]) - bits(std::exchange(stored[0], row[sources_[0]])));
    const std::int64_t y =
        word(bits(row[sources_[1]]) - bits(std::exchange(stored[1], row[sources_[1]])));
    if ((x | y) == 0) continue;
    write_who(now, rows.units[i]);
    if (((x ^ std::exchange(stored[2], x)) | (y ^ std::exchange(stored[3], y))) == 0) {
      moves.put(as_before);
      continue;
    }
    const std::size_t known = forms_.size();
    const std::size_t number = forms_.number_of(bits(x), bits(y));
    moves.put(number < known ? first_known_move + number : new_move);
    if (number < known) continue;
    streams_[group_.slots[0].stream].put_signed(x);
    streams_[group_.slots[1].stream].put_signed(y);
  }
}

void ChangeWriter::write(Tick now, const RowRun& rows) {
  if (group_.is_point) return write_points(now, rows);
  const std::size_t width = sources_.size();
  const std::size_t* const sources = sources_.data();
  const Slot* const slots = group_.slots.data();
  Varints* const streams = streams_.data();
  Varints& which = streams[group_.stream + 1];
  std::array<std::int64_t, Group::most_slots> change;
  const std::int64_t* next_row = rows.words;
  for (std::span<const UnitId> left = rows.units; !left.empty(); left = left.subspan(1)) {
    load_ahead(left);
    const UnitId unit = left[0];
    const std::int64_t* const row = std::exchange(next_row, next_row + rows.width);
    std::int64_t* const stored = &stored_[unit.index() * 2 * width];
    std::int64_t* const last_change = stored + width;
    std::uint64_t changed = 0;
    std::uint64_t steady = 0;
    for (std::size_t i = width; i-- > 0;) {
      const std::int64_t value = row[sources[i]];
      change[i] = word(bits(value) - bits(std::exchange(stored[i], value)));
      changed = 2 * changed + (change[i] != 0 ? 1 : 0);
      steady = 2 * steady + (change[i] == last_change[i] ? 1 : 0);
    }
    steady &= changed;
    if (list_slots_ != 0) changed |= changed_lists(unit, row, rows);
    if (changed == 0) continue;

    write_who(now, unit);
    put_form(forms_, {changed, steady}, which, streams[group_.stream + 2]);
    for (std::uint64_t rest = changed ^ steady; rest != 0; rest &= rest - 1) {
      const std::size_t i = lowest_bit(rest);
      const Slot& slot = slots[i];
      if (slot.quantity) {
        put_quantity(streams[slot.stream], stored[i], latest_[slot.stream - group_.stream],
                     word(bits(stored[i]) - bits(change[i])),
                     std::exchange(last_change[i], change[i]));
      } else if (slot.list) {
        write_list(slot, unit, rows.list(row + sources[i]), lists_[i][unit.index()]);
      } else if (slot.names_unit) {
        put_unit(streams[slot.stream], stored[i], (*named_)[unit.raw()]);
      } else {
        streams[slot.stream].put(bits(stored[i]));
      }
    }
  }
}

void ChangeWriter::write_list(const Slot& slot, UnitId unit, WordSpan value,
                              Few<std::int64_t>& stored) {
  const std::vector<Part>& parts = header_->fields[slot.field].parts;
  const auto width = static_cast<std::uint32_t>(parts.size());
  Varints& shape = streams_[slot.stream];
  UnitId named = (*named_)[unit.raw()];  // What a list names counts only within it.
  while (stored.size() < value.size()) stored.push_back(0);
  stored.end_at(stored.begin() + value.size());
  for (std::size_t first = 0; first == 0 || first < value.size(); first += 64) {
    std::uint64_t changed = 0;
    for (std::size_t i = std::min(first + 64, value.size()); i-- > first;)
      changed = 2 * changed + (value[i] != stored[i] ? 1 : 0);
    if (first == 0) {
      put_form(list_forms_, {static_cast<std::uint32_t>(value.size()) / width, changed}, shape,
               shape);
    } else {
      shape.put(changed);
    }
    for (; changed != 0; changed &= changed - 1) {
      const std::size_t i = first + lowest_bit(changed);
      const std::size_t part = static_cast<std::uint32_t>(i) % width;
      const std::size_t stream = slot.stream + 1 + part;
      if (is_quantity(parts[part])) {
        put_quantity(streams_[stream], value[i], latest_[stream - group_.stream], stored[i], 0);
      } else if (parts[part].kind == PartKind::unit) {
        put_unit(streams_[stream], value[i], named);
      } else {
        streams_[stream].put(bits(value[i]));
      }
      stored[i] = value[i];
    }
  }
}

void ChangeWriter::end_tick(Tick now) {
  if (!last_unit_) return;
  streams_[group_.stream].put(0);
  last_unit_ = {};
  last_tick_ = now;
}

void ChangeWriter::store(Snapshot& keyframe) {
  const std::size_t width = sources_.size();
  for (std::size_t index = 0; index < keyframe.units.size(); ++index) {
    for (std::size_t i = 0; i < width; ++i) {
      const Slot& slot = group_.slots[i];
      FieldColumn& column = keyframe.columns[slot.field];
      if (slot.list) {
        column.set(UnitId::at(index), {lists_[i][index].begin(), lists_[i][index].end()});
      } else {
        column.edit(UnitId::at(index), 0)[slot.part] = stored_[index * 2 * width + i];
      }
      stored_[(index * 2 + 1) * width + i] = 0;
    }
  }
  std::fill(latest_.begin(), latest_.end(), 0);
}

ChangeReader::ChangeReader(const Header& header)
    : header_(header),
      layout_(header),
      latest_(layout_.streams),
      due_(layout_.groups.size()),
      forms_(layout_.groups.size()),
      list_forms_(layout_.groups.size()),
      last_changes_(layout_.groups.size()) {}

void ChangeReader::pass_keyframe() {
  std::fill(latest_.begin(), latest_.end(), 0);
  for (Words& changes : last_changes_) changes.clear();
}

void ChangeReader::begin_chunk(Tick first, std::span<const std::string> streams) {
  streams_.assign(streams.begin(), streams.end());
  for (std::vector<Form>& forms : forms_) forms.clear();
  for (std::vector<Form>& forms : list_forms_) forms.clear();
  for (std::size_t i = 0; i < due_.size(); ++i)
    due_[i] = take_tick(streams_[layout_.groups[i].stream], first);
}

void ChangeReader::read(Snapshot& state, LatestNamed& named, std::vector<Change>& changes) {
  for (std::size_t group = 0; group < due_.size(); ++group) {
    if (due_[group] != state.ticks) continue;
    last_changes_[group].resize(state.units.size() * layout_.groups[group].slots.size());
    std::string_view& who = streams_[layout_.groups[group].stream];
    UnitId unit;
    while (const std::uint64_t gap = take_unsigned(who)) {
      if (gap > state.units.size() - unit.raw()) throw Malformed("a change belongs to no unit");
      unit = UnitId::from_raw(unit.raw() + gap);
      if (layout_.groups[group].is_point) {
        read_point(group, unit, state, changes);
      } else {
        read_row(group, unit, state, named[unit.raw()], changes);
      }
    }
    due_[group] = take_tick(who, state.ticks);
  }
}

void ChangeReader::read_point(std::size_t group, UnitId unit, Snapshot& state,
                              std::vector<Change>& changes) {
  const std::vector<Slot>& slots = layout_.groups[group].slots;
  std::vector<Form>& moves = forms_[group];
  std::uint64_t code = take_unsigned(streams_[layout_.groups[group].stream + 1]);
  if (code == new_move) {
    code = first_known_move + moves.size();
    moves.emplace_back().first = bits(take_signed(streams_[slots[0].stream]));
    moves.back().second = bits(take_signed(streams_[slots[1].stream]));
  }
  std::int64_t* const move = &last_changes_[group][unit.index() * 2];
  if (code != as_before) {
    if (code - first_known_move >= moves.size()) throw Malformed("a change has no form");
    move[0] = word(moves[code - first_known_move].first);
    move[1] = word(moves[code - first_known_move].second);
  }
  for (std::size_t i = 0; i < 2; ++i) {
    std::int64_t& stored = state.columns[slots[i].field].edit(unit, 0)[slots[i].part];
    stored = word(bits(stored) + bits(move[i]));
    if (move[i] != 0 && (changes.empty() || changes.back() != Change{slots[i].field, unit}))
      changes.push_back({slots[i].field, unit});
  }
}

void ChangeReader::read_row(std::size_t group, UnitId unit, Snapshot& state, UnitId& named,
                            std::vector<Change>& changes) {
  const std::vector<Slot>& slots = layout_.groups[group].slots;
  const std::size_t stream = layout_.groups[group].stream;
  const auto [all_changed, steady] =
      take_form(forms_[group], streams_[stream + 1], streams_[stream + 2]);
  for (std::uint64_t changed = all_changed; changed != 0; changed &= changed - 1) {
    const std::size_t i = lowest_bit(changed);
    if (i >= slots.size()) throw Malformed("a change belongs to no field");
    const Slot& slot = slots[i];
    if (changes.empty() || changes.back() != Change{slot.field, unit})
      changes.push_back({slot.field, unit});
    if (slot.list) {
      read_list(list_forms_[group], slot, unit, state, named);
      continue;
    }
    std::int64_t& stored = state.columns[slot.field].edit(unit, 0)[slot.part];
    if (slot.quantity) {
      std::int64_t& last_change = last_changes_[group][unit.index() * slots.size() + i];
      const std::int64_t value =
          (steady >> i & 1U) != 0
              ? word(bits(stored) + bits(last_change))
              : take_quantity(streams_[slot.stream], latest_[slot.stream], stored, last_change);
      last_change = word(bits(value) - bits(std::exchange(stored, value)));
    } else if (slot.names_unit) {
      stored = take_unit(streams_[slot.stream], state.units.size(), named);
    } else {
      stored = word(take_unsigned(streams_[slot.stream]));
      check_word(stored, header_.fields[slot.field].parts[slot.part],
                 {state.units.size(), header_.symbols.size()});
    }
  }
}

void ChangeReader::read_list(std::vector<Form>& forms, const Slot& slot, UnitId unit,
                             Snapshot& state, UnitId named) {
  const FieldInfo& field = header_.fields[slot.field];
  std::string_view& shape = streams_[slot.stream];
  const Form form = take_form(forms, shape, shape);
  // Each 64 words after the first take a byte at least.
  if (form.first > 64 * (shape.size() + 1) / field.parts.size())
    throw Malformed("a list is too long");
  const std::span<std::int64_t> stored =
      state.columns[slot.field].edit(unit, form.first * field.parts.size());
  for (std::size_t first = 0; first < stored.size(); first += 64) {
    for (std::uint64_t rest = first == 0 ? form.second : take_unsigned(shape); rest != 0;
         rest &= rest - 1) {
      const std::size_t i = first + lowest_bit(rest);
      if (i >= stored.size()) throw Malformed("a change lies outside its list");
      const std::size_t part = i % field.parts.size();
      const std::size_t stream = slot.stream + 1 + part;
      stored[i] = is_quantity(field.parts[part])
                      ? take_quantity(streams_[stream], latest_[stream], stored[i], 0)
                  : field.parts[part].kind == PartKind::unit
                      ? take_unit(streams_[stream], state.units.size(), named)
                      : word(take_unsigned(streams_[stream]));
      check_word(stored[i], field.parts[part], {state.units.size(), header_.symbols.size()});
    }
  }
}

}  // namespace skirmish::replay
