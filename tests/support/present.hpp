#pragma once

#include <optional>
#include <stdexcept>

namespace skirmish::test {

/// The value that a test needs. Without one, the test fails.
template <class T>
[[nodiscard]] T present(std::optional<T> value) {
  if (!value) throw std::logic_error("a value that the test needs is missing");
  return *std::move(value);
}

}  // namespace skirmish::test
