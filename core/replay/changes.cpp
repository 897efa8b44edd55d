#include "core/replay/changes.hpp"

#include "core/replay/varint.hpp"

namespace skirmish::replay {
namespace {

constexpr std::size_t longest_list = std::size_t{1} << 23U;  // In words.

// Differences wrap, so that no value overflows.
std::uint64_t bits(std::int64_t word) { return static_cast<std::uint64_t>(word); }
std::int64_t word(std::uint64_t bits) { return static_cast<std::int64_t>(bits); }

bool is_quantity(const Part& part) {
  return part.kind == PartKind::number || part.kind == PartKind::distance ||
         part.kind == PartKind::real;
}

void check(WordSpan words, const FieldInfo& field, Bounds bounds) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    const Part& part = field.parts[i % field.parts.size()];
    const std::size_t count = part.kind == PartKind::unit     ? bounds.units + 1
                              : part.kind == PartKind::symbol ? bounds.symbols
                              : part.kind == PartKind::choice ? part.choices.size()
                                                              : 2;
    if (!is_quantity(part) && bits(words[i]) >= count) throw Malformed("a value refers to nothing");
  }
}

std::size_t take_length(std::string_view& in, const FieldInfo& field) {
  if (!field.list) return field.parts.size();
  const std::uint64_t entries = take_unsigned(in);
  if (entries > longest_list / field.parts.size()) throw Malformed("a list is too long");
  return entries * field.parts.size();
}

template <class Handle>
Handle take_handle(std::string_view& in, std::size_t count) {
  const std::uint64_t raw = take_unsigned(in);
  if (raw >= count) throw Malformed("an event refers to nothing");
  return Handle::from_raw(raw);
}

}  // namespace

std::string write_column(const FieldInfo& field, const FieldColumn& column, std::size_t units) {
  std::string out;
  for (std::size_t i = 0; i < units; ++i) {
    const WordSpan words = column[UnitId::at(i)];
    if (field.list) put_unsigned(out, words.size() / field.parts.size());
    for (const std::int64_t value : words) put_signed(out, value);
  }
  return out;
}

void read_column(std::string_view in, const FieldInfo& field, Bounds bounds, FieldColumn& column) {
  for (std::size_t i = 0; i < bounds.units; ++i) {
    const std::span<std::int64_t> words = column.edit(UnitId::at(i), take_length(in, field));
    for (std::int64_t& value : words) value = take_signed(in);
    check(words, field, bounds);
  }
  if (!in.empty()) throw Malformed("a keyframe's field is too long");
}

ValueCoder::ValueCoder(const FieldInfo& field) : field_(&field) {}

std::uint64_t* ValueCoder::last_change(UnitId unit) {
  const std::size_t stride = field_->parts.size();
  if (last_change_.size() < unit.raw() * stride) last_change_.resize(unit.raw() * stride);
  return &last_change_[unit.index() * stride];
}

void ValueCoder::write(UnitId unit, WordSpan value, FieldColumn& column, std::string& out) {
  const std::span<std::int64_t> stored = column.edit(unit, value.size());
  if (field_->list) {
    put_unsigned(out, value.size() / field_->parts.size());
    std::size_t done = 0;
    for (std::size_t i = 0; i < value.size(); ++i) {
      if (value[i] == stored[i]) continue;
      put_unsigned(out, i + 1 - done);
      put_signed(out, word(bits(value[i]) - bits(stored[i])));
      stored[i] = value[i];
      done = i + 1;
    }
    return put_unsigned(out, 0);
  }
  std::uint64_t* last = last_change(unit);
  for (std::size_t i = 0; i < value.size(); ++i) {
    const std::uint64_t change = bits(value[i]) - bits(stored[i]);
    put_signed(out, is_quantity(field_->parts[i]) ? word(change - last[i]) : value[i]);
    last[i] = change;
    stored[i] = value[i];
  }
}

void ValueCoder::read(UnitId unit, std::string_view& in, Bounds bounds, FieldColumn& column) {
  const std::span<std::int64_t> stored = column.edit(unit, take_length(in, *field_));
  if (field_->list) {
    std::size_t done = 0;
    while (const std::uint64_t gap = take_unsigned(in)) {
      if (gap > stored.size() - done) throw Malformed("a change lies outside its list");
      done += gap;
      stored[done - 1] = word(bits(stored[done - 1]) + bits(take_signed(in)));
    }
  } else {
    std::uint64_t* last = last_change(unit);
    for (std::size_t i = 0; i < stored.size(); ++i) {
      const std::int64_t coded = take_signed(in);
      last[i] += bits(coded);
      stored[i] = is_quantity(field_->parts[i]) ? word(bits(stored[i]) + last[i]) : coded;
    }
  }
  check(stored, *field_, bounds);
}

void write_event(const Event& event, Tick ticks_on, std::string& out) {
  put_unsigned(out, bits(ticks_on));
  put_unsigned(out, event.kind.raw());
  put_unsigned(out, static_cast<std::uint64_t>(event.aspect));
  put_unsigned(out, event.detail.raw());
  put_signed(out, event.value);
  put_unsigned(out, event.reason.raw());
  put_unsigned(out, event.unit.raw());
  put_unsigned(out, event.target.raw());
}

Event read_event(std::string_view& in, Bounds bounds) {
  Event event;
  event.kind = take_handle<Symbol>(in, bounds.symbols);
  event.aspect = take_unsigned(in) == 0 ? Aspect::behaviour : Aspect::mind;
  event.detail = take_handle<Symbol>(in, bounds.symbols);
  event.value = take_signed(in);
  event.reason = take_handle<Symbol>(in, bounds.symbols);
  event.unit = take_handle<UnitId>(in, bounds.units + 1);
  event.target = take_handle<UnitId>(in, bounds.units + 1);
  if (!event.kind || !event.unit) throw Malformed("an event has no kind or no unit");
  return event;
}

}  // namespace skirmish::replay
