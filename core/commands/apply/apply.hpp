#pragma once

#include "core/commands/apply/applier.hpp"
#include "core/commands/command.hpp"

namespace skirmish::commands {

struct ApplyRequest {
  std::optional<std::string> scenario;
  std::vector<std::string> assignments;
  EncodingOption encoding;
  bool is_for_engine = false;  ///< Whether the scenario is an outside game's even without `[game]`.
  bool overrides = false;
  bool dry_run = false;
};

struct ApplyResult {
  std::vector<apply::ChangedFile> files;
  bool written = false;

  [[nodiscard]] Value to_value() const;
};

[[nodiscard]] ApplyResult apply(const ApplyRequest& request, const Context& context);

}  // namespace skirmish::commands
