#include "core/commands/line_diff.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"

namespace skirmish::cli {
namespace {

using TextLines = std::vector<std::string_view>;

/// How many lines of each must be passed over to reach the nearest pair that are alike.
std::pair<std::size_t, std::size_t> next_alike(const TextLines& a, std::size_t i,
                                               const TextLines& b, std::size_t j) {
  constexpr std::size_t furthest = 2000;
  for (std::size_t gap = 1; gap < std::min(a.size() - i + b.size() - j, furthest); ++gap) {
    for (std::size_t in_a = 0; in_a <= gap; ++in_a) {
      const std::size_t in_b = gap - in_a;
      if (i + in_a < a.size() && j + in_b < b.size() && a[i + in_a] == b[j + in_b])
        return {in_a, in_b};
    }
  }
  return {a.size() - i, b.size() - j};
}

}  // namespace

std::vector<std::string> changed_lines(std::string_view before, std::string_view after) {
  const TextLines a = split(before, '\n');
  const TextLines b = split(after, '\n');
  std::vector<std::string> lines;
  for (std::size_t i = 0, j = 0; i < a.size() || j < b.size();) {
    if (i < a.size() && j < b.size() && a[i] == b[j]) {
      ++i;
      ++j;
      continue;
    }
    const auto [gone, come] = next_alike(a, i, b, j);
    for (const std::size_t end = i + gone; i < end; ++i)
      lines.push_back(fmt::format("-{:<4}{}", i + 1, trim(a[i])));
    for (const std::size_t end = j + come; j < end; ++j)
      lines.push_back(fmt::format("+{:<4}{}", j + 1, trim(b[j])));
  }
  return lines;
}

}  // namespace skirmish::cli
