#include "core/replay/change_reader.hpp"

#include <algorithm>
#include <utility>

namespace skirmish::replay {
namespace {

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

std::int64_t take_unit(std::string_view& in, std::size_t units, UnitId& named) {
  const std::uint64_t code = take_unsigned(in);
  if (code == 0) return 0;
  if (code - 1 > units) throw Malformed("a value refers to nothing");
  if (code > 1) named = UnitId::from_raw(code - 1);
  return named.raw();
}

Pattern take_pattern(std::vector<Pattern>& dictionary, std::string_view& numbers,
                     std::string_view& meanings) {
  const std::uint64_t number = take_unsigned(numbers);
  if (number > dictionary.size()) throw Malformed("a change has no form");
  if (number == dictionary.size()) {
    dictionary.emplace_back().first = take_unsigned(meanings);
    dictionary.back().second = take_unsigned(meanings);
  }
  return dictionary[number];
}

}  // namespace

ChangeReader::ChangeReader(const Header& header)
    : header_(header),
      layout_(header),
      latest_(layout_.streams),
      due_(layout_.groups.size()),
      patterns_(layout_.streams),
      last_changes_(layout_.groups.size()) {}

void ChangeReader::pass_keyframe() {
  std::fill(latest_.begin(), latest_.end(), 0);
  for (Words& changes : last_changes_) changes.clear();
}

void ChangeReader::begin_chunk(Tick first, std::span<const std::string> streams) {
  streams_.assign(streams.begin(), streams.end());
  for (std::vector<Pattern>& patterns : patterns_) patterns.clear();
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
  std::vector<Pattern>& moves = patterns_[layout_.groups[group].stream];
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
    move[i] = low_half(bits(move[i]));
  }
}

void ChangeReader::read_row(std::size_t group, UnitId unit, Snapshot& state, UnitId& named,
                            std::vector<Change>& changes) {
  const std::vector<Slot>& slots = layout_.groups[group].slots;
  const std::size_t stream = layout_.groups[group].stream;
  const auto [all_changed, steady] =
      take_pattern(patterns_[stream], streams_[stream + 1], streams_[stream + 2]);
  for (std::uint64_t changed = all_changed; changed != 0; changed &= changed - 1) {
    const std::size_t i = lowest_bit(changed);
    if (i >= slots.size()) throw Malformed("a change belongs to no field");
    const Slot& slot = slots[i];
    if (changes.empty() || changes.back() != Change{slot.field, unit})
      changes.push_back({slot.field, unit});
    if (slot.list) {
      read_list(slot, unit, state, named);
      continue;
    }
    std::int64_t& stored = state.columns[slot.field].edit(unit, 0)[slot.part];
    if (slot.quantity) {
      std::int64_t& last_change = last_changes_[group][unit.index() * slots.size() + i];
      const std::int64_t value =
          (steady >> i & 1U) != 0
              ? word(bits(stored) + bits(last_change))
              : take_quantity(streams_[slot.stream], latest_[slot.stream], stored, last_change);
      last_change = low_half(bits(value) - bits(std::exchange(stored, value)));
    } else if (slot.names_unit) {
      stored = take_unit(streams_[slot.stream], state.units.size(), named);
    } else {
      stored = word(take_unsigned(streams_[slot.stream]));
      check_word(stored, header_.fields[slot.field].parts[slot.part],
                 {state.units.size(), header_.symbols.size()});
    }
  }
}

void ChangeReader::read_list(const Slot& slot, UnitId unit, Snapshot& state, UnitId named) {
  const FieldInfo& field = header_.fields[slot.field];
  std::string_view& shape = streams_[slot.stream];
  const Pattern pattern = take_pattern(patterns_[slot.stream], shape, shape);
  // Each 64 words after the first take a byte at least.
  if (pattern.first > 64 * (shape.size() + 1) / field.parts.size())
    throw Malformed("a list is too long");
  const std::span<std::int64_t> stored =
      state.columns[slot.field].edit(unit, pattern.first * field.parts.size());
  for (std::size_t first = 0; first < stored.size(); first += 64) {
    for (std::uint64_t rest = first == 0 ? pattern.second : take_unsigned(shape); rest != 0;
         rest &= rest - 1) {
      const std::size_t i = first + lowest_bit(rest);
      if (i >= stored.size()) throw Malformed("a change lies outside its list");
      const std::size_t part = i % field.parts.size();
      const std::size_t stream = slot.stream + 1 + part;
      if (is_quantity(field.parts[part])) {
        stored[i] = take_quantity(streams_[stream], latest_[stream], stored[i], 0);
      } else {
        stored[i] = field.parts[part].kind == PartKind::unit
                        ? take_unit(streams_[stream], state.units.size(), named)
                        : word(take_unsigned(streams_[stream]));
      }
      check_word(stored[i], field.parts[part], {state.units.size(), header_.symbols.size()});
    }
  }
}

}  // namespace skirmish::replay
