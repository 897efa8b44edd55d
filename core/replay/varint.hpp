#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/replay/records.hpp"

// Numbers of seven bits a byte, low bits first. Signed ones are zigzagged: 0, -1, 1, -2 and so on.
namespace skirmish::replay {

// Words are added and subtracted as unsigned, so that nothing overflows.
constexpr std::uint64_t bits(std::int64_t word) { return static_cast<std::uint64_t>(word); }
constexpr std::int64_t word(std::uint64_t bits) { return static_cast<std::int64_t>(bits); }

constexpr std::uint64_t zigzag(std::uint64_t value) { return value << 1U ^ (0 - (value >> 63U)); }
constexpr std::uint64_t unzigzag(std::uint64_t code) { return code >> 1U ^ (0 - (code & 1U)); }

/// Writes into room that has been made. A loop keeps its own, which then stays in a register.
struct VarintCursor {
  static constexpr std::size_t longest = 10;

  char* at;

  /// For a number that seldom takes more than a byte.
  [[gnu::always_inline]] void put_small(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U) [[unlikely]]* at++ = static_cast<char>(value | 0x80U);
    *at++ = static_cast<char>(value);
  }
  [[gnu::always_inline]] void put(std::uint64_t value) {
    if (value >= 0x4000) [[unlikely]]
      return put_small(value);
    // Whether it takes one byte or two would be an unpredictable branch.
    const std::uint64_t second = value >= 0x80 ? 1 : 0;
    at[0] = static_cast<char>(value | second << 7U);
    at[1] = static_cast<char>(value >> 7U);
    at += 1 + second;
  }
  [[gnu::always_inline]] void put_signed(std::int64_t value) { put(zigzag(bits(value))); }
};

/// A stream that is being written.
class Varints {
 public:
  Varints() = default;
  Varints(Varints&&) = default;

  /// Makes room for so many numbers. Nothing else may write until `close`.
  [[nodiscard, gnu::always_inline]] VarintCursor open(std::size_t numbers) {
    if (static_cast<std::size_t>(end_ - at_) < numbers * VarintCursor::longest) [[unlikely]]
      grow(numbers * VarintCursor::longest);
    return {at_};
  }
  void close(VarintCursor cursor) { at_ = cursor.at; }

  [[gnu::always_inline]] void put(std::uint64_t value) {
    VarintCursor cursor = open(1);
    cursor.put(value);
    close(cursor);
  }
  void put_signed(std::int64_t value) { put(zigzag(bits(value))); }

  void append(std::string_view bytes) {
    at_ = std::copy(bytes.begin(), bytes.end(), open(bytes.size() / VarintCursor::longest + 1).at);
  }

  [[nodiscard]] std::string_view bytes() const { return {bytes_.data(), at_}; }
  void clear() { at_ = bytes_.data(); }

 private:
  [[gnu::noinline]] void grow(std::size_t room) {
    const std::size_t size = bytes().size();
    bytes_.resize(std::max<std::size_t>(2 * (size + room), 128));
    at_ = bytes_.data() + size;
    end_ = bytes_.data() + bytes_.size();
  }

  char* at_ = nullptr;
  char* end_ = nullptr;
  std::vector<char> bytes_;
};

/// These three read from the front of `in`.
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

inline std::int64_t take_signed(std::string_view& in) { return word(unzigzag(take_unsigned(in))); }

/// The next tick that a stream has anything for, which it gives as a distance from the last.
inline Tick take_tick(std::string_view& in, Tick last) {
  if (in.empty()) return never;
  return after(last, static_cast<Tick>(std::min<std::uint64_t>(take_unsigned(in), never)));
}

}  // namespace skirmish::replay
