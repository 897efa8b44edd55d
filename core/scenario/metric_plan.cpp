#include "core/scenario/metric_plan.hpp"

#include <fmt/compile.h>

namespace skirmish {

std::string metric_text(std::int64_t value, std::int64_t scale) {
  if (value % scale == 0) return std::to_string(value / scale);
  const std::int64_t size = value < 0 ? -value : value;
  std::string text =
      fmt::format(FMT_COMPILE("{}{}.{:03}"), value < 0 ? "-" : "", size / scale, size % scale);
  text.erase(text.find_last_not_of('0') + 1);
  return text;
}

}  // namespace skirmish
