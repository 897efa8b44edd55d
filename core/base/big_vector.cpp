#include "core/base/big_vector.hpp"

#include "core/base/platform.hpp"

namespace skirmish {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20U;

std::align_val_t alignment_for(std::size_t bytes) {
  return std::align_val_t{bytes >= huge_page ? huge_page : 64};
}

}  // namespace

void* allocate_block(std::size_t bytes) {
  void* const block = ::operator new(bytes, alignment_for(bytes));
  if (bytes >= huge_page) prefer_huge_pages(block, bytes);
  return block;
}

void free_block(void* block, std::size_t bytes) noexcept {
  ::operator delete(block, alignment_for(bytes));
}

}  // namespace skirmish
