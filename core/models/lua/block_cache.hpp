#pragma once

#include <array>
#include <cstdlib>
#include <new>
#include <utility>

namespace skirmish::lua {

/// Keeps small blocks for use again. A collection frees thousands at once, which is more than
/// `malloc` keeps at hand.
class BlockCache {
 public:
  static constexpr std::size_t largest = 256;

  BlockCache() = default;
  BlockCache(const BlockCache&) = delete;
  BlockCache& operator=(const BlockCache&) = delete;
  ~BlockCache() { release(); }

  /// Null if it has none of that size.
  [[nodiscard]] void* take(std::size_t size) {
    if (size > largest || shelf_for(size) == nullptr) return nullptr;
    return std::exchange(shelf_for(size), shelf_for(size)->next);
  }

  /// The block must have come from `take`, or from `realloc` with a size from `rounded`.
  void give_back(void* block, std::size_t size) {
    if (size > largest) return std::free(block);
    shelf_for(size) = new (block) Spare{shelf_for(size)};
  }

  void release() {
    for (Spare*& shelf : shelves_) {
      while (shelf != nullptr) std::free(std::exchange(shelf, shelf->next));
    }
  }

  [[nodiscard]] static std::size_t rounded(std::size_t size) {
    return (size + step - 1) / step * step;
  }

 private:
  static constexpr std::size_t step = 16;

  struct Spare {
    Spare* next;
  };

  Spare*& shelf_for(std::size_t size) { return shelves_[(size - 1) / step]; }

  std::array<Spare*, largest / step> shelves_{};
};

}  // namespace skirmish::lua
