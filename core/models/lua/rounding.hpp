#pragma once

#include <cstdint>

namespace skirmish::lua {

/// While it lives, Lua's arithmetic rounds once, to a double. On 32-bit x86, a distribution's Lua
/// computes in the x87's long registers, and so would round twice.
#ifdef __i386__
class DoubleRounding {
 public:
  DoubleRounding() {
    __asm__ volatile("fnstcw %0" : "=m"(before_));
    set(static_cast<std::uint16_t>((before_ & ~0x300U) | 0x200U));
  }
  DoubleRounding(const DoubleRounding&) = delete;
  DoubleRounding& operator=(const DoubleRounding&) = delete;
  ~DoubleRounding() { set(before_); }

 private:
  static void set(std::uint16_t control) { __asm__ volatile("fldcw %0" : : "m"(control)); }

  std::uint16_t before_ = 0;
};
#else
class DoubleRounding {};
#endif

}  // namespace skirmish::lua
