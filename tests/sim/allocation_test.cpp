#include <dlfcn.h>
#include <gtest/gtest.h>
#include <sys/types.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "core/base/platform.hpp"
#include "core/commands/brawl.hpp"
#include "core/commands/registry.hpp"
#include "core/sim/simulation.hpp"

namespace {

std::atomic<std::size_t> allocations = 0;

void* counted(void* memory) {
  ++allocations;
  return memory;
}

void* or_throw(void* memory) { return memory != nullptr ? memory : throw std::bad_alloc(); }

}  // namespace

// The standard library's other forms of `new` and `delete` call these.
void* operator new(std::size_t size) { return or_throw(counted(std::malloc(size))); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  const auto step = static_cast<std::size_t>(alignment);
  return or_throw(counted(std::aligned_alloc(step, (size / step + 1) * step)));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}

extern "C" void* mmap(void* place, std::size_t size, int protection, int flags, int file,
                      off_t offset) noexcept {
  static const auto real = reinterpret_cast<decltype(&mmap)>(dlsym(RTLD_NEXT, "mmap"));
  return counted(real(place, size, protection, flags, file, offset));
}

namespace skirmish {

TEST(SteadyTick, TheCountSeesEachKindOfMemoryThatTheEngineUses) {
  for (const std::size_t bytes : {std::size_t{100}, huge_page / 2, 2 * huge_page}) {
    const std::size_t before = allocations;
    const BigVector<char> block(bytes);
    EXPECT_GT(allocations, before) << bytes;
  }
}

// A buffer or a unit's list grows when it is the fullest yet, which happens ever more seldom.
TEST(SteadyTick, NoModelAllocatesExceptWhenABufferGrows) {
  const Registry models = builtin_models();
  int brawls = 0;
  for (const ModelKind& model : models) {
    if (model.brawler.empty() || model.name == "lua") continue;  // Scripts make garbage.
    ++brawls;
    Warnings warnings;
    Simulation simulation(
        load_scenario(brawl_document(models, model.name, 100, 13'000), models, warnings), 1);
    while (simulation.ticks() < 12'000) simulation.step();
    int ticks_that_allocate = 0;
    while (!simulation.finished()) {
      const std::size_t before = allocations;
      simulation.step();
      ticks_that_allocate += allocations > before ? 1 : 0;
    }
    EXPECT_LE(ticks_that_allocate, 50) << model.name;
  }
  EXPECT_GE(brawls, 5);
}

}  // namespace skirmish
