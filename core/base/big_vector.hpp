#pragma once

#include <cstddef>
#include <new>
#include <utility>
#include <vector>

namespace skirmish {

/// Blocks start at a cache line. All but small ones ask for huge pages, as rows that are read at
/// random would otherwise spend much of their time on page tables.
[[nodiscard]] void* allocate_block(std::size_t bytes);
void free_block(void* block, std::size_t bytes) noexcept;

template <class T>
struct BlockAllocator {
  using value_type = T;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): entries may be pointers.
  static constexpr std::size_t entry_bytes = sizeof(T);

  BlockAllocator() = default;
  template <class Other>
  BlockAllocator(const BlockAllocator<Other>& /*other*/) {}

  [[nodiscard]] T* allocate(std::size_t count) {
    return static_cast<T*>(allocate_block(count * entry_bytes));
  }
  void deallocate(T* block, std::size_t count) noexcept { free_block(block, count * entry_bytes); }
  bool operator==(const BlockAllocator&) const = default;
};

/// For what has an entry for each unit or tile.
template <class T>
using BigVector = std::vector<T, BlockAllocator<T>>;

/// Makes an object take its memory as such a block.
struct InBlock {
  // NOLINTNEXTLINE(misc-new-delete-overloads): an unsized `delete` would be chosen first.
  static void* operator new(std::size_t bytes) { return allocate_block(bytes); }
  static void operator delete(void* block, std::size_t bytes) { free_block(block, bytes); }
};

/// Empties a list that each tick fills. It keeps its room, unless a vast crowd has acted all at
/// once: then the next phase needs that memory, and the next tick doesn't.
template <class T>
void recycle(BigVector<T>& list) {
  constexpr std::size_t most_kept = std::size_t{1} << 20U;
  list.clear();
  if (list.capacity() > most_kept / sizeof(T)) [[unlikely]]
    BigVector<T>().swap(list);
}

/// Room for plain values, which takes no memory where it is never written.
template <class T>
class Scratch {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Scratch() = default;
  explicit Scratch(std::size_t size) : data_(BlockAllocator<T>().allocate(size)), size_(size) {}
  Scratch(Scratch&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}
  Scratch& operator=(Scratch&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Scratch() {
    if (data_ != nullptr) BlockAllocator<T>().deallocate(data_, size_);
  }

  [[nodiscard]] T* data() const { return data_; }
  /// What it held is lost if it must grow.
  [[nodiscard]] T* room_for(std::size_t size) {
    if (size > size_) [[unlikely]]
      *this = Scratch(size + size / 2);
    return data_;
  }

 private:
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace skirmish
