#pragma once

#include <cstring>

#include "core/replay/varint.hpp"
#include "core/state/datum.hpp"

// A datum in a transcript's steps: a count of entries, and for each its kind and the one word that
// this kind uses. Only the process that wrote it reads it.
namespace skirmish::traces {

inline void put_packed(replay::Varints& out, WordSpan value) {
  const std::size_t entries = value.size() / datum::entry_words;
  replay::VarintCursor cursor = out.open(1 + 2 * entries);
  cursor.put_small(entries);
  while (!value.empty()) {
    const datum::Entry entry = datum::take(value);
    *cursor.at++ = static_cast<char>(entry.kind);
    const std::int64_t word = entry.kind == datum::Kind::decimal ? fields::word_of(entry.decimal)
                                                                 : entry.number + entry.unit.raw();
    if (entry.kind != datum::Kind::decimal && entry.kind != datum::Kind::bytes) {
      cursor.put_signed(word);
      continue;
    }
    std::memcpy(cursor.at, &word, sizeof word);
    cursor.at += sizeof word;
  }
  out.close(cursor);
}

/// Replaces `value` with the one at the front of `in`. Each unit's number is looked up in
/// `new_numbers`.
inline void take_packed(std::string_view& in, std::span<const std::size_t> new_numbers,
                        Words& value) {
  value.clear();
  for (std::uint64_t left = replay::take_unsigned(in); left > 0; --left) {
    const auto kind = static_cast<datum::Kind>(replay::take_unsigned(in));
    std::int64_t word = 0;
    if (kind == datum::Kind::decimal || kind == datum::Kind::bytes) {
      std::memcpy(&word, in.data(), sizeof word);
      in.remove_prefix(sizeof word);
    } else {
      word = replay::take_signed(in);
    }
    if (kind == datum::Kind::unit) {
      datum::put_unit(value, UnitId::from_raw(new_numbers[static_cast<std::size_t>(word)]));
    } else if (kind == datum::Kind::decimal) {
      datum::put_decimal(value, std::bit_cast<double>(word));
    } else {
      datum::put(value, kind, word);
    }
  }
}

}  // namespace skirmish::traces
