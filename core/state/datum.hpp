#pragma once

#include "core/state/fields.hpp"

// A field that may hold anything: a flag, number, text or unit, or lists and maps of those. It is a
// list of entries, in which a list or map comes before what it holds. An empty field holds nothing.
// docs/replay-format.md gives the entries.
namespace skirmish::datum {

enum class Kind : std::uint8_t { none, flag, integer, decimal, text, bytes, unit, list, map };
constexpr std::array<std::string_view, 9> choices(Kind /*tag*/) {
  return {"none", "flag", "integer", "decimal", "text", "bytes", "unit", "list", "map"};
}

/// The words of an entry are its kind, a number, a decimal and a unit.
inline constexpr std::size_t entry_words = 4;
inline constexpr int deepest = 16;

[[nodiscard]] FieldInfo field(std::string name, Aspect aspect);
[[nodiscard]] bool is_held_by(const FieldInfo& field);

/// The whole of a value that is no text, list or map.
using Scalar = std::array<std::int64_t, entry_words>;

[[nodiscard]] constexpr Scalar scalar(Kind kind, std::int64_t number) {
  return {static_cast<std::int64_t>(kind), number, 0, 0};
}
[[nodiscard]] inline Scalar scalar(double value) {
  return {static_cast<std::int64_t>(Kind::decimal), 0, fields::word_of(value), 0};
}
[[nodiscard]] inline Scalar scalar(UnitId unit) {
  return {static_cast<std::int64_t>(Kind::unit), 0, 0, unit.raw()};
}

inline void put(Words& out, const Scalar& entry) {
  for (const std::int64_t word : entry) out.push_back(word);
}
/// `number` is a flag or an integer, or how many items a list has, or how many keys a map has. Each
/// key then comes before its value.
inline void put(Words& out, Kind kind, std::int64_t number = 0) { put(out, scalar(kind, number)); }
inline void put_decimal(Words& out, double value) { put(out, scalar(value)); }
inline void put_unit(Words& out, UnitId unit) { put(out, scalar(unit)); }
void put_text(Words& out, std::string_view text);

struct Entry {
  Kind kind = Kind::none;
  std::int64_t number = 0;
  double decimal = 0;
  UnitId unit = {};
};
/// These take from the front of `in`. Where that has run out, they give nothing.
[[nodiscard]] inline Entry take(WordSpan& in) {
  if (in.size() < entry_words) return {};
  const Entry entry{static_cast<Kind>(in[0]), in[1], std::bit_cast<double>(in[2]),
                    UnitId::from_raw(static_cast<std::size_t>(in[3]))};
  in = in.subspan(entry_words);
  return entry;
}
/// After the entry of a text.
[[nodiscard]] std::string take_text(WordSpan& in, std::int64_t length);

}  // namespace skirmish::datum
