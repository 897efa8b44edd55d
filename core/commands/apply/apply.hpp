#pragma once

#include <filesystem>

#include "core/commands/command.hpp"

namespace skirmish::commands {

struct ApplyRequest {
  std::optional<std::string> scenario;
  std::vector<std::string> assignments;  ///< As `--set` takes them.
  EncodingOption encoding;
  bool is_for_engine = false;  ///< Whether the scenario is an outside game's even without `[game]`.
  bool overrides = false;      ///< Whether the scenario's own cells move into a game's tables.
  bool dry_run = false;
};

struct ChangedFile {
  std::filesystem::path path;
  /// A table of a mod's base, of which this is a new copy. Or empty.
  std::filesystem::path copy_of;
  std::string before;  ///< As text.
  std::string after;
  std::vector<std::filesystem::path> included_by = {};  ///< Other scenarios nearby.
};

struct ApplyResult {
  std::vector<ChangedFile> files;
  bool written = false;

  [[nodiscard]] Value to_value() const;
};

/// Changes each value in the file that it came from: in all the files, or in none.
[[nodiscard]] ApplyResult apply(const ApplyRequest& request, const Context& context);
/// Likewise for several scenarios, which may share files. All are dry runs, or none.
[[nodiscard]] ApplyResult apply_together(const std::vector<ApplyRequest>& requests,
                                         const Context& context);

}  // namespace skirmish::commands
