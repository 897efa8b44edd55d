#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

namespace skirmish::engine {

/// A vector of two words, for the short lists in units' rows.
template <class T>
class CompactVector {
  static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignof(std::uint64_t));

 public:
  using value_type = T;

  CompactVector() = default;
  CompactVector(const CompactVector& other) { assign(other.begin(), other.end()); }
  CompactVector(CompactVector&& other) noexcept { swap(other); }
  CompactVector& operator=(CompactVector other) noexcept {
    swap(other);
    return *this;
  }
  ~CompactVector() {
    if (entries_ != nullptr) ::operator delete(entries_);
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] T* begin() { return entries_; }
  [[nodiscard]] const T* begin() const { return entries_; }
  [[nodiscard]] T* end() { return entries_ + size_; }
  [[nodiscard]] const T* end() const { return entries_ + size_; }
  [[nodiscard]] auto rbegin() const { return std::reverse_iterator(end()); }
  [[nodiscard]] auto rend() const { return std::reverse_iterator(begin()); }
  [[nodiscard]] T& operator[](std::size_t index) { return entries_[index]; }
  [[nodiscard]] const T& operator[](std::size_t index) const { return entries_[index]; }
  [[nodiscard]] const T& back() const { return end()[-1]; }

  [[gnu::always_inline]] void reserve(std::size_t capacity) {
    if (capacity > capacity_) [[unlikely]]
      grow(capacity);
  }
  void clear() { size_ = 0; }
  /// Gives up its spare room, if that is much.
  void trim() {
    if (capacity_ > size_ + size_ / 2 + (empty() ? 0 : 1)) [[unlikely]]
      move_to(size_);
  }
  void assign(auto first, auto last) {
    clear();
    reserve(static_cast<std::size_t>(last - first));
    end_at(std::uninitialized_copy(first, last, entries_));
  }
  void push_back(const T& entry) { emplace_back(entry); }
  T& emplace_back(T entry = {}) {
    reserve(size() + 1);
    return *std::construct_at(entries_ + size_++, entry);
  }
  T* insert(const T* before, const T& entry) {
    const std::ptrdiff_t index = before - begin();
    push_back(entry);
    std::rotate(begin() + index, end() - 1, end());
    return begin() + index;
  }
  void pop_back() { --size_; }
  void erase(T* entry) { end_at(std::copy(entry + 1, end(), entry)); }
  /// Returns how many went. It has no branch that depends on which.
  [[gnu::always_inline]] std::size_t erase_if(auto&& goes) {
    T* kept = begin();
    for (const T entry : *this) {
      *kept = entry;
      kept += goes(entry) ? 0 : 1;
    }
    const auto gone = static_cast<std::size_t>(end() - kept);
    end_at(kept);
    return gone;
  }
  /// For a caller that has written entries into reserved room, or moved them forward.
  void end_at(const T* end) { size_ = static_cast<std::uint32_t>(end - entries_); }

 private:
  void swap(CompactVector& other) noexcept {
    std::swap(entries_, other.entries_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  [[gnu::noinline]] void grow(std::size_t least) {
    constexpr std::size_t smallest_block = 24;
    move_to(std::max({least, std::size_t{capacity_} + capacity_ / 2, smallest_block / sizeof(T)}));
  }

  [[gnu::noinline]] void move_to(std::size_t capacity) {
    T* const room = capacity > 0 ? static_cast<T*>(::operator new(capacity * sizeof(T))) : nullptr;
    std::uninitialized_copy(begin(), end(), room);
    ::operator delete(std::exchange(entries_, room));
    capacity_ = static_cast<std::uint32_t>(capacity);
  }

  T* entries_ = nullptr;
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = 0;
};

}  // namespace skirmish::engine
