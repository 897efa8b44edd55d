#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/replay/records.hpp"

// Numbers of seven bits a byte, low bits first. Signed ones are zigzagged: 0, -1, 1, -2 and so on.
namespace skirmish::replay {

inline void put_unsigned(std::string& out, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7U) out.push_back(static_cast<char>(value | 0x80U));
  out.push_back(static_cast<char>(value));
}

inline void put_signed(std::string& out, std::int64_t value) {
  put_unsigned(out,
               (static_cast<std::uint64_t>(value) << 1U) ^ static_cast<std::uint64_t>(value >> 63));
}

/// These two read from the front of `in`.
inline std::uint64_t take_unsigned(std::string_view& in) {
  std::uint64_t value = 0;
  for (unsigned shift = 0; shift < 64 && !in.empty(); shift += 7) {
    const auto byte = static_cast<unsigned char>(in.front());
    in.remove_prefix(1);
    value |= std::uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return value;
  }
  throw Malformed("a number is incomplete");
}

inline std::int64_t take_signed(std::string_view& in) {
  const std::uint64_t value = take_unsigned(in);
  return static_cast<std::int64_t>((value >> 1U) ^ (0 - (value & 1U)));
}

}  // namespace skirmish::replay
