#pragma once

#include <cstddef>
#include <cstdint>

// The compiler extensions that installed headers use, each with a fallback in standard C++.
// SKIRMISH_PORTABLE chooses the fallbacks on any compiler.
#if defined(__GNUC__) && !defined(SKIRMISH_PORTABLE)
#define SKIRMISH_GNU 1
#define SKIRMISH_INLINE_LAMBDA __attribute__((always_inline))
#define SKIRMISH_UNROLL _Pragma("GCC unroll 8")
#else
#include <atomic>
#include <cmath>
#define SKIRMISH_GNU 0
#define SKIRMISH_INLINE_LAMBDA
#define SKIRMISH_UNROLL
#endif

namespace skirmish {

#if SKIRMISH_GNU && defined(__SIZEOF_INT128__)
#define SKIRMISH_HAS_WIDE 1
__extension__ using Wide = __int128;
__extension__ using UnsignedWide = unsigned __int128;
#else
#define SKIRMISH_HAS_WIDE 0
#endif

/// Starts to load memory that will be needed soon.
inline void load_soon([[maybe_unused]] const void* address) {
#if SKIRMISH_GNU
  __builtin_prefetch(address);
  // GCC takes a function that only prefetches for one without effect, and drops the calls to it.
  __asm__ volatile("");
#endif
}

/// Likewise the first two cache lines of a list, which may be shorter.
inline void load_entries_soon(const void* first) {
  load_soon(first);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not be led past its list.
  load_soon(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(first) + 64));
}

/// Calls `visit` for each entry of a list, and `load` for each some entries earlier.
[[gnu::always_inline]] inline void for_each_loaded(const auto& list, auto&& load, auto&& visit) {
  constexpr std::ptrdiff_t lead = 8;
  const auto* const end = list.data() + list.size();
  for (const auto* entry = list.data(); entry != end; ++entry) {
    if (end - entry > lead) load(entry[lead]);
    visit(*entry);
  }
}

namespace engine {

struct Product {
  std::uint64_t high;
  std::uint64_t low;
};

[[nodiscard]] constexpr Product product_by_halves(std::uint64_t a, std::uint64_t b) {
  constexpr std::uint64_t half = 0xffff'ffff;
  const std::uint64_t first = (a >> 32U) * (b & half) + ((a & half) * (b & half) >> 32U);
  const std::uint64_t second = (a & half) * (b >> 32U) + (first & half);
  return {(a >> 32U) * (b >> 32U) + (first >> 32U) + (second >> 32U), a * b};
}

[[nodiscard]] constexpr Product full_product(std::uint64_t a, std::uint64_t b) {
#if SKIRMISH_HAS_WIDE
  const UnsignedWide product = static_cast<UnsignedWide>(a) * b;
  return {static_cast<std::uint64_t>(product >> 64U), static_cast<std::uint64_t>(product)};
#else
  return product_by_halves(a, b);
#endif
}

/// Compilers make one instruction of it.
[[nodiscard]] constexpr std::uint64_t swap_bytes(std::uint64_t word) {
  word = word << 32U | word >> 32U;
  word = (word & 0x0000'ffff'0000'ffff) << 16U | (word >> 16U & 0x0000'ffff'0000'ffff);
  return (word & 0x00ff'00ff'00ff'00ff) << 8U | (word >> 8U & 0x00ff'00ff'00ff'00ff);
}

// With the extensions, these need neither <cmath> nor `std::atomic_ref`, which libc++ 16 lacks.
#if SKIRMISH_GNU
[[nodiscard]] inline double square_root(double x) { return __builtin_sqrt(x); }
template <class T>
[[nodiscard]] T load_shared(const T& word) {
  return __atomic_load_n(&word, __ATOMIC_RELAXED);
}
template <class T>
void store_shared(T& word, T value) {
  __atomic_store_n(&word, value, __ATOMIC_RELAXED);
}
template <class T>
void set_shared_bits(T& word, T bits) {
  __atomic_fetch_or(&word, bits, __ATOMIC_RELAXED);
}
#else
[[nodiscard]] inline double square_root(double x) { return std::sqrt(x); }
template <class T>
[[nodiscard]] T load_shared(const T& word) {
  return std::atomic_ref(const_cast<T&>(word)).load(std::memory_order_relaxed);
}
template <class T>
void store_shared(T& word, T value) {
  std::atomic_ref(word).store(value, std::memory_order_relaxed);
}
template <class T>
void set_shared_bits(T& word, T bits) {
  std::atomic_ref(word).fetch_or(bits, std::memory_order_relaxed);
}
#endif

}  // namespace engine
}  // namespace skirmish
