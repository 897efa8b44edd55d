#pragma once

#include <cstddef>

#include "core/base/compiler.hpp"

namespace skirmish {

/// Calls `visit` for each entry of a list, and `load` for each some entries earlier.
[[gnu::always_inline]] inline void for_each_loaded(const auto& list, auto&& load, auto&& visit) {
  constexpr std::ptrdiff_t lead = 8;
  const auto* const end = list.data() + list.size();
  for (const auto* entry = list.data(); entry != end; ++entry) {
    if (end - entry > lead) load(entry[lead]);
    visit(*entry);
  }
}

}  // namespace skirmish
