#pragma once

#include "core/commands/page.hpp"
#include "core/commands/replay_source.hpp"

namespace skirmish::commands {

struct ViewRequest {
  std::vector<std::string> inputs;
  std::optional<std::string> ticks;
  PageOption page;
  RunOption run;
};

[[nodiscard]] WrittenPage view(const ViewRequest& request, const Context& context);

}  // namespace skirmish::commands
