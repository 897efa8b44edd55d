#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include "core/base/prefetch.hpp"

namespace skirmish {

/// A vector the size of one pointer, for the lists in units' rows, most of which stay empty.
template <class T>
class Few {
  static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignof(std::uint64_t));

 public:
  using value_type = T;

  Few() = default;
  Few(const Few& other) { assign(other.begin(), other.end()); }
  Few(Few&& other) noexcept : block_(std::exchange(other.block_, &none)) {}
  Few& operator=(Few other) noexcept {
    std::swap(block_, other.block_);
    return *this;
  }
  ~Few() {
    if (block_ != &none && block_->capacity > 0) ::operator delete(block_);
  }

  [[nodiscard]] std::size_t size() const { return block_->size; }
  [[nodiscard]] bool empty() const { return block_->size == 0; }
  [[nodiscard]] T* begin() { return reinterpret_cast<T*>(block_ + 1); }
  [[nodiscard]] const T* begin() const { return reinterpret_cast<const T*>(block_ + 1); }
  [[nodiscard]] T* end() { return begin() + size(); }
  [[nodiscard]] const T* end() const { return begin() + size(); }
  [[nodiscard]] auto rbegin() const { return std::reverse_iterator(end()); }
  [[nodiscard]] auto rend() const { return std::reverse_iterator(begin()); }
  [[nodiscard]] T& operator[](std::size_t index) { return begin()[index]; }
  [[nodiscard]] const T& operator[](std::size_t index) const { return begin()[index]; }
  [[nodiscard]] const T& back() const { return end()[-1]; }
  /// Starts to load its first entries.
  void prefetch() const { load_entries_soon(block_); }

  void clear() { erase(begin(), end()); }
  void assign(auto first, auto last) {
    clear();
    for (; first != last; ++first) push_back(*first);
  }
  void push_back(const T& entry) { emplace_back(entry); }
  T& emplace_back(T entry = {}) {
    if (block_->size == block_->capacity) grow();
    ++block_->size;
    return *std::construct_at(end() - 1, entry);
  }
  T* insert(const T* before, const T& entry) {
    const std::ptrdiff_t index = before - begin();
    push_back(entry);
    std::rotate(begin() + index, end() - 1, end());
    return begin() + index;
  }
  void erase(T* entry) { erase(entry, entry + 1); }
  /// Returns how many went.
  std::size_t erase_if(auto&& goes) {
    const std::size_t before = size();
    erase(std::remove_if(begin(), end(), goes), end());
    return before - size();
  }

 private:
  /// The entries follow it.
  struct alignas(std::uint64_t) Block {
    std::uint32_t size = 0;
    std::uint32_t capacity = 0;
  };

  void erase(T* from, T* to) {
    if (from == to) return;  // All threads share `none`, so it must never be written.
    block_->size = static_cast<std::uint32_t>(std::copy(to, end(), from) - begin());
  }

  [[gnu::noinline]] void grow() {
    const std::uint32_t capacity =
        std::max<std::uint32_t>(2 * block_->capacity, (sizeof(T) + 15) / sizeof(T));
    Few larger;
    larger.block_ =
        new (::operator new(sizeof(Block) + capacity * sizeof(T))) Block{block_->size, capacity};
    std::uninitialized_copy(begin(), end(), larger.begin());
    std::swap(block_, larger.block_);
  }

  static inline Block none{0, 0};
  Block* block_ = &none;
};

}  // namespace skirmish
