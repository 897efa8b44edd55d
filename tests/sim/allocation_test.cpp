#include <gtest/gtest.h>

#include <cstdlib>
#include <new>

#include "core/sim/simulation.hpp"
#include "core/tools/brawl.hpp"
#include "core/tools/registry.hpp"

namespace {
std::size_t allocations = 0;
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(size);
}
void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace skirmish {

// A buffer grows when a tick is the busiest yet, or a cell the most crowded: one in twenty is
// ample.
TEST(SteadyTick, AllocatesOnlyWhenABufferGrows) {
  const Registry models = builtin_models();
  Warnings warnings;
  Simulation simulation(
      load_scenario(brawl_document(models, "automata", 500, 2000), models, warnings), 1);
  while (simulation.ticks() < 1000) simulation.step();
  ASSERT_GT(allocations, 0U);
  int ticks_that_allocate = 0;
  while (!simulation.finished()) {
    const std::size_t before = allocations;
    simulation.step();
    ticks_that_allocate += allocations > before ? 1 : 0;
  }
  EXPECT_LE(ticks_that_allocate, 50);
}

}  // namespace skirmish
