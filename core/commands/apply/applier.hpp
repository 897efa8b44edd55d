#pragma once

#include <filesystem>
#include <functional>

#include "core/scenario/model.hpp"

namespace skirmish::apply {

struct Request {
  std::filesystem::path scenario;
  std::vector<std::string> assignments;  ///< As `--set` takes them.
  /// Whether the scenario's own cells for a game's tables move into those tables.
  bool moves_overrides = false;
  std::string encoding = {};  ///< If the command line states one.
  bool is_dry_run = false;
  /// Throws unless a document, with its imports resolved, is a sound scenario.
  std::function<void(const Value&)> check;
};

struct ChangedFile {
  std::filesystem::path path;
  /// A table of a mod's base, of which this is a new copy. Or empty.
  std::filesystem::path copy_of;
  std::string before;  ///< As text.
  std::string after;
};

/// Changes each value in the file that it came from: in all the files, or in none.
[[nodiscard]] std::vector<ChangedFile> apply(const Request& request, const Registry& registry);

}  // namespace skirmish::apply
