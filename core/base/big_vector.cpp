#include "core/base/big_vector.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <mutex>

#include "core/base/platform.hpp"

namespace skirmish {
namespace {

constexpr std::size_t cache_line = 64;

/// Shares huge pages among middling blocks, each of which takes a run of a page's 64 slots.
class PagePool {
 public:
  static constexpr std::size_t slot = huge_page / 64;

  void* allocate(std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    for (std::size_t i = 0;; ++i) {
      if (i == pages_.size()) pages_.push_back({static_cast<char*>(map_huge_pages(huge_page)), 0});
      std::uint64_t run = slots_for(bytes);
      for (std::size_t start = 0; start + bytes <= huge_page; start += slot, run <<= 1U) {
        if ((pages_[i].taken & run) != 0) continue;
        pages_[i].taken |= run;
        return pages_[i].memory + start;
      }
    }
  }

  /// One empty page is kept, for the next run of a batch.
  void free(void* block, std::size_t bytes) noexcept {
    const std::scoped_lock lock(mutex_);
    const std::size_t start = reinterpret_cast<std::uintptr_t>(block) % huge_page;
    const auto page = std::ranges::find(pages_, static_cast<char*>(block) - start, &Page::memory);
    page->taken &= ~(slots_for(bytes) << start / slot);
    if (page->taken != 0 || std::ranges::count(pages_, 0U, &Page::taken) == 1) return;
    unmap_huge_pages(page->memory, huge_page);
    pages_.erase(page);
  }

 private:
  struct Page {
    char* memory;
    std::uint64_t taken;
  };

  static std::uint64_t slots_for(std::size_t bytes) {
    return ~std::uint64_t{0} >> (63 - (bytes - 1) / slot);
  }

  std::mutex mutex_;
  std::vector<Page> pages_;
};

PagePool& page_pool() {
  static PagePool& pool = *new PagePool;  // It must outlive all that is freed at exit.
  return pool;
}

/// The small blocks that a thread has freed, which its next run of a batch takes again. Their sizes
/// are powers of two.
class SpareBlocks {
 public:
  void* allocate(std::size_t bytes) {
    const std::size_t kind = kind_of(bytes);
    if (firsts_[kind] == nullptr) {
      thread_local const Closer closer(*this);
      return ::operator new (cache_line << kind, std::align_val_t{cache_line});
    }
    room_ += cache_line << kind;
    return std::exchange(firsts_[kind], firsts_[kind]->next);
  }

  void free(void* block, std::size_t bytes) noexcept {
    const std::size_t kind = kind_of(bytes);
    if (room_ < cache_line << kind) return ::operator delete (block, std::align_val_t{cache_line});
    room_ -= cache_line << kind;
    firsts_[kind] = new (block) Spare{firsts_[kind]};
  }

 private:
  struct Spare {
    Spare* next;
  };
  /// Blocks are kept only while it lives, as some are freed late in a thread's ending.
  struct Closer {
    explicit Closer(SpareBlocks& open) : blocks(open) { blocks.room_ = std::size_t{1} << 20U; }
    Closer(const Closer&) = delete;
    Closer& operator=(const Closer&) = delete;
    ~Closer() {
      blocks.room_ = 0;
      for (Spare*& first : blocks.firsts_) {
        while (first != nullptr)
          ::operator delete (std::exchange(first, first->next), std::align_val_t{cache_line});
      }
    }
    SpareBlocks& blocks;
  };

  static std::size_t kind_of(std::size_t bytes) {
    return static_cast<std::size_t>(std::bit_width((std::max(bytes, cache_line) - 1) / cache_line));
  }

  std::array<Spare*, std::bit_width(PagePool::slot / cache_line)> firsts_{};
  std::size_t room_ = 0;
};

thread_local constinit SpareBlocks spare_blocks;

// AddressSanitizer can guard only the blocks that it hands out itself.
#ifdef __SANITIZE_ADDRESS__
constexpr bool is_sanitized = true;
#elif defined(__has_feature)
constexpr bool is_sanitized = __has_feature(address_sanitizer);
#else
constexpr bool is_sanitized = false;
#endif

}  // namespace

void* allocate_block(std::size_t bytes) {
  if (is_sanitized) return ::operator new (bytes, std::align_val_t{cache_line});
  if (bytes < PagePool::slot) return spare_blocks.allocate(bytes);
  return bytes < huge_page ? page_pool().allocate(bytes) : map_huge_pages(bytes);
}

void free_block(void* block, std::size_t bytes) noexcept {
  if (is_sanitized) return ::operator delete (block, std::align_val_t{cache_line});
  if (bytes < PagePool::slot) return spare_blocks.free(block, bytes);
  if (bytes < huge_page) return page_pool().free(block, bytes);
  unmap_huge_pages(block, bytes);
}

}  // namespace skirmish
