#include "core/replay/columns.hpp"

#include "core/replay/varint.hpp"

namespace skirmish::replay {

void check_word(std::int64_t value, const Part& part, Bounds bounds) {
  std::size_t count = part.kind == PartKind::choice ? part.choices.size() : 2;
  if (part.kind == PartKind::unit) count = bounds.units + 1;
  if (part.kind == PartKind::symbol) count = bounds.symbols;
  if (!is_quantity(part) && bits(value) >= count) throw Malformed("a value refers to nothing");
}

std::string write_column(const FieldInfo& field, const FieldColumn& column, std::size_t units) {
  Varints out;
  for (std::size_t i = 0; i < units; ++i) {
    const WordSpan words = column[UnitId::at(i)];
    if (field.list) out.put(words.size() / field.parts.size());
    for (const std::int64_t value : words) out.put_signed(value);
  }
  return std::string(out.bytes());
}

void read_column(std::string_view in, const FieldInfo& field, Bounds bounds, FieldColumn& column) {
  for (std::size_t i = 0; i < bounds.units; ++i) {
    const std::uint64_t entries = field.list ? take_unsigned(in) : 1;
    if (entries > in.size() / field.parts.size())
      throw Malformed("a keyframe's field is too short");
    const std::size_t length = entries * field.parts.size();
    const std::span<std::int64_t> words = column.edit(UnitId::at(i), length);
    for (std::size_t j = 0; j < length; ++j) {
      words[j] = take_signed(in);
      check_word(words[j], field.parts[j % field.parts.size()], bounds);
    }
  }
  if (!in.empty()) throw Malformed("a keyframe's field is too long");
}

}  // namespace skirmish::replay
