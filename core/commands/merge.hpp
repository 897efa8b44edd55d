#pragma once

#include "core/commands/batch_result.hpp"

namespace skirmish::commands {

struct MergeRequest {
  std::vector<std::string> shards;
  std::optional<std::string> out;
  std::optional<std::int64_t> recheck;
  std::optional<std::int64_t> jobs;
  EngineOption engine;
};

/// Joins all the shards of one batch into the folder that the whole batch would have written.
/// Throws unless each is whole, and they are all of programs that behave alike.
[[nodiscard]] BatchResult merge(const MergeRequest& request, const Context& context);

}  // namespace skirmish::commands
