#pragma once

#include "core/commands/search.hpp"
#include "core/runs/searches/sensitivity.hpp"

namespace skirmish::commands {

struct SensitivityRequest {
  SearchOptions common;
  std::optional<std::string> metric;
  std::vector<std::string> keys;
  std::optional<std::string> seeds;
  std::optional<std::int64_t> nudge;
};

struct SensitivityResult {
  std::string metric;
  design::Sensitivity found = {};
  std::int64_t runs = 0;

  [[nodiscard]] Value to_value() const;
};

[[nodiscard]] SensitivityResult sensitivity(const SensitivityRequest& request,
                                            const Context& context);

}  // namespace skirmish::commands
